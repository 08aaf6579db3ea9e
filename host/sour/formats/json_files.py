"""Streams the objects out of a JSON file, or reads a small one whole."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import ijson
import msgspec

from sour.formats.entries import Entry, Item, Problem
from sour.formats.source import NOT_UTF_8, Source, Unreadable
from sour.model.unicode import decode_json

Object = dict[str, Any]
_MOST_CHARS = 64 << 20


def has_keys(source: Source, opening: str, *keys: str) -> bool:
    """Whether it begins so, and its beginning has a key that matches each pattern."""
    return source.start.startswith(tuple(opening)) and all(
        re.search(rf'"(?:{key})"\s*:', source.start) for key in keys
    )


def _broken(error: Exception) -> Unreadable:
    if isinstance(error, UnicodeError):
        return Unreadable(NOT_UTF_8)
    cause = str(error).splitlines()[0]
    return Unreadable(f"it is not whole, valid JSON ({cause}); export it again")


def streamed(source: Source, path: str) -> Iterator[Any]:
    """The values at an ijson path."""
    text = source.text()
    chunks = iter(lambda: text.read(1 << 16).encode(), b"")
    try:
        yield from ijson.items(ijson.from_iter(chunks), path, use_float=True)
    except (ijson.JSONError, UnicodeError) as error:
        raise _broken(error) from error


def whole(source: Source) -> Any:
    text = source.text().read(_MOST_CHARS + 1)
    if len(text) > _MOST_CHARS:
        raise Unreadable(f"it is over {_MOST_CHARS >> 20} MiB; export it in parts, or as HTML")
    try:
        return decode_json(text.encode(), Any)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise _broken(error) from error


def text_in(value: Object, *keys: str) -> str:
    """The first of these that it has."""
    return str(next(filter(None, map(value.get, keys)), ""))


def entries(values: Iterable[Any], read: Callable[[Any], Item]) -> Iterator[Entry]:
    """One value of the wrong shape does not stop the rest."""
    for number, value in enumerate(values, 1):
        try:
            item = read(value)
        except ValueError as error:
            item = Problem(str(error))
        except KeyError as error:
            item = Problem(f"it has no {error}")
        except (TypeError, AttributeError):
            item = Problem("it is not shaped like the others")
        yield Entry(f"entry {number}", item)
