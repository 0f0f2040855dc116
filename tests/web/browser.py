"""Chromium, a server for it, and a person who uses the page."""

import json
import re
import secrets
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import partial

from tests.service.servers import PATIENCE, ServerProcess, wait_until
from tests.support import need, need_module, spare_port
from tienlen.wording.language import tr, using_language

PHONE, DESKTOP = (390, 844), (1440, 900)
SIZES = [(320, 568), PHONE, (844, 390), DESKTOP]

# The page's pauses last for as long as something matches the selector in `window.holding`.
HOLD_MOMENTS = """
const wait = window.setTimeout;
window.setTimeout = (action, delay) => {
  const due = () =>
    window.holding && document.querySelector(window.holding) ? wait(due, 50) : action();
  return wait(delay > 300 ? due : action, delay);
};
"""

# The coach's search is costly, so most tests make it fail, and get the instant hint in its place.
NO_SEARCH = """
const send = window.fetch;
window.fetch = (address, options) =>
  options?.body?.includes?.('"search"') ? Promise.reject(new TypeError()) : send(address, options);
"""

HIDE_TAB = "Object.defineProperty(document, 'hidden', {value: true, configurable: true})"


@contextmanager
def chromium():
    need_module("playwright")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        # Without a graphics card, drawing is much cheaper than emulating one.
        flags = ["--disable-gpu"]
        browser = playwright.chromium.launch(executable_path=need("chromium"), args=flags)
        try:
            yield browser
        finally:
            browser.close()


def _go_blank(page):
    """False if a navigation of the page's own came between."""
    from playwright.sync_api import Error

    with suppress(Error):
        page.goto("about:blank")
    return page.url == "about:blank"


class WebServer(ServerProcess):
    def __init__(self, db, *flags):
        self.db, self.http_port = str(db), spare_port()
        self.url = f"http://127.0.0.1:{self.http_port}/"
        # It is about noon in this zone, so that the day's deals cannot end during a test.
        zone = f"Etc/GMT{datetime.now(UTC).hour - 12:+}"
        super().__init__(db, "--http-port", self.http_port, "--timezone", zone, *flags)


