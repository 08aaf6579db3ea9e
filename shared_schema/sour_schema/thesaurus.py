"""The lexicon and the thesaurus, and the requests that read and modify them."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from sour_schema.requests import Limit, QueryText, Request
from sour_schema.statement import Name, Statement

Facet = Literal["topic", "field", "genre", "purpose", "site", "setting"]
FACETS: tuple[Facet, ...] = get_args(Facet)
Syntax = Literal["turtle", "xml", "nt"]
Degree = Annotated[float, Meta(ge=0, le=1)]
Names = Annotated[list[Name], Meta(max_length=500)]

PERSONAL = "personal"
STARTER = "starter"
LEARNED = "learned"


class Term(Statement, tag="term"):
    KEY = ("repository", "name")
    name: Name
    synonyms: Names = []
    cues: Names = []
    """Words that hint at it without meaning it, as "inning" does at baseball."""
    exact: Names = []
    """Those of its names that count only as written, such as Apple."""
    facet: Facet | None = None
    """The facet that it fills. Fields and settings can be topics too."""
    ignored: bool = False
    """No page is given it."""
    repository: Name = PERSONAL


class Arc(Statement, tag="arc"):
    KEY = ("repository", "source", "target")
    source: Name
    target: Name
    weight: Degree
    """0 cuts the arc that a weaker repository has."""
    broader: bool = False
    """The target is broader than the source. Otherwise the two are related, both ways."""
    repository: Name = PERSONAL


class Switch(Statement, tag="repository"):
    KEY = ("name",)
    name: Name
    on: bool


class Repository(Struct):
    name: str
    on: bool
    terms: int
    arcs: int


class Neighbour(Struct):
    term: str
    weight: float
    repository: str


class TermEntry(Struct):
    name: str
    facet: Facet
    repository: str
    """Empty for a phrase that only names the subject of a page or two."""
    pages: int
    """How many pages have it as a facet."""
    ignored: bool = False
    synonyms: list[str] = []
    cues: list[str] = []
    broader: list[Neighbour] = []
    narrower: list[Neighbour] = []
    related: list[Neighbour] = []


class Modified(Struct):
    change: str
    """In a reader's words, such as "merge cats into pets"."""


class Overview(Struct):
    repositories: list[Repository]
    undoable: list[str]
    """The changes that can be undone, the latest first."""


class GetThesaurus(Request[Overview], tag="get_thesaurus"):
    pass


class FindTerms(Request[list[TermEntry]], tag="find_terms"):
    """The terms with a name or synonym that holds the text, the most used first."""

    text: QueryText = ""
    facet: Facet | None = None
    limit: Limit = 50


class GetTerm(Request[TermEntry], tag="get_term"):
    name: Name


class AddTerm(Request[Modified], tag="add_term"):
    """Adds the term if it is missing, and gives it these synonyms and cues."""

    name: Name
    synonyms: Names = []
    cues: Names = []
    facet: Facet | None = None


class DropTerm(Request[Modified], tag="drop_term"):
    """No page is given it any more, until it is added again."""

    name: Name


class Relate(Request[Modified], tag="relate"):
    """Adds missing terms. A weight of 0 cuts the arc."""

    source: Name
    target: Name
    weight: Degree
    broader: bool = False


class MergeTerms(Request[Modified], tag="merge_terms"):
    """Also merges the groups that they name."""

    names: Annotated[list[Name], Meta(min_length=1, max_length=500)]
    into: Name


class RenameTerm(Request[Modified], tag="rename_term"):
    """The old name stays as a synonym."""

    name: Name
    new_name: Name


class SplitTerm(Request[Modified], tag="split_term"):
    """Makes a narrower term, and so a group, of some of a term's synonyms or pages."""

    name: Name
    new_name: Name
    synonyms: Names = []
    urls: list[str] = []
    query: QueryText | None = None
    """The pages under or about the term that match it go too."""


class SwitchRepository(Request[Modified], tag="switch_repository"):
    name: Name
    on: bool


class RemoveRepository(Request[Modified], tag="remove_repository"):
    name: Name


class ImportSkos(Request[Repository], tag="import_skos"):
    """Replaces the repository of that name, which is the file's own if none is given."""

    path: str
    repository: Name | None = None


class ExportSkos(Request[str], tag="export_skos"):
    """One repository, or the thesaurus as it is in force."""

    repository: Name | None = None
    syntax: Syntax = "turtle"


class Undo(Request[Modified], tag="undo"):
    """Takes back the latest change to the thesaurus, a group or a page's facets."""
