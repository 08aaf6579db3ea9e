"""Counts pages by subject, site, class, genre and date, each with the filter that narrows to it."""

from collections import Counter

import numpy as np

from sour.compare.subjects import Group
from sour.index.concepts import Concepts
from sour.index.facet_table import SLOTS, Ints
from sour.query.dates import parse_time
from sour.query.fuzzy import filter_text
from sour.store import classes
from sour.store.connections import Connections
from sour_schema.concepts import Count

_MOST_SHOWN = 8
_PERIODS = ("today", "this week", "this month", "this year")


def _commonest(name: str, counts: Counter[str]) -> list[Count]:
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:_MOST_SHOWN]
    return [Count(label, pages, filter_text(name, label)) for label, pages in ranked]


def _named(concepts: Concepts, terms: Ints, most: int) -> Counter[str]:
    counts, found = np.bincount(terms, minlength=1), Counter[str]()
    for term in np.argsort(-counts[1:], kind="stable")[:most] + 1:
        found[concepts.name(concepts.key(int(term)))] += int(counts[term])
    return +found


def _subjects(concepts: Concepts, group: Group) -> Counter[str]:
    """The groups at which the pages first part ways."""
    while len(group.below) == 1 and (only := group.ranked()[0]).pages == group.pages and only.below:
        group = only
    return Counter({concepts.name(one.key): one.pages for one in group.ranked()[:_MOST_SHOWN]})


def _classes(db: Connections, shipped: Counter[str], ids: Ints) -> Counter[str]:
    tree, chosen, found = classes.hierarchy(db), classes.instances(db), Counter[str]()
    for name, pages in shipped.items():
        found.update({above: pages for above in tree.lineage(name) if above in shipped})
    for page in ids[np.isin(ids, [*chosen])].tolist():
        found.update(tree.classes_of("URL", chosen[page])[:-1])
    return found


def _dates(last_read: np.ndarray) -> list[Count]:
    found: list[Count] = []
    for period in sorted(_PERIODS, key=parse_time, reverse=True):
        pages = int(np.count_nonzero(last_read >= parse_time(period).timestamp()))
        if pages > (found[-1].pages if found else 0):
            found.append(Count(period, pages, filter_text("after", period)))
    earlier = int(np.count_nonzero(last_read < parse_time("this year").timestamp()))
    return found + [Count("earlier", earlier, '-after:"this year"')] * bool(earlier)


def counts(db: Connections, concepts: Concepts, ids: Ints) -> dict[str, list[Count]]:
    table = concepts.table
    with table.lock:
        ids = ids[ids < len(table.firsts)]
        sites, shipped = table.firsts[ids][:, [SLOTS.index("site"), SLOTS.index("class")]].T
        chosen = np.zeros(len(table.firsts), bool)
        chosen[ids], (pages, genres) = True, table.entries(["genre"])
    return {
        "subject": _commonest("subject", _subjects(concepts, concepts.groups(ids))),
        "site": _commonest("site", _named(concepts, sites, _MOST_SHOWN)),
        "class": _commonest("class", _classes(db, _named(concepts, shipped, 100), ids)),
        "genre": _commonest("genre", _named(concepts, genres[chosen[pages]], 100)),
        "date": _dates(table.last_read[ids]),
    }
