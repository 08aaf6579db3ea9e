"""Turns a client's bytes into a message, or into an error that says what is wrong with them."""

import contextlib
from functools import reduce
from operator import or_
from typing import Any, cast

import msgspec

from sour.model.errors import SourError
from sour.model.unicode import decode_json
from sour_schema.catalogue import REQUESTS
from sour_schema.limits import MAX_MESSAGE_BYTES
from sour_schema.messages import Failure, Reply
from sour_schema.requests import Request

Incoming = Request[Any] | Reply | Failure
_KINDS: tuple[type[msgspec.Struct], ...] = (*REQUESTS, Reply, Failure)
_ANY_KIND = reduce(or_, _KINDS)
_DECODER: msgspec.json.Decoder[Any] = msgspec.json.Decoder(_ANY_KIND)
"""Making one takes longer than all the rest of a quick request."""
_TAGS = {kind.__struct_config__.tag for kind in _KINDS}


class _Envelope(msgspec.Struct):
    type: Any = None
    id: Any = None


class Refusal(Exception):
    def __init__(self, error: SourError, request_id: object = None) -> None:
        self.answer = Failure(
            request_id if type(request_id) is int else None, error.code, error.message
        )


def _refusal(data: bytes, problem: str) -> Refusal:
    try:
        envelope: _Envelope = decode_json(data, _Envelope)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return Refusal(SourError("malformed", "A message must be one JSON object, in UTF-8."))
    if not isinstance(envelope.type, str):
        error = SourError("malformed", "A message must name its type.")
    elif envelope.type not in _TAGS:
        error = SourError("unknown_type", f"{envelope.type[:40]!r} is not a request. Update SOUR.")
    else:
        # A value out of range is the caller's to mend. A wrong shape is a fault in the client.
        is_range = any(sign in problem for sign in ("<=", ">="))
        error = SourError(
            "bad_input" if is_range else "malformed",
            f"The {envelope.type} request is not valid: {problem}.",
        )
    return Refusal(error, envelope.id)


def decode(message: bytes | str) -> Incoming:
    data = message.encode() if isinstance(message, str) else message
    if len(data) > MAX_MESSAGE_BYTES:
        raise Refusal(SourError.too_large())
    with contextlib.suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return cast(Incoming, _DECODER.decode(data))
    try:
        decoded: Incoming = decode_json(data, _ANY_KIND)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise _refusal(data, str(error)[:200].replace("`$.", "`")) from error
    return decoded
