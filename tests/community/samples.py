"""Documents in the three vocabularies and the three syntaxes."""

import json

FOAF = "http://xmlns.com/foaf/0.1/"
NESTED = "/go/https%3A%2F%2Fa.example%2Fb%3Fc%3D1%26d%3D2?u=http%253A%252F%252Fe.example%252F%2526&v=http://f.example/?g=h+i"
"""URLs inside a URL: encoded once, twice and not at all."""


def foaf(name="Odile Varga", home="https://odile.example.org/", doctype=""):
    return f"""<?xml version="1.0"?>{doctype}
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:foaf="{FOAF}">
  <foaf:Person rdf:ID="me">
    <foaf:name>{name}</foaf:name>
    <foaf:homepage rdf:resource="{home}"/>
    <foaf:mbox rdf:resource="mailto:odile@example.org"/>
    <foaf:knows><foaf:Person><foaf:givenName>Bram</foaf:givenName><foaf:familyName>Tolhurst</foaf:familyName></foaf:Person></foaf:knows>
  </foaf:Person>
</rdf:RDF>"""


DOAP = """@prefix doap: <http://usefulinc.com/ns/doap#> .
<#it> a doap:Project ; doap:name "Quillwort" ; doap:shortdesc "Catalogues herbarium sheets" ;
    doap:homepage <https://quillwort.example.org/> ."""

SIOC = json.dumps(
    {
        "@context": {"sioc": "http://rdfs.org/sioc/ns#", "dc": "http://purl.org/dc/terms/"},
        "@id": "https://forum.example.org/t/7",
        "@type": "sioc:Post",
        "dc:title": "Grafting medlars",
        "sioc:content": "Use hawthorn rootstock.",
    }
)

OTHER = '<#a> <http://purl.org/dc/terms/title> "Only Dublin Core" .'


def rdf(body, media_type="application/rdf+xml"):
    return 200, {"Content-Type": media_type}, body
