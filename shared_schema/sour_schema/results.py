"""What the daemon answers with. The Python API returns these, and `--json` prints them."""

from datetime import datetime
from typing import Literal

from msgspec import Struct, field

Action = Literal["allow", "block", "address_only"]
Arrival = Literal["link", "opener", "typed", "search", "bookmark", "reload", "history", "other"]
Outcome = Literal["saved", "address_only", "skipped"]


class Rules(Struct):
    """The person's own rules. Each covers a host name and its subdomains."""

    paused: bool
    sites: dict[str, Action]


class Welcome(Struct):
    version: str
    rules: Rules


class Captured(Struct):
    outcome: Outcome
    reason: str = ""
    """Why the text was not kept, in a reader's words."""
    cut_short: bool = False


class Step(Struct):
    term: str
    weight: float
    """For the first step the page's degree, and after it the weight of the arc that led here."""


class Match(Struct):
    """How a page meets a fuzzy filter. The level is the product of the path's weights."""

    facet: str
    level: float
    path: list[Step]


class Hit(Struct):
    url: str
    title: str
    snippet: str
    score: float
    highlights: list[tuple[int, int]]
    """Where the query's words stand in the snippet, in code points."""
    passage_url: str
    """The URL with a text fragment that scrolls to the snippet."""
    last_read: datetime
    """Or, if it was never read, when it was added."""
    read: bool = True
    matches: list[Match] = []
    origin: str = ""
    """The directories that it is known from, if it is no page of the person's own."""


class Results(Struct):
    hits: list[Hit]
    correction: str | None = None
    """The query as it was searched, when a typo was mended."""
    unclassified: int = 0
    """For a query on facets, how many pages it may not yet have judged rightly."""


class RelatedPage(Struct):
    url: str
    title: str
    score: float
    reasons: list[str]


class FacetValue(Struct):
    term: str
    degree: float
    evidence: list[str] = []


class Reference(Struct):
    label: str
    url: str


class VisitDetail(Struct):
    at: datetime
    how: Arrival
    from_url: str | None
    search_words: str | None
    seconds: float


class Version(Struct):
    at: datetime
    title: str
    current: bool


class Filing(Struct):
    """Where a bookmark stood."""

    folders: list[str]
    title: str
    added: datetime | None


class Profile(Struct):
    """An abstract object. One that is only linked to has no text, dates or visits."""

    url: str
    address: str
    type: str
    class_: str = field(name="class")
    domains: list[str]
    title: str = ""
    text: str = ""
    other_text: str = ""
    """Visible text outside the main content, such as comments and side notes."""
    language: str = ""
    cut_short: bool = False
    inserted_by: str = ""
    inserted_at: datetime | None = None
    modified_at: datetime | None = None
    last_read: datetime | None = None
    modifications: int = 0
    visits: list[datetime] = []
    visit_details: list[VisitDetail] = []
    versions: list[Version] = []
    facets: dict[str, list[FacetValue]] = {}
    classes: list[str] = []
    """From its own class up to URL."""
    attributes: dict[str, str] = {}
    tags: list[str] = []
    note: str = ""
    bookmarks: list[Filing] = []
    links: list[Reference] = []
    members: list[Reference] = []
    linked_from: list[str] = []
    origin: str = ""
    """The directories that its facets and links are from."""
    vocabularies: list[str] = []
    """Which of FOAF, DOAP and SIOC its own data uses."""
    rdf_links: list[str] = []
    """The RDF documents that it advertises."""


class Forgotten(Struct):
    pages: int
    visits: int


class Status(Struct):
    pages: int
    visits: int
    version: str
    home: str
    pid: int
    browsers: list[str]
    paused: bool
    model: str | None
    """The embedding model in use, if any."""
    waiting_for_index: int
    waiting_for_model: int
    warnings: list[str]
    waiting_for_facets: int = 0
