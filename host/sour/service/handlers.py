"""Which function answers which request. Each module of this package registers its own."""

import importlib
import pkgutil
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

import sour.service
from sour.index.background import Background

if TYPE_CHECKING:
    from sour.service.library import Library

F = TypeVar("F", bound=Callable[..., Any])
B = TypeVar("B", bound=Callable[["Library"], Background])
Pace = Literal["question", "change", "task"]
Report = Callable[[float], None]
"""Told how much of a task is done. It raises when the client has gone or the daemon stops."""


class Handler(NamedTuple):
    pace: Pace
    function: Callable[..., Any]


HANDLERS: dict[type, Handler] = {}
CHORES: list[Callable[["Library"], Background]] = []


def _registrar(pace: Pace) -> Callable[[F], F]:
    def register(function: F) -> F:
        HANDLERS[function.__annotations__["request"]] = Handler(pace, function)
        return function

    return register


def question(function: F) -> F:
    """`function(library, request)` only reads, and is quick. It waits behind nothing slow."""
    return _registrar("question")(function)


def change(function: F) -> F:
    """`function(library, request)` writes. One client's changes run in the order sent."""
    return _registrar("change")(function)


def task(function: F) -> F:
    """`function(library, request, report)` may take long, and holds up no other request."""
    return _registrar("task")(function)


def is_question(request: object) -> bool:
    handler, in_turn = HANDLERS.get(type(request)), getattr(request, "in_turn", False)
    return handler is not None and handler.pace == "question" and not in_turn


def chore(make: B) -> B:
    """`make(library)` is background work that starts with the library, and wakes with it."""
    CHORES.append(make)
    return make


@cache
def register_all() -> None:
    for module in pkgutil.walk_packages(sour.service.__path__, "sour.service."):
        importlib.import_module(module.name)
