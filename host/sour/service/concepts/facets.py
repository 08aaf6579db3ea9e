"""An object's facets with their evidence, and the person's corrections of them."""

from sour.conceptualize.clues import Specimen
from sour.conceptualize.corrections import SEVERAL
from sour.conceptualize.facets import Facets
from sour.conceptualize.urls import canonical_url
from sour.model.errors import SourError
from sour.model.names import one_line
from sour.model.text import Text
from sour.service.handlers import change, question
from sour.service.library import Library
from sour.store import statements, undoing
from sour.store.pages import ids_by_url
from sour.store.specimens import specimens
from sour.thesaurus.keys import term_key
from sour.thesaurus.modifier import Edit
from sour_schema.concepts import Classify, Correction, GetFacets
from sour_schema.thesaurus import Facet


def facets_of(library: Library, url: str) -> Facets:
    """`url` is canonical. One that was never read has its site, and whatever the person said."""
    stored = specimens(library.db, ids_by_url(library.db, [url]).values())
    pages = {page: one.specimen for page, one in stored.items()}
    library.wait_for_model()
    (found,) = library.classifier.appraiser.appraise(
        pages or {0: Specimen(url, "", Text(), "", 0)}
    ).values()
    return found


@question
def get_facets(library: Library, request: GetFacets) -> Facets:
    return facets_of(library, canonical_url(request.url))


def correction(library: Library, url: str, facet: Facet, term: str, degree: float | None) -> Edit:
    """It replaces what was said of the term under any of its spellings."""
    thesaurus = library.classifier.appraiser.vocabularies.thesaurus()
    name = concept.name if (concept := thesaurus.find(term)) else one_line(term)
    replaces = degree == 1 and facet not in SEVERAL
    earlier = [
        one
        for one in statements.about(library.db, Correction, url)
        if one.facet == facet
        and (thesaurus.resolve(term_key(one.term)) == term_key(name) or (replaces and one.degree))
    ]
    if degree is None:
        if not earlier:
            raise SourError("not_found", f"You have not corrected the {facet} {name} of that page.")
        return Edit(f"take back the {facet} {name} of a page", remove=[*earlier])
    change = f"give a page the {facet} {name}" if degree else f"take the {facet} {name} from a page"
    return Edit(change, [Correction(url, facet, name, degree)], [*earlier])


@change
def classify(library: Library, request: Classify) -> Facets:
    url = library.known_object(request.url)
    edit = correction(library, url, request.facet, request.term, request.degree)
    library.edit(lambda: undoing.modify(library.db, edit.change, edit.put, edit.remove))
    return facets_of(library, url)
