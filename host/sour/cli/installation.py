"""The commands that install SOUR, check the installation and undo it."""

from pathlib import Path

import click

from sour.install.places import found_places, place_in
from sour.install.setup import ModelChoice, loading_steps, set_up
from sour.install.system import System
from sour.model.home import Home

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
