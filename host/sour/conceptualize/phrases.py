"""Finds the phrases by which a page names its own subject, whether or not the lexicon has them."""

from collections.abc import Iterator
from functools import cache
from heapq import nlargest
from typing import NamedTuple

import regex

from sour.conceptualize.clues import Clues, weight
from sour.conceptualize.names import everyday_words, recurring_names, usual_form, whole_name
from sour.model.text import joined
from sour.thesaurus.keys import plain_words
from sour.words.languages import DEFAULT_LANGUAGE, is_telling, stop_words
from sour.words.split import is_unspaced

_LONGEST = 4
_LONGEST_CHARS = 48
_MOST_TITLE_WORDS = 24
_MOST_HEADING_CHARS = 120
_CLAUSE_END = regex.compile(r"[,;!?()\[\]\"“”‘«»|¶&/–—、。，：！？]|[.:'’](?:\s|$)|['’]s\b|\s[-']")
_WORD = regex.compile(r"[\p{L}\p{N}_](?:[\p{L}\p{M}\p{N}_]|(?:[.\-'’&]|::)(?=\w))*(?:\+\+|#)?")
_UNSPACED_RUN = regex.compile(r"[\p{Han}\p{Katakana}ー\p{Thai}]{2,}")
_NOT_A_NOUN = regex.compile(r"\w{3,}(?:[^e]ed|ly|est|ful|ous|less|able|ish)")
_NAME = regex.compile(r"\p{Lu}.*|.*(?:\p{Lu}|\w[_.:]\w|\d).*")
_JOINING = ("of", "and", "de", "da", "do", "von", "van")
_PAGE_WORDS = """
introduction overview chapter section appendix contents index page home welcome summary example
guide tutorial manual handbook documentation doc reference review recipe news note faq tip step
question answer article post blog video photo study version part basic usage
description using getting started easy simple quick top way thing people year day week time
say said man woman january february march april june july august september october november
december monday tuesday wednesday thursday friday saturday sunday untitled
new old use help support
"""
"""They say what kind of page it is, or nothing."""
_HEAD_WORDS = "update report release list property file function class module member option setting"
"""They say as little, but may end a phrase: a budget report, a nested function."""

# A name is the likeliest subject, and one plain word the least.
WORTHS = {"name": 1.0, "phrase": 0.9, "word": 0.5, "doubtful": 0.35}
LENGTH_BONUS = 0.2
"""Two words say more than one. Further ones only make a name that no other page shares."""
FRAGMENT_LOSS = 0.4
"""For a run that the text, like the title, always carries on: "peanut butter" before "cake"."""


class _Run(NamedTuple):
    name: str
    plain: list[str]
    after: str = ""
    """The next word, if it could belong to the same phrase."""


class Phrase(NamedTuple):
    name: str
    worth: float
    counts: dict[str, int]
    words: frozenset[str]


@cache
def _empty_words(language: str) -> frozenset[str]:
    of_pages = (_PAGE_WORDS + _HEAD_WORDS) * (language == DEFAULT_LANGUAGE)
    return frozenset(plain_words(" ".join(stop_words(language)) + of_pages))


def _runs(title: str, empty: frozenset[str]) -> Iterator[_Run]:
    """Each short run of the title's words that mean something."""
    for run in _UNSPACED_RUN.findall(title[:_LONGEST_CHARS]):
        for start in range(len(run) - 1):
            for end in range(start + 2, min(start + 2 * _LONGEST, len(run)) + 1):
                if all(map(is_telling, plain := plain_words(run[start:end]))):
                    yield _Run(run[start:end], plain)
    for clause in _CLAUSE_END.split(title):
        found = [(word, plain_words(word)) for word in _WORD.findall(clause)[:_MOST_TITLE_WORDS]]
        found = [(word, plain) for word, plain in found if plain and not _UNSPACED_RUN.match(word)]
        usable = [not empty.issuperset(plain) for _, plain in found]
        for start, (_, first) in enumerate(found):
            if usable[start] and any(map(is_telling, first)):
                for end in range(start + 1, min(start + _LONGEST, len(found)) + 1):
                    run = found[start:end]
                    last, plain = run[-1][0], [p for _, plain in run for p in plain]
                    if (usable[end - 1] or plain[-1] in _HEAD_WORDS.split()) and not last.isdigit():
                        after = found[end][1][0] if any(usable[end : end + 1]) else ""
                        yield _Run(" ".join(word for word, _ in run), plain, after)
                    elif last.lower() not in _JOINING:
                        break


def _candidates(clues: Clues) -> Iterator[tuple[_Run, int]]:
    """Each run that might name the subject, and how often the text must have it."""
    empty = _empty_words(clues.page.language or DEFAULT_LANGUAGE)
    # Under a title such as "Overview", the first heading or the site's name has the subject.
    for line in (clues.written["site's title"], joined(clues.page.text.headings[:1])):
        yield from ((run, 2) for run in _runs(line[:_MOST_HEADING_CHARS], empty))
    for name in recurring_names(clues.written["text"]):
        if (plain := plain_words(name)) and empty.isdisjoint(plain):
            yield _Run(name, plain), 1
    for run in _runs(clues.title, empty):
        stands_alone = " " not in run.name or run.name == clues.title
        yield run, 2 if "and" in run.plain else 0 if stands_alone else 1


def _kind(name: str | None, plain: list[str]) -> str:
    if name and all(map(_NAME.fullmatch, (name.split()[0], name.split()[-1]))):
        return "doubtful" if everyday_words().issuperset(plain) else "name"
    if _NOT_A_NOUN.fullmatch(plain[-1]) or plain[-1] in everyday_words():
        return "doubtful"
    return "phrase" if len(plain) > 1 and plain[0] not in everyday_words() else "word"


def own_phrases(clues: Clues, limit: int) -> list[Phrase]:
    """The parts of the titles, and the names, that the page goes on about; best first."""
    lines = {place: f" {'  '.join(plain)} " for place, plain in clues.words.items()}
    text = clues.written["text"]
    lowered = text.lower()
    if len(lowered) != len(text):
        text = lowered
    body, counted = lines.get("text", ""), {}
    for (name, plain, after), least in _candidates(clues):
        wanted = f" {'  '.join(plain)} "
        if len(name) <= _LONGEST_CHARS and (repeats := body.count(wanted)) >= least:
            counts = {p: 1 for p, line in lines.items() if p != "text" and wanted in line}
            counts |= {"text": repeats} if repeats else {}
            longer = len(plain) - 1 if is_unspaced(plain[0]) else " " in name
            carried_on = body.count(f"{wanted} {after} ") if is_telling(after) else 0
            worth = weight(counts) * (1 - FRAGMENT_LOSS * carried_on / (repeats + 1))
            counted[name] = (worth * (1 + LENGTH_BONUS * longer), name, plain, counts)
    phrases = []
    for worth, name, plain, counts in nlargest(5 * limit, counted.values(), lambda one: one[0]):
        usual = usual_form(name, text, lowered)
        kind = _kind(usual, plain)
        name = whole_name(usual, text, clues.title) if usual and kind == "name" else usual or name
        phrases.append(Phrase(name, worth * WORTHS[kind], counts, frozenset(plain)))
    best: list[Phrase] = []
    for phrase in sorted(phrases, key=lambda phrase: -phrase.worth):
        if all(phrase.words.isdisjoint(other.words) for other in best):
            best.append(phrase)
    return best[:limit]
