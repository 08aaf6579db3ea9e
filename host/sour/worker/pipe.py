"""Length-prefixed messages on a pipe."""

from typing import IO


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(4) + message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes | None:
    """The next message, or None if the other end has gone."""
    size = int.from_bytes(pipe.read(4))
    message = pipe.read(size)
    return message if 0 < size == len(message) else None
