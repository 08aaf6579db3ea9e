"""Retention, the choice of model, and disk use by site."""

import random
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest

from sour import SourError
from sour.model.settings import load_settings
from sour.store import sites, statements
from sour_schema.annotations import Note
from sour_schema.bookmarks import Bookmark
from sour_schema.preferences import SetModel, SetRetention
from sour_schema.sessions import SaveSession
from tests.support import article, files_holding, until, visit


def ago(days):
    return datetime.now(UTC) - timedelta(days=days)


def test_retention_is_off_at_first_and_spares_what_the_person_marked(shelf):
    names = ["stale", "noted", "listed", "bookmarked", "reread"]
    for name in names:
        on = visit(ago(400))
        shelf.read(f"https://a.example/{name}", article(name, f"The {name}fish."), on)
    shelf.read("https://a.example/reread")
    shelf.library.answer(SaveSession("Kept", urls=["https://a.example/listed#part"]))
    for said in (Note("https://a.example/noted", "!"), Bookmark("https://a.example/bookmarked")):
        shelf.library.edit(partial(statements.put, shelf.library.db, said))
    shelf.reopen()
    assert shelf.library.answer(SetRetention(365, count_only=True)) == 1
    assert (shelf.library.status().pages, load_settings(shelf.home).keep_days) == (5, None)
    shelf.library.answer(SetRetention(365))
    until(lambda: shelf.library.status().pages == 4)
    shelf.library.wait_until_erased()
    assert files_holding(shelf.home.root, "stalefish") == []


def test_a_browser_can_choose_only_a_model_that_is_here(shelf):
    with pytest.raises(SourError, match="sour setup"):
        shelf.library.answer(SetModel("/some/folder"))
    shelf.library.answer(SetModel(None))
    assert load_settings(shelf.home).model is None


def test_the_sizes_of_sites_stay_true_through_any_changes(shelf):
    chance, on = random.Random(1), visit()
    for turn in range(150):
        url = f"https://s{chance.randrange(3)}.example/{chance.randrange(3)}"
        if chance.random() < 0.06:
            shelf.forget(url, since=chance.choice([None, "3 days ago"]))
        on = on if chance.random() < 0.4 else visit(ago(chance.uniform(-1, 6)))
        link = f"<nav><a href=/{chance.randrange(10**6)}>On</a></nav>"
        html = article("Birds", "wren " * chance.choice([20, 30, 30 + turn]), around=link)
        shelf.read(url, html, on, sequence=turn)
        assert sorted(sites.largest(shelf.library.db, 9)) == shelf.library.db.rows(
            """select host, count(distinct pages.id), total(length(blocks_zstd) + length(references_zstd))
            from pages left join versions on page_id = pages.id group by host"""
        )
