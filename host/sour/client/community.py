"""The Python API's calls that follow conversations, take pings and share directories."""

import os
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

from sour.client.caller import Caller, listed
from sour.client.connection import OnProgress
from sour_schema import conversations, directory
from sour_schema.pings import (
    ImportPings,
    ListPings,
    Ping,
    Pinged,
    PingedDocument,
    PingsImported,
    Vocabulary,
)


class Community(Caller):
    def conversation(
        self, url: str, limit: int = 50, *, offset: int = 0
    ) -> conversations.Conversation:
        """The pages that talk about a URL, those that it talks about, and others of its site."""
        return self.call(conversations.GetConversation(url, limit, offset))

    def track(self, url: str, *, stop: bool = False) -> str:
        return self.call(conversations.Track(url, stop))

    def tracked(self) -> list[conversations.TrackedPage]:
        return self.call(conversations.ListTracked())

    def updates(
        self, url: str | None = None, limit: int = 100, *, with_read: bool = False
    ) -> list[conversations.Update]:
        """New sources of tracked URLs and changes to their pages, the latest first."""
        return self.call(conversations.ListUpdates(url, with_read, limit))

    def mark_updates_read(self, url: str | None = None, *, until: datetime | None = None) -> int:
        return self.call(conversations.MarkUpdatesRead(url, until))

    def check_tracked(self, on_progress: OnProgress | None = None) -> dict[str, str]:
        """Fetch the tracked pages now. Returns the reason for each that could not be."""
        return self.call(conversations.CheckTracked(), on_progress).problems

    def ping(self, url: str) -> Pinged:
        """Fetch an RDF document, or a page and the RDF that it links to."""
        return self.call(Ping(url))

    def pings(
        self,
        limit: int = 1_000,
        *,
        since: str | datetime | None = None,
        vocabulary: Vocabulary | None = None,
    ) -> list[PingedDocument]:
        """The one updated last comes first."""
        when = since.isoformat() if isinstance(since, datetime) else since
        return self.call(ListPings(when, vocabulary, limit))

    def import_pings(
        self,
        source: str | os.PathLike[str],
        *,
        fetch: bool = False,
        on_progress: OnProgress | None = None,
    ) -> PingsImported:
        """Take in a list of pings from a file or a URL. With `fetch`, ping each document."""
        is_url = str(source).startswith(("http://", "https://"))
        where = str(source if is_url else Path(source).absolute())
        return self.call(ImportPings(where, fetch), on_progress)

    def preview_directory(
        self,
        collection: str,
        *,
        title: str | None = None,
        leave_out: str | Iterable[str] = (),
        with_read: bool = False,
    ) -> directory.DirectoryPreview:
        """All that publishing a collection would make public, and what it would withhold."""
        return self.call(
            directory.PreviewDirectory(collection, title, listed(leave_out), with_read)
        )

    def publish_directory(self, preview: directory.DirectoryPreview) -> directory.OwnDirectory:
        """Publish exactly what the preview holds."""
        choices = preview.title, preview.leave_out, preview.with_read
        return self.call(directory.PublishDirectory(preview.name, preview.approval, *choices))

    def withdraw_directory(self, collection: str) -> None:
        self.call(directory.WithdrawDirectory(collection))

    def subscribe(self, url: str) -> directory.SubscribedDirectory:
        """Let another person's directory join your queries."""
        return self.call(directory.Subscribe(url))

    def unsubscribe(self, url: str) -> None:
        self.call(directory.Unsubscribe(url))

    def refresh_directories(self) -> list[directory.SubscribedDirectory]:
        return self.call(directory.RefreshDirectories())

    def directories(self) -> directory.Directories:
        return self.call(directory.ListDirectories())
