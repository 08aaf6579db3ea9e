"""Keeps a page's texts, and says which one is current."""

import hashlib

import msgspec

from sour.conceptualize.versions import MAX_VERSIONS, Change, judge_change, least_needed
from sour.model.objects import Reading
from sour.store.connections import Connections
from sour.store.links import replace_citations
from sour.store.packing import pack, unpack_references, unpack_text


def make_current(db: Connections, page_id: int, version_id: int | None) -> None:
    db.run(
        """update pages set version_id = ?1, (title, language, cut_short, modified_at) = (
            select coalesce(max(title), ''), coalesce(max(language), ''),
                coalesce(max(cut_short), 0), max(at)
            from versions where id = ?1)
        where id = ?2""",
        version_id,
        page_id,
    )
    blob = db.value("select references_zstd from versions where id = ?", version_id)
    replace_citations(db, page_id, unpack_references(blob))


def _prune(db: Connections, page_id: int, newest: int) -> None:
    ids = db.column("select id from versions where page_id = ? order by at, id", page_id)
    if len(ids) > MAX_VERSIONS:
        rows = db.rows("select id, blocks_zstd from versions where page_id = ?", page_id)
        keep = {ids[0], newest, db.value("select version_id from pages where id = ?", page_id)}
        spare = least_needed({version: unpack_text(blob) for version, blob in rows}, keep)
        db.run("delete from versions where id = ?", spare)


def keep_reading(
    db: Connections, page_id: int, reading: Reading, *, at: str, visit_uid: str, status: int
) -> Change | None:
    """Store a reading as `judge_change` says. None if the page already reads that way."""
    digest = hashlib.blake2b(msgspec.json.encode((reading.title, reading.text)), digest_size=16)
    rows = db.rows(
        """select versions.id, modified_at, visit_uid, digest, blocks_zstd
        from pages join versions on versions.id = version_id where pages.id = ?""",
        page_id,
    )
    current, current_at, current_visit, current_digest, blob = rows[0] if rows else (None,) * 5
    if current_digest == digest.digest():
        return None
    change = judge_change(
        unpack_text(blob) if current else None,
        reading,
        status=status,
        same_visit=current_visit == visit_uid,
    )
    if change is Change.IGNORE:
        return change
    version = db.value(
        "select id from versions where page_id = ? and digest = ?", page_id, digest.digest()
    )
    if version is None:
        version = db.run(
            "replace into versions values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            current if change is Change.REPLACE else None,
            page_id,
            at,
            visit_uid,
            reading.title,
            reading.language,
            reading.cut_short,
            digest.digest(),
            pack(reading.text),
            pack(reading.references),
        ).lastrowid
    if change is Change.REPLACE or (change is Change.ADD and at >= (current_at or "")):
        make_current(db, page_id, version)
        db.run(
            "update pages set modified_at = ?, modifications = modifications + ? where id = ?",
            at,
            current is not None and change is Change.ADD,
            page_id,
        )
    _prune(db, page_id, version)
    return change
