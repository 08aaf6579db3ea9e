"""Importing from the welcome page, and from the profiles of browsers that are running."""

import contextlib
import json

from playwright.sync_api import expect

from e2e.driver.firefox import Firefox
from e2e.driver.installation import Installation
from e2e.driver.waiting import until
from e2e.pages import article
from tests.formats.samples import JUNE, KELP, NETSCAPE

PRIVATE = "http://webmail.post.example/inbox"
BOOKMARKING = """async url => {
  const {id} = await chrome.bookmarks.create({title: "Burrows"});
  await chrome.bookmarks.create({parentId: id, title: "Marked badgers", url});
}"""


def serve(web, site):
    second = web.serve(f"{site}/b", article("cubs"))
    return web.serve(f"{site}/a", article("vixens", "<a href=/b>On</a>")), second


def unblock(sour, site):
    """The block kept the pages from being captured, and the pause keeps the open tabs from it."""
    sour.run("pause")
    sour.run("rules", "remove", site)


def check_library(sour, site):
    page = sour.stored(f"{site}/b")
    assert ("cubs" in page.title, page.text) == (True, "")
    assert [visit.from_url for visit in page.visit_details] == [f"{site}/a"]
    assert sour.found("badgers") == [f"{site}/marked"]
    table = sour.run("export", "-", "--format", "csv")
    assert "/ Burrows" in table and "webmail" not in table


def test_one_click_imports_chromiums_history_and_bookmarks(own_chromium, web, site):
    sour = own_chromium.sour
    sour.run("rules", "block", site)
    chromium = own_chromium.start()
    first, second = serve(web, site)
    tab = chromium.open(first)
    tab.click("text=On >> nth=-1")
    tab.wait_for_url(second)
    chromium.open(web.serve(PRIVATE, article("letters")))
    chromium.worker.evaluate(BOOKMARKING, f"{site}/marked")
    unblock(sour, site)
    welcome = chromium.manager(view="welcome")
    report = welcome.page.locator("import-report")
    welcome.press("Import history and bookmarks")
    expect(report).to_contain_text("3 added, 0 already present")
    expect(report).to_contain_text("1 skipped: the site is private")
    check_library(sour, site)
    welcome.press("Import history and bookmarks")
    expect(report).to_contain_text("0 added, 3 already present")

    # The same visits, from the files that the running browser holds locked.
    def from_files():
        files = [chromium.profile / "Default" / name for name in ("History", "Bookmarks")]
        return all(file.exists() for file in files) and sour.report("import", *files)

    assert until(from_files, lambda done: done and done["present"] == 3)["added"] == 0


def test_a_file_of_several_parts_is_imported_and_a_bad_one_named(chromium, sour, tmp_path):
    (tmp_path / "marks.html").write_text(
        NETSCAPE.replace("<HR>", "<HR>" + " " * 5_000_000), "utf-8"
    )
    (tmp_path / "<b>.json").write_text("{}")
    welcome = chromium.manager(view="welcome")
    with welcome.page.expect_file_chooser() as chooser:
        welcome.press("Import a file…")
    chooser.value.set_files([tmp_path / "marks.html", tmp_path / "<b>.json"])
    report = welcome.page.locator("import-report")
    expect(report).to_contain_text("3 added, 0 already present, 1 skipped, 1 failed.")
    expect(report).to_contain_text("<b>.json: it is in no format")
    assert sour.stored(KELP).visits == [JUNE]
    assert not list((sour.home.run / "scratch").iterdir())


def test_a_running_firefox_is_imported_by_command_and_by_click(sour_command, web, site, tmp_path):
    sour = Installation(sour_command, tmp_path)
    with contextlib.closing(Firefox(sour, web)) as firefox, contextlib.ExitStack() as stack:
        stack.callback(sour.stop)
        sour.run("rules", "block", site)
        firefox.start()
        first, second = serve(web, site)
        firefox.evaluate(firefox.open(first), "document.querySelector('a[href=\"/b\"]').click()")
        until(lambda: firefox.in_extension("browser.history.search({text: 'cubs'})"))
        firefox.open(web.serve(PRIVATE, article("letters")))
        firefox.in_extension(f"({BOOKMARKING})({json.dumps(f'{site}/marked')})")
        unblock(sour, site)
        assert sour.report("import", "--list")[0]["in_use"]
        assert sour.report("import", "--browsers")["failed"] == 0
        check_library(sour, site)
        firefox.in_extension("document.querySelector('[data-action=importBrowser]').click()")
        shown = "document.querySelector('import-report').textContent"
        report = until(lambda: firefox.in_extension(shown), lambda text: "added" in text)
        assert report.startswith("0 added")
        assert len(sour.stored(second).visits) == 1
