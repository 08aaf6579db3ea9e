"""Keeps a page's texts, and says which one is current."""

import hashlib
from datetime import datetime

import msgspec

from sour.conceptualize.versions import MAX_VERSIONS, Change, judge_change, least_needed
from sour.model.kept import KeptVersion
from sour.model.objects import Reading
from sour.model.text import Text
from sour.store.bulk import run_on_rows
from sour.store.connections import Connections
from sour.store.links import replace_citations
from sour.store.packing import pack, stamp, unpack_text
from sour.store.pages import references_in

COLUMNS = """page_id, digest, at, last_at, set_aside, turn, visit_uid, language, cut_short,
    blocks_zstd, references_zstd, title"""


def choose_current(db: Connections, page_id: int) -> None:
    """The text read last is current, unless it was set aside."""
    version = db.value(
        """select id from versions where page_id = ?
        order by set_aside, last_at desc, turn desc, digest limit 1""",
        page_id,
    )
    db.run(
        """update pages set version_id = ?1, (title, language, cut_short, modified_at) = (
            select coalesce(nullif(max(title), ''), listed_title), coalesce(max(language), ''),
                coalesce(max(cut_short), 0), max(at)
            from versions where id = ?1)
        where id = ?2""",
        version,
        page_id,
    )
    replace_citations(db, page_id, references_in(db, version))


def _prune(db: Connections, page_id: int) -> None:
    """The choice rests on nothing local, so that every machine makes the same."""
    sql = "select id from versions where page_id = ? order by at, turn, digest"
    while len(ids := db.column(sql, page_id)) > MAX_VERSIONS:
        blobs = dict(db.rows("select id, blocks_zstd from versions where page_id = ?", page_id))
        current = db.value("select version_id from pages where id = ?", page_id)
        texts = {place: unpack_text(blobs[version]) for place, version in enumerate(ids)}
        spare = least_needed(texts, keep={0, len(ids) - 1, ids.index(current)})
        db.run("delete from versions where id = ?", ids[spare])


def _digest(title: str, text: Text) -> bytes:
    said = msgspec.json.encode((title, {"main": text.main, "other": text.other}))
    return hashlib.blake2b(said, digest_size=16).digest()


def version_row(page_id: int, version: KeptVersion) -> tuple[object, ...]:
    """In the order of `COLUMNS`."""
    return (
        *(page_id, _digest(version.title, version.text), stamp(version.at), stamp(version.last_at)),
        *(version.set_aside, version.turn, version.visit, version.language, version.cut_short),
        *(pack(version.text), pack(version.references), version.title),
    )


def _store(db: Connections, page_id: int, version: KeptVersion, replacing: int | None) -> None:
    """A text that is already kept was only read again."""
    values = version_row(page_id, version)
    read_again = db.run(
        """update versions set (at, visit_uid) = (
            select ?3, ?7 union select at, visit_uid order by 1, 2 limit 1),
        (last_at, turn, language, cut_short, blocks_zstd, references_zstd) = (
            select ?4, ?6, ?8, ?9, ?10, ?11
            union select last_at, turn, language, cut_short, blocks_zstd, references_zstd
            order by 1 desc, 2 desc, 3, 4, 5, 6 limit 1),
        set_aside = max(set_aside, ?5) where page_id = ?1 and digest = ?2""",
        *values[:-1],
    )
    if not read_again.rowcount:
        run_on_rows(db, f"replace into versions (id, {COLUMNS}) {{}}", [(replacing, *values)])


def merge_versions(db: Connections, page_id: int, versions: list[KeptVersion]) -> bool:
    """Take in texts that were kept elsewhere. False if that changes nothing."""
    if not versions:
        return False
    sql = """select digest, at, last_at, set_aside, turn, visit_uid, blocks_zstd, references_zstd
        from versions where page_id = ? order by digest"""
    before = db.rows(sql, page_id)
    for version in versions:
        _store(db, page_id, version, None)
    if db.rows(sql, page_id) == before:
        return False
    choose_current(db, page_id)
    _prune(db, page_id)
    return db.rows(sql, page_id) != before


def version_of(reading: Reading, at: datetime, visit_uid: str) -> KeptVersion:
    said = reading.title, reading.text, reading.references, reading.language
    return KeptVersion(at, at, *said, cut_short=reading.cut_short, visit=visit_uid)


def keep_reading(
    db: Connections, page_id: int, reading: Reading, *, at: datetime, visit_uid: str, status: int
) -> Change:
    """Store a reading as `judge_change` says."""
    rows = db.rows(
        """select versions.id, visit_uid, blocks_zstd
        from pages join versions on versions.id = version_id where pages.id = ?""",
        page_id,
    )
    current, current_visit, blob = rows[0] if rows else (None, None, None)
    before = unpack_text(blob) if current else None
    change = judge_change(before, reading, status=status, same_visit=current_visit == visit_uid)
    if change is Change.IGNORE:
        return change
    sql = "select set_aside from versions where page_id = ? and digest = ?"
    was_set_aside = db.value(sql, page_id, _digest(reading.title, reading.text))
    version = version_of(reading, at, visit_uid)
    version.set_aside = change is Change.SET_ASIDE and was_set_aside is None
    version.turn = db.value("select max(turn) + 1 from versions where page_id = ?", page_id) or 0
    _store(db, page_id, version, current if change is Change.REPLACE else None)
    choose_current(db, page_id)
    db.run(
        "update pages set modifications = modifications + 1 where id = ? and version_id != ?",
        page_id,
        current,
    )
    _prune(db, page_id)
    return change
