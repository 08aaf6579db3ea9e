"""The command that shows a site as a book."""

from typing import get_args

import click

import sour
from sour.cli.output import json_option, plain, print_json
from sour.model.wording import counted
from sour_schema.structure import RdfFormat


@click.command()
@click.argument("url")
@click.option(
    "--rdf",
    type=click.Choice(get_args(RdfFormat)),
    is_flag=False,
    flag_value="turtle",
    help="Print the typed links as RDF (turtle).",
)
@click.option("--session", metavar="NAME", help="Save the pages, in order, as this session.")
@click.option("--unread", is_flag=True, help="Leave what you have read out of the session.")
@json_option
def structure(
    url: str, rdf: RdfFormat | None, session: str | None, unread: bool, as_json: bool
) -> None:
    """Show the chapters, sections and reading order of the book that a page is part of."""
    with sour.connect() as library:
        if session is not None:
            saved = library.read_in_order(url, session, unread=unread)
            click.echo(
                f"Saved {counted(len(saved.tabs), 'page')} as {plain(saved.name)}.", err=True
            )
        if rdf:
            return click.echo(library.structure_report(url, rdf))
        book = library.structure(url)
    if as_json:
        return print_json(book)
    for page in book.pages if session is None else ():
        mark, where = "●" if page.read else "○", click.style(plain(page.url), dim=True)
        click.echo(f"{'  ' * page.depth}{mark} {plain(page.title)}  {where}")
    for doubt in book.ambiguous:
        click.echo(f"Ambiguous at {plain(doubt.url)}: {doubt.reason}", err=True)
    return None
