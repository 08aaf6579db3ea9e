"""Reads and writes a thesaurus as SKOS. Weights, cues and facets go in a namespace of SOUR's."""

import codecs
import io
import logging
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

import msgspec
from rdflib import RDF, SKOS, BNode, Graph, Literal, Namespace, URIRef
from rdflib.term import Node

from sour.extract.document import without_controls
from sour.model.errors import SourError
from sour.model.names import one_line
from sour.thesaurus.keys import term_key
from sour_schema.thesaurus import Arc, Term

SOUR = Namespace("urn:sour:vocabulary:")
_XL = Namespace("http://www.w3.org/2008/05/skos-xl#")
MOST_BYTES = 30 << 20
MOST_TERMS = 20_000
_BROADER, _RELATED = 0.9, 0.5
"""For an arc that comes with no weight."""

logging.getLogger("rdflib").addHandler(logging.NullHandler())


def _text(value: object) -> Literal:
    """XML cannot hold a control character."""
    return Literal(without_controls(value) if isinstance(value, str) else value)


def write_skos(terms: Iterable[Term], arcs: Iterable[Arc], syntax: str) -> str:
    graph = Graph()
    graph.bind("sour", SOUR)

    def concept(name: str) -> URIRef:
        node = URIRef(f"urn:sour:term:{quote(term_key(name), safe='')}")
        if (node, RDF.type, SKOS.Concept) not in graph:
            graph.add((node, RDF.type, SKOS.Concept)).add((node, SKOS.prefLabel, _text(name)))
        return node

    for term in terms:
        node = concept(term.name)
        for predicate, values in (
            (SKOS.altLabel, term.synonyms),
            (SOUR.cue, term.cues),
            (SOUR.exact, term.exact),
            (SOUR.facet, [term.facet] if term.facet else []),
            (SOUR.ignored, [True] * term.ignored),
        ):
            graph += [(node, predicate, _text(value)) for value in values]
    for number, arc in enumerate(arcs):
        source, target, said = concept(arc.source), concept(arc.target), BNode(f"arc{number}")
        forth, back = (SKOS.broader, SKOS.narrower) if arc.broader else (SKOS.related,) * 2
        graph += [(source, forth, target), (target, back, source)] * bool(arc.weight)
        graph += [
            (said, RDF.type, RDF.Statement),
            (said, RDF.subject, source),
            (said, RDF.predicate, forth),
            (said, RDF.object, target),
            (said, SOUR.weight, Literal(arc.weight)),
        ]
    return graph.serialize(format=syntax)


def _parse(path: Path) -> Graph:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise SourError("too_large", f"A thesaurus may have {MOST_BYTES >> 20} MiB at most.")
        data = path.read_bytes().removeprefix(codecs.BOM_UTF8)
    except OSError as error:
        raise SourError("bad_input", f"Cannot read {path} ({error.strerror}).") from error
    problems = {}
    for syntax, name in (("turtle", "Turtle"), ("xml", "RDF/XML")):  # N-Triples is Turtle too.
        try:
            return Graph().parse(io.BytesIO(data), format=syntax, publicID="file:///thesaurus")
        except Exception as error:  # rdflib's parsers raise errors of many kinds.
            problems[name] = one_line(str(error))[:150]
    meant = "RDF/XML" if b"<rdf:RDF" in data[:4000] else "Turtle"
    raise SourError(
        "bad_input",
        f"{path.name} is not valid {meant} ({problems[meant]}). Give Turtle or RDF/XML.",
    )


def _labels(graph: Graph, node: Node, kind: str) -> list[str]:
    """English first, then those with no language."""
    found = [*graph.objects(node, SKOS[kind]), *graph.objects(node, _XL[kind] / _XL.literalForm)]
    ranked = sorted(
        (not (label.language or "").startswith("en"), bool(label.language), one_line(label))
        for label in found
        if isinstance(label, Literal)
    )
    return [text for *_, text in ranked if term_key(text) and len(text) <= 200]


def _term(graph: Graph, node: Node, repository: str) -> dict[str, object] | None:
    names = [
        n for kind in ("prefLabel", "altLabel", "hiddenLabel") for n in _labels(graph, node, kind)
    ]
    if not names:
        return None
    return {
        "name": names[0],
        "synonyms": [name for name in dict.fromkeys(names) if name != names[0]][:500],
        "cues": sorted(map(str, graph.objects(node, SOUR.cue))),
        "exact": sorted(map(str, graph.objects(node, SOUR.exact))),
        "facet": str(graph.value(node, SOUR.facet) or "") or None,
        "ignored": (node, SOUR.ignored, Literal(True)) in graph,
        "repository": repository,
    }


def _weights(graph: Graph) -> dict[tuple[Node | None, Node | None, bool], str | float]:
    weights: dict[tuple[Node | None, Node | None, bool], str | float] = {}
    for source, target in sorted(graph.subject_objects(SKOS.related), key=str):
        if (target, source, False) not in weights:
            weights[source, target, False] = _RELATED
    for source, target in graph.subject_objects(SKOS.broader | ~SKOS.narrower):
        weights[source, target, True] = _BROADER
    for said, weight in graph.subject_objects(SOUR.weight):
        one, other = graph.value(said, RDF.subject), graph.value(said, RDF.object)
        is_broader = graph.value(said, RDF.predicate) == SKOS.broader
        if not is_broader:
            weights.pop((other, one, False), None)
        weights[one, other, is_broader] = str(weight)
    return weights


def read_skos(path: Path, repository: str) -> tuple[list[Term], list[Arc]]:
    graph = _parse(path)
    nodes = {
        *graph.subjects(SKOS.prefLabel | _XL.prefLabel),
        *graph.subjects(RDF.type, SKOS.Concept),
    }
    nodes -= {
        *graph.subjects(RDF.type, SKOS.ConceptScheme),
        *graph.subjects(RDF.type, SKOS.Collection),
    }
    if len(nodes) > MOST_TERMS:
        raise SourError("too_large", f"A thesaurus may have {MOST_TERMS:,} concepts at most.")
    terms = {
        node: term for node in sorted(nodes, key=str) if (term := _term(graph, node, repository))
    }
    if not terms:
        raise SourError("bad_input", f"{path.name} has no SKOS concept with a label.")
    arcs = [
        {"source": terms[source]["name"], "target": terms[target]["name"], "weight": weight}
        | {"broader": broader, "repository": repository}
        for (source, target, broader), weight in _weights(graph).items()
        if source in terms and target in terms
    ]
    try:
        found = msgspec.convert(
            ([*terms.values()], arcs), tuple[list[Term], list[Arc]], strict=False
        )
    except msgspec.ValidationError as error:
        raise SourError(
            "bad_input", f"{path.name} has a value that is not valid ({error})."
        ) from error
    return found
