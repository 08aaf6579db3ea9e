"""What a crawl and a fetch share: visits to several addresses at once, stored in batches."""

import time
from abc import ABC, abstractmethod
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor, wait
from datetime import UTC, datetime

from sour.model.errors import SourError
from sour.robot.frontier import Lead
from sour.service.capturing import FORGOTTEN, keep
from sour.service.handlers import Report
from sour.service.library import Library
from sour.service.robot.outcome import Outcome
from sour.service.robot.screening import Screen
from sour.service.robot.visiting import Visitor
from sour.store import pages, provenance
from sour.store.packing import stamp
from sour_schema.robot import Crawled, Provenance

ROBOT = "robot"
_THREADS = 4
_AHEAD = 24
_BATCH_SECONDS = 0.3
_MOST_PROBLEMS = 10

Visited = tuple[Lead, Outcome | SourError]


class Errand(ABC):
    def __init__(self, library: Library, screen: Screen, visitor: Visitor, tally: Crawled) -> None:
        self.library, self.screen, self.visitor, self.tally = library, screen, visitor, tally

    @abstractmethod
    def next_lead(self, under_way: int) -> Lead | None:
        """None if there is none, or no room for one, until those under way are stored."""

    @abstractmethod
    def visit(self, lead: Lead) -> Outcome: ...

    @abstractmethod
    def store(self, batch: list[Visited], under_way: int) -> None:
        """Inside a transaction. It sets `tally.left`."""

    def skip(self, reason: str) -> None:
        self.tally.skipped += 1
        self.tally.reasons[reason] = self.tally.reasons.get(reason, 0) + 1

    def fail(self, error: SourError) -> None:
        self.tally.failed += 1
        if len(self.tally.problems) < _MOST_PROBLEMS and error.message not in self.tally.problems:
            self.tally.problems.append(error.message)

    def keep(self, outcome: Outcome, source: str = "", found_on: str = "") -> bool:
        """Store a page as not read, and count it. False if it was not kept."""
        db, url, page = self.library.db, outcome.url, outcome.page
        why = FORGOTTEN if self.screen.is_forgotten(url) else outcome.skipped
        if outcome.is_unchanged and not why:
            provenance.confirm(db, url, stamp(datetime.now(UTC)))
            self.tally.unchanged += 1
            return True
        if why or not page:
            self.skip(why or "it is a list of addresses")
            return False
        before = pages.page_by_url(db, url)
        captured = keep(db, page, ROBOT, read=False)
        if captured.outcome != "saved":
            self.skip(captured.reason)
            return False
        at = stamp(page.capture.visit.at)
        came = Provenance(source, found_on, at, at, self.visitor.by_browser, outcome.zone)
        provenance.record(db, url, came, outcome.validators)
        if not before or not before.version_id:
            self.tally.added += 1
        elif (after := pages.page_by_url(db, url)) and after.modifications > before.modifications:
            self.tally.changed += 1
        else:
            self.tally.unchanged += 1
        return True

    def _try(self, lead: Lead) -> Visited:
        try:
            return lead, self.visit(lead)
        except SourError as error:
            return lead, error
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            return lead, SourError("bad_input", f"{lead.url} cannot be read ({cause}).")

    def _store(self, batch: list[Visited], under_way: int) -> None:
        self.screen.refresh()
        self.tally.bytes += sum(one.size for _, one in batch if isinstance(one, Outcome))
        self.store(batch, under_way)

    def work(self, report: Report, most_pages: int) -> None:
        """Results are taken in the order asked, so that a page's depth is its shortest way."""
        pool, under_way = ThreadPoolExecutor(_THREADS), deque[Future[Visited]]()
        batch: list[Visited] = []
        stored_at = time.monotonic()
        try:
            while True:
                while len(under_way) < _AHEAD and (
                    lead := self.next_lead(len(under_way) + len(batch))
                ):
                    under_way.append(pool.submit(self._try, lead))
                if not under_way and not batch:
                    return
                if under_way and wait([under_way[0]], _BATCH_SECONDS).done:
                    batch.append(under_way.popleft().result())
                is_due = len(under_way) < _THREADS or time.monotonic() > stored_at + _BATCH_SECONDS
                if batch and is_due:
                    self.library.write(lambda: self._store(batch, len(under_way)))
                    batch.clear()
                    stored_at = time.monotonic()
                    self.library.wake()
                done = self.tally.pages
                report(min(done / max(min(done + self.tally.left, most_pages), 1), 1))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            self.visitor.close()
