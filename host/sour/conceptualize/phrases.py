"""Finds the phrases by which a page names its own subject, whether or not the lexicon has them."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import regex
import stopwordsiso

from sour.conceptualize.clues import Clues, weight
from sour.thesaurus.keys import plain_words
from sour.words.languages import DEFAULT_LANGUAGE, is_telling, stop_words
from sour.words.split import is_unspaced

_LONGEST = 4
_LONGEST_CHARS = 48
_MOST_TITLE_WORDS = 24
_CLAUSE_END = regex.compile(r"[,;!?()\[\]\"“”‘«»|¶&/–—、。，：！？]|[.:'’](?:\s|$)|['’]s\b|\s[-']")
_WORD = regex.compile(r"[\p{L}\p{N}_](?:[\p{L}\p{M}\p{N}_]|(?:[.\-'’&]|::)(?=\w))*(?:\+\+|#)?")
_UNSPACED_RUN = regex.compile(r"[\p{Han}\p{Katakana}ー\p{Thai}]{2,}")
_NOT_A_NOUN = regex.compile(r"\w{3,}(?:[^e]ed|ly|est|ful|ous|less|able|ish)")
_NAME = regex.compile(r"\p{Lu}.*|.*(?:\p{Lu}|\w[_.:]\w|\d).*")
_RECURRING = 2
_NAME_IN_SENTENCE = re.compile(r" (?<=[a-z,] )([A-Z][\w-]+(?: [A-Z][\w-]+){0,2})")
_NAME_BEFORE = regex.compile(r"(?:^|\n|\b\p{Ll}+,? )(\p{Lu}\p{Ll}+) $")
_JOINING = ("of", "and", "de", "da", "do", "von", "van")
_PAGE_WORDS = """
introduction overview chapter section appendix contents index page home welcome summary example
guide tutorial manual handbook documentation doc reference review recipe news note faq tip step
question answer article post blog video photo update report study version part basic usage
description using getting started easy simple quick top way thing people year day week time
say said man woman january february march april june july august september october november
december monday tuesday wednesday thursday friday saturday sunday untitled
new old use help support release list property file function class module member option setting
"""
"""They say what kind of page it is, or nothing."""

# A name is the likeliest subject, and one plain word the least.
WORTHS = {"name": 1.0, "phrase": 0.9, "word": 0.5, "doubtful": 0.35}
LENGTH_BONUS = 0.2


class Phrase(NamedTuple):
    name: str
    worth: float
    counts: dict[str, int]
    words: frozenset[str]


@cache
def _empty_words(language: str) -> frozenset[str]:
    listed = " ".join(stop_words(language)) + _PAGE_WORDS * (language == DEFAULT_LANGUAGE)
    return frozenset(plain_words(listed))


@cache
def _everyday_words() -> frozenset[str]:
    return frozenset(plain_words(" ".join(stopwordsiso.stopwords(DEFAULT_LANGUAGE))))


def _runs(title: str, empty: frozenset[str]) -> Iterator[tuple[str, list[str]]]:
    """Each short run of the title's words that mean something."""
    for run in _UNSPACED_RUN.findall(title[:_LONGEST_CHARS]):
        for start in range(len(run) - 1):
            for end in range(start + 2, min(start + 2 * _LONGEST, len(run)) + 1):
                if all(map(is_telling, plain := plain_words(run[start:end]))):
                    yield run[start:end], plain
    for clause in _CLAUSE_END.split(title):
        found = [(word, plain_words(word)) for word in _WORD.findall(clause)[:_MOST_TITLE_WORDS]]
        found = [(word, plain) for word, plain in found if plain and not _UNSPACED_RUN.match(word)]
        usable = [not empty.issuperset(plain) for _, plain in found]
        for start, (_, first) in enumerate(found):
            if usable[start] and any(map(is_telling, first)):
                for end in range(start + 1, min(start + _LONGEST, len(found)) + 1):
                    run = found[start:end]
                    if usable[end - 1] and not run[-1][0].isdigit():
                        yield " ".join(w for w, _ in run), [p for _, plain in run for p in plain]
                    elif run[-1][0].lower() not in _JOINING:
                        break


