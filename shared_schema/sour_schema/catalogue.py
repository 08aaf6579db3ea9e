"""Every request and every kind of statement, from whichever module defines it."""

import importlib
import pkgutil
from typing import Any

import sour_schema
from sour_schema.requests import Request
from sour_schema.statement import Statement

for _module in pkgutil.iter_modules(sour_schema.__path__):
    if _module.name not in ("catalogue", "generate"):
        importlib.import_module(f"sour_schema.{_module.name}")


def _tag(kind: Any) -> str:
    return str(kind.__struct_config__.tag)


REQUESTS: tuple[type[Request[Any]], ...] = tuple(sorted(Request.__subclasses__(), key=_tag))
STATEMENTS: dict[str, type[Statement]] = {
    _tag(kind): kind for kind in sorted(Statement.__subclasses__(), key=_tag)
}
