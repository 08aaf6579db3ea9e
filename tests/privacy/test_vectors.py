"""The host's reading of the privacy rules, on the vectors that the extension is also tested on."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from resiliparse.parse.html import HTMLTree

from sour.privacy.pages import private_reason
from sour.privacy.secrets import redact
from sour.privacy.sites import judge_url

VECTORS = json.loads(
    (Path(__file__).parents[2] / "shared_schema/privacy-vectors.json").read_bytes()
)


@pytest.mark.parametrize("case", VECTORS["urls"], ids=lambda case: case["url"])
def test_a_url_gets_its_verdict(case):
    assert judge_url(case["url"], case["sites"]) == (case["action"], case["reason"])


@pytest.mark.parametrize("case", VECTORS["redactions"], ids=lambda case: case["redacted"])
def test_secrets_go_and_the_rest_stays(case):
    assert redact(case["text"]) == case["redacted"]


@pytest.mark.parametrize("case", VECTORS["pages"], ids=lambda case: case["name"])
def test_a_page_is_judged_by_its_signs(case):
    body = HTMLTree.parse(case["html"]).body
    assert private_reason(body, no_store=case["no_store"]) == case["reason"]


@given(st.lists(st.sampled_from([case["text"] for case in VECTORS["redactions"]]), max_size=5))
def test_redacting_again_changes_nothing(texts):
    once = redact(" and then ".join(texts))
    assert redact(once) == once
