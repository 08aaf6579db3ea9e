"""The normaliser."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sour.words.split import _split_chunk, fold_loosely, other_spellings, word_at, words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Straße, Łódź & CAFÉ", "strasse lodz cafe"),
        ("ｆｕｌｌ ﬁt cafe\u0301 soft\u00adware", "full fit cafe software"),
        ("C++, C# and C; page#top", "c++ c# and c page top"),
        ("don’t os.path std::vector", "don t os path std vector"),
        ("全文搜索", "全文 文搜 搜索 索"),
        ("हिन्दी भाषा", "हिन्दी भाषा"),
        ("йод ёж Ελλάδα", "йод еж ελλαδα"),
        ("كَتَبَ שָׁלוֹם", "كتب שלום"),
    ],
)
def test_text_becomes_folded_words(text, expected):
    assert words(text) == expected.split()


def test_camel_case_is_also_known_by_its_parts():
    assert other_spellings("getElementById HTMLParser Plain") == [
        "get",
        "element",
        "by",
        "id",
        "html",
        "parser",
    ]


@given(st.text())
def test_words_are_never_empty_and_hold_no_space(text):
    assert all(word and not any(map(str.isspace, word)) for word in words(text))


@given(st.text())
def test_loose_folding_and_words_keep_their_places(text):
    assert len(fold_loosely(text)) == len(text)
    assert all(at <= word_at(text, at)[1] <= len(text) for at in range(len(text)))


@given(st.lists(st.text("aZ9 \n.-'+#é’—ß中_") | st.just("x" * 70)).map("".join))
def test_splitting_in_bulk_gives_the_words_of_each_run_between_spaces(text):
    assert words(text) == [word for run in text.split() for word in _split_chunk(run, True)]
