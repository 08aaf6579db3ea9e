"""Ways to put pages into a real library, and to play a browser on a real relay."""

import contextlib
import itertools
import json
import os
import struct
import subprocess
import sys
import sysconfig
import time
import uuid
from datetime import UTC, datetime
from pathlib import Path

import msgspec
import pytest
import zstandard

from sour.service.library import Library
from sour.version import __version__
from sour_schema import requests

SOUR = Path(sysconfig.get_path("scripts"), "sour")
posix_only = pytest.mark.skipif(
    sys.platform == "win32", reason="Windows has no Unix sockets, file modes, signals or bash."
)


def article(title, *paragraphs, lang="en", around=""):
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return (
        f'<!doctype html><html lang="{lang}"><title>{title}</title>{around}'
        f"<main><h1>{title}</h1>{body}</main>"
    )


def visit(at=None, **details):
    moment = datetime.fromisoformat(at) if isinstance(at, str) else at or datetime.now(UTC)
    return requests.Visit(uuid.uuid4().hex, moment, **details)


def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def write_cbl(path, *records):
    path.write_text("".join(json.dumps({"type": "page"} | record) + "\n" for record in records))
    return path


def files_holding(root, needle):
    """The files with these bytes, in the open or inside a compressed frame."""

    def holds(data):
        texts = [data]
        for frame in data.split(zstandard.FRAME_HEADER)[1:]:
            try:
                reader = zstandard.ZstdDecompressor().decompressobj()
                texts.append(reader.decompress(zstandard.FRAME_HEADER + frame))
            except zstandard.ZstdError:
                continue
        return any(needle.encode() in text for text in texts)

    return [path.name for path in root.rglob("*") if path.is_file() and holds(path.read_bytes())]


class Shelf:
    """A library in this process, with short ways to fill it and to ask it."""

    def __init__(self, home):
        self.home = home
        self.library = Library(home)

    def reopen(self):
        self.library.close()
        self.library = Library(self.home)

    def read(self, url, html=None, on=None, **details):
        capture = requests.Capture(url, on or visit(), html, **details)
        return self.library.answer(capture)

    def add(self, url, title, *paragraphs, at=None, **markup):
        return self.read(
            url, article(title, *paragraphs, **markup), visit(at), media_type="text/html"
        )

    def settle(self):
        def caught_up():
            status = self.library.status()
            return not (status.waiting_for_index or status.waiting_for_model)

        until(caught_up)
        self.library.catch_up(lambda _: None)

    def search(self, query, **options):
        self.settle()
        return self.library.answer(requests.Search(query, **options))

    def find(self, query, **options):
        return [hit.url for hit in self.search(query, **options).hits]

    def related(self, url=None, **options):
        self.settle()
        return self.library.answer(requests.Related(url, **options))

    def show(self, url):
        self.settle()
        return self.library.answer(requests.Show(url))

    def forget(self, *urls, **conditions):
        forgotten = self.library.answer(requests.Forget(list(urls), **conditions))
        self.library.wait_until_erased()
        return forgotten


class NativePort:
    """What a browser sees: a relay process, and length-prefixed JSON on its pipes."""

    def __init__(self, home):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "sour.relay"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"SOUR_HOME": str(home.root)},
        )
        self._ids = itertools.count(1)
        self.largest_frame = 0

    def send_frame(self, data):
        self.process.stdin.write(struct.pack("=I", len(data)) + data)
        self.process.stdin.flush()

    def send(self, message):
        self.send_frame(json.dumps(message).encode())

    def _frame(self):
        header = self.process.stdout.read(4)
        if len(header) < 4:
            raise EOFError
        (size,) = struct.unpack("=I", header)
        self.largest_frame = max(self.largest_frame, size)
        data = self.process.stdout.read(size)
        if len(data) < size:
            raise EOFError
        return json.loads(data)

    def receive(self, *types):
        """The next message of one of these types."""
        while True:
            message, text = self._frame(), ""
            while "piece" in message:
                text += message["piece"]
                message = self._frame() if message["more"] else json.loads(text)
            if message["type"] in (types or ("reply", "error")):
                return message

    def ask(self, request):
        self.send(msgspec.to_builtins(request) | {"id": next(self._ids)})
        return self.receive()

    def greet(self, name="Test", version=__version__):
        return self.ask(requests.Hello(version, name))

    def close(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
        with contextlib.suppress(OSError):
            self.process.stdin.close()
