"""The Python API's calls on facets, subjects, comparison, tags, classes, actions and SQL."""

from collections.abc import Iterable, Mapping

from sour.client.caller import Caller, listed
from sour_schema import actions, annotations, classes, concepts
from sour_schema.actions import Acted, ActionEntry, Deed, When
from sour_schema.classes import ClassEntry, Kind
from sour_schema.results import FacetValue
from sour_schema.thesaurus import Facet

Facets = dict[str, list[FacetValue]]


class Concepts(Caller):
    def facets(self, url: str) -> Facets:
        """An object's six facets, each value with its evidence."""
        return self.call(concepts.GetFacets(url))

    def classify(self, url: str, facet: Facet, term: str, degree: float | None = 1) -> Facets:
        """Correct a facet. A degree of 0 takes the term away, and None undoes the correction."""
        return self.call(concepts.Classify(url, facet, term, degree))

    def subjects(self) -> list[concepts.Subject]:
        return self.call(concepts.GetSubjects())

    def counts(self, query: str = "") -> concepts.Counts:
        """A query's matches by subject, site, class, genre and date."""
        return self.call(concepts.CountMatches(query))

    def compare(self, url: str, other: str) -> concepts.Comparison:
        return self.call(concepts.Compare(url, other))

    def cluster(self, url: str) -> concepts.Cluster:
        """An object's members, and the relations among them."""
        return self.call(concepts.GetCluster(url))

    def select(self, select: str, *, seconds: float = 10) -> concepts.Rows:
        """Like `sql`, but as columns and rows."""
        return self.call(concepts.Sql(select, seconds))

    def sql(self, select: str, *, seconds: float = 10) -> list[dict[str, str | int | float | None]]:
        found = self.select(select, seconds=seconds)
        return [dict(zip(found.columns, row, strict=True)) for row in found.rows]

    def tag(self, urls: str | Iterable[str], *tags: str, remove: bool = False) -> None:
        added, removed = ([], [*tags]) if remove else ([*tags], [])
        self.call(annotations.Annotate(listed(urls), added, removed))

    def tags(self) -> dict[str, int]:
        return self.call(annotations.GetTags())

    def tagged(self, tag: str) -> list[str]:
        return self.call(annotations.GetTagged(tag))

    def note(self, url: str, text: str) -> None:
        """Set an object's note. An empty text takes it away."""
        self.call(annotations.Annotate([url], note=text))

    def classes(self) -> list[ClassEntry]:
        return self.call(classes.GetClasses())

    def define_class(self, name: str, parent: str = "URL") -> None:
        self.call(classes.DefineClass(name, parent))

    def define_attribute(
        self, owner: str, name: str, kind: Kind = "text", default: str = ""
    ) -> None:
        self.call(classes.DefineAttribute(owner, name, kind, default))

    def remove_class(self, name: str, *, attribute: str | None = None) -> None:
        """Remove one of the person's classes, or only an attribute of a class."""
        self.call(classes.RemoveDefinition(name, attribute))

    def describe(
        self, url: str, values: Mapping[str, object] | None = None, *, of: str | None = None
    ) -> None:
        """Put an object in the class `of`, and set its attributes. None takes a value back."""
        texts = {
            name: "" if value is None else str(value) for name, value in (values or {}).items()
        }
        self.call(classes.Describe(url, of, texts))

    def actions(self) -> list[ActionEntry]:
        return self.call(actions.GetActions())

    def define_action(
        self, name: str, query: str, do: Deed, value: str = "", *, when: When = "insert"
    ) -> None:
        self.call(actions.DefineAction(actions.ActionRule(name, query, do, value, when)))

    def remove_action(self, name: str) -> None:
        self.call(actions.RemoveAction(name))

    def run_action(self, name: str, urls: str | Iterable[str] = ()) -> Acted:
        """On every page that its query matches, or on those of these that it does."""
        return self.call(actions.RunAction(name, listed(urls)))
