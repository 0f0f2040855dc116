"""Walks through the profile's screens, and yields the name of each while it is shown."""

import tempfile

from tests.web.browser import WebServer
from tests.web.members import call, finish_deals, operator, pretend_a_club, with_profile


def wait_for(visitor, selector):
    visitor.page.locator(selector).first.wait_for()


def scroll_to(visitor, selector):
    visitor.page.locator(selector).last.evaluate("element => element.scrollIntoView()")


def newcomer(visitor):
    visitor.open().press("Profile")
    wait_for(visitor, ".asking")
    yield "profile-none"
    visitor.press("I already have a profile")
    visitor.control("Code or link", "textbox").fill("ABCD-EFGH")
    visitor.press("Check the code")
    wait_for(visitor, ".refusal:not(:empty)")
    yield "code-wrong"
    visitor.open().press("Compete")
    wait_for(visitor, ".entry")
    yield "compete"
    for screen, selector in (("ranking", ".empty"), ("daily", ".hero"), ("rated", ".scale")):
        wait_for(visitor.open(f"#{screen}"), selector)
        yield f"{screen}-empty"


def competing(visitor, friend):
    visitor.control("Your name", "textbox").fill("Nguyễn Thị Hồng Nhung")
    visitor.pick("People", "3")
    yield "rated-friends"
    visitor.pick("People", visitor.words("Just me"))
    visitor.press("Play a rated deal")
    visitor.play_plainly()
    wait_for(visitor, ".rating-news small")
    yield "rated-result"
    wait_for(visitor.open(), ".offer")
    yield "home-offer"
    finish_deals(with_profile(friend, "Zoé"), 5, daily=True)
    finish_deals(visitor, 2, daily=True)
    wait_for(visitor.open("#daily"), ".slots")
    yield "daily-begun"
    finish_deals(visitor, 5, daily=True)
    pretend_a_club(visitor)
    visitor.page.reload()
    wait_for(visitor, ".landmark")
    yield "daily"
    wait_for(visitor.open("#ranking"), ".ranks")
    yield "ranking"


def devices(visitor, friend):
    wait_for(visitor.open("#profile"), ".device")
    yield "profile"
    visitor.press("Add a device")
    wait_for(visitor, ".qr")
    yield "add-device"
    visitor.close_dialog()
    code = call(friend, "CreateCode")["code"]
    wait_for(visitor.open(f"#code={code}"), ".profile-card")
    yield "change-profile"
    visitor.press("Save a recovery link first")
    wait_for(visitor, ".qr")
    yield "recovery"
    visitor.close_dialog()
    visitor.press("Use {name}", name="Zoé")
    wait_for(visitor, ".home")
    wait_for(visitor.open("#profile"), ".device")
    scroll_to(visitor, ".panel")
    yield "profile-more"
    visitor.press("Delete my profile")
    visitor.control("Cancel").wait_for()
    yield "delete"
    call(friend, "SignOut", deviceId=call(friend, "GetProfile")["devices"][1]["id"])
    visitor.open().control("Start afresh").wait_for()
    yield "signed-out"


def members_only(visitor):
    with (
        tempfile.TemporaryDirectory() as folder,
        WebServer(f"{folder}/service.db", "--members-only") as visitor.server,
    ):
        visitor.forget_everything()
        wait_for(visitor.open(), ".asking")
        yield "members-only"
        visitor.open(operator(visitor.server, "invite")).see(visitor.words("Invitation"), "h1")
        visitor.control("Your name", "textbox").fill("Lan")
        yield "invited"
        visitor.press("Join the club")
        wait_for(visitor, ".home")
        operator(visitor.server, "ban", "Lan")
        visitor.until(lambda: not visitor.post("GetProfile").ok, "the ban")
        visitor.open().control("Delete my profile").wait_for()
        yield "banned"


def in_a_club(visitor, friend):
    """It has servers of its own, as the ranking and the day's results must start empty."""
    with tempfile.TemporaryDirectory() as folder, WebServer(f"{folder}/service.db") as server:
        visitor.server = friend.server = server
        yield from newcomer(visitor)
        yield from competing(visitor, friend)
        yield from devices(visitor, friend)
    yield from members_only(visitor)
