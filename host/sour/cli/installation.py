"""The commands that install SOUR, check the installation and undo it."""

from pathlib import Path

import click

from sour.cli.output import json_option, print_json
from sour.install.checks import Check
from sour.install.doctor import diagnose
from sour.install.places import browser_names, found_places, place_in
from sour.install.setup import ModelChoice, loading_steps, set_up
from sour.install.start import start_sour
from sour.install.system import System
from sour.install.uninstall import remove_installation
from sour.model.errors import SourError
from sour.model.home import Home

_COLOURS = {"ok": "green", "note": "yellow", "broken": "red"}

no_model_option = click.option("--no-model", is_flag=True, help="Do not download the model.")


@click.command()
@click.option(
    "--browser-dir",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Register only with this Chromium user-data folder.",
)
@no_model_option
@click.option("--model", metavar="NAME_OR_FOLDER", help="Use this embedding model from now on.")
def setup(browser_dir: Path | None, no_model: bool, model: str | None) -> None:
    """Register SOUR with your browsers and fetch the model."""
    home, system = Home(), System.current()
    places = [place_in(browser_dir, system, home)] if browser_dir else found_places(system, home)
    set_up(home, system, places, ModelChoice(model, download=not no_model), click.echo)
    click.echo("\n".join(loading_steps(home, places)))


@click.command()
def uninstall() -> None:
    """Undo `sour setup`, and keep the library."""
    home = Home()
    if removed := remove_installation(home, System.current()):
        click.echo(f"Unregistered SOUR from {browser_names(removed)}.")
        click.echo("Remove the extension on each browser's extensions page.")
    else:
        click.echo("No browser was registered with this library.")
    if home.root.is_dir():
        click.echo(f"Your library is still in {home.root}. Delete that folder to erase it.")


@click.command()
@json_option
def doctor(as_json: bool) -> None:
    """Check each link from the browser to the library."""
    diagnosis = diagnose(Home(), System.current())
    if as_json:
        print_json(diagnosis)
    else:
        for check in diagnosis.checks:
            _print_check(check)
    if not diagnosis.ok:
        first = next(check for check in diagnosis.checks if check.state == "broken")
        raise SourError("unavailable", f"The {first.name} check failed. {first.detail} {first.fix}")


def _print_check(check: Check) -> None:
    state = click.style(f"{check.state:<8}", fg=_COLOURS[check.state])
    click.echo(f"{state}{check.name:<14}{check.detail}")
    if check.fix:
        click.echo(f"{'':<22}{check.fix}")


@click.command()
@no_model_option
@click.argument("browser_args", nargs=-1, metavar="[-- BROWSER_ARGS]")
def start(no_model: bool, browser_args: tuple[str, ...]) -> None:
    """Open a browser of SOUR's own, with the extension loaded and connected."""
    model = ModelChoice(download=not no_model)
    start_sour(Home(), System.current(), model, browser_args, click.echo)
