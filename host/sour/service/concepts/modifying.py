"""Changes the thesaurus and the groups that it names. Each change can be undone."""

from collections.abc import Callable

from sour.model.errors import SourError
from sour.model.names import folded, one_line
from sour.query.fuzzy import filter_text
from sour.service.concepts.terms import known_term, repositories
from sour.service.finding import matching_pages
from sour.service.handlers import change
from sour.service.library import Library
from sour.store import pages, statements, undoing
from sour.store.pages import ids_by_url
from sour.thesaurus.modifier import Edit, Modifier
from sour_schema import thesaurus as asked
from sour_schema.concepts import Correction
from sour_schema.thesaurus import LEARNED, PERSONAL, STARTER, Arc, Modified, Switch, Term


def apply(library: Library, plan: Callable[[], Edit]) -> Modified:
    """The edit is planned inside its transaction, so that two at once do not undo each other."""

    def write() -> Modified:
        edit = plan()
        undoing.modify(library.db, edit.change, edit.put, edit.remove)
        return Modified(edit.change)

    return library.edit(write)


def contents(library: Library, repository: str) -> tuple[list[Term], list[Arc]]:
    name = repository.casefold()
    return (
        [one for one in statements.every(library.db, Term) if one.repository.casefold() == name],
        [one for one in statements.every(library.db, Arc) if one.repository.casefold() == name],
    )


def _modifier(library: Library) -> Modifier:
    vocabularies = library.classifier.appraiser.vocabularies
    if PERSONAL in vocabularies.current().off:
        raise SourError(
            "bad_input", "Your own repository is off. Run `sour thesaurus on personal` first."
        )
    return Modifier(vocabularies.thesaurus(), *contents(library, PERSONAL))


def _modify(library: Library, names: list[str], edit: Callable[..., Edit]) -> Modified:
    """`edit` is given the modifier and the proper names of terms that must exist."""
    concepts = library.concepts()
    proper = [known_term(concepts, name).name for name in names]
    return apply(library, lambda: edit(_modifier(library), *proper))


@change
def add_term(library: Library, request: asked.AddTerm) -> Modified:
    parts = request.name, request.synonyms, request.cues, request.facet
    return apply(library, lambda: _modifier(library).add(*parts))


@change
def relate(library: Library, request: asked.Relate) -> Modified:
    arc = request.source, request.target, request.weight
    return apply(library, lambda: _modifier(library).relate(*arc, broader=request.broader))


@change
def drop_term(library: Library, request: asked.DropTerm) -> Modified:
    return _modify(library, [request.name], Modifier.drop)


@change
def merge_terms(library: Library, request: asked.MergeTerms) -> Modified:
    return _modify(
        library,
        [request.into, *request.names],
        lambda edit, into, *names: edit.merge([*names], into),
    )


@change
def rename_term(library: Library, request: asked.RenameTerm) -> Modified:
    return _modify(library, [request.name], lambda edit, name: edit.rename(name, request.new_name))


@change
def split_term(library: Library, request: asked.SplitTerm) -> Modified:
    urls = [library.page(url).url for url in request.urls]
    if request.query is not None:
        # A page may have the term, and yet be filed under a stronger one.
        under = " OR ".join(filter_text(kind, request.name) for kind in ("subject", "about"))
        found = set(matching_pages(library, under)) & set(matching_pages(library, request.query))
        if not (moved := pages.pages_by_id(library.db, found)):
            raise SourError("not_found", f"No page under {request.name} matches the query.")
        urls += [page.url for page in moved.values()]

    def split(modifier: Modifier, name: str) -> Edit:
        edit, kept = (
            modifier.split(name, request.new_name, request.synonyms),
            ids_by_url(library.db, urls),
        )
        edit.put += [Correction(url, "topic", one_line(request.new_name)) for url in kept]
        return edit

    return _modify(library, [request.name], split)


def repository_named(library: Library, name: str) -> str:
    names = {one.name.casefold(): one.name for one in repositories(library)}
    if found := names.get(folded(name)):
        return found
    raise SourError("not_found", f"There is no repository “{name}”. `sour thesaurus` lists them.")


@change
def switch_repository(library: Library, request: asked.SwitchRepository) -> Modified:
    name = repository_named(library, request.name)
    change = f"switch {name} {'on' if request.on else 'off'}"
    return apply(library, lambda: Edit(change, [Switch(name, request.on)]))


@change
def remove_repository(library: Library, request: asked.RemoveRepository) -> Modified:
    name = repository_named(library, request.name)
    if name in (STARTER, LEARNED):
        raise SourError("bad_input", f"The {name} repository is part of SOUR. Switch it off.")
    terms, arcs = contents(library, name)
    return apply(
        library, lambda: Edit(f"remove {name}", remove=[*terms, *arcs, Switch(name, True)])
    )


@change
def undo(library: Library, request: asked.Undo) -> Modified:
    if not (undone := library.edit(lambda: undoing.undo(library.db))):
        raise SourError("not_found", "There is no change to undo.")
    return Modified(undone)
