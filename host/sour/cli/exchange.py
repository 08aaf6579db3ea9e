"""Commands that take a library in and out of files."""

import glob
import shutil
import sys
import tempfile
from datetime import datetime
from pathlib import Path
from typing import get_args

import click

import sour
from sour.cli.output import json_option, plain, print_json, print_table, progress_bar
from sour.install.profiles import find_profiles
from sour.model.wording import counted
from sour_schema.exchange import ExportFormat, Imported

_PATH = click.Path(readable=False)
"""The daemon says what is wrong with a path. The type lets a shell complete it."""


def _report(done: Imported, as_json: bool) -> None:
    if as_json:
        print_json(done)
    else:
        click.echo(
            f"{done.added:,} added, {done.present:,} already present, "
            f"{done.skipped:,} skipped, {done.failed:,} failed."
        )
        for reason, count in sorted(done.reasons.items(), key=lambda item: -item[1]):
            click.echo(f"  {count:,} skipped: {reason}")
    for line in done.notices + done.problems[1:]:
        click.echo(plain(line), err=True)
    if done.failed:
        rest = " The rest is imported, and importing again adds nothing twice."
        raise click.ClickException(plain(done.problems[0]) + rest * bool(done.added + done.present))


def _browser_files(wanted: tuple[str, ...], only_list: bool, as_json: bool) -> list[str]:
    profiles = [
        profile
        for profile in find_profiles()
        if not wanted or {profile.name.lower(), profile.browser.lower()} & {*map(str.lower, wanted)}
    ]
    if only_list and as_json:
        print_json(profiles)
    elif not profiles:
        raise click.ClickException(
            "No such browser profile was found. Give the path of its History or places.sqlite."
        )
    elif only_list:
        rows = [(p.browser, p.name, "yes" * p.in_use, Path(p.files[0]).parent) for p in profiles]
        print_table(("browser", "profile", "in use", "folder"), rows)
    else:
        for profile in profiles:
            click.echo(f"Reading {profile.browser}: {plain(profile.name)}", err=True)
    return [file for profile in profiles for file in profile.files]


@click.command("import")
@click.argument("paths", nargs=-1, type=click.Path(readable=False, allow_dash=True))
@click.option("--browsers", is_flag=True, help="The history and bookmarks of every browser here.")
@click.option("--profile", "profiles", multiple=True, help="Only this profile, or this browser.")
@click.option("--list", "only_list", is_flag=True, help="List the profiles, and import nothing.")
@click.option("--trust", is_flag=True, help="Take rules that loosen privacy, and all actions.")
@json_option
def import_(
    paths: tuple[str, ...],
    browsers: bool,
    profiles: tuple[str, ...],
    only_list: bool,
    trust: bool,
    as_json: bool,
) -> None:
    """Import history, bookmarks, sessions and documents.

    The format is found from the content: CBL; the history of Chrome and its kin, Firefox and
    Safari; Google Takeout; bookmarks as HTML or JSON; Pocket, Instapaper, Pinboard and CSV; OneTab,
    Tab Session Manager and Session Buddy; lists of URLs; WARC; HTML, Markdown, text and PDF files,
    and folders of them. `-` reads standard input. Nothing is fetched.
    """
    if not (paths or browsers or profiles or only_list):
        raise click.UsageError("Give a file or a folder, or --browsers.")
    if sys.platform == "win32":  # Its shells leave wildcards to the program.
        paths = tuple(found for path in paths for found in glob.glob(path) or [path])  # noqa: PTH207
    if browsers or profiles or only_list:
        paths += tuple(_browser_files(profiles, only_list, as_json))
    if only_list:
        return
    with sour.connect() as library, _scratch() as folder, progress_bar("Importing") as on_progress:
        piped = Path(folder, "input")
        if "-" in paths:
            with piped.open("wb") as file:
                shutil.copyfileobj(sys.stdin.buffer, file)
        files = [piped if path == "-" else path for path in paths]
        done = library.import_files(*files, trust=trust, on_progress=on_progress)
    _report(done, as_json)


