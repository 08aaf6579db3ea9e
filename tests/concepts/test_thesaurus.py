"""The thesaurus is learned, edited, undone and exchanged, and the pages follow it."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from rdflib import RDF, SKOS, Graph

from sour import SourError
from tests.concepts.pages import BREAD, BROWSERS, CAKE, MARKUP, ZORBLAX
from tests.support import files_holding

FOREIGN = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://t.example/> .
:scheme a skos:ConceptScheme ; skos:prefLabel "Tools" .
:frob a skos:Concept ; skos:prefLabel "Dings"@de, "zorblax"@en ; skos:altLabel "ZBX" ; skos:related :kelp .
:tool a skos:Concept ; skos:prefLabel "sorting tool" ; skos:narrower :frob, :missing .
:kelp skos:prefLabel "kelp" ; skos:related :frob .
"""


def groups(subjects):
    return {
        name: pages
        for one in subjects
        for name, pages in {one.name: one.pages, **groups(one.subjects)}.items()
    }


def state(library):
    terms = (
        library.sql("select * from terms order by 1"),
        library.sql("select * from arcs order by 1, 2"),
    )
    return terms, library.sql("select * from facets"), library.subjects()


def test_relate_adds_missing_terms_and_pages_are_classified_again(empty, shelf):
    shelf.add(BREAD, "Bread", "Bread needs a glorp. A glorp is kept warm; feed the glorps.")
    assert empty.find("about:glorp>=0.2") == set()
    empty.relate("Glorp", "starter culture", 0.9)
    assert empty.find("about:starter-culture") == {BREAD}
    assert [(one.term, one.weight) for one in empty.term("starter cultures").related] == [
        ("Glorp", 0.9)
    ]


def test_terms_and_arcs_are_learned_from_pages_and_edits_win(library, shelf):
    for number in range(3):
        shelf.add(
            f"https://a.example/{number}",
            f"Wibbler and chess, {number}",
            "The Wibbler opening in chess. A Wibbler is rare, and the Wibbler fails.",
        )
    learned = library.term("wibbler")
    assert (learned.repository, [one.term for one in learned.broader]) == ("learned", ["chess"])
    assert library.term("zorblax").repository == ""
    assert groups(library.subjects())["Wibbler"] == 3
    library.relate("wibbler", "chess", 0)
    assert "chess" not in [one.term for one in library.term("wibbler").broader]


def test_what_is_learned_is_kept_over_a_restart_and_goes_with_its_pages(empty, shelf, monkeypatch):
    urls = [f"https://a.example/{number}" for number in range(3)]
    for number, url in enumerate(urls):
        shelf.add(url, f"Wibbler, {number}", "The Wibbler. A Wibbler is rare. The Wibbler fails.")
    assert empty.term("wibbler").repository == "learned"
    with monkeypatch.context() as patched:
        patched.setattr("sour.index.learned.learn", lambda *_: ([], []))
        shelf.reopen()
        assert empty.term("wibbler").repository == "learned"
    shelf.forget(*urls)
    assert not files_holding(shelf.home.root, "Wibbler")


def test_a_repository_is_switched_off_and_on(library):
    library.switch_repository("Starter", False)
    assert library.find("about:www>=0.2") == library.find("field:food") == set()
    assert library.find("about:bread") == {BREAD}
    library.switch_repository("starter", True)
    assert library.find("about:www") == {BROWSERS, MARKUP}


def test_groups_are_merged_renamed_and_split_and_each_change_is_undone(library):
    states = [state(library)]

    def done():
        states.append(state(library))
        return groups(library.subjects())

    library.merge_terms("cake", "bread")
    assert done()["bread"] == 2 and library.find("subject:bread") == {BREAD, CAKE}
    library.rename_term("bread", "Bakes")
    assert done()["Bakes"] == 2 and library.top(CAKE) == "Bakes"
    assert library.find("about:cake") == {BREAD, CAKE}
    library.split_term("bakes", "Loaves", query="yeast")
    assert done()["Loaves"] == 1 and library.find("subject:loaves") == {BREAD}
    library.split_term("bakes", "cake")
    assert done()["Bakes"] == 2 and library.find("about:cake") == {CAKE}
    library.drop_term("zorblax")
    assert done() and library.top(ZORBLAX) != "Zorblax"
    assert library.thesaurus().undoable[-1] == "merge cake into bread"
    for before in states[-2::-1]:
        library.undo()
        assert state(library) == before
    with pytest.raises(SourError, match="no change to undo"):
        library.undo()


