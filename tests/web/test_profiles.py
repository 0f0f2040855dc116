"""A profile on several devices, a members-only server, rated play and today's deals."""

import json
import re
from pathlib import Path

import pytest

from tests.web.browser import DESKTOP, Visitor, WebServer, start_together
from tests.web.members import call, finish_deals, operator, with_profile

pytestmark = pytest.mark.slow


def shown_link(visitor):
    return visitor.control("Link", "textbox").input_value().removeprefix(visitor.server.url)


def own(visitor):
    return call(visitor, "GetProfile")["profile"]


def store(visitor, text):
    """It leaves the page first, which would write its own settings back."""
    visitor.page.goto(f"{visitor.server.url}css/base.css")
    visitor.page.evaluate("text => localStorage.tienlen = text", text)


def tab_history(visitor):
    history = visitor.context.new_cdp_session(visitor.page).send("Page.getNavigationHistory")
    return [entry["url"] for entry in history["entries"]]


def signed(number):
    return f"{int(number):+}".replace("-", "−").replace("+0", "0")


def test_a_guests_seat_joins_the_first_profile_and_outlasts_the_storage(visit):
    player, start = visit(), {"rules": ["no-instant-wins"]}
    made = call(player, "CreateTable", start=start, hosted=True)  # as 1.1 did, with no profile
    sample = Path(__file__).with_name("storage-v1.json").read_text(encoding="utf-8")
    sample = sample.replace("TABLE", made["view"]["tableId"]).replace("TOKEN", made["token"])
    store(player, sample)
    player.language = "vi"
    player.open().press("Continue")
    player.wait_for_turn()
    hand = sorted(player.hand)
    assert own(player)["name"] == "Lan"

    store(player, "")  # as Safari does after seven days
    player.language = "en"
    player.open().press("Continue")
    player.wait_for_turn()
    assert sorted(player.hand) == hand and len(player.calls("CreateProfile")) == 1


def test_a_browser_that_blocks_cookies_plays_as_a_guest_but_not_for_a_rating(visit):
    player = visit()
    player.page.add_init_script("Object.defineProperty(navigator, 'cookieEnabled', {value: false})")
    player.play_now().see("You play as a guest.")
    player.open("#rated").press("Play a rated deal")
    player.see("cannot keep a profile")
    assert (len(player.calls("CreateProfile")), len(player.calls("CreateTable"))) == (0, 1)


def test_a_name_that_a_form_only_showed_does_not_undo_a_change_made_elsewhere(visit):
    host, guest = with_profile(visit(), "Anh").open(), with_profile(visit(), "Bao")
    host.until(lambda: host.page.evaluate("localStorage.tienlen?.includes('Anh')"))
    host.press("Open a table for friends")
    assert host.control("Your name", "textbox").input_value() == "Anh"
    call(host, "RenameProfile", name="Anh Thu")
    host.press("Open the table")
    guest.open(shown_link(host))
    assert guest.control("Your name", "textbox").input_value() == "Bao"
    call(guest, "RenameProfile", name="Bao Chau")
    guest.press("Take a seat")
    guest.page.locator(".seat").first.wait_for()
    assert (own(host)["name"], own(guest)["name"]) == ("Anh Thu", "Bao Chau")


def test_a_friend_whose_name_is_taken_is_told_so_at_the_table(visit):
    address = visit().open_table("An", people=3)
    visit().join(address, "an").see("That name is taken here, so you are an 2.")


def test_a_second_device_takes_over_in_mid_deal_until_it_is_signed_out(visit):
    phone, laptop = with_profile(visit(), "Lan").open(), visit(size=DESKTOP)
    phone.arrange("", start={"rules": ["no-instant-wins"]})  # chosen cards would be practice
    phone.press("Play now")
    phone.until(lambda: phone.hand and phone.wait_for_turn())
    hand = phone.hand
    phone.open().press("Profile")
    phone.press("Add a device")
    code = phone.page.locator(".code").text_content()

    laptop.open().press("Profile")
    laptop.press("I already have a profile")
    laptop.control("Code or link", "textbox").fill(code.lower())
    laptop.page.keyboard.press("Enter")
    laptop.press("Use {name}", name="Lan")
    phone.see("Added: Chrome")
    laptop.open().press("Continue")
    laptop.wait_for_turn()
    assert laptop.hand == hand
    with laptop.page.expect_response("**/Play") as move:
        laptop.play_hint()
    assert move.value.ok

    phone.touch(phone.page.locator(".device", has_text="Added").get_by_role("button"))
    phone.confirm("Sign out")
    laptop.see("This device no longer has your profile")
    assert laptop.saved["seats"] == [] and len(laptop.calls("CreateProfile")) == 0
    laptop.page.reload()
    laptop.see("This device no longer has your profile")
    laptop.open(f"#code={code}").see("That code is wrong, used or out of date")
    laptop.open().press("Start afresh")
    laptop.press("Play now")
    laptop.wait_for_turn()
    assert own(laptop)["id"] != own(phone)["id"]


