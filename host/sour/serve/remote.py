"""Pings another person's service."""

import httpx
import msgspec

from sour.conceptualize.urls import canonical_url
from sour.model.errors import SourError
from sour_schema.pings import Pinged

_SECONDS = 180
"""The service answers when it has fetched every document that the page links to."""


def ping_service(service: str, url: str, token: str) -> Pinged:
    """The URL goes without its credentials and tokens. A redirect is not followed."""
    target = canonical_url(service).rstrip("/").removesuffix("/ping") + "/ping"
    try:
        answer = httpx.post(
            target, data={"url": canonical_url(url), "token": token}, timeout=_SECONDS
        )
        if answer.status_code == 200:
            return msgspec.json.decode(answer.content, type=Pinged)
        said = msgspec.json.decode(answer.content, type=dict[str, str]).get("error", "")
    except httpx.HTTPError as error:
        raise SourError(
            "unavailable", f"{target[:80]} did not answer ({error}). Check it."
        ) from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise SourError("bad_input", f"{target[:80]} is not a ping service. Check it.") from error
    printable = "".join(filter(str.isprintable, said[:300]))
    raise SourError("bad_input", f"{target[:80]} refused the ping: {printable}")
