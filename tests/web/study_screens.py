"""Walks through the study screens, and yields the name of each while it is shown."""

from tests.web import positions
from tests.web.members import finish_deals, pretend_a_month, with_profile

COACH_PATIENCE = 300_000  # in milliseconds; the server may have to compile the search


def open_record(visitor, record):
    visitor.open("#open").page.locator("textarea").fill(record)
    visitor.press("Open")
    visitor.page.locator(".viewer").wait_for()
    return visitor


def wait_for_coach(visitor, selector):
    visitor.page.locator(selector).first.wait_for(timeout=COACH_PATIENCE)


def tap_deck(visitor, cards):
    for card in cards.split():
        visitor.touch(visitor.page.locator(f".deck [data-card='{card}']"))


def coached(visitor):
    """The coach in a game."""
    visitor.play_now(positions.CHOP).wait_for_turn()
    visitor.choose_from_menu("Cards played")
    visitor.page.locator(".deck").wait_for()
    yield "cards-played"
    visitor.close_dialog()
    visitor.press("Menu")
    visitor.press("Tutor", "switch")
    visitor.close_dialog()
    visitor.press("Hint")
    visitor.control("Why?").wait_for()
    yield "hint"
    visitor.press("Why?")
    wait_for_coach(visitor, ".verdict")
    yield "why"
    visitor.close_dialog()
    visitor.press("Pass")
    visitor.control("Think again").wait_for()
    yield "tutor"


def past_deal(visitor):
    page = visitor.page
    visitor.open().press("Study")
    page.locator(".entry").first.wait_for()
    yield "study"
    visitor.press("Open a record")
    page.locator("textarea").fill("hand 0: 3s 3s")
    visitor.press("Open")
    page.locator(".problem:not(:empty)").wait_for()
    yield "record"
    open_record(visitor, positions.careless_record())
    wait_for_coach(visitor, ".dots i")
    visitor.press("Show all hands")
    for _ in range(3):
        visitor.press("Next move")
    yield "all-hands"
    visitor.press("Show all hands")
    visitor.press("Next mistake")
    yield "mistake"
    visitor.press("More")
    yield "deal-menu"
    visitor.close_dialog()
    visitor.press("The coach's review")
    page.locator(".split").wait_for()
    yield "deal-review"
    visitor.press("Try again")
    page.locator(".past:not(.viewer)").wait_for()
    yield "question"
    visitor.press("Answer")
    wait_for_coach(visitor, ".mark")
    yield "marking"
    visitor.close_dialog()
    yield "answered"
    visitor.press("The answer")
    visitor.press("Play on")
    visitor.wait_for_turn()
    yield "practice"


def position(visitor):
    visitor.open("#position").page.locator(".deck").wait_for()
    yield "position-empty"
    tap_deck(visitor, "5s 5h 9c Kd 2s")
    visitor.press("To beat", "radio")
    tap_deck(visitor, "8d")
    visitor.press("Already played", "radio")
    tap_deck(visitor, "2h As Ad")
    for field, count in zip(visitor.page.locator(".count select").all(), "174", strict=True):
        field.select_option(count)
    yield "position"
    visitor.press("Get the advice")
    wait_for_coach(visitor, ".verdict")
    yield "position-advice"


def with_a_past(visitor):
    """The screens that need a profile."""
    page = visitor.page
    for screen in ("deals", "progress"):
        visitor.open(f"#{screen}").page.locator(".empty").wait_for()
        yield f"{screen}-empty"
    finish_deals(with_profile(visitor, "Nguyễn Thị Hồng Nhung"), 2)
    finish_deals(visitor, 1, rated=True)
    visitor.open("#deals").touch(page.locator(".entry").first)
    visitor.press("The coach's review")
    wait_for_coach(visitor, ".split")
    visitor.close_dialog()
    visitor.press("More")
    visitor.press("Share this move")
    page.locator(".qr").wait_for()
    yield "share"
    visitor.close_dialog()
    visitor.press("Back")
    page.locator(".entry").first.wait_for()
    yield "deals"
    visitor.open("#drills").control("Start").wait_for()
    yield "drills"
    visitor.press("Start")
    wait_for_coach(visitor, ".past")
    yield "drill"
    visitor.press("Answer")
    wait_for_coach(visitor, ".mark")
    yield "drill-marking"
    answers = [{"id": str(number), "correct": number % 4 > 0} for number in range(10)]
    page.evaluate("answers => sessionStorage['tienlen-drills'] = JSON.stringify(answers)", answers)
    page.reload()
    page.locator(".marks").wait_for()
    yield "drill-score"
    visitor.open().page.locator(".ways .tag").wait_for()
    yield "home-due"
    visitor.open("#progress").page.locator(".bars .own").wait_for()
    yield "progress-early"
    pretend_a_month(visitor)
    page.reload()
    page.locator(".split").wait_for()
    yield "progress"
    page.locator(".split").evaluate("split => split.scrollIntoView()")
    yield "progress-more"


def studying(visitor):
    for part in (with_a_past, coached, past_deal, position):
        yield from part(visitor)
        visitor.forget_everything()