def test_a_friend_changes_phones_without_leaving_the_table(visit):
    host, old, new = visit(), visit(), visit()
    address = start_together(host, old)
    hand = old.until(lambda: old.hand)
    call(old, "CreateCode", recovery=True)
    old.choose_from_menu("Add a device")
    new.open(address).press("I already have a profile")
    new.control("Code or link", "textbox").fill(old.page.locator(".code").text_content())
    new.press("Check the code")
    new.press("Use {name}", name="Zoé")
    assert new.until(lambda: new.hand) == hand and not old.calls("LeaveTable")

    new.open("#profile").touch(new.page.locator(".device", has_text="Added").get_by_role("button"))
    new.confirm("Sign out")
    new.see("Your recovery link no longer works.")


def test_a_recovery_link_is_offered_and_replaces_no_profile_unawares(visit):
    lost, new = with_profile(visit(), "Mai"), with_profile(visit(), "Tam")
    finish_deals(lost, 3)
    finish_deals(new, 1)
    lost.open().press("Save a recovery link")
    first = shown_link(lost)
    lost.open("#profile").press("Replace the link")
    lost.see("will stop working", "dialog")
    lost.confirm("Replace the link")
    with lost.page.expect_download() as download:
        lost.press("Save it as a file")
    link = shown_link(lost)
    assert link in Path(download.value.path()).read_text(encoding="utf-8")

    new.open(first).see("That code is wrong")
    new.open(link).see("no recovery link holds Tam, so it will be lost for good")
    new.see(f"Mai #{own(lost)['id']}")
    new.press("Keep {name}", name="Tam")
    assert own(new)["name"] == "Tam"
    new.open(link).press("Save a recovery link first")
    new.confirm("Close")
    new.see("To use Tam here again")
    new.press("Use {name}", name="Mai")
    new.see("You are Mai on this device.")
    assert own(new) == own(lost) and not [url for url in tab_history(new) if link in url]


def test_a_profile_is_renamed_downloaded_and_deleted(visit):
    with_profile(visit(), "Taken")
    player = with_profile(visit(), "Kim")
    finish_deals(player, 1)
    player.open("#profile").press("Change my name")
    player.control("Your name", "textbox").fill("taken")
    player.press("Save")
    player.page.locator(".refusal:not(:empty)").wait_for()
    player.control("Your name", "textbox").fill("<b>Kim")
    player.confirm("Save")
    player.see("<b>Kim", ".name-card")
    with player.page.expect_download() as download:
        player.press("Download my data")
    lines = Path(download.value.path()).read_text(encoding="utf-8").splitlines()
    assert json.loads(lines[0])["name"] == "<b>Kim" and json.loads(lines[-1])["type"] == "deal"
    player.page.evaluate("performance.now = () => 0")  # every press follows the last at once
    player.control("Delete my profile").press("Enter")
    player.see("will be deleted for good", "dialog[aria-describedby]")
    player.page.keyboard.press("Enter")
    assert not player.dialog.locator("[aria-busy]").count() and own(player)
    player.confirm("Delete my profile")
    assert not player.post("GetProfile").ok
    player.press("Play now")
    player.wait_for_turn()
    assert own(player)["name"] != "<b>Kim"


def test_a_members_only_server_takes_an_invitation_and_explains_a_ban(browser, tmp_path):
    with (
        WebServer(tmp_path / "service.db", "--members-only") as server,
        Visitor(browser, server) as host,
        Visitor(browser, server) as guest,
    ):
        invitation = operator(server, "invite")
        host.open(invitation).control("Your name", "textbox").fill("An")
        host.press("Join the club")
        host.see("Welcome, An!")
        guest.open(host.open_table("An")).see("This server is for its members")
        for text in ("ABCD", server.url + invitation):
            guest.control("Invitation link or code", "textbox").fill(text)
            guest.control("Your name", "textbox").fill("Zoé")
            guest.press("Join the club")
            guest.see("That invitation is wrong" if text == "ABCD" else "Join the table")
        guest.press("Take a seat")
        guest.see("An", ".arena")

        operator(server, "ban", "Zoé")
        guest.see("The operator has banned this device's profile")
        recovery = operator(server, "recover", "An")
        guest.page.goto("about:blank")  # so that the page has yet to learn of the ban
        guest.open(recovery).see("The operator has banned this device's profile")
        guest.press("Delete my profile")
        guest.see("Zoé #", "dialog")
        guest.confirm("Delete my profile")
        guest.open(invitation).press("I already have a profile")
        guest.control("Code or link", "textbox").fill(server.url + recovery)
        guest.press("Check the code")
        guest.press("Use {name}", name="An")
        guest.control("Back to your friends").wait_for()


