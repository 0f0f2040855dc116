"""`python -m docs.phones` plays the page at a phone's size and writes docs/phones.jpg."""

import base64
import tempfile

from tests.support import ROOT
from tests.web import positions
from tests.web.browser import HOLD_MOMENTS, Visitor, WebServer, chromium

SCREEN = (390, 760)
SHEET = """
<!doctype html>
<body style="margin: 0; padding: 30px; width: max-content; display: flex; gap: 30px;
             background: radial-gradient(#5a1a1f, #1d0d0f)">
<style>img { width: 390px; border: 7px solid #050505; border-radius: 24px;
             box-shadow: 0 0 0 1.5px #b4842c, 0 10px 24px #000 }</style>
"""


def photographs(player):
    """Before a chop, the chop, and the end of that deal."""
    page = player.page
    page.add_init_script(HOLD_MOMENTS + "window.holding = '.moment';")
    player.play_now(positions.CHOP).wait_for_turn()
    player.touch_cards(positions.BOMB)
    player.see("3 pairs", ".prompt")
    yield page.screenshot()
    player.press("Play")
    page.locator(".moment").wait_for()
    yield page.screenshot()
    player.play_deal()
    page.evaluate("document.activeElement.blur()")
    yield page.screenshot()


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        WebServer(f"{folder}/service.db") as server,
        chromium() as browser,
        Visitor(browser, server, SCREEN, device_scale_factor=2) as player,
    ):
        images = (base64.b64encode(image).decode() for image in photographs(player))
        tags = "".join(f'<img src="data:image/png;base64,{image}">' for image in images)
        sheet = browser.new_page(viewport={"width": 1400, "height": 900}, device_scale_factor=1.3)
        sheet.set_content(SHEET + tags)
        sheet.locator("body").screenshot(path=ROOT / "docs/phones.jpg", quality=86)


if __name__ == "__main__":
    main()
