"""Taking a library in and out of files."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from sour_schema.requests import QueryText, Request

ExportFormat = Literal["cbl", "bookmarks", "csv", "markdown"]
UploadId = Annotated[str, Meta(pattern=r"^[0-9a-f-]{8,64}\Z")]


class Imported(Struct):
    """Counts of entries: visits in a history, bookmarks, sessions, documents, lines of CBL."""

    added: int = 0
    present: int = 0
    skipped: int = 0
    failed: int = 0
    problems: list[str] = []
    """The first of the failures, each with its place."""
    reasons: dict[str, int] = {}
    """Why entries were skipped."""
    notices: list[str] = []
    """What the person must be told, such as a privacy rule that a file would loosen."""


class Import(Request[Imported], tag="import"):
    paths: list[str]
    trust: bool = False
    """The files may loosen site rules, and bring actions that open or export pages."""


class Upload(Request[None], tag="upload"):
    """The next part of a file that a browser wants imported."""

    upload: UploadId
    offset: int
    data: bytes


class ImportUpload(Request[None], tag="import_upload"):
    """Start to import an uploaded file. It goes on if the browser closes."""

    upload: UploadId
    name: Annotated[str, Meta(max_length=255)]


class UploadState(Struct):
    fraction: float = 0
    imported: Imported | None = None
    failure: str | None = None


class GetUploadState(Request[UploadState], tag="get_upload_state"):
    upload: UploadId


class Exported(Struct):
    pages: int
    format: ExportFormat


class Export(Request[Exported], tag="export"):
    """Write these URLs and this query's matches, or with neither the whole library."""

    path: str
    format: ExportFormat | None = None
    """None goes by the file's extension."""
    urls: list[str] = []
    query: QueryText | None = None


class ExportedText(Struct):
    name: str
    media_type: str
    text: str


class ExportText(Request[ExportedText], tag="export_text"):
    """An export as one document, for a browser to save."""

    format: ExportFormat = "cbl"
    urls: list[str] = []
    query: QueryText | None = None


class BackedUp(Struct):
    path: str
    pages: int
    visits: int


class Backup(Request[BackedUp], tag="backup"):
    path: str


class Restore(Request[Imported], tag="restore"):
    """Add all that a backup holds to the library."""

    path: str


class Replaced(Struct):
    pages: int
    visits: int
    former: str | None
    """Where the library that was replaced now is."""


class Machine(Struct):
    name: str
    written: datetime


class Synced(Struct):
    folder: str | None
    machine: str
    others: list[Machine] = []
    notices: list[str] = []


class Sync(Request[Synced], tag="sync"):
    """Read the other machines' files and write this one's, now."""

    folder: str | None = None
    """Use this folder from now on."""
    off: bool = False
