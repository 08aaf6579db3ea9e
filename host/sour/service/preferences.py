"""Changes the settings that the manager offers."""

from msgspec.structs import replace

from sour.model.errors import SourError
from sour.model.home import Home
from sour.model.settings import load_settings, save_settings, weights_file
from sour.service.handlers import change
from sour.service.library import Library
from sour.service.retention import Retention, expired
from sour_schema.preferences import SetBesideWebSearch, SetModel, SetRetention


def _set(library: Library, **values: object) -> None:
    save_settings(library.home, replace(load_settings(library.home), **values))
    library.changed()


def models_at_hand(home: Home) -> list[str]:
    """Those that are downloaded, and the one that the settings name."""
    found = {path.name.replace("--", "/") for path in home.models.glob("*") if weights_file(path)}
    return sorted(found.union(filter(None, [load_settings(home).model])))


@change
def set_model(library: Library, request: SetModel) -> None:
    if request.model not in (None, *models_at_hand(library.home)):
        raise SourError("bad_input", "That model is not here. Get it with `sour setup --model`.")
    _set(library, model=request.model)


@change
def set_retention(library: Library, request: SetRetention) -> int:
    count = len(expired(library.db, request.days)) if request.days else 0
    if not request.count_only:
        _set(library, keep_days=request.days)
        library.chore(Retention).keep_for(request.days)
    return count


@change
def set_beside_web_search(library: Library, request: SetBesideWebSearch) -> None:
    _set(library, beside_web_search=request.on)
