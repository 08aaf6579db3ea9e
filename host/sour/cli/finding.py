"""Commands that find pages and show them."""

import click

import sour
from sour.cli.output import (
    json_option,
    limit_option,
    plain,
    print_fields,
    print_json,
    print_page,
)
from sour.model.wording import counted
from sour_schema.results import Hit, Match


def _highlighted(hit: Hit) -> str:
    parts, done = [], 0
    for start, end in hit.highlights:
        parts += [
            plain(hit.snippet[done:start]),
            click.style(plain(hit.snippet[start:end]), "cyan"),
        ]
        done = end
    return "".join([*parts, plain(hit.snippet[done:])])


def _path(match: Match) -> str:
    steps = " → ".join(f"{step.term} {step.weight:g}" for step in match.path)
    return click.style(plain(f"level {match.level:.2f}: {match.facet} {steps}"), "green")


# Unknown options pass through, since "-word" and "--error-on-warnings" are queries.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("query", nargs=-1, required=True, type=click.UNPROCESSED)
@limit_option
@json_option
def search(query: tuple[str, ...], limit: int, as_json: bool) -> None:
    """Find pages by their words or their meaning."""
    with sour.connect() as library:
        hits = library.search(" ".join(query), limit)
    if hits.correction:
        click.echo(f"Searched for: {plain(hits.correction)}", err=True)
    if hits.unclassified:
        click.echo(f"Still classifying {counted(hits.unclassified, 'page')}.", err=True)
    if as_json:
        return print_json(list(hits))
    if not hits:
        click.echo("No page matches.", err=True)
    for hit in hits:
        print_page(
            hit.title, hit.url, "\n  ".join([_highlighted(hit), *map(_path, hit.matches)]).strip()
        )
    return None


@click.command()
@click.argument("url", required=False)
@click.option("--text", help="Relate this passage instead of a page.")
@limit_option
@json_option
def related(url: str | None, text: str | None, limit: int, as_json: bool) -> None:
    """List the pages that relate to a page, and why."""
    with sour.connect() as library:
        pages = library.related(url, limit, text=text)
    if as_json:
        return print_json(pages)
    if not pages:
        click.echo("Nothing that you have read relates to it.", err=True)
    for page in pages:
        print_page(page.title, page.url, plain("; ".join(page.reasons)))
    return None


@click.command("not-related")
@click.argument("url")
@click.argument("other")
@click.option("--undo", is_flag=True, help="Let the two be related again.")
def not_related(url: str, other: str, undo: bool) -> None:
    """Stop offering two pages as related to each other."""
    with sour.connect() as library:
        library.not_related(url, other, undo=undo)


@click.command()
@click.argument("url")
@json_option
def show(url: str, as_json: bool) -> None:
    """Show a page's profile and its text."""
    with sour.connect() as library:
        page = library.show(url)
    if as_json:
        return print_json(page)
    print_fields(
        {
            "title": page.title,
            "url": page.url,
            "class": " < ".join(page.classes[:-1]),
            **{name + " ": value for name, value in page.attributes.items()},  # Never a name below.
            **{
                facet: ", ".join(f"{value.term} {value.degree:g}" for value in values)
                for facet, values in page.facets.items()
            },
            "tags": ", ".join(page.tags),
            "note": page.note,
            "bookmarked in": ", ".join("/".join(one.folders) or "/" for one in page.bookmarks),
            "visits": len(page.visits),
            "last read": page.last_read and f"{page.last_read.astimezone():%Y-%m-%d %H:%M}",
            "versions": len(page.versions),
            "links": len(page.links),
            "members": len(page.members),
            "linked from": counted(len(page.linked_from), "page"),
            "cut short": "yes" if page.cut_short else "",
        }
    )
    if page.text:
        click.echo(f"\n{plain(page.text)}")
    return None
