"""Stems and stop words, by language."""

import re
import threading
from functools import cache

import Stemmer
import stopwordsiso
import tantivy

from sour.words.split import words

DEFAULT_LANGUAGE = "en"
_STEMS_KEPT = 20_000

_SNOWBALL = {
    "ar": "arabic", "ca": "catalan", "cs": "czech", "da": "danish", "de": "german",
    "el": "greek", "en": "english", "eo": "esperanto", "es": "spanish", "et": "estonian",
    "eu": "basque", "fa": "persian", "fi": "finnish", "fr": "french", "ga": "irish",
    "hi": "hindi", "hu": "hungarian", "hy": "armenian", "id": "indonesian", "it": "italian",
    "lt": "lithuanian", "nb": "norwegian", "ne": "nepali", "nl": "dutch", "nn": "norwegian",
    "no": "norwegian", "pl": "polish", "pt": "portuguese", "ro": "romanian", "ru": "russian",
    "sr": "serbian", "sv": "swedish", "ta": "tamil", "tr": "turkish", "yi": "yiddish",
}  # fmt: skip
_SHORT_LISTS = {"da", "de", "es", "fi", "fr", "hu", "it", "nl", "no", "pt", "ru", "sv"}
"""tantivy knows a short stop list for these. The ISO lists also hold nouns, such as "Zeit"."""

# The published English lists either miss the question words or drop "system" and "research".
_ENGLISH = """
a about above after again against all also am an and any are aren as at be because been before
being below between both but by can cannot could couldn d did didn do does doesn doing don down
during each either else etc ever few for from further had hadn has hasn have haven having he her
here hers herself him himself his how however i if in into is isn it its itself just ll m may me
might more most much must my myself neither no nor not now of off often on once only onto or other
others our ours ourselves out over own per re s same shall she should shouldn since so some such t
than that the their theirs them themselves then there therefore these they this those though
through thus to too under until up upon ve very via was wasn we were weren what when where whether
which while who whom whose why will with within without would wouldn yet you your yours yourself
"""


_GRAMMAR = re.compile(
    "[\u3041-\u309f的了是我们們你他她它这這那在和也都就不很吗嗎呢吧把被与與及或以个個]"
)
"""Hiragana, and the Chinese particles and pronouns: a pair with one is seldom a word of its own."""


@cache
def stop_words(language: str) -> frozenset[str]:
    if language == "en":
        return frozenset(_ENGLISH.split())
    listed = stopwordsiso.stopwords(language)
    if language in _SHORT_LISTS:
        keep = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.raw())
        keep = keep.filter(tantivy.Filter.stopword(_SNOWBALL[language]))
        analyzer = keep.build()
        listed = {word for word in listed if not analyzer.analyze(word)}
    split = (words(entry, ending=False) for entry in listed)
    return frozenset(parts[0] for parts in split if len(parts) == 1)


def everyday_stems() -> set[str]:
    """English words such as "really" and "make": searched for, but seldom a page's subject."""
    return set(stem_all(sorted(stopwordsiso.stopwords("en")), "en"))


def is_telling(stem: str) -> bool:
    """Whether it could name a subject. Numbers and letters cannot, nor can grammar."""
    return len(stem) > 1 and not stem.isdigit() and (stem.isascii() or not _GRAMMAR.search(stem))


class _Stems(dict[str, str]):
    """The stems met lately in one language. Looking one up is quicker than stemming."""

    def __init__(self, language: str, left_out: frozenset[str]) -> None:
        algorithm = _SNOWBALL.get(language)
        self._stem = Stemmer.Stemmer(algorithm, 0).stemWord if algorithm else str
        self._left_out = left_out
        self._lock = threading.Lock()

    def __missing__(self, word: str) -> str:
        if len(self) > _STEMS_KEPT:
            self.clear()
        with self._lock:  # A stemmer keeps state.
            stem = self[word] = "" if word in self._left_out else self._stem(word)
        return stem


@cache
def _table(language: str, *, with_stop_words: bool) -> _Stems:
    return _Stems(language, frozenset() if with_stop_words else stop_words(language))


def stem_all(found: list[str], language: str) -> list[str]:
    return list(map(_table(language, with_stop_words=True).__getitem__, found))


def stems(found: list[str], language: str) -> list[str]:
    """The stems of the words that are not stop words."""
    return list(filter(None, map(_table(language, with_stop_words=False).__getitem__, found)))
