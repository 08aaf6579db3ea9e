"""Tracks URLs, and turns their new sources and changes into updates."""

from datetime import datetime

from sour.conceptualize.sentences import clipped
from sour.index.background import Background
from sour.model.errors import SourError
from sour.model.wording import counted
from sour.privacy.sites import judge_url
from sour.service.community.conversations import bare_url, source_voice
from sour.service.handlers import Report, change, chore, question, task
from sour.service.library import Library
from sour.store import pages, redirects, statements, tracking
from sour.store.changes import last_change
from sour.store.connections import Connections
from sour.store.rules import load_rules
from sour_schema.conversations import (
    Checked,
    CheckTracked,
    ListTracked,
    ListUpdates,
    MarkUpdatesRead,
    Track,
    Tracked,
    TrackedPage,
    Update,
)
from sour_schema.robot import Crawl, Fetch


def _record_news(db: Connections, *urls: str) -> None:
    for url in urls:
        if statements.get(db, Tracked, url) and (news := tracking.news_of(db, url)):
            tracking.record(db, news)


@chore
class Tracker(Background):
    """It dates each update by looking whenever the library has changed."""

    def __init__(self, library: Library) -> None:
        super().__init__("database")
        self._library = library
        self._looked = (-1, -1)

    def step(self) -> bool:
        library, db = self._library, self._library.db
        state = last_change(db), statements.last_number(db)
        if state != self._looked:
            tracked = [one.url for one in statements.every(db, Tracked)]
            if urls := [url for url in tracked if tracking.news_of(db, url)]:
                library.write(lambda: _record_news(db, *urls))
                library.changed()
            self._looked = state
        return False


def _standing(db: Connections, written: str) -> list[Tracked]:
    """A page may be tracked under an address that has since been seen to redirect."""
    url = redirects.destination(db, bare_url(written))
    return [
        one for one in statements.every(db, Tracked) if redirects.destination(db, one.url) == url
    ]


def _tracked_url(db: Connections, written: str | None) -> str | None:
    if written is None:
        return None
    for one in _standing(db, written):
        return one.url
    raise SourError("not_found", f"{written[:80]} is not tracked. `sour track` lists what is.")


@change
def track(library: Library, request: Track) -> str:
    db = library.db

    def start() -> str:
        for one in _standing(db, request.url):
            return one.url
        url = redirects.destination(db, bare_url(request.url))
        if (verdict := judge_url(url, load_rules(db).sites)).action == "block":
            raise SourError("bad_input", f"It is not tracked: {verdict.reason}. See `sour rules`.")
        statements.put(db, Tracked(url))
        _record_news(db, url)
        return url

    def stop() -> str:
        url = _tracked_url(db, request.url)
        for one in _standing(db, request.url):
            statements.remove(db, one)
        return url or ""

    return library.edit(stop if request.stop else start)


def _title(db: Connections, url: str) -> str:
    page = pages.page_by_url(db, redirects.destination(db, url))
    return page.title if page else ""


@question
def list_tracked(library: Library, request: ListTracked) -> list[TrackedPage]:
    library.chore(Tracker).step()
    return [
        TrackedPage(one.url, _title(library.db, one.url), *tracking.counts(library.db, one.url))
        for one in reversed(statements.every(library.db, Tracked))
    ]


def _update(db: Connections, row: tracking.Row, page: pages.Page) -> Update:
    if row.version:
        lines = tracking.new_lines(db, row.version, row.former_version)
        detail = clipped(" ".join(lines or []))
    else:
        url = redirects.destination(db, row.url)
        detail = source_voice(db, page, url, redirects.keys_of(db, url)).sentence
    return Update(
        kind="change" if row.version else "source",
        tracked_url=row.url,
        tracked_title=_title(db, row.url),
        url=page.url,
        title=page.title,
        at=datetime.fromisoformat(row.at),
        unread=bool(row.unread),
        detail=detail,
    )


@question
def list_updates(library: Library, request: ListUpdates) -> list[Update]:
    db = library.db
    library.chore(Tracker).step()
    url = _tracked_url(db, request.url)
    rows = tracking.updates(db, url, with_read=request.with_read, limit=request.limit)
    found = pages.pages_by_id(db, (row.page_id for row in rows))
    return [_update(db, row, found[row.page_id]) for row in rows if row.page_id in found]


@change
def mark_updates_read(library: Library, request: MarkUpdatesRead) -> int:
    url = _tracked_url(library.db, request.url)
    library.chore(Tracker).step()
    return library.edit(lambda: tracking.mark_read(library.db, url, request.until))


def _problem_fetching(library: Library, tracked: str) -> str:
    url = redirects.destination(library.db, tracked)
    try:
        is_stored = pages.page_by_url(library.db, url)
        tally = library.answer(Fetch([url]) if is_stored else Crawl(url, depth=0, max_pages=1))
    except SourError as error:
        if error.code == "storage":
            raise
        return error.message
    return "" if tally.pages else next(iter([*tally.problems, *tally.reasons]), "it has no text")


@task
def check_tracked(library: Library, request: CheckTracked, report: Report) -> Checked:
    tracked, problems = statements.every(library.db, Tracked), {}
    for done, one in enumerate(tracked):
        report(done / len(tracked))
        if problem := _problem_fetching(library, one.url):
            problems[one.url] = problem
    library.chore(Tracker).step()
    return Checked(problems, f"{len(tracked) - len(problems)} of {counted(len(tracked), 'page')}")
