"""Commands that send the robot out."""

from typing import Any, get_args

import click

import sour
from sour.cli.output import json_option, plain, print_json, print_table, progress_bar
from sour_schema.robot import DEPTH, MAX_MEGABYTES, MAX_PAGES, Crawled, Reach

delay_option = click.option(
    "--delay",
    type=click.FloatRange(0, 3600),
    metavar="SECONDS",
    help="Between requests to a site (1 for a public one, else 0). robots.txt may ask for more.",
)
_browser_option = click.option(
    "--browser", is_flag=True, help="Fetch through your browser, with its logins and scripts."
)


def report(done: Crawled, as_json: bool) -> None:
    """A dead link is part of any site, so it is a failure only if nothing was fetched."""
    if as_json:
        print_json(done)
    else:
        click.echo(
            f"{done.added:,} added, {done.changed:,} changed, {done.unchanged:,} unchanged, "
            f"{done.skipped:,} skipped, {done.failed:,} failed"
            + (f", {done.left:,} left." if done.left else ".")
        )
        for reason, count in sorted(done.reasons.items(), key=lambda item: -item[1]):
            click.echo(f"  {count:,} skipped because {reason}")
    is_failure = bool(done.problems) and not (done.pages or done.skipped)
    for line in done.notices + done.problems[is_failure:]:
        click.echo(plain(line), err=True)
    if is_failure:
        raise click.ClickException(plain(done.problems[0]))


def _list(as_json: bool) -> None:
    with sour.connect() as library:
        found = library.crawls()
    if as_json:
        return print_json(found)
    if not found:
        return click.echo("No crawls yet. Begin one with `sour crawl URL`.", err=True)
    rows = [(c.url, c.state, c.tally.pages, c.tally.left, " ".join(c.tally.notices)) for c in found]
    return print_table(("start", "state", "pages", "left", ""), rows)


@click.command()
@click.argument("start", metavar="[URL|FOLDER]", required=False)
@click.option(
    "--depth",
    type=click.IntRange(0, 10_000),
    default=DEPTH,
    help=f"Links to follow in a row ({DEPTH}).",
)
@click.option(
    "--max-pages",
    type=click.IntRange(1, 100_000),
    default=MAX_PAGES,
    help=f"At most ({MAX_PAGES:,}).",
)
@click.option(
    "--max-megabytes",
    type=click.IntRange(1, 100_000),
    default=MAX_MEGABYTES,
    help=f"At most ({MAX_MEGABYTES:,}).",
)
@delay_option
@click.option(
    "--within",
    type=click.Choice(get_args(Reach)),
    default="folder",
    help="Where it stays (folder).",
)
@_browser_option
@click.option("--forgotten", is_flag=True, help="Also bring back pages that you forgot.")
@click.option("--background", is_flag=True, help="Return at once, and let the daemon go on.")
@click.option("--stop", is_flag=True, help="Stop the crawl that began there.")
@json_option
def crawl(start: str | None, background: bool, stop: bool, as_json: bool, **options: Any) -> None:
    """Index a site or a folder by following its links, or list the crawls."""
    if start is None:
        if stop:
            raise click.UsageError("Say which crawl to stop.")
        return _list(as_json)
    with sour.connect() as library, progress_bar("Crawling") as progress:
        if stop:
            return library.stop_crawl(start)
        done = library.crawl(start, wait=not background, on_progress=progress, **options)
    if background and not as_json:
        return click.echo("The crawl has begun. `sour crawl` shows how far it is.")
    return report(done, as_json)


@click.command()
@click.argument("urls", nargs=-1)
@click.option("--query", help="Only the pages that match.")
@click.option(
    "--limit", type=click.IntRange(1, 100_000), help="At most this many, the latest first."
)
@delay_option
@_browser_option
@json_option
def fetch(urls: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Fetch the text of imported history and bookmarks."""
    with sour.connect() as library, progress_bar("Fetching") as progress:
        done = library.fetch(urls, on_progress=progress, **options)
    report(done, as_json)
