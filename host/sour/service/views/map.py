"""Maps: around a page, inside it, and of a search's results."""

from collections import Counter

from sour.compare.comparison import equivalent, generalises, similarity
from sour.conceptualize.urls import host_of
from sour.model.wording import counted
from sour.query.descriptions import Describer
from sour.service.library import Library
from sour.service.views.manager import MenuItem, Params, view
from sour.service.views.page import Listed, listed, references_of
from sour.store import pages
from sour.views.graphs import Branch, Drawing, Node, fair_shares, ring, star
from sour.views.rendering import manager_address, render
from sour.views.wording import page_name, site
from sour_schema.concepts import GetRelations
from sour_schema.requests import Related, Search, Show
from sour_schema.results import Profile
from sour_schema.views import View

_ROWS = 22
"""On each side, so that every label can be read without zooming."""
_IN_A_RING = 30
_COMPARED = 6
_LEAST_SIMILARITY = 0.15
_LEAST_BUNDLE = 4
_LINKS_HERE = "Links here"
_OUTGOING = ("Part Of", "Member Of", "Image Of", "Embedded In")


def _node(page: Listed, aside: str = "") -> Node:
    address = manager_address(view="map", page=page.url)
    label = page_name(page.url, page.title)
    return Node(label, address, page.url, aside, "" if page.read else "unread", page.label)


def _incoming(library: Library, url: str, sources: list[Listed]) -> list[Listed]:
    """Each with the label of its own link to the URL."""

    def label(source: Listed) -> str:
        page = pages.page_by_url(library.db, source.url)
        found = pages.references_of(library.db, page) if page else []
        return next((one.label for one in found if one.url == url), "Part Of")

    return [source._replace(label=label(source)) for source in sources]


def _compared(library: Library, profile: Profile) -> list[Node]:
    """The related pages that are like it, by their stored facets, the most alike first."""
    if not profile.text:
        return []
    describer = Describer(library.db, library.concepts(patient=False))
    own, found = describer.describe(library.page(profile.url)), []
    for page in library.answer(Related(profile.url, limit=_COMPARED)):
        other = describer.describe(library.page(page.url))
        likeness = similarity(own, other)
        label, aside = "Similar To", f"{likeness:.0%}"
        if equivalent(own, other):
            label = "Equivalent To"
        elif generalises(own, other) or generalises(other, own):
            label, aside = "Generalises", "narrower" if generalises(own, other) else "broader"
        if own.traits and other.traits and likeness >= _LEAST_SIMILARITY:
            found.append((-likeness, _node(Listed(page.url, page.title, True, label), aside)))
    return [node for _, node in sorted(found)]


def _fitted(
    label: str, found: list[Listed], rows: int, params: Params
) -> tuple[list[Listed], list[Node]]:
    """The pages that get a row, and the bundles that stand for the rest: by site, then all."""
    if len(found) <= rows:
        return found, []
    if label == "Member Of":
        more, crowded = params.address(zoom="in"), []
    else:
        more = params.address(only=label)
        sizes = Counter(host_of(page.url) for page in found).most_common(rows // 3)
        crowded = [(host, size) for host, size in sizes if _LEAST_BUNDLE <= size < len(found)]
    bundles = [
        Node(host, params.address(only=label, site=host), "", counted(size, "link"), "bundle")
        for host, size in crowded
    ]
    rest = [page for page in found if host_of(page.url) not in dict(crowded)]
    shown = rest[: rows - len(bundles) - 1]
    if left := len(rest) - len(shown):
        bundles.append(Node(f"{left:,} more", more, style="bundle"))
    return shown, bundles


def _around(library: Library, profile: Profile, params: Params) -> tuple[Drawing, int]:
    """With the number of pages in the one branch that is opened out, if there is one."""
    references = references_of(library, profile.url)
    groups = {label: [one for one in references if one.label == label] for label in _OUTGOING}
    groups[_LINKS_HERE] = listed(library, profile.linked_from)
    centre = Node(
        page_name(profile.url, profile.title),
        manager_address(page=profile.url),
        profile.url,
        site(profile.url),
    )

    def branch(label: str, shown: list[Listed], bundles: list[Node], size: int = 0) -> Branch:
        inward = label == _LINKS_HERE
        nodes = map(_node, _incoming(library, profile.url, shown) if inward else shown)
        heading = f"{label} · {size:,}" if size else ""
        return Branch(
            heading, "" if inward else label, [*nodes, *bundles], "in" if inward else "out"
        )

    def fitted(label: str, rows: int) -> Branch:
        return branch(label, *_fitted(label, groups[label], rows, params), len(groups[label]))

    if (only := params["only"]) in groups:
        found = [page for page in groups[only] if params["site"] in ("", host_of(page.url))]
        shown = found[params.number("start") :][: 2 * _ROWS]
        half = (len(shown) + 1) // 2
        sides = [branch(only, shown[:half], [], len(found))], [branch(only, shown[half:], [])]
        return star(centre, *sides, narrow=params.narrow), len(found)
    compared = Branch("Compared with it", "Similar To", _compared(library, profile), "")
    shares = fair_shares([len(groups[label]) for label in _OUTGOING], _ROWS)
    left = [fitted(_LINKS_HERE, _ROWS - len(compared.nodes)), compared]
    right = list(map(fitted, _OUTGOING, shares))
    return star(centre, left, right, narrow=params.narrow), 0


def _among(library: Library, found: list[Listed], params: Params) -> Drawing:
    relations = library.answer(GetRelations([page.url for page in found])).relations
    return ring([_node(page._replace(label="")) for page in found], relations, narrow=params.narrow)


@view("map", MenuItem(40, "Map", "m"))
def map_view(library: Library, params: Params) -> View:
    profile, total, step, start = None, 0, 2 * _ROWS, params.number("start")
    if "page" not in params:
        urls = [page.url for page in pages.recent_pages(library.db, _IN_A_RING)]
        if params.query:
            search = Search(params.query, _IN_A_RING, bool(params["typing"]))
            urls = [hit.url for hit in library.answer(search).hits]
        drawing = _among(library, listed(library, urls), params)
    elif (profile := library.answer(Show(params["page"]))) and params["zoom"]:
        members = [one for one in references_of(library, profile.url) if one.label == "Member Of"]
        total, step = len(members), _IN_A_RING
        drawing = _among(library, members[start:][:step], params)
    else:
        drawing, total = _around(library, profile, params)
    return render(
        "map",
        "Map",
        drawing=drawing,
        page=profile,
        params=params,
        start=start,
        step=step,
        total=total,
    )
