"""Every feature that answers a question, as it is asked from Python, the shell and the browser."""

import random
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from html import escape
from typing import Any, NamedTuple

from e2e.driver.reading import read
from sour.client.api import Client
from sour.query.fuzzy import filter_text

SAMPLE = 200
_HUB = "https://hub.example/"
_SESSIONS = 50
_CHANGED = 30


class Feature(NamedTuple):
    inputs: list[Any]
    python: Callable[[Any], object] | None = None
    command: Callable[[Any], list[str]] | None = None
    """The arguments of `sour`."""
    view: Callable[[Any], dict[str, str]] | None = None
    """The parameters of the manager's address."""


def _give_a_past(library: Client, urls: list[str], chance: random.Random) -> list[str]:
    """Add a hub of 500 links, things said, and new versions of the pages that are returned."""
    now = datetime.now().astimezone()
    links = "".join(f'<p>See <a href="{url}">this</a>.' for url in chance.sample(urls, 500))
    read(library, _HUB, f"<title>Hub</title><main>{links}", now)
    changed = chance.sample(urls, _CHANGED)
    for page in map(library.show, changed):
        lines = [f"{line} Amended." * bool(n % 4) for n, line in enumerate(page.text.splitlines())]
        body = "<p>".join(map(escape, lines))
        read(library, page.url, f"<title>{escape(page.title)}</title><main><p>{body}", now)
    for number in range(_SESSIONS):
        library.save_session(f"Session {number}", chance.sample(urls, 100))
    for url in chance.sample(urls, _CHANGED):
        library.track(url)
    library.add_sources("Picks", *chance.sample(urls, 100), kind="page")
    library.define_action("Mark", "class:URL", "tag", "marked", when="hand")
    return changed


def _search(library: Client, queries: list[str]) -> Feature:
    return Feature(queries, library.search, lambda q: ["search", "--", q], lambda q: {"q": q})


def _of_page(
    urls: list[str], python: Callable[[str], object], command: str, **view: str
) -> Feature:
    shown = (lambda url: view | {"page": url}) if view else None
    return Feature(urls, python, lambda url: [command, url], shown)


def listing(python: Callable[[], object], name: str) -> Feature:
    return Feature([name] * 30, lambda _: python(), lambda _: [name], lambda _: {"view": name})


def _only_a_view(inputs: list[str], parameter: str, **view: str) -> Feature:
    return Feature(inputs, view=lambda value: view | {parameter: value})


def features(library: Client, queries: list[str]) -> dict[str, Feature]:
    """Inputs are drawn at random. The library gains some pages and sessions, so give it a copy."""
    chance = random.Random(1)
    draw = partial(chance.choices, k=SAMPLE)
    ids = ",".join(map(str, chance.sample(range(1, library.status().pages), 900)))
    urls = [str(row["url"]) for row in library.sql(f"select url from pages where id in ({ids})")]
    changed = _give_a_past(library, urls, chance)
    used = [term for term in library.terms(limit=1000) if term.pages or term.narrower]
    terms = [term.name for term in draw(used, [1 + term.pages**0.5 for term in used])]
    about = [f"{filter_text('about', term)}>=0.{chance.randint(3, 9)}" for term in terms]
    last_month = f"after:{datetime.now().astimezone() - timedelta(days=30):%Y-%m-%d}"
    quoted = [term.replace("'", "''") for term in terms[:10]]
    selects = [f"select count(*) from pages where about(id, '{term}') >= 0.6" for term in quoted]
    passages = [library.show(url).text[200:600] for url in urls[:SAMPLE]]
    keys = [query[:end] for query in queries[:20] for end in range(1, len(query) + 1)]
    return {
        "search": _search(library, queries),
        "search, each key typed": Feature(keys, partial(library.search, limit=21, typing=True)),
        "search with a date filter": _search(library, [f"{q} {last_month}" for q in draw(queries)]),
        "about:": _search(library, about),
        "about: with words": _search(library, [f"{q} {chance.choice(queries)}" for q in about]),
        "counts of a search": Feature(draw(queries), library.counts),
        "related": _of_page(draw(urls), library.related, "related"),
        "related to a passage": Feature(
            [*filter(str.strip, passages)],
            lambda text: library.related(text=text),
            lambda text: ["related", f"--text={text}"],
        ),
        "a page": _of_page(draw(urls), library.show, "show", view="page"),
        "a page's changes": _only_a_view(changed, "page", tab="changes"),
        "facets": _of_page(draw(urls), library.facets, "facets"),
        "members": _of_page(draw(urls), library.cluster, "cluster", tab="members"),
        "conversation": _of_page(
            draw(urls), library.conversation, "conversation", view="conversation"
        ),
        "compare": Feature(
            [*zip(draw(urls), draw(urls), strict=True)],
            lambda pair: library.compare(*pair),
            lambda pair: ["compare", *pair],
            lambda pair: {"view": "compare", "page": pair[0], "other": pair[1]},
        ),
        "map of a page": _only_a_view([*draw(urls), _HUB], "page", view="map"),
        "map of results": _only_a_view(queries, "q", view="map"),
        "subjects": listing(library.subjects, "subjects"),
        "thesaurus": listing(library.thesaurus, "thesaurus"),
        "a term": Feature(
            terms,
            library.term,
            lambda term: ["thesaurus", "show", "--", term],
            lambda term: {"view": "thesaurus", "term": term},
        ),
        "SQL with about() on every page": Feature(selects, library.sql, lambda sql: ["sql", sql]),
        "trails": listing(library.trails, "trails"),
        "a trail": Feature(
            [trail.id for trail in library.trails(100)],
            library.trail,
            lambda trail: ["trails", str(trail)],
            lambda trail: {"view": "trail", "id": str(trail)},
        ),
        "sessions": listing(library.sessions, "sessions"),
        "a session": Feature(
            [f"Session {number}" for number in range(_SESSIONS)],
            library.session,
            lambda name: ["sessions", "show", name],
            lambda name: {"view": "session", "name": name},
        ),
        "collections": listing(library.collections, "collections"),
        "search in a collection": _search(library, [f"{q} in:Picks" for q in draw(queries)]),
        "a directory's preview": Feature(
            ["Picks"] * 10,
            library.preview_directory,
            lambda name: ["directory", "publish", name, "--preview"],
            lambda name: {"view": "publish", "collection": name},
        ),
        "updates": Feature(
            [None] * 30,
            lambda _: library.updates(),
            lambda _: ["updates"],
            lambda _: {"view": "conversations"},
        ),
        "classes": Feature([None] * 30, lambda _: library.classes(), lambda _: ["classes"]),
        "an action on a page": Feature(
            draw(urls)[:30],
            partial(library.run_action, "Mark"),
            lambda url: ["actions", "run", "Mark", url],
        ),
        "home": _only_a_view(["home"] * 30, "view"),
        "status": Feature([None] * 30, lambda _: library.status(), lambda _: ["status"]),
        "tagging": Feature(
            draw(urls), lambda url: library.tag(url, "kept"), lambda url: ["tag", url, "again"]
        ),
    }
