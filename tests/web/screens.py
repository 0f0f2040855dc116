"""Walks through every screen of the page.

`python -m tests.web.screens FOLDER` saves a picture of each, at every size and in every language.
"""

import argparse
import tempfile
from pathlib import Path

from tests.web import positions
from tests.web.browser import HOLD_MOMENTS, SIZES, Visitor, WebServer, chromium, play_together
from tests.web.club_screens import in_a_club
from tests.web.study_screens import studying
from tienlen.wording.language import LANGUAGES

PARTS = ("alone", "friends", "study", "club")


def alone(visitor):
    """Yields the name of each screen of a game against bots, while it is shown."""
    page = visitor.page
    page.add_init_script(HOLD_MOMENTS)
    visitor.open()
    yield "home"
    visitor.press("Rules and tips")
    page.locator("dt").first.wait_for()
    yield "rules"
    page.locator(".answer").first.evaluate("example => example.scrollIntoView()")
    yield "examples"
    visitor.play_now(positions.CHOP).wait_for_turn()
    yield "turn"
    visitor.touch_cards("4s 4d")
    visitor.control("Play").dispatch_event("click")
    page.locator(".prompt .refused").wait_for()
    yield "refused"
    visitor.press("Sort")
    visitor.touch_cards("5c 5h 6s 6d")
    yield "raised"
    yield from moment(visitor, "chop", lambda: visitor.press("Play"))
    visitor.wait_for_turn()
    yield "bomb"
    visitor.press("Menu")
    yield "menu"
    visitor.press("This deal's moves")
    yield "moves"
    visitor.close_dialog()
    visitor.press("Redeal")
    yield "redeal"
    visitor.close_dialog()
    while visitor.wait_for_turn():  # badly, so that the coach has something to say
        may_pass = visitor.control("Pass").is_enabled()
        visitor.press("Pass") if may_pass else visitor.play_hint()
    yield "result"
    visitor.press("Review")
    page.locator(".split").wait_for(timeout=300_000)
    yield "review"
    visitor.close_dialog()
    visitor.close_dialog()
    yield "deal-over"
    visitor.open().see(visitor.words("Continue"))
    visitor.press("New game")
    visitor.pick("Seats", "3")
    yield "new-game"
    visitor.press("Save these rules")
    visitor.control("A name for them", "textbox").fill("Chez bà ngoại")
    yield "save-rules"
    visitor.confirm("Save")
    visitor.arrange("seed 42")
    visitor.confirm("Play now")
    visitor.choose_from_menu("Home")
    visitor.until(lambda: page.locator(".games small").count() == 2)
    yield "games"

    visitor.forget_everything()
    visitor.play_now(positions.FREEZE).wait_for_turn()
    visitor.touch_cards("2s 2h")
    yield from moment(visitor, "freeze", lambda: visitor.press("Play"))
    visitor.forget_everything()
    visitor.open().arrange(positions.INSTANT_WIN)
    yield from moment(visitor, "win", lambda: visitor.press("Play now"))


def moment(visitor, kind, cause):
    visitor.page.evaluate("kind => { window.holding = `.moment.${kind}` }", kind)
    cause()
    visitor.page.locator(f".moment.{kind}").wait_for()
    yield kind
    visitor.page.evaluate("window.holding = undefined")


def with_friends(host, guest):
    """Yields the name of each screen of an evening with friends, while `host` shows it."""
    host.page.add_init_script(HOLD_MOMENTS)
    host.open().press("Open a table for friends")
    host.control("Your name", "textbox").wait_for()
    yield "new-table"
    for title in ("House rules", "Prices"):
        summary = host.dialog.locator("summary", has_text=host.words(title))
        summary.click()
        summary.evaluate("summary => summary.scrollIntoView()")
        yield title.lower().replace(" ", "-")
    fields = {"public": True, "hints": True, "deals": 1, "turnSeconds": 900}
    address = host.open_table("Nguyễn Thị Hồng Nhung", people=3, **fields)
    yield "invitation"
    host.close_dialog()
    guest.join(address, "Zoé")
    host.see("Zoé", ".arena")
    yield "waiting"
    host.press("Start now, with bots")
    host.wait_for_turn()
    host.page.evaluate("window.holding = '.bubble'")
    guest.press("Talk")
    guest.control("Message", "textbox").fill("Chúc may mắn, tout le monde!")
    guest.press("Send")
    guest.close_dialog()
    host.page.locator(".bubble").wait_for()
    yield "shared"
    host.page.evaluate("window.holding = undefined")
    host.press("Talk")
    yield "talk"
    host.close_dialog()
    host.choose_from_menu("Players")
    host.control("Pause").wait_for()
    yield "players"
    host.press("Pause")
    host.control("Resume").wait_for()
    yield "paused"
    host.press("Resume")

    seated, cookies = host.page.evaluate("localStorage.tienlen"), host.context.cookies()
    host.forget_everything()
    host.open().press("Join or watch")
    host.control("Take a seat").wait_for()
    yield "public-tables"
    host.open(address).control("Your name", "textbox").wait_for()
    yield "join"
    host.press("Watch")
    host.page.locator(".seat").first.wait_for()
    yield "watching"
    host.page.evaluate("seated => localStorage.tienlen = seated", seated)
    host.context.add_cookies(cookies)
    host.open(address)
    play_together(host, guest)
    host.press("Final standings")
    host.page.locator(".chart").wait_for()
    yield "standings"


def every_screen(browser, server, language, parts=PARTS, **options):
    """Yields each screen's name and size, with the page that shows it at that size."""
    for part in parts:
        with (
            Visitor(browser, server, language=language, **options) as visitor,
            Visitor(browser, server) as guest,
        ):
            walks = {
                "alone": alone(visitor),
                "friends": with_friends(visitor, guest),
                "study": studying(visitor),
                "club": in_a_club(visitor, guest),
            }
            for name in walks[part]:
                first = visitor.page.viewport_size
                for width, height in SIZES:
                    resize(visitor.page, {"width": width, "height": height})
                    yield name, f"{width}x{height}", visitor.page
                resize(visitor.page, first)


def resize(page, size):
    page.set_viewport_size(size)
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--languages", nargs="+", choices=LANGUAGES, default=LANGUAGES)
    parser.add_argument("--parts", nargs="+", default=PARTS)
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        WebServer(f"{folder}/service.db") as server,
        chromium() as browser,
    ):
        for language in options.languages:
            for name, size, page in every_screen(browser, server, language, options.parts):
                page.screenshot(path=options.folder / f"{name}-{language}-{size}.png")


if __name__ == "__main__":
    main()
