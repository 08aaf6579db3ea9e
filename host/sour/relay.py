"""The native messaging host: moves frames between one browser and the daemon."""

import contextlib
import json
import os
import struct
import sys
import threading
from collections.abc import Iterator
from typing import BinaryIO

import msgspec

from sour.client.launch import open_link
from sour.client.link import Link
from sour.model.errors import SourError
from sour.model.home import Home
from sour_schema.limits import MAX_MESSAGE_BYTES, PIECE_CHARS
from sour_schema.messages import Failure, Piece

_LENGTH = struct.Struct("=I")


class Browser:
    """The browser's end: length-prefixed JSON, with long messages in pieces."""

    def __init__(self, incoming: BinaryIO, outgoing: BinaryIO) -> None:
        self._incoming = incoming
        self._outgoing = outgoing
        self._sending = threading.Lock()

    def send(self, message: bytes) -> None:
        frames = [message]
        if len(message) > PIECE_CHARS:
            text = message.decode()
            frames = [
                msgspec.json.encode(
                    Piece(text[at : at + PIECE_CHARS], at + PIECE_CHARS < len(text))
                )
                for at in range(0, len(text), PIECE_CHARS)
            ]
        with self._sending:
            for frame in frames:
                self._outgoing.write(_LENGTH.pack(len(frame)) + frame)
            self._outgoing.flush()

    def refuse(self, error: SourError, request_id: int | None = None) -> None:
        self.send(msgspec.json.encode(Failure(request_id, error.code, error.message)))

    def _frames(self) -> Iterator[bytes]:
        while len(header := self._incoming.read(_LENGTH.size)) == _LENGTH.size:
            (left,) = _LENGTH.unpack(header)
            if left <= MAX_MESSAGE_BYTES:
                yield self._incoming.read(left)
                continue
            self.refuse(SourError.too_large())
            while left and (skipped := self._incoming.read(min(left, 1 << 20))):
                left -= len(skipped)

    def messages(self) -> Iterator[bytes]:
        pieces: list[str] = []
        size = 0
        for frame in self._frames():
            piece = _as_piece(frame)
            if piece is None:
                yield frame
                continue
            size += len(piece.piece)
            if size <= MAX_MESSAGE_BYTES:
                pieces.append(piece.piece)
            if piece.more:
                continue
            # A surrogate pair may have been cut between two pieces.
            units = "".join(pieces).encode("utf-16-le", "surrogatepass")
            message = units.decode("utf-16-le", "replace").encode()
            if max(size, len(message)) > MAX_MESSAGE_BYTES:
                self.refuse(SourError.too_large())
            else:
                yield message
            pieces, size = [], 0


def _as_piece(frame: bytes) -> Piece | None:
    if b'"piece"' in frame[:32]:
        # The standard library's parser accepts half a surrogate pair. msgspec's does not.
        with contextlib.suppress(ValueError, RecursionError):
            return msgspec.convert(json.loads(frame), Piece)
    return None


def _forward_answers(daemon: Link, browser: Browser) -> None:
    with contextlib.suppress(OSError):
        while True:
            browser.send(daemon.receive())
    # The main thread is blocked on the browser, which reconnects when this process ends.
    os._exit(0)


def main() -> None:
    browser = Browser(sys.stdin.buffer, sys.stdout.buffer)
    sys.stdout = sys.stderr  # A stray print would corrupt the framing.
    try:
        daemon = open_link(Home())
    except SourError as error:
        with contextlib.suppress(StopIteration, ValueError, KeyError, TypeError):
            browser.refuse(error, json.loads(next(browser.messages()))["id"])
        sys.exit(error.message)
    threading.Thread(target=_forward_answers, args=(daemon, browser), daemon=True).start()
    with contextlib.suppress(OSError):
        for message in browser.messages():
            daemon.send(message)
    os._exit(0)


if __name__ == "__main__":
    main()
