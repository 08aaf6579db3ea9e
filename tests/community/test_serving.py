"""`sour serve`: two homes with their own daemons, and what a stranger can and cannot get."""

import contextlib
import json
import os
import shutil
import socket
import subprocess
import threading
from urllib.parse import quote

import httpx
import pytest
from rdflib import DCTERMS, Graph, URIRef

import sour
from sour.client.launch import stop_daemon
from sour.formats.ping_lists import read_list
from sour.model.home import Home
from sour.model.settings import Settings, save_settings
from sour.serve.access import RateLimit, token_of
from sour.serve.routes import PINGS_A_MINUTE
from sour.serve.server import Server
from tests.community.samples import DOAP, NESTED, foaf, rdf
from tests.support import SOUR, article, write_cbl


class Person:
    def __init__(self, folder, web, stack):
        self.home = Home(folder)
        self.home.create()
        save_settings(self.home, Settings(ping_private_addresses=True))
        self._environment = os.environ | {"SOUR_HOME": str(folder)}
        stack.callback(stop_daemon, self.home)
        server = stack.enter_context(self._start("serve", "--port", "0", "--json"))
        stack.callback(server.terminate)
        self.service, self.token = json.loads(server.stdout.readline()).values()
        (web.fence / self.service.rpartition(":")[2]).touch()

    def _start(self, *arguments):
        command = [SOUR, *map(str, arguments)]
        return subprocess.Popen(
            command, env=self._environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE
        )

    def run(self, *arguments, status=0):
        process = self._start(*arguments, "--json")
        output = process.communicate()[0]
        assert process.returncode == status
        return json.loads(output)


def test_two_homes_publish_subscribe_and_ping_each_other(web, tmp_path):
    site = web.serve({f"{NESTED}&ann": rdf(foaf()), f"{NESTED}&bob": rdf(DOAP)})
    with contextlib.ExitStack() as stack:
        people = {name: Person(tmp_path / name, web, stack) for name in ("ann", "bob")}
        pages = {name: f"https://{name}.example.org{NESTED}" for name in people}
        for name, person in people.items():
            html = article("Baking sourdough bread", "Knead the dough, and bake the bread. " * 9)
            records = [
                {"url": pages[name], "html": html},
                {"type": "collection", "name": name},
                {
                    "type": "collection_source",
                    "collection": name,
                    "url": pages[name],
                    "kind": "page",
                },
            ]
            with sour.connect(person.home.root) as library:
                library.import_files(write_cbl(tmp_path / "own.cbl", *records))
            previewed = person.run("directory", "publish", name, status=1)
            assert httpx.get(f"{person.service}/directories/{name}/").status_code == 404
            copy = tmp_path / f"{name}-site"
            person.run("directory", "publish", name, "--yes", "--to", copy)
            shutil.copy(copy / "index.html", copy / "topic-stale.html")
            (copy / "mine.html").write_text('<a href="directory.jsonld">')
            person.run("directory", "publish", name, "--yes", "--to", copy)
            assert (copy / "mine.html").exists() and not (copy / "topic-stale.html").exists()
        topic = previewed["citations"][0]["facets"][0]

        for name, other in (("ann", "bob"), ("bob", "ann")):
            me, them, document = people[name], people[other], f"{site.url}{NESTED}&{name}"
            address = f"{them.service}/directories/{other}"
            data = httpx.get(f"{address}/directory.jsonld").content
            assert data == (tmp_path / f"{other}-site" / "directory.jsonld").read_bytes()
            assert (None, DCTERMS.hasPart, URIRef(pages[other])) in Graph().parse(
                data=data, format="json-ld"
            )
            me.run("directory", "subscribe", address)
            hits = me.run("search", f'about:"{topic["term"]}">={topic["degree"]}')
            assert {h["url"]: h["origin"] for h in hits} == {
                pages[name]: "",
                pages[other]: f"{other} (127.0.0.1)",
            }

            assert (
                me.run("ping", document, "--to", them.service, "--token", them.token)["kept"][0][
                    "url"
                ]
                == document
            )
            for form in ("json", "xml", "atom"):
                served = httpx.get(f"{them.service}/pings.{form}", params={"since": "1 hour ago"})
                assert read_list(served.content, form)[0].url == document
        ann, bob = people.values()
        assert ann.run("pings", "import", f"{bob.service}/pings.atom")["added"] == 1
        assert {one["url"]: one["vocabularies"] for one in ann.run("pings")} == {
            f"{site.url}{NESTED}&ann": ["FOAF"],
            f"{site.url}{NESTED}&bob": ["DOAP"],
        }
        assert ann.run("conversation", pages["ann"])["url"] == pages["ann"]
        assert [one["url"] for one in ann.run("track", pages["bob"])] == [pages["bob"]]
        bob.run("forget", pages["bob"], f"{site.url}{NESTED}&ann", "--yes")
        assert httpx.get(f"{bob.service}/pings.json").json() == []
        assert ann.run("directory", "refresh")[0]["entries"] == 0


