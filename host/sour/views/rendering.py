"""The Jinja2 environment. Its output enters privileged pages, so everything is escaped."""

from functools import cache
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from sour.model.wording import counted
from sour.views import wording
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
        day=wording.day,
        day_and_time=wording.day_and_time,
        duration=wording.duration,
        highlighted=highlighted,
        short_url=wording.short_url,
        site=wording.site,
    )
    environment.tests["web_url"] = wording.is_web_url
    environment.globals["address"] = manager_address
    return environment


def render(template: str, tab_title: str, /, **values: object) -> View:
    html = _environment().get_template(f"{template}.html").render(values)
    return View(html=html.strip(), title=f"{tab_title} – SOUR" if tab_title else "SOUR")
