"""The fetcher's guard and limits."""

import contextlib
import gzip
import shutil
import socket
import ssl
import subprocess
import time

import pytest

from sour.robot.fetcher import Fetcher
from sour.robot.network import FetchError
from sour.robot.zones import zone_of_address
from tests.robot.web import PUBLIC, moved


@pytest.fixture
def fetcher():
    with contextlib.closing(Fetcher(seconds=1)) as fetcher:
        yield fetcher


def test_the_fence_refuses_a_port_that_no_site_has(web):
    with socket.create_server(("127.0.0.1", 0)) as own, pytest.raises(OSError, match="fence"):
        socket.create_connection(own.getsockname())
    (web.fence / "refused").unlink()


@pytest.mark.parametrize(
    ("zone", "addresses"),
    [
        ("public", f"{PUBLIC} 2606:2800:220:1::1 64:ff9b::5db8:d822"),
        ("loopback", "127.0.0.1 127.9.9.9 0.0.0.0 ::1 :: ::ffff:127.0.0.1 2002:7f00:1::"),
        ("private", "10.0.0.1 172.16.0.1 192.168.1.1 100.64.0.1 fd00::1 fec0::1 224.0.0.1"),
        ("private", "64:ff9b::a00:1 ::10.0.0.1 255.255.255.255"),
        ("link-local", "169.254.1.1 fe80::1 ::ffff:169.254.1.1"),
    ],
)
def test_an_address_has_its_zone_however_it_is_wrapped(zone, addresses):
    assert {zone_of_address(address) for address in addresses.split()} == {zone}


@pytest.mark.parametrize(
    "target",
    ["http://inside.test/", "http://10.0.0.5/", "http://0x7f.1/", "http://[::1]/", "file:///x"],
)
def test_no_redirect_leads_from_a_public_address_inwards(web, fetcher, target):
    web.serve({"/": "secret"}, "inside.test", "10.0.0.5")
    site = web.serve({"/": moved("/again"), "/again": moved(target)}, "outside.test", PUBLIC)
    with pytest.raises(FetchError) as refusal:
        fetcher.get(site.url, fetcher.zone_of(site.url))
    assert refusal.value.code == "bad_input"
    assert set(web.connected) == {PUBLIC}


def test_a_way_out_is_no_way_back_in(web, fetcher):
    inside = web.serve({"/": moved("http://outside.test/"), "/secret": "secret"})
    web.serve({"/": moved(f"{inside.url}/secret")}, "outside.test", PUBLIC)
    with pytest.raises(FetchError, match="not a public address"):
        fetcher.get(inside.url, fetcher.zone_of(inside.url))
    assert inside.paths == ["/"]


def test_a_name_that_turns_private_is_refused(web, fetcher):
    web.serve({"/": "secret"}, "turncoat.test", "10.0.0.5")
    web.names["turncoat.test"] = [PUBLIC]
    zone = fetcher.zone_of("http://turncoat.test/")
    web.names["turncoat.test"] = ["10.0.0.5"]
    with pytest.raises(FetchError, match="not a public address"):
        fetcher.get("http://turncoat.test/", zone)
    assert web.connected == []


def test_it_names_itself_and_sends_no_cookie_or_password_and_uses_no_proxy(
    web, fetcher, monkeypatch
):
    proxy = web.serve({})
    for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
        monkeypatch.setenv(name, proxy.url)
    pages = {"/": (302, {"Location": "/b", "Set-Cookie": "a=b"}, ""), "/b": "text"}
    site = web.serve(pages, "outside.test", PUBLIC)
    answer = fetcher.get("http://me:word@outside.test/")
    assert (answer.body, answer.media_type, answer.charset) == (b"text", "text/html", "utf-8")
    assert site.asked[1].headers.keys() == {"Host", "User-Agent", "Accept", "Accept-Encoding"}
    assert site.asked[1].headers["User-Agent"].startswith("SOUR/")
    assert proxy.asked == []


def test_size_is_limited_after_unpacking(web, fetcher):
    packed = (200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(5_000_000)))
    site = web.serve({"/packed": packed, "/plain": "x" * 20_000}, "outside.test", PUBLIC)
    assert fetcher.get(f"{site.url}/packed").body == bytes(5_000_000)
    for path in site.pages:
        with pytest.raises(FetchError, match="larger than 10,000"):
            fetcher.get(site.url + path, most_bytes=10_000)


def test_a_trickle_and_a_loop_both_end(web, fetcher):
    def trickle(handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\nX: ")
        while True:
            handler.wfile.write(b"x")
            time.sleep(0.05)

    site = web.serve({"/slow": trickle, "/loop": moved("/loop")}, "outside.test", PUBLIC)
    with pytest.raises(FetchError, match="could not be fetched"):
        fetcher.get(f"{site.url}/slow")
    with pytest.raises(FetchError, match="too often"):
        fetcher.get(f"{site.url}/loop")


@pytest.mark.skipif(not shutil.which("openssl"), reason="it makes the certificate")
def test_a_certificate_is_checked_against_the_name_and_not_the_address(
    web, fetcher, tmp_path, monkeypatch
):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = (
        "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=outside.test"
    )
    named = ["-addext", "subjectAltName=DNS:outside.test", "-keyout", key, "-out", certificate]
    subprocess.run(["openssl", *request.split(), *named], check=True, capture_output=True)
    (tls := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(certificate, key)
    site = web.serve({"/": "text"}, "outside.test", PUBLIC, tls)
    web.names["other.test"] = [PUBLIC]
    with contextlib.closing(Fetcher()) as wary, pytest.raises(FetchError, match="CERTIFICATE"):
        wary.get(site.url)
    monkeypatch.setattr(
        "sour.robot.fetcher._tls", lambda: ssl.create_default_context(cafile=certificate)
    )
    assert fetcher.get(site.url).body == b"text"
    with pytest.raises(FetchError, match="CERTIFICATE"):
        fetcher.get("https://other.test/")