def _recurring_names(text: str, empty: frozenset[str]) -> Iterator[tuple[str, list[str]]]:
    for name, count in Counter(_NAME_IN_SENTENCE.findall(text)).most_common(_RECURRING):
        if count > 1 and empty.isdisjoint(plain := plain_words(name)) and plain:
            yield name, plain


def _usual_form(name: str, text: str, lowered: str) -> str | None:
    """As the text writes it: a title capitalises words that are no names."""
    wanted, forms, at = name.lower(), Counter[str](), 0
    while (at := lowered.find(wanted, at)) >= 0 and forms.total() < 6:
        if not text[at - 1 : at].isalnum():
            opens_sentence = text[max(0, at - 2) : at].strip(" ")[-1:] in ("", ".", "\n", "“", '"')
            forms[text[at : at + len(wanted)]] += 0 if opens_sentence else 1
        at += len(wanted)
    return forms.most_common(1)[0][0] if forms.total() else None


def _whole_name(name: str, text: str) -> str:
    """A title has "Lynn" for the Anthony Lynn that the text introduces."""
    at = text.find(name)
    first = _NAME_BEFORE.search(text[max(0, at - 30) : at])
    is_surname = first and " " not in name and name.istitle()
    return f"{first[1]} {name}" if first and is_surname and _is_rare(first[1]) else name


def _is_rare(word: str) -> bool:
    return _everyday_words().isdisjoint(plain_words(word))


def _kind(name: str | None, plain: list[str]) -> str:
    if name and all(map(_NAME.fullmatch, (name.split()[0], name.split()[-1]))):
        return "doubtful" if _everyday_words().issuperset(plain) else "name"
    if _NOT_A_NOUN.fullmatch(plain[-1]) or plain[-1] in _everyday_words():
        return "doubtful"
    return "phrase" if len(plain) > 1 and plain[0] not in _everyday_words() else "word"


def own_phrases(clues: Clues, limit: int) -> list[Phrase]:
    """The parts of the title, and the names, that the page goes on about; best first."""
    lines = {place: f" {'  '.join(plain)} " for place, plain in clues.words.items()}
    text = clues.written["text"]
    lowered = text.lower()
    if len(lowered) != len(text):
        text = lowered
    counted = []
    empty = _empty_words(clues.page.language or DEFAULT_LANGUAGE)
    for name, plain in dict([*_runs(clues.title, empty), *_recurring_names(text, empty)]).items():
        wanted = f" {'  '.join(plain)} "
        repeats = lines.get("text", "").count(wanted)
        is_whole = name == clues.title and "and" not in plain
        if len(name) <= _LONGEST_CHARS and (
            repeats > ("and" in plain) or " " not in name or is_whole
        ):
            counts = {p: 1 for p, line in lines.items() if p != "text" and wanted in line}
            counts |= {"text": repeats} if repeats else {}
            length = len(plain) if is_unspaced(plain[0]) else name.count(" ") + 1
            counted.append(
                (weight(counts) * (1 + LENGTH_BONUS * (length - 1)), name, plain, counts)
            )
    phrases = []
    for worth, name, plain, counts in sorted(counted, key=lambda one: -one[0])[: 3 * limit]:
        usual = _usual_form(name, text, lowered)
        kind = _kind(usual, plain)
        worth *= WORTHS[kind]
        name = _whole_name(usual, text) if usual and kind == "name" else usual or name
        phrases.append(Phrase(name, worth, counts, frozenset(plain)))
    best: list[Phrase] = []
    for phrase in sorted(phrases, key=lambda phrase: -phrase.worth):
        if all(phrase.words.isdisjoint(other.words) for other in best):
            best.append(phrase)
    return best[:limit]