def test_an_edit_that_makes_no_sense_is_refused_and_changes_nothing(library):
    for edit, cause in (
        (lambda: library.relate("www", "Web", 0.5), "two different terms"),
        (lambda: library.relate("food", "bread", 0.5, broader=True), "is above"),
        (lambda: library.relate("?!", "bread", 0.5), "cannot be a term"),
        (lambda: library.merge_terms("braed", "cake"), "no term"),
        (lambda: library.rename_term("bread", "cake"), "Merge the two"),
        (lambda: library.add_term("bread", ["pizza"]), "already stands for"),
        (lambda: library.split_term("bread", "rolls", query="doctype"), "No page"),
        (lambda: library.remove_repository("starter"), "Switch it off"),
        (lambda: library.switch_repository("mine", True), "no repository"),
    ):
        with pytest.raises(SourError, match=cause):
            edit()
    assert library.thesaurus().undoable == []


def test_a_persons_own_genre_is_given_by_its_cues(library, shelf):
    library.add_term("lecture notes", cues=["problem set", "syllabus"], facet="genre")
    shelf.add(
        "https://a.example/", "Week 3: lecture notes", "See the syllabus and the problem set."
    )
    assert library.find("genre:lecture-notes") == {"https://a.example/"}


def test_a_foreign_skos_file_becomes_a_repository(library, tmp_path):
    path = tmp_path / "tools.ttl"
    path.write_text("\ufeff" + FOREIGN.replace("\n", "\r\n"), "utf-8")
    made = library.import_skos(path)
    assert (made.name, made.terms, made.arcs) == ("tools", 3, 2)
    assert library.term("zbx").synonyms == ["Dings", "ZBX"]
    assert library.find('about:"sorting tool">=0.9') == library.find("about:kelp") == {ZORBLAX}
    library.remove_repository("tools")
    assert library.find("about:kelp") == set()


@pytest.mark.parametrize("syntax", ["turtle", "xml", "nt"])
def test_the_thesaurus_survives_skos(empty, tmp_path, syntax):
    empty.add_term('say "hi" <&>', ["grüß dich"], ["wave"])
    empty.relate("grüß dich", "bread", 0.35)
    queries = (
        "select term, facet, synonyms from terms order by 1",
        "select source, target, kind, weight from arcs order by 1, 2",
    )

    def contents():
        terms, arcs = map(empty.sql, queries)
        return [row | {"synonyms": sorted(row["synonyms"].split(", "))} for row in terms], arcs

    before, path = contents(), tmp_path / "all.rdf"
    path.write_text(empty.export_skos(syntax=syntax), "utf-8")
    assert len([*Graph().parse(path, format=syntax).subjects(SKOS.prefLabel)]) == len(before[0])
    empty.import_skos(path)
    empty.switch_repository("starter", False)
    empty.switch_repository("personal", False)
    assert contents() == before


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,broader\na,b\n", "not valid Turtle"),
        ("<rdf:RDF><oops", "not valid RDF/XML"),
        ("", "no SKOS concept"),
    ],
)
def test_a_file_that_is_no_thesaurus_is_refused(empty, tmp_path, text, cause):
    (tmp_path / "t.ttl").write_text(text)
    with pytest.raises(SourError, match=cause):
        empty.import_skos(tmp_path / "t.ttl")


def test_a_new_term_leaves_the_topic_beside_it(empty, shelf):
    shelf.add(
        BREAD, "Quuxite and Frobnitz", "We mix Quuxite with Frobnitz. Heat Frobnitz, then Quuxite."
    )
    empty.relate("quuxite", "mineral", 0.8)
    assert empty.find("about:frobnitz about:mineral") == {BREAD}


def test_a_skos_file_merges_no_terms_and_may_be_relative_looped_or_latin_1(library, tmp_path):
    (tmp_path / "a.ttl").write_text(
        FOREIGN.partition("\n")[0]
        + '<#a> skos:prefLabel "bakes"; skos:altLabel "bread", "cake"; skos:broader <b> . <b> skos:prefLabel "zorblax"; skos:broader <#a> .'
    )
    (tmp_path / "b.rdf").write_text(
        f'<?xml version="1.0" encoding="ISO-8859-1"?><rdf:RDF xmlns:rdf="{RDF}" xmlns:s="{SKOS}"><s:Concept><s:prefLabel>crème</s:prefLabel></s:Concept></rdf:RDF>',
        "latin-1",
    )
    library.import_skos(tmp_path / "a.ttl")
    library.import_skos(tmp_path / "b.rdf")
    assert library.find("about:cake") == {CAKE} and library.term("creme").name == "crème"
    assert library.find("subject:bakes") == {ZORBLAX}


def test_edits_made_at_once_are_all_kept(empty):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda letter: empty.add_term("conc", f"syn{letter}"), "abcdefgh"))
    assert len(empty.term("conc").synonyms) == 8


def test_forgetting_a_page_leaves_the_rest_of_a_split_to_undo(library, shelf):
    library.split_term("bread", "rolls", urls=BREAD)
    shelf.forget(BREAD)
    assert files_holding(shelf.home.root, "recipes/bread") == []
    assert library.undo().change == "split rolls from bread" and library.terms("rolls") == []
