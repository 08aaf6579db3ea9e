"""Keeps what other programs list: visits, bookmarks with their tags and notes, and sessions."""

import zlib
from datetime import UTC, datetime
from itertools import count

from sour.formats.entries import NOT_A_PAGE, Saved, Tabs, Visited, listed_visit
from sour.formats.moments import EPOCH
from sour.model.kept import KeptPage
from sour.model.names import one_line
from sour.privacy.histories import PAUSED, SIGN_IN, is_within, looks_like_sign_in
from sour.privacy.sites import judge_url
from sour.service.capturing import FORGOTTEN
from sour.service.importing.gate import Gate
from sour.service.importing.tally import Tally
from sour.store import statements
from sour.store.arriving_visits import Merged
from sour.store.connections import Connections
from sour.store.forgetting import page_name
from sour.store.merging import merge_pages
from sour.store.packing import stamp
from sour.store.rules import pauses
from sour_schema.annotations import Note, Tag
from sour_schema.bookmarks import Bookmark
from sour_schema.results import Arrival
from sour_schema.sessions import Session
from sour_schema.statement import Statement

_LONGEST_NAME = 190
_LONGEST_NOTE = 100_000


class Listings:
    """What is said is dated as in the source, so the person's later changes outrank it."""

    def __init__(self, db: Connections, gate: Gate, tally: Tally, run: str) -> None:
        self._db = db
        self._gate = gate
        self._tally = tally
        self._run = run

    def _merge(self, pages: list[KeptPage]) -> list[Merged]:
        return merge_pages(self._db, pages, awaited_by=self._run, from_history=True)

    def keep_visits(self, batch: list[Visited]) -> None:
        pages, paused = [], pauses(self._db)
        for url, title, listed in batch:
            if looks_like_sign_in(url) and judge_url(url, self._gate.sites).action != "allow":
                self._tally.skip(SIGN_IN, len(listed))
                continue
            visits = [v for v in listed if not (paused and is_within(paused, stamp(v.at)))]
            self._tally.skip(PAUSED, len(listed) - len(visits))
            if not visits:
                continue
            first = min(visit.at for visit in visits)
            page = KeptPage(url, first, visits, title=title, title_at=visits[-1].at)
            left = self._gate.page(page, listed=True)
            if isinstance(left, str):
                self._tally.skip(left, len(visits))
            else:
                self._tally.skip(FORGOTTEN, len(visits) - len(left.visits))
                pages.append(left)
        for page, merged in zip(pages, self._merge(pages), strict=True):
            self._tally.keep(merged.visits, of=len(page.visits))

    def _page_of(self, url: str, title: str, at: datetime | None, how: Arrival) -> KeptPage | str:
        """With no date it gets no visit: the day of the import is not when it was read."""
        if self._gate.silences(at or EPOCH, url, listed=True):
            return FORGOTTEN
        visits = [listed_visit(at, zlib.crc32(url.encode()), how)] if at else []
        page = KeptPage(url, at or datetime.now(UTC), visits, title=title)
        return self._gate.page(page, listed=True)

    def _say(self, statement: Statement, at: datetime | None) -> bool:
        return statements.merge(self._db, statement, min(at or EPOCH, datetime.now(UTC)))

    def tag(self, url: str, names: tuple[str, ...], at: datetime | None) -> bool:
        tags = [Tag(url, name[:_LONGEST_NAME]) for name in names]
        return any([self._say(t, at) for t in tags if not statements.was_made(self._db, t)])  # noqa: C419

    def _note(self, saved: Saved, *, is_new: bool) -> bool:
        """A note that the page already has is added to, never replaced."""
        note = Note(saved.url, saved.note[:_LONGEST_NOTE])
        if not note.text:
            return False
        if not statements.was_made(self._db, note):
            return self._say(note, saved.added)
        standing = statements.get(self._db, Note, saved.url)
        if not is_new or not standing or one_line(note.text) in one_line(standing.text):
            return False
        both = f"{standing.text}\n\n{note.text}"
        return statements.put(self._db, Note(saved.url, both[:_LONGEST_NOTE]))

    def _bookmark(self, saved: Saved, title: str) -> bool:
        if saved.folders is None:
            return False
        bookmark = Bookmark(saved.url, list(saved.folders), title, saved.added)
        return self._say(bookmark, saved.added)

    def keep_saved(self, batch: list[Saved]) -> None:
        kept: list[tuple[Saved, KeptPage]] = []
        for saved in batch:
            # Most formats count whole seconds, and one bookmark may come in several.
            saved = saved._replace(added=saved.added and saved.added.replace(microsecond=0))
            how: Arrival = "other" if saved.folders is None else "bookmark"
            page = self._page_of(saved.url, saved.title, saved.added, how)
            if isinstance(page, str):
                self._tally.skip(page)
            else:
                kept.append((saved, page))
        for (saved, page), merged in zip(kept, self._merge([p for _, p in kept]), strict=True):
            is_new = self._bookmark(saved, page.title) or merged.changed
            is_new |= self._note(saved, is_new=is_new)
            self._tally.keep(self.tag(saved.url, saved.tags, saved.added) or is_new)

    def _add_session(self, session: Session, at: datetime | None) -> bool:
        """Under a name of its own, if another session has that one."""
        for number in count(1):
            name = session.name[:_LONGEST_NAME] + (f" ({number})" if number > 1 else "")
            named = Session(name, session.tabs)
            if not statements.was_made(self._db, named):
                return self._say(named, at)
            standing = statements.get(self._db, Session, name)
            if not standing or {t.url for t in session.tabs} <= {t.url for t in standing.tabs}:
                break
        return False

    def keep_tabs(self, batch: list[Tabs]) -> None:
        for name, tabs, at in batch:
            pages = [self._page_of(page_name(tab.url), tab.title, at, "other") for tab in tabs]
            for reason in (page for page in pages if isinstance(page, str)):
                self._tally.skip(reason)
            self._merge([page for page in pages if isinstance(page, KeptPage)])
            left = self._gate.statement(Session(name, tabs), at or EPOCH, listed=True)
            if isinstance(left, Session) and left.tabs:
                self._tally.keep(self._add_session(left, at))
            elif not tabs:
                self._tally.skip(NOT_A_PAGE)
