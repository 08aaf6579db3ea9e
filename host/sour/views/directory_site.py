"""A directory as a static site: plain files with relative links, and no script."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from sour.model.published import slug
from sour.views.rendering import render
from sour_schema.directory import Publication

_A_PAGE = 100
_MOST_SUBJECTS = 600
_MOST_A_SUBJECT = 300
_HEADINGS = {
    "field": "Fields", "topic": "Topics", "genre": "Genres", "purpose": "Purposes",
    "setting": "Settings", "site": "Sites",
}  # fmt: skip


class _Subject(NamedTuple):
    facet: str
    term: str
    entries: list[int]
    """The strongest first."""

    @property
    def file(self) -> str:
        return f"{self.facet}-{slug(self.term)}"


def _subjects(publication: Publication) -> dict[tuple[str, str], _Subject]:
    """The commonest, by their facets and their terms in lower case."""
    degrees: dict[tuple[str, str], dict[int, float]] = defaultdict(dict)
    names: dict[tuple[str, str], str] = {}
    for number, citation in enumerate(publication.citations):
        for one in citation.facets:
            key = one.facet, one.term.casefold()
            names.setdefault(key, one.term)
            degrees[key][number] = -one.degree
    commonest = sorted(degrees, key=lambda key: (-len(degrees[key]), key))[:_MOST_SUBJECTS]
    return {
        key: _Subject(key[0], names[key], sorted(degrees[key], key=degrees[key].__getitem__))
        for key in commonest
    }


def site_files(publication: Publication) -> Iterator[tuple[str, str]]:
    """Each file's name and text."""
    subjects, citations = _subjects(publication), publication.citations
    titles = {citation.url: citation.title for citation in citations}
    entries = [
        Markup(render("public/entry", "", entry=one, subjects=subjects, titles=titles).html)
        for one in citations
    ]
    groups = {
        heading: [one for one in subjects.values() if one.facet == facet]
        for facet, heading in _HEADINGS.items()
    }

    def listing(name: str, subject: _Subject | None, shown: list[int]) -> Iterator[tuple[str, str]]:
        starts = range(0, max(len(shown), 1), _A_PAGE)
        files = [f"{name}{f'.{start // _A_PAGE + 1}' * (start > 0)}.html" for start in starts]
        for number, start in enumerate(starts):
            page = render(
                *("public/listing", ""),
                directory=publication,
                subject=subject,
                groups=groups if not subject and not number else {},
                entries=[entries[entry] for entry in shown[start : start + _A_PAGE]],
                shown=len(shown),
                files=files,
                number=number,
            )
            yield files[number], page.html

    yield "style.css", render("public/style", "").html
    by_title = sorted(range(len(citations)), key=lambda n: citations[n].title.casefold() or "~")
    yield from listing("index", None, by_title)
    for subject in subjects.values():
        yield from listing(subject.file, subject, subject.entries[:_MOST_A_SUBJECT])
