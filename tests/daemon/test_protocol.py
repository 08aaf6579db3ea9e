"""The native port, through a real relay and a real daemon."""

import json
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest

from sour import SourError
from sour.client.launch import open_link
from sour_schema import requests
from sour_schema.limits import MAX_CAPTURES_A_MINUTE, MAX_MESSAGE_BYTES
from sour_schema.views import SidebarView
from tests.support import article, visit

URL = "https://a.example/"
BAD_MESSAGES = [
    (b"", "malformed", None),
    (b"{not json", "malformed", None),
    (b"\xff\xfe", "malformed", None),
    (b"[1, 2]", "malformed", None),
    (b"[" * 100_000, "malformed", None),
    (b'{"piece": 7}', "malformed", None),
    (b'{"id": 7}', "malformed", 7),
    (b'{"type": "dance", "id": 7}', "unknown_type", 7),
    (b'{"type": "search", "id": 7}', "malformed", 7),
    (b'{"type": "search", "id": 7, "query": "x", "limit": 0}', "bad_input", 7),
    (b'{"type": "show", "id": 7, "url": "nowhere"}', "bad_input", 7),
    (b'{"type": "show", "id": 7, "url": "https://a.example/"}', "not_found", 7),
    (b" " * (MAX_MESSAGE_BYTES + 1), "too_large", None),
]


def test_a_bad_message_gets_a_code_and_the_connection_lives_on(open_port):
    port = open_port()
    for data, code, request_id in BAD_MESSAGES:
        port.send_frame(data)
        answer = port.receive()
        assert (answer["code"], answer["id"]) == (code, request_id), data[:60]
    for more in (True, True, False):
        port.send({"piece": "x" * (MAX_MESSAGE_BYTES // 2), "more": more})
    assert port.receive()["code"] == "too_large"
    assert port.greet()["type"] == "reply"


def test_the_daemon_itself_refuses_an_oversized_message_and_lives_on(home):
    link = open_link(home)
    link.send(b" " * (MAX_MESSAGE_BYTES + 1))
    assert json.loads(link.receive())["code"] == "too_large"
    link.send(b'{"type": "get_status"}')
    assert json.loads(link.receive())["result"]["pages"] == 0
    link.close()


@pytest.mark.parametrize(
    ("version", "code", "advice"),
    [
        ("0.0.9", "update_extension", "Update the extension"),
        ("9.0.0", "update_host", "Update the host"),
    ],
)
def test_mismatched_versions_say_which_to_update(open_port, client, version, code, advice):
    port = open_port()
    for answer in (port.greet(version=version), port.ask(requests.Capture(URL, visit(), "x"))):
        assert answer["code"] == code and advice in answer["message"]
    assert (client.status().pages, client.status().browsers) == (0, [])


def test_long_messages_travel_in_pieces_with_odd_unicode_intact(open_port):
    port = open_port()
    text = '😀"é ' * 200_000
    capture = msgspec.to_builtins(requests.Capture(URL, visit(), "<p>" + text + "LONE\0"))
    whole = json.dumps(capture, ensure_ascii=False).replace("LONE", "\\udc00")
    first, _, rest = whole.partition("😀")
    for piece, more in ((first + "\ud83d", True), ("\ude00" + rest, False)):
        port.send({"piece": piece, "more": more})
    assert port.receive()["result"]["outcome"] == "saved"
    assert port.ask(requests.Show(URL))["result"]["text"] == text + "\ufffd"
    assert port.largest_frame <= 1024 * 1024 < len(text.encode())


def test_two_browsers_and_a_client_share_one_library(open_port, client):
    ports = [open_port(), open_port()]
    for name, port in zip("AB", ports, strict=True):
        port.greet(name)
    for number in range(20):
        capture = requests.Capture(f"{URL}{number}", visit(), article("Otters", "They float."))
        ports[number % 2].send(msgspec.to_builtins(capture))
    assert {port.receive()["result"]["outcome"] for port in ports for _ in range(10)} == {"saved"}
    assert (client.status().pages, client.status().browsers) == (20, ["A", "B"])
    client.set_paused(True)
    assert [port.receive("rules_changed")["rules"]["paused"] for port in ports] == [True, True]


def test_a_view_asked_in_turn_shows_the_page_whose_capture_was_sent_before_it(open_port):
    port = open_port()
    capture = requests.Capture(URL, visit(), article("Otters", "They float."), id=1)
    for request in (capture, SidebarView(URL, in_turn=True, id=2)):
        port.send(msgspec.to_builtins(request))
    saved, view = port.receive(), port.receive()
    assert saved["result"]["outcome"] == "saved"
    assert "This page" in view["result"]["html"]


def test_a_replay_goes_in_order_to_the_browser_last_in_front(open_port, client):
    front, other = open_port(), open_port()
    front.greet("Front")
    other.greet("Other")
    front.ask(requests.Focus())
    urls = [f"{URL}b#part", f"{URL}a"]
    with ThreadPoolExecutor() as pool:
        replayed = pool.submit(client.replay, urls)
        asked = front.receive("open_tabs")
        front.send({"type": "reply", "id": asked["id"], "result": None})
        assert [tab["url"] for tab in asked["tabs"]] == urls
        assert (replayed.result().opened, replayed.result().browser) == (2, "Front")
        abandoned = pool.submit(client.replay, urls)
        front.receive("open_tabs")
        front.close()
        assert abandoned.exception().code == "no_browser"


@pytest.mark.parametrize("url", ["javascript:alert(1)", "ftp://a.example/", "chrome://settings"])
def test_only_web_and_file_urls_are_replayed(client, url):
    with pytest.raises(SourError) as caught:
        client.replay([URL, url])
    assert caught.value.code == "bad_input"


def test_captures_past_the_rate_limit_are_told_to_come_back(open_port):
    port = open_port()
    private = requests.Capture("https://mail.google.com/", visit())
    answers = [port.ask(private) for _ in range(MAX_CAPTURES_A_MINUTE + 1)]
    assert [answer.get("code") for answer in answers[-2:]] == [None, "busy"]
    assert port.ask(requests.Search("otters"))["type"] == "reply"
