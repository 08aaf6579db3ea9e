"""A page as the library keeps it, in the form that travels in files."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct, field

from sour.model.objects import Reference
from sour.model.text import Text
from sour_schema.pings import Vocabulary
from sour_schema.requests import Moment, VisitId
from sour_schema.results import Arrival

IMPORT = "import"
LISTED = "i-"
"""Begins the id of a visit that SOUR did not see, but read in a history or a bookmark."""

Count = Annotated[int, Meta(ge=0, le=2**31)]
Label = Annotated[str, Meta(max_length=255)]
HexKey = Annotated[str, Meta(pattern=r"^[0-7][0-9a-f]{15}$")]
"""A `url_key`. As a JSON number it would lose digits in most readers."""


def hex_key(key: int) -> str:
    return f"{key:016x}"


class KeptVisit(Struct, omit_defaults=True, gc=False):
    id: VisitId
    at: Moment
    how: Arrival = "other"
    from_visit: VisitId | None = None
    from_page: HexKey | None = None
    """Tells apart the pages of one visit."""
    seconds: Annotated[float, Meta(ge=0, le=10**12)] = 0.0
    sequence: Annotated[int, Meta(ge=-1, le=2**31)] = -1


class KeptVersion(Struct, omit_defaults=True):
    at: Moment
    last_at: Moment
    title: str = ""
    text: Text = field(default_factory=Text)
    references: list[Reference] = []
    language: Annotated[str, Meta(pattern=r"^\S{0,35}$")] = ""
    cut_short: bool = False
    set_aside: bool = False
    turn: Count = 0
    visit: Label = ""


class KeptRedirect(Struct):
    """An address that led to the page, known only by its hash and those of its sites."""

    source: HexKey
    sites: list[HexKey]
    visit: VisitId


class KeptPing(Struct, omit_defaults=True):
    vocabularies: list[Vocabulary]
    updated: Moment
    digest: Label = ""
    private: bool = False


class KeptProvenance(Struct, omit_defaults=True):
    first_at: Moment
    checked_at: Moment
    zone: Label
    text_digest: Annotated[str, Meta(pattern=r"^[0-9a-f]{32}$")]
    """Of the version that the robot read."""
    source_url: str = ""
    found_on: str = ""
    by_browser: bool = False


class Traces(Struct, omit_defaults=True):
    """How a page came. Only a trusted file is believed in this."""

    redirects: list[KeptRedirect] = []
    ping: KeptPing | None = None
    provenance: KeptProvenance | None = None


class KeptPage(Struct, tag_field="type", tag="page", omit_defaults=True):
    """Two records of one page merge to the same page in either order."""

    url: str
    inserted_at: Moment
    visits: list[KeptVisit] = []
    versions: list[KeptVersion] = []
    title: str = ""
    """What a history or a bookmark calls it. A version's title comes first."""
    title_at: Moment | None = None
    inserted_by: Label = IMPORT
    media_type: Label = ""
    modifications: Count = 0
    traces: Traces | None = None

    def moments(self) -> Iterable[datetime]:
        yield self.inserted_at
        yield from (visit.at for visit in self.visits)
        for version in self.versions:
            yield from (version.at, version.last_at)


class Tombstone(Struct, tag_field="type", tag="forgotten", frozen=True):
    """What was read of a URL or a site between two times is forgotten. Only sync carries it."""

    subject: HexKey | None
    """None stands for every page."""
    since: str
    until: str
    whole: bool
    """What was said of it before `until` goes too."""
