"""The thesaurus: its repositories, and each term with its graph."""

from sour.query.fuzzy import filter_text
from sour.service.library import Library
from sour.service.views.manager import MenuItem, Params, view
from sour.views.graphs import Branch, Drawing, Node, fair_shares, star
from sour.views.rendering import manager_address, render
from sour_schema.thesaurus import FindTerms, GetTerm, GetThesaurus, Neighbour, TermEntry
from sour_schema.views import View

_ROWS = 14
_LISTED = 40


def _graph(term: TermEntry, *, narrow: bool) -> Drawing:
    def branch(label: str, neighbours: list[Neighbour], rows: int, arrow: str) -> Branch:
        nodes = [
            Node(
                one.term, manager_address(view="thesaurus", term=one.term), aside=f"{one.weight:g}"
            )
            for one in neighbours[:rows]
        ]
        heading = (
            label if len(nodes) == len(neighbours) else f"{label} · {rows} of {len(neighbours)}"
        )
        return Branch(heading, label, nodes, arrow)

    up, beside = fair_shares([len(term.broader), len(term.related)], _ROWS)
    left = [branch("Broader", term.broader, up, "out"), branch("Related", term.related, beside, "")]
    centre = Node(term.name, manager_address(q=filter_text("about", term.name)), aside=term.facet)
    return star(centre, left, [branch("Narrower", term.narrower, _ROWS, "in")], narrow=narrow)


@view("thesaurus", MenuItem(60, "Thesaurus", "w"))
def thesaurus(library: Library, params: Params) -> View:
    overview = library.answer(GetThesaurus())
    if params["term"]:
        term = library.answer(GetTerm(params["term"]))
        return render(
            "term",
            term.name,
            term=term,
            drawing=_graph(term, narrow=params.narrow),
            overview=overview,
        )
    terms = library.answer(FindTerms(params["find"], limit=_LISTED))
    return render("thesaurus", "Thesaurus", terms=terms, find=params["find"], overview=overview)
