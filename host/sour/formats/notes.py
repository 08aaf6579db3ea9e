"""Writes a page as a Markdown note with front matter."""

import re
import unicodedata
from datetime import datetime
from typing import NamedTuple

from sour.formats.entries import Saved
from sour.model.names import one_line
from sour.model.objects import url_key
from sour.model.text import Block

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~$&]|(?<==)=|(?<=%)%|^[-+=]|(?<=\{)\{")
_NUMBERED = re.compile(r"^(\d+)([.)])")
_NAME_BYTES = 120


class PageNote(NamedTuple):
    saved: list[Saved]
    """The page in each of its folders, and at least once."""
    visits: int
    last_read: datetime | None
    blocks: list[Block]


def note_name(url: str, title: str) -> str:
    """Safe on every system, and no other URL's."""
    words = re.sub(r"[^\w-]+", " ", unicodedata.normalize("NFC", title or url)).strip(" -")
    short = words.encode()[:_NAME_BYTES].decode(errors="ignore").strip()
    return f"{short} {url_key(url) >> 23:010x}.md".lstrip()


def _escaped(text: str) -> str:
    """A page's words must not become a link, an image or markup in the person's notes."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", one_line(text)))


def _written(block: Block) -> str:
    if block.kind == "code":
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", block.text))])
        return f"{fence}\n{block.text}\n{fence}"
    mark = {"heading": "#" * min(max(block.level, 1), 6) + " ", "item": "- "}.get(block.kind, "")
    return mark + _escaped(block.text)


def note_text(page: PageNote) -> str:
    import yaml  # Slow to import, and seldom needed.

    first = page.saved[0]
    dates = [saved.added.replace(microsecond=0) for saved in page.saved if saved.added]
    fields = {
        "title": first.title,
        "url": first.url,
        "added": min(dates).isoformat() if dates else None,
        "last_read": page.last_read and page.last_read.isoformat(timespec="seconds"),
        "visits": page.visits,
        "folders": [" / ".join(saved.folders) for saved in page.saved if saved.folders],
        "tags": list(first.tags),
        "note": first.note,
    }
    given = {name: value for name, value in fields.items() if value}
    front = yaml.safe_dump(given, allow_unicode=True, sort_keys=False, width=10**6)
    blocks = page.blocks or [Block("heading", first.title or first.url, 1)]
    return f"---\n{front}---\n\n" + "\n\n".join(map(_written, blocks)) + "\n"
