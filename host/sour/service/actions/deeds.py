"""What each kind of action does to pages."""

import shlex
import subprocess
from typing import Literal, NamedTuple, Self, cast

import msgspec

from sour.model.errors import SourError
from sour.model.names import folded, one_line
from sour.model.settings import load_settings
from sour.model.wording import counted
from sour.service.actions.notes import folder_for, write_notes
from sour.service.concepts.classes import describe_object
from sour.service.concepts.facets import correction
from sour.service.library import Library
from sour.service.profiles import profile
from sour.service.replaying import chosen_tabs
from sour.store import classes, statements
from sour.store.pages import Page, pages_by_id
from sour.store.sessions import add_tabs
from sour.thesaurus.modifier import Edit
from sour_schema.actions import ActionRule, Deed, When
from sour_schema.annotations import Tag
from sour_schema.classes import Instance
from sour_schema.messages import Tab
from sour_schema.replay import Replay
from sour_schema.thesaurus import FACETS, Facet

PROGRAM_SECONDS = 30
_LONGEST_VALUE = 200


class Action(NamedTuple):
    name: str
    query: str
    do: Deed | Literal["run"]
    value: str
    when: When
    command: tuple[str, ...] = ()

    @classmethod
    def of(cls, rule: ActionRule) -> Self:
        return cls(rule.name, rule.query, rule.do, one_line(rule.value), rule.when)


def actions_of(library: Library) -> dict[str, Action]:
    """By their names in lower case. Those in the settings win over any of the same name."""
    found = [*map(Action.of, statements.every(library.db, ActionRule))]
    found += [
        Action(one.name, one.query, "run", shlex.join(one.command), one.when, tuple(one.command))
        for one in load_settings(library.home).programs
    ]
    return {folded(action.name): action for action in found}


def _classification(value: str) -> tuple[str, str]:
    facet, colon, term = value.partition(":")
    if not colon or facet.lower() not in ("class", *FACETS):
        raise SourError("bad_input", "Say what to classify as, like genre:recipe or class:Paper.")
    return facet.lower(), one_line(term)


def check(library: Library, action: Action) -> None:
    if not action.query.strip() and not action.command:
        raise SourError("bad_input", "An action needs a query. class:URL stands for every page.")
    if action.do in ("tag", "session") and not 0 < len(action.value) <= _LONGEST_VALUE:
        raise SourError("bad_input", f"Name the {action.do}, in {_LONGEST_VALUE} letters at most.")
    if action.do == "classify" and (wanted := _classification(action.value))[0] == "class":
        classes.hierarchy(library.db).named(wanted[1])
    if action.do == "export":
        folder_for(library, action.value)


def _state(library: Library, action: Action, url: str, *, by_hand: bool) -> None:
    """An action that fires by itself never overrules what the person said, or took back."""
    db = library.db
    facet, term = _classification(action.value) if action.do == "classify" else ("", "")
    if facet == "class":
        if by_hand or not statements.was_made(db, Instance(url, term)):
            describe_object(library, url, term, {})
        return
    edit = (
        correction(library, url, cast(Facet, facet), term, 1)
        if facet
        else Edit("", [Tag(url, action.value)])
    )
    if by_hand or not (edit.remove or statements.was_made(db, edit.put[0])):
        for statement in edit.remove:
            statements.remove(db, statement)
        statements.put(db, edit.put[0])


def _write(
    library: Library, action: Action, pages: list[Page], *, by_hand: bool
) -> list[SourError]:
    """In one transaction with the check that no page has been forgotten meanwhile."""
    db, failures = library.db, []
    pages = [*pages_by_id(db, [page.id for page in pages]).values()]
    if action.do == "session" and pages:
        add_tabs(db, action.value, [Tab(page.url, page.title) for page in pages])
        return []
    for page in pages:
        try:
            _state(library, action, page.url, by_hand=by_hand)
        except SourError as error:  # As when a class is only for other kinds of object.
            failures.append(error)
    return failures


def _run(library: Library, action: Action, page: Page) -> None:
    """No shell, and nothing of the page among the arguments."""
    try:
        status = subprocess.run(
            action.command,
            input=msgspec.json.encode(profile(library, page.url)) + b"\n",
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=PROGRAM_SECONDS,
            check=False,
        ).returncode
        problem = f"ended with status {status}" if status else ""
    except subprocess.TimeoutExpired:
        problem = f"was stopped after {PROGRAM_SECONDS} seconds"
    except (OSError, ValueError) as error:
        problem = f"cannot be started ({error})"
    if problem:
        raise SourError("bad_input", f"{action.command[0]} {problem}. See {library.home.settings}.")


def perform(library: Library, action: Action, pages: list[Page], *, by_hand: bool) -> None:
    check(library, action)
    urls = [page.url for page in pages if page.url.startswith(("http:", "https:", "file:"))]
    match action.do:
        case "tag" | "classify" | "session":
            if failures := library.edit(lambda: _write(library, action, pages, by_hand=by_hand)):
                left = f"It left out {counted(len(failures), 'page')}."
                raise SourError("bad_input", f"{left} {failures[0].message}")
        case "open" if urls:
            library.open_tabs(action.name, chosen_tabs(library, Replay(urls)))
        case "export":
            write_notes(library, folder_for(library, action.value), pages)
        case "run":
            for page in pages:
                _run(library, action, page)
