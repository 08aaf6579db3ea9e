"""Commands on facets, subjects, comparison and SQL."""

import click

import sour
from sour.cli.output import json_option, plain, print_json, print_table
from sour_schema.concepts import Subject
from sour_schema.results import FacetValue
from sour_schema.thesaurus import FACETS, Facet


def _print_facets(found: dict[str, list[FacetValue]], as_json: bool) -> None:
    if as_json:
        return print_json(found)
    rows = [(f, v.term, f"{v.degree:g}", "; ".join(v.evidence)) for f in found for v in found[f]]
    return print_table(("facet", "term", "degree", "evidence"), rows)


@click.command()
@click.argument("url")
@json_option
def facets(url: str, as_json: bool) -> None:
    """Show a page's facets, and the evidence for each."""
    with sour.connect() as library:
        _print_facets(library.facets(url), as_json)


@click.command()
@click.argument("url")
@click.argument("facet", type=click.Choice(FACETS, case_sensitive=False))
@click.argument("term")
@click.argument("degree", type=click.FloatRange(0, 1), default=1.0)
@click.option("--reset", is_flag=True, help="Take your correction back.")
@json_option
def classify(url: str, facet: Facet, term: str, degree: float, reset: bool, as_json: bool) -> None:
    """Correct a page's facet. A degree of 0 takes the term away."""
    with sour.connect() as library:
        _print_facets(library.classify(url, facet, term, None if reset else degree), as_json)


def _print_tree(found: list[Subject], depth: int, indent: str = "") -> None:
    for subject in found if depth else []:
        click.echo(f"{indent}{plain(subject.name)}  {click.style(f'{subject.pages:,}', dim=True)}")
        _print_tree(subject.subjects, depth - 1, indent + "  ")


@click.command()
@click.option("--depth", type=click.IntRange(1), default=99, help="Print only so many levels.")
@json_option
def subjects(depth: int, as_json: bool) -> None:
    """Show the library's subjects as a tree. `sour search subject:NAME` lists one's pages."""
    with sour.connect() as library:
        found = library.subjects()
    if not found and not as_json:
        click.echo("No subjects yet. They appear as you read.", err=True)
    return print_json(found) if as_json else _print_tree(found, depth)


@click.command()
@click.argument("url")
@click.argument("other")
@json_option
def compare(url: str, other: str, as_json: bool) -> None:
    """Compare two pages by their classes, attributes and facets."""
    with sour.connect() as library:
        found = library.compare(url, other)
    if as_json:
        return print_json(found)
    return click.echo(plain("\n".join([f"Similarity: {found.similarity:.2f}", *found.explanation])))


@click.command()
@click.argument("url")
@json_option
def cluster(url: str, as_json: bool) -> None:
    """List a page's members, and the relations among them."""
    with sour.connect() as library:
        found = library.cluster(url)
    if as_json:
        return print_json(found)
    print_table(("member", "title"), [(one.url, one.title) for one in found.objects])
    if found.relations:
        click.echo()
        print_table(
            ("from", "relation", "to"), [(r.source, r.label, r.target) for r in found.relations]
        )
    if found.cut_short:
        click.echo("It has more members than these. `sour show --json` lists them all.", err=True)
    return None


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("select")
@click.option("--seconds", type=float, default=10, help="The time limit (10, and 60 at most).")
@json_option
def sql(select: str, seconds: float, as_json: bool) -> None:
    """Run one SELECT over the library's views, as in:

    select url from pages where about(id, 'www') >= 0.6
    """
    with sour.connect() as library:
        if as_json:
            return print_json(library.sql(select, seconds=seconds))
        found = library.select(select, seconds=seconds)
    return print_table(found.columns, [["" if c is None else c for c in row] for row in found.rows])
