"""Sessions, saved searches and replays under way."""

import json

import pytest

from sour import SourError
from sour.service.replaying import order_for
from sour.store import statements
from sour_schema.messages import Tab
from sour_schema.replay import GetPlaylist, KeepPlaylist, Playlist, Replay
from sour_schema.searches import SaveSearch
from sour_schema.sessions import GetSession, RenameSession, SaveSession, Session
from sour_schema.views import KeepIcon
from tests.support import article, files_holding, write_cbl

A, B, C = (f"https://{name}.example/" for name in "abc")


def urls(session):
    return [tab.url for tab in session.tabs]


def test_a_session_is_made_edited_and_deleted_in_the_terminal(run, tmp_path):
    def shown(name):
        return json.loads(run("sessions", "show", name, "--json").stdout)["tabs"]

    run("import", write_cbl(tmp_path / "a.cbl", {"url": A, "html": article("Otters", "Kelp.")}))
    run("sessions", "save", "Sea", B, C, "--query", "otters")
    run("sessions", "save", "sea", A, "--position", "1")
    run("sessions", "remove", "Sea", B)
    run("sessions", "rename", "Sea", "Shore")
    assert shown("shore") == [{"url": A, "title": "Otters"}, {"url": C, "title": ""}]
    (trail,) = json.loads(run("trails", "--json").stdout)
    assert A in run("trails", trail["id"]).stdout
    run("sessions", "save", "Walk", "--trail", trail["id"])
    assert run("sessions").stdout == "Walk\t1\nShore\t2\n"
    run("sessions", "delete", "Shore")
    assert "no session called “Shore”" in run("replay", "--session", "Shore", status=1).stderr
    assert "no trail 99" in run("trails", "99", status=1).stderr


def test_saving_under_a_name_in_use_adds_and_renaming_onto_one_is_refused(shelf):
    ask = shelf.library.answer
    ask(SaveSession("One", urls=[A, B]))
    assert urls(ask(SaveSession(" one ", urls=[C, A]))) == [A, B, C]
    ask(SaveSession("Two", urls=[A]))
    with pytest.raises(SourError, match="Choose another name"):
        ask(RenameSession("Two", "ONE"))
    assert urls(ask(GetSession("Two"))) == [A]
    assert (
        ask(RenameSession("Two", "TWO")) == ask(GetSession("two")) == Session("TWO", [Tab(A, "")])
    )


def test_a_session_keeps_anchors_but_no_secret_and_no_script(shelf):
    tabs = [
        Tab(f"{A}#part", ""),
        Tab("https://me:hunter2@b.example/?token=abcdef1234567890&a=1", ""),
    ]
    assert urls(shelf.library.answer(SaveSession("S", tabs))) == [f"{A}#part", f"{B}?a=1"]
    shelf.library.answer(KeepPlaylist("key", Playlist("", tabs)))
    assert files_holding(shelf.home.root, "hunter2") == []
    with pytest.raises(SourError):
        shelf.library.answer(SaveSession("S", [Tab("javascript:alert(1)", "")]))


def test_an_imported_session_opens_only_its_web_and_file_urls(shelf):
    held = ["chrome://settings", A, "javascript:alert(1)", "ftp://a.example/", "file:///a.txt"]
    session = Session("Old", [Tab(url, "") for url in held])
    shelf.library.edit(lambda: statements.put(shelf.library.db, session))
    assert urls(order_for(shelf.library, Replay(session="old"))) == [A, "file:///a.txt"]


def test_too_many_tabs_for_a_group_can_be_stepped_through(shelf):
    many = [f"{A}{n}" for n in range(1001)]
    with pytest.raises(SourError, match="Step through"):
        order_for(shelf.library, Replay(many))
    assert urls(order_for(shelf.library, Replay(many, step=True))) == many


def test_a_forgotten_page_leaves_sessions_searches_replays_icons_and_sizes(shelf):
    ask, url = shelf.library.answer, "https://zebrafinch.example/nest"
    shelf.add(url, "A zebrafinch", "It sings.")
    tabs = [Tab(f"{url}#top", "A zebrafinch"), Tab(A, "")]
    ask(SaveSession("Birds", tabs))
    ask(SaveSearch("Citing", f"(linksto:{url})"))
    ask(KeepPlaylist("key", Playlist("A zebrafinch", tabs)))
    ask(KeepIcon(url, b"zebrafinch icon"))
    shelf.settle()
    shelf.forget(url)
    assert files_holding(shelf.home.root, "zebrafinch") == []
    assert urls(ask(GetSession("Birds"))) == [A]
    assert ask(GetPlaylist("key")).tabs == [None, Tab(A, "")]
