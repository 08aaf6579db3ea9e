"""Parses the search language. Any text parses: what is not valid syntax is just words."""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from sour.model.errors import SourError
from sour.model.names import unquoted
from sour.words.split import words
from sour_schema.thesaurus import FACETS

FILTERS = (
    "site", "title", "url", "class", "type", "tld", "lang", "linksto", "linkedfrom", "visits",
    "sort", "before", "after", "about", "topic", "field", "genre", "purpose", "setting", "subject",
    "tag", "note", "folder", "attr", "author", "memberof", "equivalent", "narrower",
    "in", "is",
)  # fmt: skip
_LEVELLED = ("about", *FACETS)
LEVEL = r"\s*(?P<sign>[<>]=?|[=≥≤])\s*(?P<number>\d*[.,]?\d+)(?P<percent>%)?"
_DEEPEST = 12
_QUOTED = r'["“„][^"“”]*["”“]'
_AGO = r"(?:\d+|an?|one) (?:minute|hour|day|week|month|year)s? ago\b|(?:last|this) [a-z]+\b"
_TOKEN = re.compile(
    rf"""(?P<minus>(?<![^\s(])-(?=[\w"“„(]))
    |(?P<bracket>[()])
    |(?P<facet>(?i:{"|".join(_LEVELLED)})):(?P<term>{_QUOTED}|[^\s()<>=≥≤?"“„]+)
        (?P<comparison>{LEVEL}(?![^\s)])|[<>=≥≤][^\s()]*)
    |(?P<name>(?i:{"|".join(FILTERS)})):(?!:)(?P<value>{_QUOTED}|(?<=attr:)[\w-]+[<>=]+{_QUOTED}
        |(?<=fore:|fter:)(?i:{_AGO.replace(" ", "[ ]")})|(?:[^\s()]|\([^\s()]*\))+)
    |(?P<phrase>{_QUOTED})
    |(?P<word>[^\s()](?:[^\s()]|\([^\s()]*\))*)""",
    re.VERBOSE,
)
WILDCARD = re.compile(r"(?=.*\*)(?!(?:[^*]*\*){7})(?:\**[^\W_]){2,40}\**")


@dataclass(frozen=True)
class Word:
    """What stands between two spaces. `thread-safe` is one, of two parts."""

    text: str
    parts: tuple[str, ...]
    end: int
    """Where it ends in the query."""


@dataclass(frozen=True)
class Phrase:
    parts: tuple[str, ...]


@dataclass(frozen=True)
class Wildcard:
    pattern: str


@dataclass(frozen=True)
class Filter:
    name: str
    value: str
    comparison: str = ""
    """The `>=0.6` of a fuzzy filter."""


@dataclass(frozen=True)
class Not:
    operand: "Node"


@dataclass(frozen=True)
class Or:
    operands: tuple["Node", ...]


@dataclass(frozen=True)
class And:
    operands: tuple["Node", ...]
    implied: bool = False
    """Joined by spaces alone, so that outside any operator its words only rank."""


Node = Word | Phrase | Wildcard | Filter | Not | Or | And


@dataclass
class Parsed:
    bare: list[Word] = field(default_factory=list)
    """Words that rank, and need not all be there."""
    conditions: list[Node] = field(default_factory=list)
    """What every result must meet."""
    sort: str | None = None


def _token(match: re.Match[str]) -> Node | str | None:
    text = match[0]
    if match["minus"]:
        return "NOT"
    if match["bracket"] or text in ("AND", "OR", "NOT"):
        return text
    if match["facet"]:
        return Filter(match["facet"].lower(), match["term"].strip('"“”„'), match["comparison"])
    if match["name"]:
        return Filter(match["name"].lower(), match["value"].strip('"“”„'))
    parts = tuple(words(text, ending=False))
    if not parts:
        return None
    if match["phrase"]:
        return Phrase(parts)
    return Wildcard(text) if WILDCARD.fullmatch(text) else Word(text, parts, match.end())


def filters_in(text: str) -> list[tuple[Filter, tuple[int, int]]]:
    """Each filter, and where it stands."""
    tokens = ((_token(match), match.span()) for match in _TOKEN.finditer(text))
    return [(token, span) for token, span in tokens if isinstance(token, Filter)]


def quoted(value: str) -> str:
    """As a filter's value."""
    value = unquoted(value)
    return value if re.fullmatch(r"[\w.+#-]+", value) else f'"{value}"'


@contextlib.contextmanager
def blaming(node: Filter) -> Iterator[None]:
    try:
        yield
    except SourError as error:
        if error.code not in ("bad_input", "not_found", "too_large"):
            raise
        written = f"{node.name}:{node.value}{node.comparison}"[:90]
        message = f"The filter {written} is not valid. {error.message}"
        raise SourError("bad_input", message) from error


class _Parser:
    def __init__(self, text: str) -> None:
        self._tokens = [token for match in _TOKEN.finditer(text) if (token := _token(match))][::-1]

    def _take(self, operator: str) -> bool:
        found = bool(self._tokens) and self._tokens[-1] == operator
        if found:
            self._tokens.pop()
        return found

    def sequence(self, depth: int) -> And:
        found: list[Node] = []
        while self._tokens:
            if not self._take(")"):
                found += filter(None, [self._joined("OR", depth)])
            elif depth:
                break
        return And(tuple(found), implied=True)

    def _joined(self, operator: str, depth: int) -> Node | None:
        found: list[Node] = []
        while True:
            operand = self._joined("AND", depth) if operator == "OR" else self._operand(depth)
            found += filter(None, [operand])
            if not self._take(operator):
                break
        if len(found) < 2:
            return next(iter(found), None)
        return Or(tuple(found)) if operator == "OR" else And(tuple(found))

    def _operand(self, depth: int) -> Node | None:
        negated = False
        while self._take("NOT"):
            negated = not negated
        node: Node | None = None
        if self._take("("):
            group = self.sequence(depth + 1) if depth < _DEEPEST else None
            node = group if group and group.operands else None
        elif self._tokens and not isinstance(self._tokens[-1], str):
            node = self._tokens[-1]
            self._tokens.pop()
        return Not(node) if node and negated else node


def _sort_out(node: Node, parsed: Parsed) -> None:
    match node:
        case And(operands, implied=True):
            for operand in operands:
                _sort_out(operand, parsed)
        case Word():
            parsed.bare.append(node)
        case Filter("sort", value):
            parsed.sort = value.lower()
        case _:
            parsed.conditions.append(node)


def parse(text: str) -> Parsed:
    parsed = Parsed()
    _sort_out(_Parser(text).sequence(0), parsed)
    if parsed == Parsed():  # Operators alone, as in a search for NOT.
        parsed.bare = [Word(word, (word,), -1) for word in words(text)]
    return parsed


def wanted_words(node: Node) -> list[str]:
    """The words that a condition asks for, which then rank and are highlighted."""
    match node:
        case Word(parts=parts) | Phrase(parts):
            return list(parts)
        case Filter("title" | "note", value):
            return words(value, ending=False)
        case And(operands) | Or(operands):
            return [word for operand in operands for word in wanted_words(operand)]
        case _:
            return []
