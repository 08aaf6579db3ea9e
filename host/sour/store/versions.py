"""Keeps a page's texts, and says which one is current."""

import hashlib

import msgspec

from sour.conceptualize.versions import MAX_VERSIONS, Change, judge_change, least_needed
from sour.model.objects import Reading
from sour.store.connections import Connections
from sour.store.links import replace_citations
from sour.store.packing import pack, unpack_references, unpack_text


def choose_current(db: Connections, page_id: int, preferred: int | None = None) -> None:
    """The text read last is current, unless it was set aside. `preferred` wins a tie."""
    version = db.value(
        """select id from versions where page_id = ?
        order by set_aside, last_at desc, id is ? desc, id desc limit 1""",
        page_id,
        preferred,
    )
    db.run(
        """update pages set version_id = ?1, (title, language, cut_short, modified_at) = (
            select coalesce(max(title), ''), coalesce(max(language), ''),
                coalesce(max(cut_short), 0), max(at)
            from versions where id = ?1)
        where id = ?2""",
        version,
        page_id,
    )
    blob = db.value("select references_zstd from versions where id = ?", version)
    replace_citations(db, page_id, unpack_references(blob))


def _prune(db: Connections, page_id: int, newest: int) -> None:
    ids = db.column("select id from versions where page_id = ? order by at, id", page_id)
    if len(ids) > MAX_VERSIONS:
        rows = db.rows("select id, blocks_zstd from versions where page_id = ?", page_id)
        keep = {ids[0], newest, db.value("select version_id from pages where id = ?", page_id)}
        spare = least_needed({version: unpack_text(blob) for version, blob in rows}, keep)
        db.run("delete from versions where id = ?", spare)


def _read_again(db: Connections, version: int, reading: Reading, at: str) -> None:
    db.run(
        """update versions set at = min(at, ?1), last_at = max(last_at, ?1),
        references_zstd = iif(?1 >= last_at, ?2, references_zstd) where id = ?3""",
        at,
        pack(reading.references),
        version,
    )


def keep_reading(
    db: Connections, page_id: int, reading: Reading, *, at: str, visit_uid: str, status: int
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
    said = msgspec.json.encode(
        (reading.title, {"main": reading.text.main, "other": reading.text.other})
    )
    digest = hashlib.blake2b(said, digest_size=16).digest()
    version = db.value("select id from versions where page_id = ? and digest = ?", page_id, digest)
    if version:
        _read_again(db, version, reading, at)
    else:
        version = db.run(
            "replace into versions values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            current if change is Change.REPLACE else None,
            *(page_id, at, at, change is Change.SET_ASIDE, visit_uid),
            *(reading.title, reading.language, reading.cut_short, digest),
            *(pack(reading.text), pack(reading.references)),
        ).lastrowid
    choose_current(db, page_id, version)
    db.run(
        "update pages set modifications = modifications + 1 where id = ? and version_id != ?",
        page_id,
        current,
    )
    _prune(db, page_id, version)
    return change
