"""Says hello through the launcher, exactly as a browser would."""

import struct
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import IO

import msgspec

from sour.install.extension import Identity
from sour.model.errors import SourError
from sour_schema.messages import Failure, HostMessage, Reply
from sour_schema.requests import Hello
from sour_schema.results import Welcome

CALLER = "doctor"
"""The browser name that the daemon lists while the handshake lasts."""

_LENGTH = struct.Struct("=I")
_MAX_FRAME_BYTES = 1024 * 1024
_EXIT_SECONDS = 5


def say_hello(launcher: Path, identity: Identity, seconds: float = 60) -> Welcome:
    hello = msgspec.json.encode(Hello(id=1, version=identity.version, browser=CALLER))
    with tempfile.TemporaryFile() as complaints, ThreadPoolExecutor(1) as reader:
        relay = _start(launcher, identity, complaints)
        assert relay.stdin and relay.stdout
        try:
            with suppress(OSError):  # Its complaint says more than a broken pipe does.
                relay.stdin.write(_LENGTH.pack(len(hello)) + hello)
            answer = reader.submit(_read_answer, relay.stdout).result(seconds)
        except TimeoutError:
            raise SourError("unavailable", f"No answer came in {seconds:g} seconds.") from None
        finally:
            relay.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                relay.wait(_EXIT_SECONDS)
            relay.kill()
            relay.wait()
            relay.stdout.close()
        if answer is None:
            complaints.seek(0)
            lines = complaints.read().decode(errors="replace").strip().splitlines()
            cause = lines[-1] if lines else f"status {relay.returncode}"
            raise SourError("unavailable", f"The launcher ended without an answer ({cause}).")
    if isinstance(answer, Failure):
        raise SourError(answer.code, answer.message)
    return msgspec.json.decode(answer.result, type=Welcome)


def _start(launcher: Path, identity: Identity, complaints: IO[bytes]) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            [launcher, identity.origin],
            bufsize=0,
            cwd=launcher.parent,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=complaints,
        )
    except OSError as error:
        raise SourError("unavailable", f"The launcher does not run ({error.strerror}).") from error


def _read(stream: IO[bytes], size: int) -> bytes:
    data = b""
    while len(data) < size and (more := stream.read(size - len(data))):
        data += more
    return data


def _read_answer(stream: IO[bytes]) -> Reply | Failure | None:
    while len(header := _read(stream, _LENGTH.size)) == _LENGTH.size:
        (size,) = _LENGTH.unpack(header)
        stray = SourError("malformed", f"The launcher printed stray output, starting {header!r}.")
        if size > _MAX_FRAME_BYTES:
            raise stray
        try:
            message = msgspec.json.decode(_read(stream, size), type=HostMessage)
        except msgspec.DecodeError as error:
            raise stray from error
        if isinstance(message, Reply | Failure):
            return message
    return None
