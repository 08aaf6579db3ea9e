"""Reads the other machines' files."""

import zlib
from pathlib import Path

from sour.formats.detect import File
from sour.service.handlers import Report
from sour.service.importing.importer import Importer
from sour.service.importing.policy import Policy
from sour.service.importing.tally import Tally
from sour.service.library import Library
from sour.service.syncing import folder as layout
from sour.store import sync, tombstones
from sour.store.rules import load_rules

_POLICY = Policy(trusted=True, own_machine=True, syncing=True)


class Receiver:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._db = library.db
        self._known = sync.file_states(library.db)
        self._tally = Tally()
        self._importer = Importer(library, _POLICY, self._tally)
        self._outdated: dict[Path, str] = {}
        self.unread: list[str] = []
        """A line on each file that could not be read in full."""

    @property
    def notices(self) -> list[str]:
        return self._tally.done.notices

    def _circumstances(self) -> str:
        """When these change, a file may hold something forgotten, or something now allowed."""
        rules = zlib.crc32(repr(sorted(load_rules(self._db).sites.items())).encode())
        return f"{tombstones.count(self._db, tombstones.SHARED)} {rules}"

    def _read(self, path: Path, circumstances: str, report: Report) -> None:
        state, name = layout.state_of(path), f"{path.parent.name}/{path.name}"
        if not state or self._known.get(str(path)) == f"{circumstances} {state}":
            return
        if not layout.is_whole(path):
            self.unread.append(f"{name} is not whole yet. It is read once it is.")
            return
        gate, done = self._importer.keeper.gate, self._tally.done
        gate.met_forgotten, done.problems = False, []
        self._importer.read([File(path, name)], report)
        if done.problems:
            self.unread.append(f"{done.problems[0]} Update SOUR if the other machine's is newer.")
        elif gate.met_forgotten:
            self._outdated[path] = state
        else:
            sync.note_file(self._db, path, f"{circumstances} {state}")

    def receive(self, machines: list[Path], report: Report) -> None:
        """What is forgotten comes first, and then the rules, since both decide on the pages."""
        files = [path for machine in machines for path in layout.files_of(machine)]
        forgotten = [path for path in files if path.name.startswith("forgotten")]
        said = [path for path in files if path.name.startswith("statements")]
        pages = [path for path in files if path.name.startswith("pages")]
        with self._library.indexer.importing():
            for group in (forgotten, said, pages):
                circumstances = "" if group is forgotten else self._circumstances()
                for done, path in enumerate(group):
                    part = done / len(group) if group is pages else 0
                    self._read(path, circumstances, lambda _, part=part: report(part))  # type: ignore[misc]
            self._importer.keeper.join_trails()

    @property
    def brought_news(self) -> bool:
        return self._tally.done.added > 0

    def remove_outdated(self) -> None:
        """Delete others' files that hold something forgotten, once this machine's hold the rest.

        Their writer may be switched off for good. If it is not, it writes them anew.
        """
        for path, state in self._outdated.items():
            if layout.state_of(path) == state:
                path.unlink(missing_ok=True)
