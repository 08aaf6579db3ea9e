"""Puts the embedding model in the home, whole or not at all."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from sour.install.files import changing_installation, make_private_folder
from sour.install.launcher import ISOLATED
from sour.model.errors import SourError
from sour.model.home import Home
from sour.model.settings import MODEL_TOKENIZER, MODEL_WEIGHTS, model_folder, weights_file

_HUB_NAME = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*", re.ASCII)
_NEEDED = f"{MODEL_TOKENIZER} and one of {', '.join(MODEL_WEIGHTS)}"


def model_setting(name_or_folder: str) -> str:
    """What to save for `--model`: a hub name, or the absolute path of a folder with a model."""
    folder = Path(name_or_folder).expanduser()
    if name_or_folder and weights_file(folder):
        return str(folder.resolve())
    if not _HUB_NAME.fullmatch(name_or_folder) or folder.is_dir():
        raise _not_a_model(name_or_folder)
    return name_or_folder


def fetch_model(home: Home, name: str) -> Path:
    """The folder that holds the model, which is downloaded if it is not there yet."""
    folder = model_folder(home, name)
    if weights_file(folder):
        return folder
    if not _HUB_NAME.fullmatch(name):
        raise _not_a_model(name)
    with changing_installation(home):
        if not weights_file(folder):  # Another process may have fetched it during the wait.
            _fetch(name, folder, staging=home.models / ".download")
    return folder


def _fetch(name: str, folder: Path, staging: Path) -> None:
    shutil.rmtree(staging, ignore_errors=True)
    draft = staging / "model"
    make_private_folder(draft)
    try:
        _run_download(name, draft, cache=staging / "cache")
        shutil.rmtree(draft / ".cache", ignore_errors=True)
        if folder.exists():
            shutil.rmtree(folder)
        draft.rename(folder)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _run_download(name: str, draft: Path, cache: Path) -> None:
    settings = {
        "HF_HOME": str(cache),
        "HF_HUB_CACHE": str(cache / "hub"),
        "HF_XET_CACHE": str(cache / "xet"),
        "HF_HUB_DISABLE_TELEMETRY": "1",
        "HF_HUB_DISABLE_UPDATE_CHECK": "1",
        "HF_HUB_VERBOSITY": "error",
    }
    done = subprocess.run(
        [sys.executable, *ISOLATED, "-m", "sour.install.download", name, str(draft)],
        env=os.environ | settings,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        # The progress bar is for a person at a terminal.
        stderr=None if sys.stderr.isatty() else subprocess.DEVNULL,
        umask=0o077,
        text=True,
        errors="replace",
    )
    if done.returncode:
        cause = done.stdout.strip() or f"the download ended with status {done.returncode}"
        raise SourError(
            "unavailable",
            f"Could not download {name} ({cause}). "
            "Run `sour setup` again later, or name another model or a folder with --model.",
        )


def _not_a_model(name: str) -> SourError:
    return SourError(
        "bad_input",
        f"{name!r} is not a model. Give --model a Hugging Face name, or a folder with {_NEEDED}.",
    )
