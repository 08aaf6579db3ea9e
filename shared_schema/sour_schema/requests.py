"""What a client may ask of the daemon. Each request names the type of its result."""

from datetime import MAXYEAR, MINYEAR, UTC, datetime
from typing import Annotated, Any, Generic, TypeVar, get_args

from msgspec import Meta, Struct

from sour_schema import results
from sour_schema.limits import MAX_QUERY_CHARS, MAX_RESULTS

R = TypeVar("R")
Limit = Annotated[int, Meta(ge=1, le=MAX_RESULTS)]
QueryText = Annotated[str, Meta(max_length=MAX_QUERY_CHARS)]
Moment = Annotated[datetime, Meta(tz=True)]
VisitId = Annotated[str, Meta(min_length=1, max_length=64)]


def in_utc(moment: datetime) -> datetime:
    """Programs write the year 1 or 9999 for "never", and no day can be counted back or on there."""
    if not MINYEAR < moment.year < MAXYEAR:
        raise ValueError(f"{moment.date()} is not a date that can be kept")
    return moment.astimezone(UTC)


class Request(Struct, Generic[R], kw_only=True, tag_field="type", forbid_unknown_fields=True):
    id: int = 0
    """Chosen by the sender, and repeated in the answer."""


class Hello(Request[results.Welcome], tag="hello"):
    """A browser's first message. The versions must agree in their first two numbers."""

    version: Annotated[str, Meta(pattern=r"^\d{1,6}(\.\d{1,6}){1,3}$")]
    browser: Annotated[str, Meta(max_length=64)]


class Focus(Request[None], tag="focus"):
    """This browser came to the front, so a replay from the terminal opens in it."""


class Visit(Struct):
    id: VisitId
    """Random. Every capture of one visit repeats it, so sending one twice changes nothing."""
    at: Moment
    how: results.Arrival = "other"
    from_visit: VisitId | None = None
    via: Annotated[list[str], Meta(max_length=20)] = []
    """The addresses that redirected to the page."""

    def __post_init__(self) -> None:
        in_utc(self.at)


class Frame(Struct):
    url: str
    html: str
    no_store: bool = False


class Capture(Request[results.Captured], tag="capture"):
    """A page as it stands. It holds one of `html`, `text` and `pdf`, or only its address."""

    url: str
    visit: Visit
    html: str | None = None
    text: str | None = None
    pdf: bytes | None = None
    frames: list[Frame] = []
    title: str = ""
    """Stands in for the content's own."""
    media_type: Annotated[str, Meta(max_length=255)] = ""
    status: int = 200
    no_store: bool = False
    cut_short: bool = False
    sequence: Annotated[int, Meta(ge=0, le=2**31)] = 0
    """Counts up within a visit. A capture that arrives after a later one is not stored."""


class Attend(Request[None], tag="attend"):
    """The whole time, so far, that a visit's page was in front of the person."""

    visit: VisitId
    seconds: Annotated[float, Meta(ge=0, le=10**8)]


class GetRules(Request[results.Rules], tag="get_rules"):
    pass


class SetRule(Request[results.Rules], tag="set_rule"):
    site: str
    action: results.Action | None
    """None takes the site's rule away."""


class SetPaused(Request[results.Rules], tag="set_paused"):
    paused: bool


class Forget(Request[results.Forgotten], tag="forget"):
    """Forget what meets every condition given. With `since`, earlier visits stay."""

    urls: list[str] = []
    site: str | None = None
    query: QueryText | None = None
    since: str | None = None
    """An ISO time, or words such as "1 hour ago"."""
    count_only: bool = False
    wait: bool = True
    """Answer only when the bytes have left every file."""


class Search(Request[results.Results], tag="search"):
    query: QueryText
    limit: Limit = 10
    typing: bool = False
    """The last word may be unfinished."""


class Related(Request[list[results.RelatedPage]], tag="related"):
    """Pages that relate to a stored page, or to `text` if it is given."""

    url: str | None = None
    text: QueryText | None = None
    limit: Limit = 10


class NotRelated(Request[None], tag="not_related"):
    url: str
    other: str
    undo: bool = False


class Show(Request[results.Profile], tag="show"):
    url: str


class GetStatus(Request[results.Status], tag="get_status"):
    pass


class Stop(Request[None], tag="stop"):
    pass


def result_type(request: type[Request[Any]]) -> Any:
    return get_args(request.__orig_bases__[0])[0]  # type: ignore[attr-defined]
