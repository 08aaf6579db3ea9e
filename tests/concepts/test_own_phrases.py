"""Which of a page's own words become its top topic."""

import pytest

from sour.conceptualize.clues import Specimen
from sour.conceptualize.facets import facets
from sour.model.text import Block, Text
from sour.thesaurus.matching import Matcher
from sour.thesaurus.network import Thesaurus
from sour.thesaurus.starter import starter


@pytest.fixture(scope="module")
def top():
    thesaurus = Thesaurus(*starter())
    matcher = Matcher(thesaurus)

    def top(title, text, heading=""):
        blocks = [Block("heading", heading, 1)] * bool(heading) + [Block("paragraph", text)]
        page = Specimen("https://a.example/", title, Text(blocks), "en", 0)
        return facets(page, thesaurus, matcher)["topic"][0].term

    return top


def test_a_phrase_beats_the_fragment_that_it_begins_with(top):
    text = "Fit the brass wick trimmer. Oil the brass wick trimmer. " * 3 + "A brass wick."
    assert top("Oiling a brass wick trimmer", text) == "brass wick trimmer"


def test_a_first_name_is_completed(top):
    text = "It was Ilka Varnholt who won. Then Ilka left, and Ilka slept, as Ilka does."
    assert top("A day with Ilka Varnholt", text) == "Ilka Varnholt"


def test_under_a_generic_title_the_heading_names_the_subject(top):
    text = "Each tide gauge floats. Read the tide gauge at noon."
    assert top("Overview", text, heading="The tide gauge") == "tide gauge"


def test_under_a_generic_title_the_sites_part_names_the_product(top):
    text = "quillo sorts. Start quillo, and then leave quillo alone."
    assert top("Introduction - quillo manual", text) == "quillo"


def test_a_generic_noun_may_end_a_phrase(top):
    text = "Open the mileage report. The mileage report adds up, so keep the mileage report."
    assert top("About the mileage report", text) == "mileage report"


def test_a_word_that_the_text_also_writes_in_lower_case_is_no_name(top):
    text = "See Big Gaskets, Small Gaskets and Old Gaskets. All gaskets leak, so buy gaskets."
    assert top("On Gaskets", text) == "gaskets"
