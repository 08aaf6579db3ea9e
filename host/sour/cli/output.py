"""Prints results, for people and for programs."""

import re

import click
import msgspec

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
limit_option = click.option("--limit", type=int, default=10, help="At most this many pages (10).")

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def print_json(value: object) -> None:
    click.echo(msgspec.json.format(msgspec.json.encode(value)))


def plain(text: str) -> str:
    """Text from a page, without the characters that would command the terminal."""
    return _CONTROLS.sub("", text)


def print_page(title: str, url: str, detail: str) -> None:
    click.secho(plain(title or url), bold=True)
    click.secho(f"  {plain(url)}", dim=True)
    if detail:
        click.echo(f"  {detail}")


def print_fields(fields: dict[str, object]) -> None:
    width = max(map(len, fields))
    for name, value in fields.items():
        if value not in ("", None):
            click.echo(f"{name:<{width}}  {plain(str(value))}")
