"""Corrections of facets, comparison, subjects, clusters and SQL."""

from typing import Annotated

from msgspec import Meta, Struct

from sour_schema.requests import QueryText, Request
from sour_schema.results import FacetValue
from sour_schema.statement import Name, Statement
from sour_schema.thesaurus import Degree, Facet


class Correction(Statement, tag="correction"):
    KEY = ("url", "facet", "term")
    url: str
    facet: Facet
    term: Name
    degree: Degree = 1
    """0 takes the term away."""


class Classify(Request[dict[str, list[FacetValue]]], tag="classify"):
    """Corrects one facet of a page, and answers with all of them."""

    url: str
    facet: Facet
    term: Name
    degree: Degree | None = 1
    """0 takes the term away, and None takes the correction back."""


class GetFacets(Request[dict[str, list[FacetValue]]], tag="get_facets"):
    url: str


class FacetComparison(Struct):
    similarity: float
    shared: dict[str, float]
    """Terms of both closures, each with the lesser of its two levels."""
    only_first: dict[str, float]
    only_second: dict[str, float]


class Comparison(Struct):
    similarity: float
    equivalent: bool
    generalises: bool
    """All that describes the first also describes the second."""
    specialises: bool
    common_class: str
    shared_attributes: dict[str, str]
    facets: dict[str, FacetComparison]
    explanation: list[str]


class Compare(Request[Comparison], tag="compare"):
    url: str
    other: str


class Subject(Struct):
    """A group of pages. `query` finds them."""

    name: str
    pages: int
    query: str
    subjects: "list[Subject]" = []


class GetSubjects(Request[list[Subject]], tag="get_subjects"):
    pass


class ClusterObject(Struct):
    url: str
    title: str
    read: bool


class Relation(Struct):
    source: str
    target: str
    label: str
    """A link's label, or `Equivalent To`, `Generalises` or `Similar To`."""
    weight: float = 1


class Cluster(Struct):
    objects: list[ClusterObject]
    relations: list[Relation]
    cut_short: bool = False


class GetCluster(Request[Cluster], tag="get_cluster"):
    """An object's members, and the relations among them."""

    url: str


class GetRelations(Request[Cluster], tag="get_relations"):
    """The links and the comparison relations among these objects."""

    urls: list[str]


class Count(Struct):
    label: str
    pages: int
    filter: str
    """Added to the query, it narrows to these pages."""


class Counts(Struct):
    pages: int
    partial: bool
    """More pages match than were counted."""
    by: dict[str, list[Count]]
    """By `subject`, `site`, `class`, `genre` and `date`."""


class CountMatches(Request[Counts], tag="count_matches"):
    """Counts the pages that have every word and meet every condition."""

    query: QueryText
    typing: bool = False


class Rows(Struct):
    columns: list[str]
    rows: list[list[str | int | float | None]]


class Sql(Request[Rows], tag="sql"):
    select: Annotated[str, Meta(max_length=100_000)]
    seconds: Annotated[float, Meta(gt=0, le=60)] = 10
