"""Every screen fits at every size, and axe-core finds nothing serious in it."""

import pytest

from tests.support import ROOT, absent
from tests.web import positions
from tests.web.browser import HOLD_MOMENTS, SIZES, start_together
from tests.web.screens import PARTS, every_screen, resize

pytestmark = pytest.mark.slow

AXE = ROOT / "service/node_modules/axe-core/axe.min.js"
FINDINGS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}"""
# Whatever leaves the screen, has text wider than itself, covers a card or a count, or makes the
# page scroll.
MISFITS = """() => {
  const parts = `main :is(.button:not(.games *, .offer *, .scroller *), .card, .plate, .held,
    .seat .tag, .bubble, .notice, h1, .prompt span)`;
  const outside = [...document.querySelectorAll(`${parts}, dialog`)].filter((part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  });
  const cramped = [...document.querySelectorAll(
    "html, .button, .content, .scroller, .options, footer")]
    .filter((part) => part.scrollWidth > part.clientWidth + 1);
  const boxes = (selector) => [...document.querySelectorAll(selector)]
    .map((part) => part.getBoundingClientRect());
  const over = (selector, under) => [...document.querySelectorAll(selector)].filter((part) => {
    const a = part.getBoundingClientRect();
    return boxes(under).some((b) =>
      a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom);
  });
  const toBeat = ".pile .play:last-child";
  const covering = [
    ...over(".bubble, .notice, body > .toast", `${toBeat}, .held b, .seat .coins, .hand .card`),
    ...over("body > .toast", "#open-talk"),
    ...over(".plate, .seat .tag, .shown .chip", toBeat),
  ];
  const page = document.documentElement;
  return [...outside, ...cramped, ...covering, ...(page.scrollHeight > innerHeight ? [page] : [])]
    .map((part) => part.outerHTML.slice(0, 100));
}"""


def axe_findings(page):
    if not AXE.exists():
        absent("axe-core, which `make test-slow` installs")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    return page.evaluate(FINDINGS)


def test_both_checks_notice_a_spoilt_screen(visit):
    page = visit().open().page
    spoil = "button => { button.replaceChildren(); button.style.translate = '-50vw' }"
    page.locator(".primary").evaluate(spoil)
    assert axe_findings(page) == ["button-name: .primary"]
    assert len(page.evaluate(MISFITS)) == 1


@pytest.mark.parametrize("part", PARTS)
def test_every_screen_fits_and_is_accessible(browser, server, part):
    problems, names = [], set()
    for name, size, page in every_screen(browser, server, "fr", [part]):  # the longest words
        found = page.evaluate(MISFITS)
        if name not in names:
            found += axe_findings(page)
        names.add(name)
        problems += [f"{name} at {size}: {problem}" for problem in found]
    assert len(names) > 10
    assert problems == []


@pytest.mark.parametrize("size", SIZES)
def test_talk_and_notices_cover_no_card_and_no_count(visit, size):
    host, guest = visit(language="fr"), visit()
    host.page.add_init_script(HOLD_MOMENTS)
    start_together(host, guest, positions.LONG_STRAIGHT)
    host.wait_for_turn()
    resize(host.page, {"width": size[0], "height": size[1]})
    host.page.evaluate("window.holding = 'body'")
    guest.press("Talk")
    for text in ("Hay quá", "Chúc may mắn nhé " * 4, "Chúc may mắn " * 15):
        guest.control("Message", "textbox").fill(text)
        guest.press("Send")
        host.page.locator(".bubble, .toast", has_text=text.strip()).wait_for()
        assert host.page.evaluate(MISFITS) == []
    host.page.evaluate("window.holding = undefined")
    host.choose_from_menu("Players")
    host.press("Pause")
    host.control("Resume").wait_for()
    assert host.page.evaluate(MISFITS) == []
