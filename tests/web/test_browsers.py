"""Other browsers, old browsers, and a page that does not load whole."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from tests.service.servers import PATIENCE, wait_until
from tests.support import ROOT, absent, need, need_module
from tests.web import positions
from tests.web.browser import NO_SEARCH
from tests.web.weight import MOST_KB, first_game_files, kilobytes

pytestmark = pytest.mark.slow

SEEDED = """
const post = window.fetch;
window.fetch = (address, options) => {
  if (!address.endsWith("/CreateTable")) return post(address, options);
  const body = JSON.stringify({ ...JSON.parse(options.body), start: { seed: "42" } });
  return post(address, { ...options, body });
};
"""
CARD_STYLES = """return ["3s", "4h"].map((card) => {
  const face = document.querySelector(`.hand [data-card='${card}']`);
  const rank = getComputedStyle(face.querySelector(".rank"));
  return [getComputedStyle(face.querySelector("svg")).fill.replace(/currentcolor/i, rank.color),
          rank.fill];
})"""


@contextmanager
def firefox():
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = need("firefox-esr")
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(need("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    from selenium import webdriver

    program = need("WebKitWebDriver")
    command = [need("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as display:
        try:
            env = os.environ | {"DISPLAY": f":{display.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(program, env=env)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            display.terminate()


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_deal_is_played_in_another_engine(server, start):
    need_module("selenium")
    from selenium.webdriver import ActionChains, Keys

    with start() as driver:

        def find(selector):
            return driver.find_elements("css selector", selector)

        def prompt():
            return driver.execute_script("return document.querySelector('.prompt').textContent")

        def press(key):
            ActionChains(driver).send_keys(key).perform()

        def has_turn_or_result():
            driver.execute_script("document.querySelector('.arena')?.click()")
            return driver.title.startswith("●") or find("dialog .ranking")

        driver.get(server.url)
        (play_now,) = wait_until(lambda: find(".ways .primary"), "Home")
        driver.execute_script(NO_SEARCH + SEEDED)
        play_now.click()
        wait_until(has_turn_or_result, "the first turn")
        colours = [["rgb(27, 34, 48)", "none"], ["rgb(197, 31, 45)", "none"]]
        assert driver.execute_script(CARD_STYLES) == colours

        find(".bar .button")[0].click()
        wait_until(lambda: find("dialog[open]"), "the menu")
        driver.execute_script("history.back()")
        wait_until(lambda: not find("dialog"), "Back to close the menu")
        while not find("dialog .ranking"):
            press("g")
            wait_until(lambda: prompt().startswith("Hint"), "a hint")
            press(Keys.ENTER if find(".hand [aria-pressed=true]") else "b")
            wait_until(has_turn_or_result, "the next turn", patience=2 * PATIENCE)
        assert len(find("dialog .ranking li")) == 4


def test_the_lint_refuses_what_the_oldest_browsers_lack(tmp_path):
    service = ROOT / "service"
    if not (service / "node_modules").exists():
        absent("the page's tools, which `make test-slow` installs")
    for name in ("package.json", "tsconfig.json", "eslint.config.js", "stylelint.config.js"):
        shutil.copy(service / name, tmp_path)
    (tmp_path / "node_modules").symlink_to(service / "node_modules")
    samples = {
        "stylelint": (
            "tienlen_service/web/css/new.css",
            [
                "a { b { top: 0 } }",
                "a { top: 1cqw }",
                "a { top: 1dvh }",
                "a { text-wrap: balance }",
            ],
        ),
        "eslint": (
            "tienlen_service/web/js/new.js",
            ["AbortSignal.timeout(1)", "[1].toSorted()", "document.body.showPopover()", "/(?<=a)/"],
        ),
    }
    for tool, (name, lines) in samples.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(";\n".join(lines).replace("};", "}"), encoding="utf-8")
        command = [service / "node_modules/.bin" / tool, "-f", "json", "-o", "found.json", name]
        subprocess.run(command, cwd=tmp_path, capture_output=True)
        (report,) = json.loads((tmp_path / "found.json").read_text(encoding="utf-8"))
        faults = report.get("messages") or report["warnings"]
        assert {fault["line"] for fault in faults} == {1, 2, 3, 4}, faults


def test_an_older_browser_is_told_so(visit):
    visitor = visit()
    visitor.page.add_init_script("delete Array.prototype.findLast")
    visitor.page.goto(visitor.server.url)
    visitor.see("This browser is too old")
    assert not visitor.page.locator("main").count()


@pytest.mark.parametrize("file", ["js/board/hand.js", "css/cards.css"])
def test_a_page_that_loads_in_part_says_so(visit, file):
    visitor = visit()
    visitor.page.route(f"**/{file}", lambda route: route.abort(), times=1)
    visitor.page.goto(visitor.server.url)
    visitor.press("load it again", "link")
    visitor.control("Play now").wait_for()


def test_a_dialog_whose_script_does_not_load_says_so_and_opens_after_a_reload(visit):
    player = visit().play_now()
    player.page.route("**/chart.js", lambda route: route.abort(), times=1)
    player.choose_from_menu("Standings")
    player.see("did not load", "dialog")
    with player.page.expect_event("load"):
        player.press("Reload")
    player.wait_for_turn()
    player.choose_from_menu("Standings")
    player.dialog.locator(".headline").wait_for()


def test_a_dialog_that_is_closed_while_its_script_loads_stays_closed(visit):
    visitor, held = visit().open(), []
    visitor.page.route("**/public-tables.js", lambda route: held.append(route))
    visitor.press("Join or watch")
    visitor.until(lambda: held)
    visitor.close_dialog()
    held[0].continue_()
    visitor.page.evaluate("import('/js/dialogs/public-tables.js').then(() => {})")
    assert not visitor.dialog.count() and not visitor.calls("ListTables")


def test_a_first_game_loads_only_the_files_that_are_weighed_and_they_are_light(visit, server):
    player = visit(language="vi").play_now(positions.FREEZE)
    player.play("2s 2h")
    player.until(lambda: player.sees_result or player.skip_ahead())
    fetched = [request.url for request in player.requests if request.method == "GET"]
    loaded = {url.removeprefix(server.url) or "index.html" for url in fetched}
    assert "js/main.js" in loaded and loaded <= first_game_files()
    assert kilobytes(server.http_port, first_game_files()) < MOST_KB


@pytest.mark.parametrize("reply", [{"status": 404, "json": {}}, {"body": "<html>"}])
def test_without_its_catalogue_the_page_says_so_and_speaks_english(visit, reply):
    visitor = visit(language="fr")
    visitor.page.route("**/messages/fr.json", lambda route: route.fulfill(**reply))
    visitor.open().page.locator(".toast", has_text="La traduction").wait_for()
    visitor.language = "en"
    visitor.play_now().see("You open", ".prompt")


def test_the_page_can_be_added_to_the_home_screen(visit):
    page = visit().open().page
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    icons = json.loads(manifest["data"])["icons"]
    width = """async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      return image.width;
    }"""
    assert {page.evaluate(width, icon["src"]) for icon in icons} == {192, 512}


def test_under_forced_colours_a_disabled_button_looks_disabled(visit):
    player = visit(forced_colors="active").play_now()
    player.wait_for_turn()
    look = "button => [getComputedStyle(button).color, getComputedStyle(button).borderStyle]"
    off, on = (player.control(label).evaluate(look) for label in ("Play", "Hint"))
    assert off[0] != on[0] and off[1] != on[1]
