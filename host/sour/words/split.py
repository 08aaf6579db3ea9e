"""The one normaliser: text in any script becomes a list of folded words."""

import re
import unicodedata
from functools import lru_cache

import regex

LONGEST_WORD = 64
"""Enough for a SHA-256 in hexadecimal. A longer word is known by its start."""

_UNSPACED = (
    r"[[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
    r"&&[\p{L}\p{M}\p{Nl}]]"
)
_LETTER = rf"[[\p{{L}}\p{{N}}\p{{M}}]--{_UNSPACED}]"
_WORD = regex.compile(
    rf"(?V1)({_UNSPACED}+)|(\b[a-z]#(?!{_LETTER})|{_LETTER}+(?:\+\+)?|\p{{Emoji_Presentation}})"
)
_IS_UNSPACED = regex.compile(rf"(?V1){_UNSPACED}")
_CHUNK = regex.compile(r"[\p{L}\p{N}\p{M}\p{Cf}]+(?:\+\+|#)?|\p{Emoji_Presentation}")
# Marks that writers leave out at will. In other scripts a mark is part of the spelling.
_OPTIONAL = regex.compile(
    r"(?V1)(?<=[\p{Latin}\p{Greek}\p{Hebrew}\p{Arabic}])\p{Mn}+|(?<=\p{Cyrillic})[\u0300\u0301]"
    r"|(?<=е)\u0308|[[\p{Cf}\p{Variation_Selector}\u0640]--\u200b]"
)
_PLAIN_LETTERS = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
_PUNCTUATION = re.compile(rb"\xe2\x80[\x90-\xa6]")
"""Dashes and curly quotes in UTF-8. Without them most lines of English take the quick path."""
_SEPARATORS = bytes(
    byte if byte > 127 or chr(byte).isalnum() or chr(byte) in "+#\n" else 32 for byte in range(256)
)
_SHAPES = bytes(
    32 if byte in b" \n" else ord("a") if bytes([byte]).isalnum() else ord("!")
    for byte in range(256)
)
_TOO_LONG = b"a" * (LONGEST_WORD + 1)
_FOREIGN_RUN = re.compile(r"[^\x00-\x7f\u2010-\u2027\xa0][^\x00-\x40]{0,30}")
_HYPHENATED = re.compile(r"\W{0,2}([A-Za-z]{1,12})-([A-Za-z]{2,12})\W{0,3}")
_HYPHEN = re.compile(r"-(?<=[A-Za-z]-)[A-Za-z]")
_HUMP = re.compile(r"[A-Z](?<=[A-Za-z0-9].)")
_CAMEL_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def fold(text: str) -> str:
    """Without case, width, ligatures or accents: Straße, Łódź and ｃａｆé become plain."""
    if text.isascii():
        return text.lower()
    bare = _OPTIONAL.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)


def is_unspaced(word: str) -> bool:
    return not word.isascii() and bool(_IS_UNSPACED.match(word))


def _split_chunk(chunk: str, ending: bool) -> list[str]:
    found: list[str] = []
    for run, word in _WORD.findall(fold(chunk)):
        if word:
            found.append(word[:LONGEST_WORD])
        else:
            # Overlapping pairs, then the last character, so that any one character starts a word.
            found += [run[at : at + 2] for at in range(len(run) - (not ending and len(run) > 1))]
    return found


_split_short_chunk = lru_cache(maxsize=8192)(_split_chunk)


def _odd_line_words(line: str, ending: bool) -> list[str]:
    found: list[str] = []
    for chunk in line.split():
        if len(chunk) > LONGEST_WORD:
            found += _split_chunk(chunk, ending)
        elif chunk.isascii() and chunk.isalnum():
            found.append(chunk)
        else:
            found += _split_short_chunk(chunk, ending)
    return found


def words(text: str, *, ending: bool = True) -> list[str]:
    """The words of a text. A query passes `ending=False`, as its unspaced runs may end anywhere."""
    data = _PUNCTUATION.sub(b" ", text.encode()).lower().translate(_SEPARATORS) + b"\n"
    shapes = data.translate(_SHAPES).replace(_TOO_LONG, _TOO_LONG[:-1] + b"!")
    found: list[str] = []
    done = 0
    # Plain ASCII is split in bulk, and only the rest of a line that has anything else by the word.
    while (odd := shapes.find(b"!", done)) >= 0:
        start, end = max(shapes.rfind(b" ", done, odd), done), data.index(b"\n", odd)
        found += data[done:start].decode().split()
        found += _odd_line_words(data[start:end].decode(), ending)
        done = end
    return found + data[done:].decode().split()


def _chunks_with(mark: re.Pattern[str], spaced: str) -> list[str]:
    """The distinct runs between spaces in which a pattern matches."""
    chunks: dict[str, None] = {}
    end = 0
    while match := mark.search(spaced, end):
        start, end = spaced.rfind(" ", 0, match.start()) + 1, spaced.index(" ", match.start())
        chunks[spaced[start:end]] = None
    return list(chunks)


def other_spellings(text: str) -> list[str]:
    """What else each distinct compound is known by: getElementById by its parts, Wi-Fi as wifi."""
    spaced = text.replace("\n", " ").replace("\t", " ") + " "
    parts = [
        part.lower()
        for chunk in _chunks_with(_HUMP, spaced.encode().translate(_SEPARATORS).decode())
        if not (chunk.istitle() or chunk.isupper())
        and chunk.isascii()
        and len(chunk) <= LONGEST_WORD
        for part in _CAMEL_PART.findall(chunk)
    ]
    pairs = map(_HYPHENATED.fullmatch, _chunks_with(_HYPHEN, spaced))
    return parts + [(pair[1] + pair[2]).lower() for pair in pairs if pair]


def word_at(text: str, start: int) -> tuple[str, int]:
    """The word that begins at a place in a text, and where it ends."""
    match = _CHUNK.match(text, start, start + LONGEST_WORD)
    found = words(match[0]) if match else []
    if not match or not found:
        return "", start
    return found[0], match.end() if len(found) == 1 else min(start + len(found[0]), match.end())


@lru_cache(maxsize=8192)
def _fold_run(run: str) -> str:
    return fold(run).ljust(len(run))[: len(run)]


def lower_ascii(text: str) -> str:
    return text.encode().lower().decode()


def fold_loosely(text: str) -> str:
    """Folded, with every word still in its place: one that grows, as ß does, loses its end."""
    lowered = lower_ascii(text)
    return lowered if text.isascii() else _FOREIGN_RUN.sub(lambda run: _fold_run(run[0]), lowered)
