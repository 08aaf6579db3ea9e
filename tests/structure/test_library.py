"""The books of a real library, however their pages came."""

import pytest
import rdflib

from sour.model.errors import SourError
from sour.structure.report import RELATIONS
from sour_schema.exchange import Export, Import
from sour_schema.sessions import SaveSession
from sour_schema.structure import GetStructure, ReadInOrder, ReportStructure
from sour_schema.views import ManagerView, SidebarView
from tests.structure.books import BASE, book, edges
from tests.support import until, write_cbl


def browse(shelf, made):
    for url, markup in made.pages.items():
        shelf.read(url, markup, media_type="text/html")
    return made


def test_the_evidence_survives_import_and_export(shelf, tmp_path):
    made, library = book([3, 2, 3], hint="accesskey", siblings=True), shelf.library
    records = [{"url": url, "html": markup} for url, markup in made.pages.items()]
    library.answer(Import([str(write_cbl(tmp_path / "in.cbl", *records))]))
    before = library.answer(GetStructure(BASE))
    assert (before.order, edges(before, "next")) == (made.order, made.steps)
    library.answer(Export(str(tmp_path / "out.cbl")))
    shelf.forget(site="book.test")
    with pytest.raises(SourError, match="not in the library"):
        library.answer(GetStructure(BASE))
    library.answer(Import([str(tmp_path / "out.cbl")]))
    assert library.answer(GetStructure(made.order[5])) == before


@pytest.mark.parametrize("hint", ["rel", None])
def test_a_page_in_a_subfolder_finds_its_whole_book_and_no_other(shelf, hint):
    made = book([5, 5], hint=hint, base=f"{BASE}one/")
    order = [made.order[0], *(f"{BASE}one/{n // 6}/{n}/" for n in range(12))]
    for old, markup in made.pages.items():
        for before, after in zip(made.order, order, strict=True):
            markup = markup.replace(before, after)
        shelf.read(order[made.order.index(old)], markup)
    browse(shelf, book([2, 2], hint=hint, base=f"{BASE}two/", seed=1))
    assert shelf.library.answer(GetStructure(order[9])).order == order


@pytest.mark.parametrize("syntax", ["turtle", "xml", "json-ld"])
def test_the_rdf_report_holds_each_typed_link(shelf, syntax):
    made = browse(shelf, book([2, 2], hint="rel"))
    report = shelf.library.answer(ReportStructure(BASE, syntax))
    graph = rdflib.Graph().parse(data=report.text, format=syntax)
    assert {(str(a), str(b)) for a, b in graph.subject_objects(RELATIONS.next)} == made.steps
    assert len([*graph.subject_objects(RELATIONS.section)]) == 4


def test_reading_in_order_never_replaces_a_session_of_other_pages(shelf):
    made = browse(shelf, book([2, 2]))
    assert [tab.url for tab in shelf.library.answer(ReadInOrder(BASE, "Mine")).tabs] == made.order
    shelf.library.answer(SaveSession("Mine", urls=["http://other.test/"]))
    with pytest.raises(SourError, match="has other pages"):
        shelf.library.answer(ReadInOrder(BASE, "Mine"))


def test_the_views_draw_a_book_a_lone_page_and_the_place_of_a_page(shelf):
    made = browse(shelf, book([2, 2], hint="rel"))
    shelf.add("http://lone.test/", "Lone", "No links.")
    for url, count in {BASE: 7, made.order[2]: 3, "http://lone.test/": 1}.items():
        for shape in ("", "radial"):
            drawn = shelf.library.answer(ManagerView({"view": "book", "page": url, "as": shape}))
            assert drawn.html.count("<circle") == count
    until(lambda: "Page 3 of 7" in shelf.library.answer(SidebarView(made.order[2])).html)
    assert "You are here" not in shelf.library.answer(SidebarView("http://lone.test/")).html
