"""The settings file."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec

from sour.model.drafts import draft_of
from sour.model.errors import SourError
from sour.model.home import Home

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
MODEL_TOKENIZER = "tokenizer.json"
MODEL_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx")
"""Where a model's folder may hold its weights, the preferred place first."""


class Program(msgspec.Struct, forbid_unknown_fields=True):
    """An action that runs a program. No message, file or other machine can define one."""

    name: str
    command: Annotated[list[str], msgspec.Meta(min_length=1)]
    query: str = ""
    when: Literal["insert", "change", "hand"] = "hand"


class Settings(msgspec.Struct, forbid_unknown_fields=True):
    version: Literal[1] = 1
    model: str | None = DEFAULT_MODEL
    """A Hugging Face name or an absolute folder. None searches by words and links alone."""
    programs: list[Program] = []
    notes_folder: str | None = None
    """Where actions write Markdown, if not in the home."""
    sync_folder: str | None = None
    keep_days: Annotated[int, msgspec.Meta(ge=7, le=36_500)] | None = None
    """Pages unread for this long are forgotten. None keeps them for good."""
    beside_web_search: bool = False
    """On a search engine's results, the sidebar shows the library's own matches."""
    ping_private_addresses: bool = False
    """Pings that come through `sour serve` may fetch and list private addresses."""


def model_folder(home: Home, model: str) -> Path:
    return Path(model) if Path(model).is_absolute() else home.models / model.replace("/", "--")


def weights_file(folder: Path) -> Path | None:
    """None unless the folder holds a whole model."""
    found = (folder / name for name in MODEL_WEIGHTS if (folder / name).is_file())
    return next(found, None) if (folder / MODEL_TOKENIZER).is_file() else None


def load_settings(home: Home) -> Settings:
    if not home.settings.exists():
        return Settings()
    try:
        return msgspec.json.decode(home.settings.read_text("utf-8-sig"), type=Settings)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise SourError(
            "bad_input", f"{home.settings} is not valid ({error}). Mend the file or delete it."
        ) from error


def save_settings(home: Home, settings: Settings) -> None:
    with draft_of(home.settings) as draft:
        draft.write_bytes(msgspec.json.format(msgspec.json.encode(settings)) + b"\n")
