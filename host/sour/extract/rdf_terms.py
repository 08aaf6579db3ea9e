"""The three vocabularies that SOUR reads, and the kinds of thing in them. It needs no parser."""

from typing import Literal

from sour_schema.pings import Vocabulary

Kind = Literal["people", "projects", "posts"]

FOAF = "http://xmlns.com/foaf/0.1/"
DOAP = "http://usefulinc.com/ns/doap#"
SIOC = "http://rdfs.org/sioc/ns#"
SIOC_TYPES = "http://rdfs.org/sioc/types#"
VOCABULARIES: dict[str, Vocabulary] = {FOAF: "FOAF", DOAP: "DOAP", SIOC: "SIOC", SIOC_TYPES: "SIOC"}
KINDS: dict[str, Kind] = {
    **dict.fromkeys((f"{FOAF}Person", f"{SIOC}User", f"{SIOC}UserAccount"), "people"),
    **dict.fromkeys((f"{DOAP}Project", f"{FOAF}Project"), "projects"),
    **dict.fromkeys((f"{SIOC}Post", f"{SIOC}Item"), "posts"),
    **{
        SIOC_TYPES + name: "posts"
        for name in ("BlogPost", "BoardPost", "MicroblogPost", "Comment", "WikiArticle")
    },
}
NAMES = (
    *(f"{FOAF}name", f"{DOAP}name", f"{SIOC}name", f"{SIOC}title"),
    *("http://purl.org/dc/terms/title", "http://purl.org/dc/elements/1.1/title"),
    *("http://www.w3.org/2000/01/rdf-schema#label", f"{FOAF}nick"),
)
"""What names a thing, the best first."""


def vocabularies_of(terms: set[str]) -> list[Vocabulary]:
    used = (name for iri, name in VOCABULARIES.items() if any(t.startswith(iri) for t in terms))
    return list(dict.fromkeys(used))