@pytest.fixture
def service(web, home):
    with (
        Server(home, "127.0.0.1", 0) as server,
        httpx.Client(base_url=server.url, timeout=60) as client,
    ):
        (web.fence / str(server.server_address[1])).touch()
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield client
        server.shutdown()


def test_a_ping_needs_the_token_reaches_no_private_address_and_is_rate_limited(
    web, service, home, client
):
    site = web.serve({"*": rdf(foaf())})

    def ping(url, **fields):
        return service.post("/ping", data={"url": url, **fields})

    assert [ping(site.url).status_code, ping(site.url, token="é").status_code] == [401, 401]
    old, token = token_of(home), token_of(home, renew=True)
    assert ping(site.url, token=old).status_code == 401
    assert "not a public address" in ping(site.url, token=token).json()["error"]
    assert site.paths == []
    assert client.ping(site.url).kept
    assert service.get("/pings.json").json() == []
    statuses = [ping("nonsense", token=token).status_code for _ in range(PINGS_A_MINUTE)]
    assert statuses == [400] * (PINGS_A_MINUTE - 1) + [429]


def test_nothing_else_of_the_home_is_served(service, home):
    (home.root / "published" / "a").mkdir(parents=True)
    (home.root / "secret.html").write_text("secret")
    for path in (
        "/library.db",
        "/directories/a/%2e%2e/%2e%2e/secret.html",
        "/directories/a/..%2f..%2fsecret.html",
        "/directories/a/",
    ):
        assert service.get(path).status_code == 404
    assert b" 404 " in exchange(
        service, b"GET /directories/../secret.html HTTP/1.0\r\nHost: localhost\r\n\r\n"
    )
    assert service.get("/", headers={"Host": "rebound.example.org"}).status_code == 421
    assert service.get("/pings.xml?vocabulary=rss").status_code == 400
    front = service.get(f"/?url={quote('<x-evil>')}").text
    assert "&lt;x-evil&gt;" in front and token_of(home) not in front


def exchange(service, data):
    with socket.create_connection(("127.0.0.1", service.base_url.port), timeout=20) as connection:
        connection.sendall(data)
        return connection.recv(1000)


def test_a_large_request_is_refused_and_a_slow_one_cut_off(service, monkeypatch):
    start = b"POST /ping HTTP/1.1\r\nHost: localhost\r\nContent-Length: "
    assert b" 413 " in exchange(service, start + b"999999999\r\n\r\n")
    monkeypatch.setattr("sour.serve.server.READING_SECONDS", 0.1)
    assert exchange(service, start + b"50\r\n\r\nurl=") == b""


def test_a_rate_limit_is_for_each_key_and_for_a_minute(monkeypatch):
    limit, now = RateLimit(2), [0.0]
    monkeypatch.setattr("sour.serve.access.monotonic", lambda: now[0])
    assert [limit.admits(key) for key in "aaab"] == [True, True, False, True]
    now[0] = 61
    assert limit.admits("a")
