"""Compares objects, and finds the relations among an object's members."""

from itertools import combinations

from sour.compare import comparison
from sour.compare.comparison import Description, equivalent, generalises, similarity
from sour.conceptualize.urls import canonical_url
from sour.query.descriptions import Describer
from sour.service.handlers import question
from sour.service.library import Library
from sour.service.profiles import profile
from sour.store import pages
from sour.store.pages import ids_by_url
from sour_schema.concepts import (
    Cluster,
    ClusterObject,
    Compare,
    Comparison,
    GetCluster,
    GetRelations,
    Relation,
)

MOST_OBJECTS = 200
MOST_COMPARED = 40
"""Of those that were read. Each is compared with each."""
LEAST_SIMILARITY = 0.6


@question
def compare(library: Library, request: Compare) -> Comparison:
    thesaurus = library.concepts().thesaurus
    both = [profile(library, library.known_object(url)) for url in (request.url, request.other)]
    return comparison.compare(
        *(comparison.describe(one.facets, thesaurus, one.classes, one.attributes) for one in both)
    )


def _relation(urls: tuple[str, str], one: Description, other: Description) -> Relation | None:
    if not (one.traits and other.traits):
        return None
    weight = similarity(one, other)
    if equivalent(one, other):
        return Relation(*urls, "Equivalent To", weight)
    if generalises(one, other) or generalises(other, one):
        return Relation(*(urls if generalises(one, other) else urls[::-1]), "Generalises", weight)
    return Relation(*urls, "Similar To", weight) if weight >= LEAST_SIMILARITY else None


def cluster_of(library: Library, urls: list[str]) -> Cluster:
    """Past the limit, the objects that were read are kept first."""
    ids = ids_by_url(library.db, urls)
    kept = set(sorted(dict.fromkeys(urls), key=lambda url: url not in ids)[:MOST_OBJECTS])
    found = pages.pages_by_id(library.db, [ids[url] for url in kept & ids.keys()])
    urls, cut_short = [url for url in dict.fromkeys(urls) if url in kept], len({*urls}) > len(kept)
    stored = {url: found[ids[url]] for url in urls if ids.get(url) in found}
    relations = [
        Relation(url, reference.url, reference.label)
        for url, page in stored.items()
        for reference in pages.references_of(library.db, page)
        if reference.url in kept
    ]
    describer = Describer(library.db, library.concepts(patient=False))
    described = {url: describer.describe(stored[url]) for url in [*stored][:MOST_COMPARED]}
    relations += filter(
        None, (_relation((a, b), described[a], described[b]) for a, b in combinations(described, 2))
    )
    objects = [ClusterObject(u, stored[u].title if u in stored else "", u in stored) for u in urls]
    return Cluster(objects, relations, cut_short)


@question
def get_relations(library: Library, request: GetRelations) -> Cluster:
    library.concepts()
    return cluster_of(library, [*map(canonical_url, request.urls)])


def members_of(library: Library, url: str) -> list[str]:
    page = library.find_page(url)
    references = pages.references_of(library.db, page) if page else []
    return [reference.url for reference in references if reference.label == "Member Of"]


@question
def get_cluster(library: Library, request: GetCluster) -> Cluster:
    library.concepts()
    return cluster_of(library, members_of(library, library.known_object(request.url)))
