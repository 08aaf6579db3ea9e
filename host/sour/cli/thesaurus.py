"""Commands that read and change the thesaurus."""

from pathlib import Path
from typing import Any

import click

import sour
from sour.cli.output import json_option, plain, print_fields, print_json, print_table
from sour.model.wording import counted
from sour_schema.thesaurus import FACETS, Modified, Neighbour, Syntax

_SYNTAXES: dict[str, Syntax] = {".rdf": "xml", ".xml": "xml", ".nt": "nt"}
_facet_option = click.option("--facet", type=click.Choice(FACETS), help="The facet that it fills.")
_synonym_option = click.option("--synonym", "synonyms", multiple=True, help="May be repeated.")


def _report(done: Modified, as_json: bool) -> None:
    if as_json:
        return print_json(done)
    return click.echo(f"Done: {plain(done.change)}. `sour undo` takes it back.")


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def thesaurus(context: click.Context, as_json: bool) -> None:
    """List the thesaurus's repositories, or read or change its terms."""
    if context.invoked_subcommand:
        return None
    with sour.connect() as library:
        found = library.thesaurus()
    if as_json:
        return print_json(found)
    rows = [(r.name, "on" if r.on else "off", r.terms, r.arcs) for r in found.repositories]
    return print_table(("repository", "state", "terms", "arcs"), rows)


@thesaurus.command()
@click.argument("text", default="")
@_facet_option
@click.option("--limit", type=int, default=50, help="At most this many terms (50).")
@json_option
def terms(as_json: bool, **asked: Any) -> None:
    """List terms, those on most pages first."""
    with sour.connect() as library:
        found = library.terms(**asked)
    if as_json:
        return print_json(found)
    rows = [(t.name, t.pages, t.facet, t.repository, ", ".join(t.synonyms)) for t in found]
    return print_table(("term", "pages", "facet", "repository", "synonyms"), rows)


@thesaurus.command("show")
@click.argument("term")
@json_option
def show_term(term: str, as_json: bool) -> None:
    """Show a term's synonyms and arcs."""
    with sour.connect() as library:
        found = library.term(term)
    if as_json:
        return print_json(found)

    def weighted(neighbours: list[Neighbour]) -> str:
        return ", ".join(f"{one.term} {one.weight:g}" for one in neighbours)

    return print_fields(
        {
            "term": found.name + " (dropped)" * found.ignored,
            "facet": found.facet,
            "repository": found.repository,
            "pages": found.pages,
            "synonyms": ", ".join(found.synonyms),
            "cues": ", ".join(found.cues),
            "broader": weighted(found.broader),
            "narrower": weighted(found.narrower),
            "related": weighted(found.related),
        }
    )


@thesaurus.command()
@click.argument("name")
@_synonym_option
@click.option("--cue", "cues", multiple=True, help="A word that hints at it. May be repeated.")
@_facet_option
@json_option
def add(as_json: bool, **term: Any) -> None:
    """Add a term, or give one synonyms and cues."""
    with sour.connect() as library:
        _report(library.add_term(**term), as_json)


@thesaurus.command()
@click.argument("term")
@json_option
def drop(term: str, as_json: bool) -> None:
    """Give no page this term."""
    with sour.connect() as library:
        _report(library.drop_term(term), as_json)


# Unknown options pass through, so that a negative weight is refused for what it is.
@thesaurus.command(context_settings={"ignore_unknown_options": True})
@click.argument("source")
@click.argument("target")
@click.argument("weight", type=click.FloatRange(0, 1))
@click.option("--broader", is_flag=True, help="TARGET is broader, and the arc leads only there.")
@json_option
def relate(as_json: bool, **arc: Any) -> None:
    """Join two terms, adding any that is missing. A weight of 0 cuts their arc."""
    with sour.connect() as library:
        _report(library.relate(**arc), as_json)


@thesaurus.command()
@click.argument("names", nargs=-1, required=True)
@click.argument("into")
@json_option
def merge(names: tuple[str, ...], into: str, as_json: bool) -> None:
    """Merge terms, and their groups, into the last one named."""
    with sour.connect() as library:
        _report(library.merge_terms(names, into), as_json)


@thesaurus.command()
@click.argument("name")
@click.argument("new_name")
@json_option
def rename(name: str, new_name: str, as_json: bool) -> None:
    """Rename a term and its group. The old name stays as a synonym."""
    with sour.connect() as library:
        _report(library.rename_term(name, new_name), as_json)


@thesaurus.command()
@click.argument("name")
@click.argument("new_name")
@_synonym_option
@click.option("--page", "urls", multiple=True, metavar="URL", help="A page to move.")
@click.option("--query", help="Move the group's pages that match this.")
@json_option
def split(as_json: bool, **parts: Any) -> None:
    """Make a narrower term and group of some of a term's synonyms or pages."""
    with sour.connect() as library:
        _report(library.split_term(**parts), as_json)


@thesaurus.command()
@click.argument("repository")
@json_option
def on(repository: str, as_json: bool) -> None:
    """Switch a repository on."""
    with sour.connect() as library:
        _report(library.switch_repository(repository, True), as_json)


@thesaurus.command()
@click.argument("repository")
@json_option
def off(repository: str, as_json: bool) -> None:
    """Switch a repository off."""
    with sour.connect() as library:
        _report(library.switch_repository(repository, False), as_json)


@thesaurus.command()
@click.argument("repository")
@json_option
def remove(repository: str, as_json: bool) -> None:
    """Remove a repository with its terms and arcs."""
    with sour.connect() as library:
        _report(library.remove_repository(repository), as_json)


@thesaurus.command("import")
@click.argument("file")
@click.option("--repository", help="Its name, if not the file's. One of that name is replaced.")
@json_option
def import_skos(file: str, repository: str | None, as_json: bool) -> None:
    """Import SKOS, in Turtle or RDF/XML, as a repository."""
    with sour.connect() as library:
        made = library.import_skos(file, repository)
    if as_json:
        return print_json(made)
    size = f"{counted(made.terms, 'term')} and {counted(made.arcs, 'arc')}"
    return click.echo(f"Imported {size} as {plain(made.name)}.")


@thesaurus.command("export")
@click.argument("file", type=click.File("w", encoding="utf-8", atomic=True, lazy=True), default="-")
@click.option("--repository", help="Only this one, and not the whole thesaurus in force.")
def export_skos(file: Any, repository: str | None) -> None:
    """Export SKOS: RDF/XML to a .rdf or .xml file, N-Triples to .nt, and otherwise Turtle."""
    with sour.connect() as library:
        text = library.export_skos(repository, _SYNTAXES.get(Path(file.name).suffix, "turtle"))
    file.write(text)


@click.command()
@json_option
def undo(as_json: bool) -> None:
    """Take back the latest change to the thesaurus, a group or a page's facets."""
    with sour.connect() as library:
        undone = library.undo()
    return print_json(undone) if as_json else click.echo(f"Undone: {plain(undone.change)}.")
