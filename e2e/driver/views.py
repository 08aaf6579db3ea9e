"""Page objects for the sidebar and the Result Manager."""

from playwright.sync_api import Locator, Page

from e2e.driver.installation import CHECKOUT
from e2e.driver.waiting import until


class _View:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.warning = page.locator("#warning")
        self.remark = page.locator("#remark")
        self.dialog = page.locator("dialog")
        self.main = page.locator("main")
        self.replay = page.locator(".replay")
        self.search_box = page.get_by_role("searchbox")

    def titles(self) -> list[str]:
        return self.page.locator(".pages .title").all_text_contents()

    def wait_for_titles(self, *titles: str) -> None:
        """In any order."""
        until(self.titles, lambda shown: sorted(shown) == sorted(titles))

    def row(self, title: str) -> Locator:
        return self.page.locator(".pages > li", has=self.page.get_by_text(title, exact=True))

    def press(self, button: str) -> None:
        self.page.get_by_role("button", name=button, exact=True).click()

    def answer(self, button: str) -> None:
        self.dialog.get_by_role("button", name=button, exact=True).click()

    def choose(self, menu_item: str) -> None:
        self.press("More")
        self.press(menu_item)

    def give(self, name: str) -> None:
        """Answer a dialog that asks for a name."""
        self.dialog.locator("input").fill(name)
        self.page.keyboard.press("Enter")

    def violations(self) -> list[str]:
        """What axe-core finds serious or critical, in light and in dark."""
        self.page.evaluate((CHECKOUT / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
        found = []
        for scheme in ("dark", "light"):
            self.page.emulate_media(color_scheme=scheme)
            outcome = self.page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
            assert outcome["passes"]
            found += [
                f"{rule['id']} ({scheme}): {rule['nodes'][0]['html'][:200]}"
                for rule in outcome["violations"]
                if rule["impact"] in ("serious", "critical")
            ]
        return found


class Sidebar(_View):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.state = page.locator("#state")


class Manager(_View):
    def settle(self) -> None:
        self.page.locator("main[aria-busy=false]").wait_for(state="attached")

    def type(self, text: str) -> None:
        self.search_box.press_sequentially(text)
        self.settle()

    def follow(self, link: str) -> None:
        self.page.get_by_role("link", name=link, exact=True).first.click()
        self.settle()

    def keys(self, *keys: str) -> None:
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def enter(self, label: str, text: str) -> None:
        field = self.page.get_by_label(label, exact=True)
        field.fill(text)
        field.press("Enter")

    def tick(self, *titles: str) -> None:
        for title in titles:
            self.row(title).get_by_role("checkbox").check()
