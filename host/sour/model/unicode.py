"""Reads JSON that holds what no encoding can: half of a surrogate pair."""

import re
from typing import Any

import msgspec

_ESCAPES = re.compile(
    rb"\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|(\\ud[89a-f][0-9a-f]{2})", re.IGNORECASE
)


def decode_json(data: bytes, kind: Any) -> Any:
    """Decode as msgspec does, but read a lone surrogate as U+FFFD, since browsers write them."""
    try:
        return msgspec.json.decode(data, type=kind)
    except msgspec.ValidationError:
        raise
    except (msgspec.DecodeError, UnicodeDecodeError):
        mended = _ESCAPES.sub(lambda match: rb"\ufffd" if match[1] else match[0], data)
        return msgspec.json.decode(mended, type=kind)
