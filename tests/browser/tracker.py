"""The GM's page in Chromium."""

from playwright.sync_api import expect

NAMED_KEYS = ("Enter", "Escape", "Backspace", "ArrowUp", "ArrowDown", "Shift+ArrowUp", "Shift+ArrowDown")


class Tracker:
    def __init__(self, page, encounter=None):
        """`encounter` may be a campaign too. Without one, the page is already on its way there."""
        self.page, self.dialog = page, page.locator("#dialog")
        if encounter:
            page.goto(encounter.get_absolute_url())
        page.wait_for_selector("#tracker[data-status=live]")

    def settle(self):
        """The stream can show an action before its reply has closed its dialog or redrawn the panel."""
        self.page.wait_for_selector("#wire:not([data-busy])", state="attached")

    def type(self, *keys):
        """As fast as they can be sent: a key's name, or text."""
        for key in keys:
            (self.page.keyboard.press if key in NAMED_KEYS else self.page.keyboard.type)(key)

    def keys(self, *keys):
        self.type(*keys)
        self.settle()

    def click(self, name, within=None):
        (within or self.page).get_by_role("button", name=name).first.click()
        self.settle()

    def row(self, name):
        return row(self.page, name)

    def key(self, name):
        """The number key that targets it."""
        return self.row(name).get_attribute("data-key")

    def open_row(self, name, unfold=False):
        self.click(f"{name}: sheet and actions")
        if unfold:
            self.dialog.locator(".folded summary").click()

    def quick(self, name, text):
        self.page.get_by_label(f"{name}: damage or heal").fill(text)
        self.keys("Enter")

    def expect_turn(self, name):
        expect(self.page.locator("#order .acting .name").first).to_contain_text(name)


def row(page, name):
    """On the GM's page or the players'."""
    return page.locator("#order > li").filter(has=page.locator(".name", has_text=name))


def labels(encounter):
    return list(encounter.log.order_by("position").values_list("label", flat=True))


def watching(phone, encounter):
    page = phone(f"/play/{encounter.campaign.token}/")
    page.wait_for_selector("#link-status[data-status=live]", state="attached")
    return page


def follow(page, link):
    """Returns once the new page has its styles and scripts."""
    with page.expect_navigation():
        link.click()


def posting(player, button):
    """The stream can show a phone its next question while the dialog that began it is still open."""
    with player.expect_request_finished(lambda request: request.method == "POST"):
        button.click()
    expect(player.locator("#dialog")).to_be_hidden()


def routable(page):
    """A page's first route takes hold a moment after it is set, so one is set before the page loads."""
    page.route("**/no-such-path", lambda route: route.abort())
    return page


class Slow:
    """Keeps back the page's posts until `release`, so that keys are certain to outrun the server."""

    def __init__(self, page):
        self.held, self.is_holding = [], True
        page.route("**/encounters/**", self._route)

    def _route(self, route):
        if self.is_holding and route.request.method == "POST":
            self.held.append(route)
        else:
            route.continue_()

    def release(self):
        self.is_holding = False
        for route in self.held:
            route.continue_()
