"""Imports files that a browser sends in parts, since it cannot name a path."""

import sqlite3
from collections import deque
from pathlib import Path

from sour.formats.detect import File
from sour.index.background import Background
from sour.model.errors import SourError
from sour.model.logs import log_failure
from sour.service.handlers import change, chore, question
from sour.service.importing.files import import_all, is_new, policy_for
from sour.service.importing.importer import empty_scratch, scratch_folder
from sour.service.library import Library
from sour.store.database import storage_error
from sour.store.forgetting import erasures
from sour_schema.exchange import GetUploadState, ImportUpload, Upload, UploadState


@chore
class Uploads(Background):
    """An import outlasts the tab that began it, which only asks how far it is."""

    def __init__(self, library: Library) -> None:
        super().__init__("import")
        self._library = library
        self._waiting: deque[ImportUpload] = deque()
        self._erased = erasures(library.db)
        self.states: dict[str, UploadState] = {}
        empty_scratch(library.home)

    def path_of(self, upload: str) -> Path:
        return scratch_folder(self._library.home) / f"{upload}.upload"

    def begin(self, request: ImportUpload) -> None:
        if request.upload not in self.states:
            self.states[request.upload] = UploadState()
            self._waiting.append(request)
            self.wake()

    def _import(self, request: ImportUpload, state: UploadState) -> None:
        def report(fraction: float) -> None:
            if self._stopping:
                raise SourError("unavailable", "The host stopped. Import it again to go on.")
            state.fraction = fraction

        library, file = self._library, File(self.path_of(request.upload), request.name)
        try:
            policy = policy_for(library, trusted=is_new(library))
            state.imported = import_all(library, [file], policy, report)
        except SourError as error:
            state.failure = error.message
        except (sqlite3.Error, OSError) as error:
            state.failure = storage_error(error, library.home.database).message
        except Exception as error:
            log_failure("an import", error)
            state.failure = f"SOUR failed. Please report it, with {library.home.log}."
        finally:
            file.path.unlink(missing_ok=True)

    def step(self) -> bool:
        if self._waiting:
            request = self._waiting.popleft()
            self._import(request, self.states[request.upload])
            return True
        if (count := erasures(self._library.db)) != self._erased:
            # One that its tab abandoned may hold what was forgotten.
            for path in scratch_folder(self._library.home).glob("*.upload"):
                if path.stem not in self.states:
                    path.unlink(missing_ok=True)
            self._erased = count
        return False


@change
def upload(library: Library, request: Upload) -> None:
    path = library.chore(Uploads).path_of(request.upload)
    path.parent.mkdir(exist_ok=True)
    if request.offset != (path.stat().st_size if path.exists() else 0):
        raise SourError("bad_input", "Part of the file was lost on its way. Import it again.")
    with path.open("ab") as file:
        file.write(request.data)


@change
def import_upload(library: Library, request: ImportUpload) -> None:
    library.chore(Uploads).begin(request)


@question
def upload_state(library: Library, request: GetUploadState) -> UploadState:
    lost = UploadState(failure="The host was restarted. Import it again to go on.")
    return library.chore(Uploads).states.get(request.upload, lost)
