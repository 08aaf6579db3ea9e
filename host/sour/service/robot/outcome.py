"""What came of going to one address."""

from dataclasses import dataclass, field

from sour.robot.lists import Listing
from sour.robot.zones import Zone
from sour.service.capturing import Examined
from sour.store.provenance import Validators


@dataclass
class Outcome:
    url: str
    """Where it ended."""
    zone: Zone
    page: Examined | None = None
    validators: Validators = field(default_factory=Validators)
    is_unchanged: bool = False
    text: str = ""
    """Its title and main text, new or as stored, by which link traps are told."""
    skipped: str = ""
    links: list[str] = field(default_factory=list)
    listing: Listing | None = None
    moved_to: str | None = None
    sitemaps: list[str] = field(default_factory=list)
    size: int = 0

    @property
    def is_page(self) -> bool:
        return bool(self.page or self.links or self.is_unchanged)
