"""The Jinja2 environment. Its output enters privileged pages, so everything is escaped."""

from datetime import datetime
from functools import cache
from urllib.parse import urlencode

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from sour.model.wording import counted
from sour.query.fuzzy import filter_text
from sour.views import wording
from sour.views.trees import drawn_tree
from sour_schema.views import View


def highlighted(text: str, spans: list[tuple[int, int]]) -> Markup:
    parts, done = [], 0
    for start, end in sorted(spans):
        start = max(start, done)
        if start < end:
            parts.append(Markup("{}<mark>{}</mark>").format(text[done:start], text[start:end]))
            done = end
    return Markup().join([*parts, text[done:]])


def manager_address(**params: str | int | None) -> str:
    return "?" + urlencode({name: value for name, value in params.items() if value})


def request(kind: str, /, **fields: object) -> str:
    """As JSON, for an attribute."""
    return msgspec.json.encode({"type": kind, **fields}).decode()


def ask(kind: str, /, **fields: object) -> Markup:
    """The attribute that makes a button or a form send this request."""
    return Markup('data-ask="{}"').format(request(kind, **fields))


def _now() -> datetime:
    return datetime.now().astimezone()


def _moment(moment: datetime | str) -> datetime:
    return datetime.fromisoformat(moment) if isinstance(moment, str) else moment


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("sour.views"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        counted=counted,
        clock=lambda moment: f"{moment.astimezone():%H:%M}",
        day=lambda moment: wording.day(_moment(moment), _now()),
        day_and_time=lambda moment: wording.day_and_time(moment, _now()),
        day_heading=lambda moment: wording.day_heading(moment.astimezone().date(), _now()),
        drawn_tree=drawn_tree,
        duration=wording.duration,
        highlighted=highlighted,
        page_name=wording.page_name,
        short_url=wording.short_url,
        site=wording.site,
        size=wording.size,
        when=lambda moment: wording.when(moment, _now()),
    )
    environment.tests["web_url"] = wording.is_web_url
    environment.globals.update(
        address=manager_address, ask=ask, filter_text=filter_text, request=request
    )
    return environment


def compile_first_views() -> None:
    """Or the first page and the first key after a start would each wait for Jinja2."""
    for template in ("parts", "sidebar", "here", "talk", "voices", "search", "menu"):
        _environment().get_template(f"{template}.html")


def render(template: str, tab_title: str, /, **values: object) -> View:
    html = _environment().get_template(f"{template}.html").render(values)
    return View(html=html.strip(), title=f"{tab_title} – SOUR" if tab_title else "SOUR")
