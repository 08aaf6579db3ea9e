"""Page objects for the sidebar and the Result Manager."""

from playwright.sync_api import Locator, Page

from e2e.driver.waiting import until


class _View:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.warning = page.locator("#warning")
        self.remark = page.locator("#remark")
        self.dialog = page.locator("dialog")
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


class Sidebar(_View):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.state = page.locator("#state")

    def choose(self, menu_item: str) -> None:
        self.press("More")
        self.press(menu_item)


class Manager(_View):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.main = page.locator("main")

    def settle(self) -> None:
        self.page.locator("main[aria-busy=false]").wait_for(state="attached")

    def type(self, text: str) -> None:
        self.search_box.press_sequentially(text)
        self.settle()

    def tick(self, *titles: str) -> None:
        for title in titles:
            self.row(title).get_by_role("checkbox").check()