def test_an_open_server_asks_for_no_invitation(visit):
    visitor = visit().open("#invite")
    visitor.see("This server is open to everyone")
    visitor.press("Home")
    visitor.control("Play now").wait_for()


def test_rated_deals_change_the_rating_and_the_ranking(visit):
    player = with_profile(visit(), "Hoa")
    finish_deals(player, 1, rated=True)
    player.open().press("Compete")
    player.press("Rated play")
    player.press("Easy", "radio")
    player.press("Play a rated deal")
    player.play_plainly()
    (deal, _), rating = call(player, "ListDeals")["deals"], own(player)["rating"]
    change = signed(deal["ratingChange"])
    player.see(f"Rating: {rating['points']} ± {rating['margin']} ({change})", "dialog")
    assert set(deal["bots"]) == {"", "easy"}

    player.open("#ranking").see(f"#{own(player)['id']} · 2 deals", ".ranks .mine")
    player.page.get_by_label("Since").fill("2999-01-01")
    player.until(lambda: player.page.url.endswith("#ranking=2999-01-01"))
    player.page.reload()
    player.see("Nobody has finished a rated deal since January 1, 2999.")
    player.open("#ranking=29990101").see("since 29990101.")


def test_a_rated_table_shows_a_bot_as_one_and_cannot_be_interrupted_or_escaped(visit):
    host, bot = with_profile(visit(), "Thu"), visit()
    call(bot, "CreateProfile", name="Deep", isBot=True)
    host.open("#rated").pick("People", "2")
    host.pick("Time for a move", "120 s")
    host.press("Open the table")
    call(bot, "JoinTable", tableId=shown_link(host).removeprefix("?table="))
    host.until(lambda: not host.dialog.count(), "the invitation to close")
    host.see("bot", "[aria-label='Deep, bot'] .tags")
    # An instant win may have ended the deal already.
    table = {"tableId": host.saved["sharedTable"]}
    while (view := call(host, "JoinTable", **table))["view"]["phase"] != "PHASE_PLAYING":
        number = view["view"]["deal"]["number"]
        for one in (host, bot):
            token = call(one, "JoinTable", **table)["token"]
            call(one, "NextDeal", token, **table, dealNumber=number)
    host.page.reload()
    host.see("Rated", ".bar")
    host.choose_from_menu("Players")
    host.control("Close the table", "switch").wait_for()
    assert not host.page.get_by_role("button", name=re.compile("Pause|Remove|Hint|Redeal")).count()
    assert not host.control("Hints", "switch").count()

    other = call(with_profile(visit()), "CreateTable", rated=True, humans=2)["view"]["tableId"]
    host.open(f"?table={other}").press("Take a seat")
    host.press("Back to my seat")
    host.see("Deep", ".arena")


def test_the_arrows_step_through_earlier_days_and_keep_the_focus(visit):
    player = visit().open("#daily=20250102")
    player.control("The day before").press("Enter")
    player.see("Wednesday, January 1, 2025")
    player.page.keyboard.press("Enter")
    player.see("Tuesday, December 31, 2024")
    player.until(lambda: player.page.url.endswith("#daily=2024-12-31"))


def test_the_deals_of_the_day_are_begun_on_one_visit_and_compared_at_the_end(visit):
    friend, player = with_profile(visit(), "Binh"), visit(permissions=["clipboard-read"])
    finish_deals(friend, 5, daily=True)
    player.open("#daily").see("Binh", ".day-results")
    assert not player.page.locator(".nets").count()
    player.control("Your name", "textbox").fill("Cuc")
    player.press("Start")
    player.see("Deal 1/5", ".bar")
    finish_deals(player, 4, daily=True)
    player.page.go_back()
    player.press("Back")
    player.see("4/5", ".ways")
    player.press("Finish today's deals")
    player.press("Continue")
    player.press("Next deal")
    player.see("Deal 5/5", ".bar")
    player.play_plainly()
    player.press("The day's results")
    player.press("Copy my result")
    day = call(player, "GetDaily")
    assert player.page.evaluate("navigator.clipboard.readText()") == day["shareText"]
    for result in day["results"]:
        row = player.page.locator(".day-results > li", has_text=result["profile"]["name"])
        assert row.locator(".nets b").all_inner_texts() == list(map(signed, result["nets"]))
    player.page.locator(".landmark .nets").wait_for(timeout=300_000)  # the search may compile
