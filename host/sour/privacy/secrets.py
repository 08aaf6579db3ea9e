"""Takes credentials, tokens and keys out of URLs and text."""

import re

from sour.privacy.shipped import SHIPPED, Replacement, shared_pattern

_Rule = tuple[re.Pattern[str], str]


def _compiled(rules: list[Replacement], *, ignore_case: bool) -> list[_Rule]:
    return [
        (shared_pattern(rule.pattern, ignore_case=ignore_case), rule.with_.replace("$1", r"\g<1>"))
        for rule in rules
    ]


_RULES = _compiled(SHIPPED.url_secrets, ignore_case=True) + _compiled(
    SHIPPED.text_secrets, ignore_case=False
)


def redact_lines(lines: list[str]) -> list[str]:
    """Each line redacted. Few hold a secret, and one pass is far quicker than many."""
    whole = "\n".join(lines)
    return lines if redact(whole) == whole else [redact(line) for line in lines]


def redact(text: str) -> str:
    """The text or URL without its secrets. A secret parameter goes whole, with its name."""
    for pattern, replacement in _RULES:
        text = pattern.sub(replacement, text)
    return text