def _scratch() -> tempfile.TemporaryDirectory[str]:
    """The daemon cannot reach this process's pipes."""
    return tempfile.TemporaryDirectory(prefix="sour-")


@click.command()
@click.argument("file", type=click.Path(readable=False, allow_dash=True))
@click.option(
    "--format",
    "kind",
    type=click.Choice(get_args(ExportFormat)),
    help="By default .html, .csv and .md name their formats, and all else is CBL.",
)
@click.option("--query", help="Only the pages that have all of this query's words.")
@click.option("--url", "urls", multiple=True, help="Only this page.")
@json_option
def export(
    file: str, kind: ExportFormat | None, query: str | None, urls: tuple[str, ...], as_json: bool
) -> None:
    """Write the library, or a query's results, to FILE.

    A name that ends in .gz is compressed, and `-` is standard output. Markdown goes to a folder,
    one note for each page, unless FILE ends in .md.
    """
    with sour.connect() as library, _scratch() as folder:
        piped = Path(folder, "output.md")
        target, kind = (piped, kind or "cbl") if file == "-" else (Path(file), kind)
        with progress_bar("Exporting") as on_progress:
            done = library.export(target, kind, urls=urls, query=query, on_progress=on_progress)
        if file == "-":
            with piped.open("rb") as written:
                return shutil.copyfileobj(written, sys.stdout.buffer)
    if as_json:
        return print_json(done)
    return click.echo(f"Exported {counted(done.pages, 'page')} to {file}.")


def _amount(pages: int, visits: int) -> str:
    return f"{counted(pages, 'page')} and {counted(visits, 'visit')}"


@click.command()
@click.argument("file", type=_PATH, default=".")
@json_option
def backup(file: str, as_json: bool) -> None:
    """Copy the library to FILE, or to a dated file in a folder. Capture goes on."""
    path = Path(file)
    if path.is_dir():
        path /= f"sour-{datetime.now().astimezone():%Y-%m-%d-%H%M%S}.db"
    with sour.connect() as library:
        done = library.backup(path)
    if as_json:
        return print_json(done)
    return click.echo(f"Backed up {_amount(done.pages, done.visits)} to {path}.")


@click.command()
@click.argument("file", type=_PATH)
@click.option("--replace", is_flag=True, help="Make the library what the backup is, and no more.")
@json_option
def restore(file: str, replace: bool, as_json: bool) -> None:
    """Bring back all that a backup holds. What was read since stays, unless you --replace."""
    if not replace:
        with sour.connect() as library, progress_bar("Restoring") as on_progress:
            added = library.restore(file, on_progress)
        return _report(added, as_json)
    from sour.client.replacing import replace_library  # It loads the store, which is slow.

    done = replace_library(file)
    if as_json:
        return print_json(done)
    click.echo(f"The library now holds {_amount(done.pages, done.visits)}.")
    return click.echo(f"The one before is {done.former}.") if done.former else None


@click.command()
@click.argument("folder", type=_PATH, required=False)
@click.option("--off", is_flag=True, help="Stop, and take this machine's files out of the folder.")
@json_option
def sync(folder: str | None, off: bool, as_json: bool) -> None:
    """Keep in step with your other machines, through a FOLDER that you already sync."""
    if folder and off:
        raise click.UsageError("Give a folder or --off, not both.")
    with sour.connect() as library, progress_bar("Syncing") as on_progress:
        done = library.sync(folder, off=off, on_progress=on_progress)
    if as_json:
        return print_json(done)
    for notice in done.notices:
        click.echo(plain(notice), err=True)
    if not done.folder:
        return click.echo("Sync is off. `sour sync FOLDER` turns it on.")
    click.echo(f"Synced with {counted(len(done.others), 'other machine')} through {done.folder}.")
    rows = [(other.name, f"{other.written.astimezone():%Y-%m-%d %H:%M}") for other in done.others]
    print_table(("machine", "last wrote"), [(done.machine, "(this one)"), *rows])
    return None
