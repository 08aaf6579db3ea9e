"""Commands that give objects tags, notes, classes and attributes."""

from typing import Any, get_args

import click

import sour
from sour.cli.output import json_option, plain, print_json, print_table
from sour_schema.classes import Attribute, Kind


@click.command()
@click.argument("url")
@click.argument("names", nargs=-1, required=True)
@click.option("--remove", is_flag=True, help="Take these tags away.")
def tag(url: str, names: tuple[str, ...], remove: bool) -> None:
    """Tag a page, or anything that a page links to."""
    with sour.connect() as library:
        library.tag(url, *names, remove=remove)


@click.command()
@click.argument("name", required=False)
@json_option
def tags(name: str | None, as_json: bool) -> None:
    """List your tags, or the URLs that have one."""
    with sour.connect() as library:
        found = library.tags() if name is None else library.tagged(name)
    if as_json:
        return print_json(found)
    if isinstance(found, dict):
        return print_table(("tag", "objects"), [*found.items()])
    return print_table(("url",), [(url,) for url in found])


@click.command()
@click.argument("url")
@click.argument("text", required=False)
def note(url: str, text: str | None) -> None:
    """Show or set a page's note. An empty TEXT takes it away."""
    with sour.connect() as library:
        if text is not None:
            library.note(url, text)
        elif written := library.show(url).note:
            click.echo(plain(written))


@click.command()
@click.argument("url")
@click.argument("values", nargs=-1, metavar="[NAME=VALUE]...")
@click.option("--class", "of", help="Put it in this class of yours. URL takes it out.")
def describe(url: str, values: tuple[str, ...], of: str | None) -> None:
    """Put a page in a class, and set its attributes. NAME= takes a value back."""
    if not all("=" in value for value in values) or not (values or of):
        raise click.UsageError("Give --class, or attributes as in rating=4.")
    with sour.connect() as library:
        library.describe(url, dict(value.split("=", 1) for value in values), of=of)


def _declaration(attribute: Attribute) -> str:
    kind = f" ({attribute.kind})" * (attribute.kind != "text")
    return attribute.name + kind + f" = {attribute.default}" * bool(attribute.default)


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def classes(context: click.Context, as_json: bool) -> None:
    """List the classes and their attributes, or add your own."""
    if context.invoked_subcommand:
        return None
    with sour.connect() as library:
        found = library.classes()
    if as_json:
        return print_json(found)
    depths: dict[str | None, int] = {None: -1}
    for one in found:
        depths[one.name] = depths[one.parent] + 1
        own = [a for a in one.attributes if a.owner.casefold() == one.name.casefold()]
        line = f"{one.name}  {one.pages:,}  {', '.join(map(_declaration, own))}"
        click.echo("  " * depths[one.name] + plain(line.rstrip()))
    return None


@classes.command()
@click.argument("name")
@click.option("--parent", default="URL", help="The class above it (URL).")
def add(name: str, parent: str) -> None:
    """Add a class, or move one of yours."""
    with sour.connect() as library:
        library.define_class(name, parent)


@classes.command()
@click.argument("owner", metavar="CLASS")
@click.argument("name")
@click.option("--kind", type=click.Choice(get_args(Kind)), default="text")
@click.option("--default", default="", help="The value of an object that has none of its own.")
def attribute(**definition: Any) -> None:
    """Give a class, and so its subclasses, an attribute."""
    with sour.connect() as library:
        library.define_attribute(**definition)


@classes.command()
@click.argument("name", metavar="CLASS")
@click.argument("attribute", required=False)
def remove(name: str, attribute: str | None) -> None:
    """Remove a class of yours, or an attribute."""
    with sour.connect() as library:
        library.remove_class(name, attribute=attribute)
