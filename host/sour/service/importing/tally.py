"""Counts what became of each entry."""

from sour_schema.exchange import Imported

_MOST_PROBLEMS = 20


class Tally:
    def __init__(self, most_problems: int = _MOST_PROBLEMS) -> None:
        self.done = Imported()
        self._most_problems = most_problems

    def keep(self, added: int, of: int = 1) -> None:
        self.done.added += added
        self.done.present += of - added

    def skip(self, reason: str, count: int = 1) -> None:
        if count:
            self.done.skipped += count
            self.done.reasons[reason] = self.done.reasons.get(reason, 0) + count

    def fail(self, place: str, cause: str) -> None:
        self.done.failed += 1
        if len(self.done.problems) < self._most_problems:
            self.done.problems.append(f"{place}: {cause.rstrip('.')}.")

    def notice(self, text: str) -> None:
        if text not in self.done.notices:
            self.done.notices.append(text)
