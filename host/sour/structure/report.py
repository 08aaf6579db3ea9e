"""A book's typed links as RDF, in the W3C's vocabulary of link relations."""

from urllib.parse import quote

from rdflib import DCTERMS, RDF, RDFS, BNode, Graph, Literal, Namespace, URIRef

from sour_schema.structure import Structure

RELATIONS = Namespace("http://www.w3.org/1999/xhtml/vocab#")
_SCHEMA = Namespace("http://schema.org/")


def _named(url: str) -> URIRef:
    """A URL may hold characters, such as `|`, that an IRI may not."""
    return URIRef(quote(url, safe="%/:?#[]@!$&'()*+,;="))


def rdf_report(structure: Structure, syntax: str) -> str:
    """Each link is a triple, and a statement about that triple gives the evidence."""
    graph = Graph()
    graph.bind("xhv", RELATIONS)
    for position, page in enumerate(structure.pages, 1):
        graph.add((_named(page.url), DCTERMS.title, Literal(page.title)))
        graph.add((_named(page.url), _SCHEMA.position, Literal(position)))
    for doubt in structure.ambiguous:
        graph.add((_named(doubt.url), RDFS.comment, Literal(f"Ambiguous. {doubt.reason}")))
    for edge in structure.edges:
        triple, statement = (
            (_named(edge.source), RELATIONS[edge.type], _named(edge.target)),
            BNode(),
        )
        graph.add(triple)
        graph.add((statement, RDF.type, RDF.Statement))
        for role, value in zip((RDF.subject, RDF.predicate, RDF.object), triple, strict=True):
            graph.add((statement, role, value))
        graph.add((statement, DCTERMS.provenance, Literal(", ".join(edge.evidence))))
    return graph.serialize(format=syntax)
