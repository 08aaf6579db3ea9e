"""Tells names from plain words by how a page's text writes them."""

import re
from collections import Counter
from functools import cache

import regex
import stopwordsiso

from sour.thesaurus.keys import plain_words
from sour.words.languages import DEFAULT_LANGUAGE

_RECURRING = 2
_FORMS_READ = 12
_LOWER_CASE_SHARE = 0.25
"""Headings and lists capitalise plain words too, but a name is hardly ever in lower case."""
_NAME_IN_SENTENCE = re.compile(r" (?<=[a-z,] )([A-Z][\w-]+(?: [A-Z][\w-]+){0,2})")
_NAME_BEFORE = regex.compile(r"(?:^|\n|\b\p{Ll}+,? )(\p{Lu}\p{Ll}+) $")
_NAME_AFTER = regex.compile(r" \p{Lu}\p{Ll}+(?:['’][^s\W]\w*)?(?![\w-]| \p{Lu})")


@cache
def everyday_words() -> frozenset[str]:
    return frozenset(plain_words(" ".join(stopwordsiso.stopwords(DEFAULT_LANGUAGE))))


def recurring_names(text: str) -> list[str]:
    commonest = Counter(_NAME_IN_SENTENCE.findall(text)).most_common(_RECURRING)
    return [name for name, count in commonest if count > 1]


def usual_form(name: str, text: str, lowered: str) -> str | None:
    """As the text writes it: a title capitalises words that are no names."""
    wanted, forms, at = name.lower(), Counter[str](), 0
    while (at := lowered.find(wanted, at)) >= 0 and forms.total() < _FORMS_READ:
        if not text[at - 1 : at].isalnum():
            opens_sentence = text[max(0, at - 2) : at].strip(" ")[-1:] in ("", ".", "\n", "“", '"')
            forms[text[at : at + len(wanted)]] += 0 if opens_sentence else 1
        at += len(wanted)
    if not forms.total():
        return None
    is_plain = forms[wanted] >= _LOWER_CASE_SHARE * forms.total()
    return wanted if is_plain else forms.most_common(1)[0][0]


def whole_name(name: str, text: str, title: str) -> str:
    """The Anthony Lynn that the text introduces, for "Lynn" or "Anthony"; and b for a::b."""
    lead = regex.search(rf"\p{{Lu}}\p{{Ll}}+ {regex.escape(name)}(?!\w)", title)
    if lead and 1 < text.count(name) == text.count(lead[0]):  # As with Home Depot, or New York.
        return lead[0]
    if " " in name or not name.istitle() or "::" in name:
        return name.rpartition("::")[2]
    at = text.find(name)
    if (last := _NAME_AFTER.match(text, at + len(name))) and name + last[0] in title:
        return name + last[0]
    first = _NAME_BEFORE.search(text[max(0, at - 30) : at])
    is_surname = first and everyday_words().isdisjoint(plain_words(first[1]))
    return f"{first[1]} {name}" if first and is_surname else name
