"""Takes a repository in and out as SKOS."""

from pathlib import Path

from sour.model.errors import SourError
from sour.model.names import one_line
from sour.service.concepts.modifying import apply, contents, repository_named
from sour.service.handlers import Report, task
from sour.service.library import Library
from sour.store.statements import key_of
from sour.thesaurus.modifier import Edit
from sour_schema.thesaurus import LEARNED, PERSONAL, STARTER, ExportSkos, ImportSkos, Repository


@task
def import_skos(library: Library, request: ImportSkos, report: Report) -> Repository:
    from sour.formats.skos import read_skos  # rdflib is slow to load, and seldom needed.

    path = Path(request.path)
    name = one_line(request.repository or path.stem[:100])
    if name.casefold() in (PERSONAL, STARTER, LEARNED):
        raise SourError("bad_input", f"The name {name} is taken. Give the repository another.")
    terms, arcs = read_skos(path, name)
    new = {key_of(one): one for one in (*terms, *arcs)}
    old = [one for kind in contents(library, name) for one in kind]
    gone = [one for one in old if key_of(one) not in new]
    apply(library, lambda: Edit(f"import {name}", [*new.values()], [*gone]))
    return Repository(name, True, len(terms), len(arcs))


@task
def export_skos(library: Library, request: ExportSkos, report: Report) -> str:
    from sour.formats.skos import write_skos

    thesaurus = library.concepts().thesaurus
    if request.repository is None:
        return write_skos(*thesaurus.contents(), request.syntax)
    name = repository_named(library, request.repository)
    terms, arcs = library.classifier.appraiser.vocabularies.contents()
    return write_skos(
        [term for term in terms if term.repository == name],
        [arc for arc in arcs if arc.repository == name],
        request.syntax,
    )
