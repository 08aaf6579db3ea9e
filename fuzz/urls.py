"""URL rules: a canonical URL is settled, and the extension decides as the host does."""

import contextlib
import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

from hypothesis import strategies as st

from fuzz.mutating import spoilt_text
from fuzz.target import Target
from sour.conceptualize.spaces import space_of
from sour.conceptualize.urls import canonical_url, host_of, parse_url, site_name
from sour.conceptualize.wrappers import unwrapped
from sour.model.objects import identify
from sour.privacy.secrets import redact
from sour.privacy.sites import judge_url
from sour.robot.addresses import is_action
from sour.robot.publicity import looks_public
from tests.privacy.test_vectors import VECTORS

_SAMPLES = [case["url"] for case in VECTORS["urls"]]
_SAMPLES += [case["text"] for case in VECTORS["redactions"]]
_SAMPLES += ["https://www.google.com/url?q=https%3A%2F%2Fa.example%2F", "http://[::1]:80/a#!/b?c"]
_SCRAPS = ["?utm_source=x", "&token=a", "#/", "#!", ":~:", "u:p@", ";jsessionid=1", "%2e", "/./"]
_SITES = {"google.com": "allow", "b.example": "block", "example.org": "address_only"}


@contextlib.contextmanager
def urls(_: Path) -> Iterator[Target]:
    command = ["node", Path(__file__).with_name("extension.mjs")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as node:

        def in_extension(call: str, *arguments: object) -> object:
            node.stdin.write(json.dumps([call, *arguments]).encode() + b"\n")
            node.stdin.flush()
            return json.loads(node.stdout.readline())

        def check(text: str) -> None:
            assert in_extension("redact", text) == redact(text)
            href, url = parse_url(text).href, canonical_url(text)
            assert canonical_url(url) == url
            if host_of(sent := redact(href)) == host_of(url):  # As the extension sends it.
                assert canonical_url(sent) == url
            assert host_of(url) == identify(url).host
            if verdict := in_extension("judgeUrl", href, _SITES):
                assert verdict == judge_url(href, _SITES)._asdict()
            for rule in (space_of, unwrapped, is_action, looks_public):
                rule(url)
            assert site_name(site := site_name(host_of(url))) == site

        yield Target(spoilt_text(st.sampled_from(_SAMPLES), _SCRAPS), check)
