"""Fires actions as pages arrive and change."""

import contextlib
import time
from collections import deque
from functools import partial

from sour.index.background import Background
from sour.model.errors import SourError
from sour.service.actions.deeds import Action, actions_of, perform
from sour.service.actions.notes import erase_notes
from sour.service.finding import matching_pages
from sour.service.handlers import chore
from sour.service.library import Library
from sour.store import actions, pages
from sour.store.changes import changes_after, last_change
from sour.store.forgetting import erasures

MOST_OPENED_A_MINUTE = 5
"""An import, or a page that changes whenever it is opened, must not flood the browser."""
_PAGES_A_STEP = 500


@chore
class ActionRunner(Background):
    """It follows the classifier through the queue of changes, since a query may name a facet."""

    def __init__(self, library: Library) -> None:
        super().__init__("record of actions")
        self._library = library
        self._db = library.db
        self._erased = -1
        self._opened: deque[float] = deque()
        self.problems: dict[str, str] = {}
        """Why each action last failed."""
        self.mark()

    def mark(self) -> dict[str, Action]:
        """The actions that fire by themselves, with the start of any new one recorded."""
        found = {k: one for k, one in actions_of(self._library).items() if one.when != "hand"}
        rules = {key: repr(action[1:]) for key, action in found.items()}
        if rules != (before := actions.marked(self._db)):
            with self._db.transaction():
                if not before:
                    self._db.set_state("acted", last_change(self._db))
                actions.mark(self._db, rules)
            self.problems = {
                k: v for k, v in self.problems.items() if rules.get(k) == before.get(k)
            }
        return found

    def _may_open(self, wanted: int) -> int:
        now = time.monotonic()
        while self._opened and self._opened[0] < now - 60:
            self._opened.popleft()
        allowed = min(wanted, MOST_OPENED_A_MINUTE - len(self._opened))
        self._opened += [now] * allowed
        return allowed

    def _fire(self, key: str, action: Action, page_ids: list[int]) -> None:
        due = actions.due(self._db, key, page_ids, on_change=action.when == "change")
        found = matching_pages(self._library, action.query or "class:URL", among=due) if due else []
        batches = [[page] for page in found] if action.command else [found] * bool(found)
        for batch in batches:
            if self._stopping:
                raise InterruptedError
            # Noted first: after a crash, a deed left undone does less harm than one done twice.
            self._library.write(partial(actions.note_runs, self._db, key, batch))
            chosen = batch[: self._may_open(len(batch))] if action.do == "open" else batch
            try:
                stored = [*pages.pages_by_id(self._db, chosen).values()]
                perform(self._library, action, stored, by_hand=False)
                self.problems.pop(key, None)
            except SourError as error:
                self.problems[key] = error.message

    def _go_back_if_terms_changed(self) -> None:
        """A page that was passed over may match now. One that was acted on is not due again."""
        classifier = self._library.classifier
        latest = str(classifier.appraiser.vocabularies.current().edition)
        if latest == self._db.state("acted_terms"):
            return
        with contextlib.suppress(SourError):
            classifier.concepts()  # It waits until the classifier has seen the change.
        if not classifier.waiting():
            with self._db.transaction():
                self._db.set_state("acted", 0)
                self._db.set_state("acted_terms", latest)

    def step(self) -> bool:
        if self._erased != (count := erasures(self._db)):
            erase_notes(self._library)
            self._erased = count
        try:
            automatic = self.mark()
        except SourError:  # The settings are being edited; the commands that read them say so.
            return False
        if not automatic:
            return False
        self._go_back_if_terms_changed()
        waiting = changes_after(self._db, self._acted(), _PAGES_A_STEP)
        changes = [change for change in waiting if change[0] <= self._library.classifier.reached]
        if not changes:
            return False
        for key, action in automatic.items():
            try:
                self._fire(key, action, [page for _, page in changes])
            except InterruptedError:
                return False
            except SourError as error:
                if error.code != "bad_input":
                    raise
                self.problems[key] = error.message
        self._library.write(lambda: self._db.set_state("acted", changes[-1][0]))
        return True

    def _acted(self) -> int:
        return int(self._db.state("acted") or 0)

    @property
    def warning(self) -> str | None:
        failed = (f"The action “{name}” failed. {why}" for name, why in self.problems.items())
        return super().warning or next(failed, None)
