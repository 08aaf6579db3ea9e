"""Lists, defines and runs actions."""

from msgspec.structs import replace

from sour.model.errors import SourError
from sour.model.names import folded, one_line
from sour.service.actions.deeds import Action, actions_of, check, perform
from sour.service.actions.runner import ActionRunner
from sour.service.finding import matching_pages
from sour.service.handlers import Report, change, question, task
from sour.service.library import Library
from sour.store import pages, statements
from sour_schema.actions import (
    Acted,
    ActionEntry,
    ActionRule,
    DefineAction,
    GetActions,
    RemoveAction,
    RunAction,
)

_PAGES_AT_ONCE = 1_000


def _named(library: Library, name: str) -> Action:
    if action := actions_of(library).get(folded(name)):
        return action
    raise SourError("not_found", f"There is no action “{name}”. `sour actions` lists them.")


def _refuse_programs(library: Library, name: str) -> None:
    action = actions_of(library).get(folded(name))
    if action and action.command:
        message = f"{action.name} runs a program, so it is changed only in {library.home.settings}."
        raise SourError("bad_input", message)


@question
def get_actions(library: Library, request: GetActions) -> list[ActionEntry]:
    problems = library.chore(ActionRunner).problems
    return [
        ActionEntry(one.name, one.query, one.do, one.value, one.when, problems.get(key, ""))
        for key, one in actions_of(library).items()
    ]


@change
def define_action(library: Library, request: DefineAction) -> None:
    rule = replace(request.action, name=one_line(request.action.name))
    _refuse_programs(library, rule.name)
    check(library, Action.of(rule))
    matching_pages(library, rule.query, among=[])  # A bad filter is refused now, not at each page.
    library.edit(lambda: statements.put(library.db, rule))
    library.chore(ActionRunner).mark()


@change
def remove_action(library: Library, request: RemoveAction) -> None:
    _refuse_programs(library, _named(library, request.name).name)
    library.edit(lambda: statements.remove(library.db, ActionRule(request.name, "", "tag")))
    library.chore(ActionRunner).mark()


@task
def run_action(library: Library, request: RunAction, report: Report) -> Acted:
    action = _named(library, request.name)
    among = [library.page(url).id for url in request.urls] or None
    found = sorted(matching_pages(library, action.query or "class:URL", among=among))
    if action.do == "open" and len(found) > _PAGES_AT_ONCE:
        raise SourError("too_large", f"It would open {len(found):,} tabs. Narrow its query.")
    size = 1 if action.command else _PAGES_AT_ONCE
    for start in range(0, len(found), size):
        batch = [*pages.pages_by_id(library.db, found[start : start + size]).values()]
        perform(library, action, batch, by_hand=True)
        report(start / len(found))
    library.catch_up(report)
    return Acted(len(found))