class Visitor:
    """One person's browser. It has a touch screen unless it is of a desktop's size."""

    def __init__(self, browser, server, size=PHONE, language="en", search=False, **options):
        self.server, self.language, self.has_touch = server, language, size != DESKTOP
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            locale=language,
            has_touch=self.has_touch,
            **{"reduced_motion": "reduce"} | options,
        )
        self.context.set_default_timeout(PATIENCE * 1000)
        if not search:
            self.context.add_init_script(NO_SEARCH)
        self.faults, self.requests = [], []
        self.context.on("request", lambda request: self.requests.append(request))
        self.context.on("weberror", lambda fault: self.faults.append(fault.error.stack))
        self.context.on("console", self._note_violation)
        self.page = self.context.new_page()

    def _note_violation(self, message):
        if re.search("Content Security Policy|Trusted", message.text):
            self.faults.append(message.text)

    def __enter__(self):
        return self

    def __exit__(self, *raised):
        faults = self.faults.copy()  # a test's own scripts may fail on the blank page below
        # Closing a context can hang while one of its pages is navigating, so each stops first.
        for page in self.context.pages:
            wait_until(partial(_go_blank, page), "a blank page")
        self._free_name()
        self.context.close()
        assert not faults, faults

    def _free_name(self):
        """Tests share a server, on which no two profiles have one name."""
        from playwright.sync_api import Error

        if self.context.cookies():
            with suppress(Error):  # the test has stopped the server
                self.post("RenameProfile", name=secrets.token_hex(6))

    def post(self, method, token="", **request):
        """Makes a call with the cookies of this browser."""
        headers = {"tienlen-profile": "cookie", "tienlen-token": token}
        url = f"{self.server.url}tienlen.v1.GameService/{method}"
        headers["connect-protocol-version"] = "1"
        return self.context.request.post(url, data=request, headers=headers)

    def forget_everything(self):
        """From here on it is a browser that has never been to the server."""
        self._free_name()
        self.context.clear_cookies()
        self.page.evaluate("localStorage.clear()")

    def open(self, address=""):
        self.page.goto(self.server.url + address)
        self.page.locator("main").wait_for()
        return self

    def new_tab(self, address):
        """Opens another tab, which the visitor then uses, and returns the one before."""
        earlier, self.page = self.page, self.context.new_page()
        self.open(address)
        return earlier

    def calls(self, method):
        return [request for request in self.requests if request.url.endswith(f"/{method}")]

    def words(self, message, **values):
        with using_language(self.language):
            return tr(message, **values)

    def until(self, condition, what="the page"):
        """As `wait_until`, while Playwright goes on serving its routes and listeners."""
        return wait_until(lambda: self.page.wait_for_timeout(10) or condition(), what)

    def see(self, text, selector="body"):
        self.page.locator(selector).get_by_text(text).filter(visible=True).first.wait_for()

    def touch(self, locator, **options):
        (locator.tap if self.has_touch else locator.click)(**options)

    @property
    def dialog(self):
        """The one on top."""
        return self.page.locator("dialog[open]").last

    def control(self, label, role="button", **values):
        """By its English label. An open dialog covers all the others."""
        scope = self.page.locator("body, dialog[open]").last  # found anew at each try
        name = re.compile("^" + r"\s".join(map(re.escape, self.words(label, **values).split())))
        return scope.get_by_role(role, name=name).first

    def press(self, label, role="button", **values):
        self.touch(self.control(label, role, **values))

    def confirm(self, label, **values):
        """Presses a button of the open dialog, and waits until that has closed it."""
        question = self.dialog.element_handle()
        self.press(label, **values)
        question.wait_for_element_state("hidden")

    def choose_from_menu(self, label):
        self.press("Menu")
        self.press(label)

    def close_dialog(self):
        count = self.page.locator("dialog").count()
        self.press("Close")
        self.until(lambda: self.page.locator("dialog").count() < count)

    def arrange(self, script, **fields):
        """Has the next table that the page opens start from a script."""

        def amend(route):
            request = route.request.post_data_json
            rules = [rule for rule in request["start"]["rules"] if rule != "standard"]
            start = {"rules": rules, "script": script}  # which may then name rules of its own
            route.continue_(post_data=json.dumps(request | {"start": start} | fields))

        self.page.route("**/CreateTable", amend, times=1)

    def play_now(self, script="seed 42"):
        self.open().arrange(script)
        self.press("Play now")
        self.page.locator(".hand .card").first.wait_for(state="attached")
        return self

    def open_table(self, name, people=2, script="seed 42", **fields):
        """Opens a table for friends, and returns the address from its invitation."""
        self.open().arrange(script, **fields)
        self.press("Open a table for friends")
        self.control("Your name", "textbox").fill(name)
        self.pick("People", str(people))
        self.press("Open the table")
        self.page.locator(".qr").wait_for()
        return self.control("Link", "textbox").input_value().removeprefix(self.server.url)

    def pick(self, group, option):
        self.touch(self.control(group, "group").get_by_role("radio", name=option, exact=True))

    def join(self, address, name):
        self.open(address).control("Your name", "textbox").fill(name)
        self.press("Take a seat")
        self.page.locator(".seat").first.wait_for()
        return self

    def cards(self, selector):
        faces = self.page.locator(selector)
        return faces.evaluate_all("faces => faces.map(face => face.dataset.card)")

    @property
    def hand(self):
        return self.cards(".hand .card")

    @property
    def raised(self):
        return self.cards(".hand [aria-pressed=true]")

    @property
    def prompt(self):
        return self.page.locator(".prompt span").first.text_content()

    @property
    def saved(self):
        return json.loads(self.page.evaluate("localStorage.tienlen"))

    @property
    def has_turn(self):
        return self.page.title().startswith("●")

    @property
    def sees_result(self):
        return self.page.locator("dialog[open] .ranking").count() > 0

    def touch_cards(self, cards):
        for card in cards.split():  # on the corner, as its neighbours cover the rest
            face = self.page.locator(f".hand [data-card='{card}']")
            self.touch(face, position={"x": 16, "y": 24})

    def play(self, cards):
        self.wait_for_turn()
        self.touch_cards(cards)
        self.press("Play")

    def skip_ahead(self):
        self.page.dispatch_event(".arena", "click")

    def wait_for_turn(self):
        """Returns False if the deal ends first."""
        self.until(lambda: self.has_turn or self.sees_result or self.skip_ahead())
        return not self.sees_result

    def play_hint(self):
        """Makes the move that the hint gives, by touch or by keyboard."""
        self.press("Hint") if self.has_touch else self.page.keyboard.press("g")
        hints = self.words("Hint: play these cards."), self.words("Hint: passing is best.")
        self.until(lambda: self.prompt in hints, "a hint")
        label, key = ("Play", "Enter") if self.raised else ("Pass", "b")
        self.press(label) if self.has_touch else self.page.keyboard.press(key)

    def play_deal(self):
        while self.wait_for_turn():
            self.play_hint()

    def play_plainly(self):
        """Plays a deal that has no hints: it passes when it may, and else leads its lowest card."""
        while self.wait_for_turn():
            if self.control("Pass").is_enabled():
                self.press("Pass")
            else:
                self.play(self.hand[0])


def start_together(host, guest, script="seed 42", **fields):
    """Seats two people with two bots, and returns the table's address."""
    address = host.open_table("An", script=script, **{"turnSeconds": 900} | fields)
    guest.join(address, "Zoé")
    host.until(lambda: not host.dialog.count(), "the invitation to close")
    return address


def play_together(*visitors, others=lambda: None):
    """Plays a deal on hints at a shared table. `others` lets whoever has no browser move."""

    def is_over():
        others()
        for visitor in visitors:
            visitor.play_hint() if visitor.has_turn else visitor.skip_ahead()
        return all(visitor.sees_result for visitor in visitors)

    wait_until(is_over, "the end of the deal", patience=5 * PATIENCE)
