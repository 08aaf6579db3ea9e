"""The settings that a browser may change. Programs and folders are not among them."""

from typing import Annotated

from msgspec import Meta

from sour_schema.requests import Request


class SetRetention(Request[int], tag="set_retention"):
    """Answers with how many pages are past the limit now."""

    days: Annotated[int, Meta(ge=7, le=36_500)] | None
    count_only: bool = False


class SetModel(Request[None], tag="set_model"):
    """Choose among the models on this machine, from the daemon's next start."""

    model: str | None


class SetBesideWebSearch(Request[None], tag="set_beside_web_search"):
    on: bool
