"""Gives every spelling of a term one key: Web sites, web-site and website are one.

A stemmer would go too far, since it also takes animation for animal and container for contain.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from sour.words.split import words

_NO_PLURALS = frozenset(
    {"news", "windows", "aids", "mars", "rails", "pandas", "arms", "goods", "https", "sars"}
)
_IRREGULAR = {
    "buses": "bus", "gases": "gas", "lenses": "lens", "quizzes": "quiz", "mice": "mouse",
    "leaves": "leaf", "wolves": "wolf", "knives": "knife", "loaves": "loaf", "shelves": "shelf",
    "children": "child", "women": "woman", "men": "man", "feet": "foot", "teeth": "tooth",
    "geese": "goose", "indices": "index", "matrices": "matrix", "vertices": "vertex",
    "analyses": "analysis", "crises": "crisis", "theses": "thesis", "fungi": "fungus",
}  # fmt: skip
_ENDS_IN_IE = re.compile(r"(?:mov|cook|zomb|calor|brown|smooth|self|rook|hood|newb|vegg|^[ptl])ies")
_PLURAL = re.compile(r"(?<=[a-z]{2}[^s])s$")
"""It takes the s from "virus" too, which does no harm, since a key is never shown."""
_ENDINGS = {"sse": "ss", "xe": "x", "che": "ch", "she": "sh", "oe": "o", "use": "u"}
"""What is left of a plural without its s, and what that shares with the singular."""
_AMERICAN = {
    "our": "or", "isation": "ization", "ise": "ize", "ising": "izing", "iser": "izer",
    "yse": "yze", "tre": "ter", "ogue": "og", "ence": "ense", "mme": "m", "lling": "ling",
    "ller": "ler",
}  # fmt: skip
_ENDING = re.compile(rf"(?<=..)(?:{'|'.join(_ENDINGS)})$|(?<=...)(?:{'|'.join(_AMERICAN)})$")
_REPLACEMENTS = _ENDINGS | _AMERICAN
_BETWEEN_DIGITS = re.compile(r"(?<=\d) (?=\d)")
_MOST_REMEMBERED = 25_000


class _PlainWords(dict[str, str]):
    """A dictionary, since looking up is all that a page's thousand words can afford."""

    def __missing__(self, word: str) -> str:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        singular = _IRREGULAR.get(word, word)
        if word.endswith("ies") and not _ENDS_IN_IE.search(word):
            singular = f"{word[:-3]}y"
        elif word not in _NO_PLURALS:
            singular = _PLURAL.sub("", singular)
        plain = self[word] = _ENDING.sub(lambda ending: _REPLACEMENTS[ending[0]], singular)
        return plain


_plain = _PlainWords().__getitem__


def plain_words(text: str) -> list[str]:
    """Folded, in the singular, and in one of the British and American spellings."""
    return list(map(_plain, words(text, ending=False)))


def joined_key(plain: Iterable[str]) -> str:
    return _plain(_BETWEEN_DIGITS.sub(".", " ".join(plain)).replace(" ", ""))


@lru_cache(maxsize=8192)
def term_key(name: str) -> str:
    return joined_key(plain_words(name))
