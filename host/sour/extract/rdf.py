"""Reads an RDF document as a page: its people, projects and posts are its text and its links."""

from collections.abc import Iterator
from typing import NamedTuple

from rdflib import RDF, RDFS, Graph, Literal, URIRef
from rdflib.term import Node

from sour.extract.document import Document, Target, without_controls
from sour.extract.rdf_graphs import Unreadable, parse
from sour.extract.rdf_terms import DOAP, FOAF, KINDS, NAMES, SIOC, Kind, vocabularies_of
from sour.model.names import one_line
from sour.model.text import MOST_NAMES, Block, Metadata

_LONGEST_NAME = 100
_ABOUT = {
    *(f"{DOAP}{name}" for name in ("shortdesc", "description", "programming-language")),
    *(f"{FOAF}nick", f"{SIOC}content", str(RDFS.comment), "http://purl.org/vocab/bio/0.1/olb"),
    *("http://purl.org/dc/terms/description", "http://purl.org/dc/elements/1.1/description"),
}
_NOT_LINKS = {RDF.type, URIRef(f"{FOAF}mbox")}
_HOMES = {URIRef(iri) for iri in (f"{FOAF}homepage", f"{FOAF}weblog", f"{DOAP}homepage")}
_HOMES.add(URIRef(f"{SIOC}link"))
_NAME_PARTS = (("givenName", "familyName"), ("givenname", "family_name"), ("firstName", "surname"))


class _Thing(NamedTuple):
    kind: Kind
    name: str
    node: Node


def _text(value: Node) -> str:
    return one_line(without_controls(str(value))).encode(errors="replace").decode()


def _first(graph: Graph, node: Node, iri: str) -> str:
    values = [v for v in graph.objects(node, URIRef(iri)) if isinstance(v, Literal)]
    ranked = sorted((not (v.language or "en").startswith("en"), _text(v)) for v in values)
    return ranked[0][1] if ranked else ""


def _names(graph: Graph, node: Node) -> Iterator[str]:
    yield from (_first(graph, node, iri) for iri in NAMES[:-1])
    for parts in _NAME_PARTS:
        yield " ".join(_first(graph, node, FOAF + part) for part in parts).strip()
    yield from (_first(graph, node, iri) for iri in (NAMES[-1], f"{SIOC}content"))


def _things(graph: Graph) -> list[_Thing]:
    """What the document says most of comes first, unless it names its subject."""
    kinds = {
        node: kind for iri, kind in KINDS.items() for node in graph.subjects(RDF.type, URIRef(iri))
    }
    for iri, kind in ((f"{FOAF}name", "people"), (f"{DOAP}name", "projects")):
        untyped = (n for n in graph.subjects(URIRef(iri)) if (n, RDF.type, None) not in graph)
        kinds |= dict.fromkeys(untyped, kind)  # type: ignore[arg-type]
    subjects = set(graph.objects(None, URIRef(f"{FOAF}primaryTopic")))
    things = [
        _Thing(kind, next(filter(None, _names(graph, node)), "")[:_LONGEST_NAME], node)
        for node, kind in kinds.items()
    ]
    return sorted(
        (thing for thing in things if thing.name),
        key=lambda t: (t.node not in subjects, -len([*graph.predicates(t.node)]), t.name),
    )


def _metadata(graph: Graph, things: list[_Thing]) -> Metadata:
    terms = {*map(str, graph.predicates()), *map(str, graph.objects(None, RDF.type))}
    said = Metadata(vocabularies=[*vocabularies_of(terms)])
    for kind in set(KINDS.values()):
        names = dict.fromkeys(thing.name for thing in things if thing.kind == kind)
        setattr(said, kind, [*names][:MOST_NAMES])
    return said


def _describe(graph: Graph, thing: _Thing, document: Document) -> None:
    """A link to the thing's own page has the thing's name for its words."""
    text = document.text.main
    text.append(Block("heading", thing.name, 2))
    said = sorted(graph.predicate_objects(thing.node), key=lambda pair: [*map(str, pair)])
    about = (_text(value) for verb, value in said if str(verb) in _ABOUT)
    text += [Block("paragraph", line) for line in about if line and line != thing.name]
    links = [(value, verb in _HOMES) for verb, value in said if verb not in _NOT_LINKS]
    for value, is_own in [(thing.node, True), *links]:
        if isinstance(value, URIRef) and str(value).startswith(("http://", "https://")):
            document.targets.append(Target("hyperlink", _text(value), thing.name * is_own))


def named_in(data: bytes) -> Metadata:
    """The vocabularies and names in data that a page embeds."""
    try:
        graph, _ = parse(data, "urn:sour:page")
    except Unreadable:
        return Metadata()
    return _metadata(graph, _things(graph))


def read_rdf(data: bytes, url: str) -> Document | str:
    """The document, or the reason why it is discarded."""
    try:
        graph, lacks_context = parse(data, url)
    except Unreadable as error:
        return str(error)
    things, document = _things(graph), Document()
    document.text.metadata = _metadata(graph, things)
    if not document.text.metadata.vocabularies:
        if lacks_context:
            return "its terms are defined in a remote context, and SOUR loads none"
        return "it uses none of FOAF, DOAP and SIOC"
    for thing in things:
        _describe(graph, thing, document)
    document.title = things[0].name if things else ""
    return document
