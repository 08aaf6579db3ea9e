"""Scratch libraries for the benchmarks."""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path

import sour
from sour.client.api import Client
from sour.install.model import fetch_model
from sour.model.home import Home
from sour.model.settings import DEFAULT_MODEL, Settings, save_settings

_MODELS = Home((Path(__file__).parents[1] / ".tools" / "models-home").resolve())


def shared_model() -> Path:
    """The default model, downloaded once for all benchmarks and tests of this checkout."""
    return fetch_model(_MODELS, DEFAULT_MODEL)


def new_home(folder: Path | str, *, model: bool = True) -> Home:
    home = Home(folder)
    home.create()
    save_settings(home, Settings(model=str(shared_model()) if model else None))
    return home


@contextlib.contextmanager
def scratch_library(*, model: bool) -> Iterator[Client]:
    with tempfile.TemporaryDirectory(prefix="sour-bench-") as folder:
        new_home(folder, model=model)
        with sour.connect(folder) as library:
            try:
                yield library
            finally:
                library.stop()
