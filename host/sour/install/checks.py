"""The result of checking one link of the chain."""

from typing import Literal

from msgspec import Struct

RUN_SETUP = "Run `sour setup`."


class Check(Struct, frozen=True):
    name: str
    state: Literal["ok", "note", "broken"]
    detail: str
    fix: str = ""


class Diagnosis(Struct):
    ok: bool
    checks: list[Check]
