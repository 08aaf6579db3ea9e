"""Merges pages from a file or another machine into the library, many in each statement.

Each field merges by a minimum, a maximum or a union, so the order of arrival does not matter.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sour.model.kept import LISTED, KeptPage, KeptVersion
from sour.model.objects import identify, url_key
from sour.store.arriving_visits import ArrivingVisits, Merged
from sour.store.bulk import run_on_rows
from sour.store.changes import note_changes
from sour.store.connections import Connections
from sour.store.first_texts import add_first_texts
from sour.store.packing import IN_LIST, id_list, stamp
from sour.store.pages import last_id
from sour.store.versions import merge_versions
from sour.store.visits import drop_spare_reloads, recount


class _Facts(NamedTuple):
    inserted_at: str
    inserted_by: str
    listed_at: str
    listed_title: str
    media_type: str
    modifications: int

    @staticmethod
    def of(page: KeptPage) -> "_Facts":
        listed_at = stamp(page.title_at or page.inserted_at) if page.title else ""
        first = stamp(min(page.moments()))
        return _Facts(
            first, page.inserted_by, listed_at, page.title, page.media_type, page.modifications
        )

    def merged(self, other: "_Facts") -> "_Facts":
        return _Facts(
            *min(self[:2], other[:2]),
            *max(self[2:4], other[2:4]),
            max(self.media_type, other.media_type),
            max(self.modifications, other.modifications),
        )


_FACTS = ", ".join(_Facts._fields)


def _stored(db: Connections, urls: Iterable[str]) -> dict[str, tuple[int, _Facts]]:
    sql = f"select url, id, {_FACTS} from pages where url {IN_LIST}"
    return {url: (page, _Facts(*facts)) for url, page, *facts in db.rows(sql, id_list(urls))}


def _insert_pages(db: Connections, new: dict[str, _Facts]) -> dict[str, int]:
    rows = []
    for url, facts in new.items():
        identity = identify(url, facts.media_type)
        rows.append((url, url_key(url), identity.host, identity.class_, facts[3], facts[0], *facts))
    first = last_id(db) + 1
    sql = f"insert into pages (id, url, url_key, host, class, title, last_read, {_FACTS}) {{}}"
    run_on_rows(db, sql, [(page_id, *row) for page_id, row in enumerate(rows, first)])
    return {url: page_id for page_id, url in enumerate(new, first)}


def _update_page(db: Connections, url: str, facts: _Facts) -> None:
    db.run(
        f"""update pages set ({_FACTS}, class) = (?, ?, ?, ?, ?, ?, ?),
        title = coalesce(nullif((select title from versions where id = version_id), ''), ?4)
        where url = ?8""",
        *(*facts, identify(url, facts.media_type).class_, url),
    )


def _first_texts(pages: Iterable[KeptPage]) -> dict[str, KeptVersion]:
    firsts: dict[str, KeptVersion] = {}
    for page in pages:
        if page.versions:
            firsts.setdefault(page.url, page.versions[0])
    return firsts


def merge_pages(
    db: Connections, pages: Sequence[KeptPage], *, awaited_by: str, from_history: bool = False
) -> list[Merged]:
    """Afterwards `origins.link` joins the visits into trails."""
    stored = _stored(db, (page.url for page in pages))
    facts = {url: held for url, (_, held) in stored.items()}
    is_news = []
    for page in pages:
        before, given = facts.get(page.url), _Facts.of(page)
        if before and from_history and not page.visits:  # With no date, it cannot outrank a title.
            given = before if before.listed_title else before.merged(given)
        facts[page.url] = before.merged(given) if before else given
        is_news.append(facts[page.url] != before)
    ids = _insert_pages(db, {url: new for url, new in facts.items() if url not in stored})
    for url, (page_id, before) in stored.items():
        ids[url] = page_id
        if facts[url] != before:
            _update_page(db, url, facts[url])
    firsts = _first_texts(page for page in pages if page.url not in stored)
    add_first_texts(db, {ids[url]: version for url, version in firsts.items()})
    visits, outcomes = ArrivingVisits(db, from_history=from_history), []
    for page, changed in zip(pages, is_news, strict=True):
        merged = visits.take(ids[page.url], page.visits, page_is_new=page.url not in stored)
        others = [version for version in page.versions if version is not firsts.get(page.url)]
        changed |= merge_versions(db, ids[page.url], others) or len(others) < len(page.versions)
        outcomes.append(Merged(merged.visits, changed or merged.changed))
    visits.write(awaited_by)
    touched = [page for page, outcome in zip(pages, outcomes, strict=True) if outcome.changed]
    for page in touched:
        if any(v.how == "reload" and not v.id.startswith(LISTED) for v in page.visits):
            drop_spare_reloads(db, ids[page.url])
    changed_ids = list(dict.fromkeys(ids[page.url] for page in touched))
    recount(db, changed_ids)
    note_changes(db, changed_ids)
    return outcomes
