"""Reads the rule set that ships in the extension, `privacy/shipped.json`."""

import re

import msgspec

from sour.model.home import shipped_extension

_SPACES = r"\s\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff"
_CLASS_OR_ESCAPE = re.compile(r"\\.|\[(?:\\.|[^\]\\])*\]")


class PageSigns(msgspec.Struct):
    secret_fields: str
    beside_the_content: str
    not_prose: str
    least_prose: int
    least_prose_with_form_beside: int
    sign_out_controls: str
    sign_out_target: str
    sign_out_label: str


class Replacement(msgspec.Struct):
    pattern: str
    with_: str = msgspec.field(name="with")


class Shipped(msgspec.Struct):
    private_sites: dict[str, list[str]]
    private_hosts: dict[str, str]
    private_paths: dict[str, str]
    public_sites: list[str]
    search_engines: str
    tracking_parameters: str
    page: PageSigns
    url_secrets: list[Replacement]
    text_secrets: list[Replacement]


SHIPPED = msgspec.json.decode(
    (shipped_extension() / "privacy" / "shipped.json").read_bytes(), type=Shipped
)


def _with_all_spaces(part: re.Match[str]) -> str:
    return f"[{_SPACES}]" if part[0] == r"\s" else part[0].replace(r"\s", _SPACES)


def shared_pattern(pattern: str, *, ignore_case: bool = False) -> re.Pattern[str]:
    """Compile a pattern so that `\\w`, `\\s` and `\\b` mean what they do in JavaScript."""
    pattern = _CLASS_OR_ESCAPE.sub(_with_all_spaces, pattern)
    return re.compile(pattern, re.ASCII | (re.IGNORECASE if ignore_case else re.NOFLAG))
