"""The manifest, and the zips that go to the stores."""

import json
import re
import subprocess
import sys
import zipfile

import pytest

import sour
from e2e.driver.installation import CHECKOUT

MANIFEST = json.loads((CHECKOUT / "extension/manifest.json").read_bytes())


def test_the_extension_has_the_version_of_the_host():
    assert MANIFEST["version"] == sour.__version__


def test_the_manifest_lets_in_no_page_extension_or_private_window():
    assert MANIFEST["incognito"] == "not_allowed"
    assert not {"externally_connectable", "web_accessible_resources"} & set(MANIFEST)


def test_the_manual_explains_exactly_the_permissions_asked_for():
    table = (CHECKOUT / "docs/privacy.md").read_text("utf-8").partition("## Permissions")[2]
    explained = re.findall(r"^\| `(.+?)` \|", table.partition("\n## ")[0], re.MULTILINE)
    assert sorted(explained) == sorted(MANIFEST["permissions"] + MANIFEST["host_permissions"])


@pytest.mark.parametrize(
    ("browser", "own", "foreign"),
    [("chromium", "side_panel", "sidebar_action"), ("firefox", "sidebar_action", "side_panel")],
)
def test_each_store_gets_a_zip_with_only_its_own_keys(tmp_path, browser, own, foreign):
    subprocess.run([sys.executable, CHECKOUT / "scripts/package-extension", tmp_path], check=True)
    with zipfile.ZipFile(tmp_path / f"sour-{browser}.zip") as archive:
        manifest = json.loads(archive.read("manifest.json"))
        scripts = manifest["content_scripts"][0]["js"]
        assert {*scripts, "background/main.js", "privacy/shipped.json"} <= set(archive.namelist())
    assert own in manifest
    assert not {foreign, "key"} & set(manifest)
