"""Turns the strict part of a query into a query of the text index."""

import re
from itertools import pairwise
from urllib.parse import unquote

from tantivy import FieldType, Query

from sour.conceptualize.urls import site_name
from sour.index.entries import SCHEMA, label_term, link_term
from sour.index.snapshot import Snapshot, all_of, among, any_of, none_of, phrase, term
from sour.model.errors import SourError
from sour.model.objects import type_name
from sour.query.dates import parse_time
from sour.query.selections import Selector, url_in
from sour.query.syntax import WILDCARD, And, Filter, Node, Not, Or, Phrase, Wildcard, Word, blaming
from sour.query.terms import term_for
from sour.store import pages
from sour.store.connections import Connections
from sour.words.split import fold, is_unspaced, words

_COUNT = re.compile(
    r"(?P<sign>[<>]=?|=?)(?P<number>\d{1,9})(?:\.\.(?P<last>\d{1,9})|(?P<more>\+))?"
)


def _between(field: str, low: int | None, high: int | None) -> Query:
    return Query.range_query(SCHEMA, field, FieldType.Integer, low, high)


def _visits(value: str) -> Query:
    match = _COUNT.fullmatch(value)
    if not match:
        raise SourError("bad_input", "Give a count, as in 3, >=3 or 2..5.")
    number = int(match["number"])
    exactly = (number, None if match["more"] else int(match["last"] or number))
    bounds = {
        ">": (number + 1, None),
        ">=": (number, None),
        "<": (0, number - 1),
        "<=": (0, number),
    }
    return _between("visits", *bounds.get(match["sign"], exactly))


def literal(field: str, parts: list[str] | tuple[str, ...]) -> Query:
    """These words in this order."""
    if len(parts[-1]) == 1 and is_unspaced(parts[-1]):  # The index holds pairs.
        if len(parts) == 1:
            return Query.regex_query(SCHEMA, field, f"{parts[0]}.?")
        return Query.phrase_prefix_query(SCHEMA, field, list(parts))
    # In a page, the pairs of an unspaced run are followed by its last character.
    runs_ended = sum(
        is_unspaced(part) and part[-1] != following[0] for part, following in pairwise(parts)
    )
    return phrase(field, parts, slop=runs_ended)


def _wildcard(field: str, pattern: str) -> Query:
    return Query.regex_query(SCHEMA, field, ".*".join(map(re.escape, fold(pattern).split("*"))))


def _text_filter(field: str, value: str) -> Query:
    parts = words(unquote(value) if field == "url" else value, ending=False)
    if not parts:
        raise SourError("bad_input", "Give a word or a quoted phrase.")
    if WILDCARD.fullmatch(value):
        return _wildcard(field, value)
    return literal(field, parts)


def _tag(name: str, value: str, pattern: str, example: str) -> Query:
    if not re.fullmatch(pattern, value, re.IGNORECASE):
        raise SourError("bad_input", f"Give one like {example}.")
    return term("tags", f"{name}:{value}".lower())


def _site(value: str) -> Query:
    host, _, path = value.rpartition("://")[2].partition("/")
    on_site = term("tags", f"site:{site_name(host)}")
    return all_of([on_site, _text_filter("url", path)]) if words(path) else on_site


def _targets(db: Connections, url: str, *, only_members: bool) -> Query:
    page = pages.page_by_url(db, url)
    references = pages.references_of(db, page) if page else []
    targets = [one.url for one in references if one.label == "Member Of" or not only_members]
    return Query.term_set_query(SCHEMA, "tags", [f"key:{link_term(one)}" for one in targets])


def _filter(db: Connections, name: str, value: str) -> Query:
    match name:
        case "tag" | "note" | "folder" if value == "*":
            return term("tags", f"has:{name}")
        case "tag" | "folder":
            return term("tags", label_term(name, value))
        case "title" | "url" | "note":
            return _text_filter(name, value)
        case "site":
            return _site(value)
        case "tld":
            return term("tags", f"site:{site_name(value)}")
        case "class":
            return term("tags", f"class:{value}".lower())
        case "type":
            return _tag(name, type_name(value), r"\w{1,5}", "pdf or html")
        case "is":
            return _tag(name, value, "read|unread", "read or unread")
        case "lang":
            return _tag(name, value.partition("-")[0], r"[a-z]{2,3}", "en or pt")
        case "linksto" if "/" not in value:
            return term("links", site_name(value))
        case "linksto":
            return term("links", link_term(url_in(value)))
        case "linkedfrom" | "memberof":
            return _targets(db, url_in(value), only_members=name == "memberof")
        case "visits":
            return _visits(value)
        case "before":
            return _between("visited", None, int(parse_time(value).timestamp()) - 1)
        case "after":
            return _between("visited", int(parse_time(value).timestamp()), None)
    raise SourError("bad_input", "It cannot stand under AND, OR or NOT.")


def condition(index: Snapshot, node: Node, db: Connections, selector: Selector) -> Query:
    if selector.selects(node):
        return among(selector.mask(node).nonzero()[0].tolist())
    match node:
        case Word(parts=(word,)):
            return term_for(index, word).present()
        case Word(parts=parts) | Phrase(parts):
            return literal("words", parts)
        case Wildcard(pattern):
            return _wildcard("words", pattern)
        case Not(operand):
            return none_of(condition(index, operand, db, selector))
        case And(operands) | Or(operands):
            combine = all_of if isinstance(node, And) else any_of
            return combine(condition(index, operand, db, selector) for operand in operands)
        case Filter(name, value):
            with blaming(node):
                return _filter(db, name, value)
    raise AssertionError(node)
