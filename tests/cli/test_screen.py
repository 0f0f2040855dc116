"""The drawing, and the languages that it comes in."""

import json
from dataclasses import replace

import pytest

from tests.cli.playing import CASES, LEAD, greedy_match, run, view_of
from tienlen import Card
from tienlen.bots.planner import group_hand
from tienlen.cards import with_symbols
from tienlen.deal import rewound
from tienlen.rules import HOUSE_RULES
from tienlen.script import read_script, write_record
from tienlen.wording import catalogues
from tienlen.wording.language import LANGUAGES, locale_language, set_language
from tienlen.wording.names import NICKNAMES
from tienlen_cli.render import event_lines, pages
from tienlen_cli.render.board import Frame, draw_compact, draw_table
from tienlen_cli.render.cards import hand_in_boxes
from tienlen_cli.render.charts import chart
from tienlen_cli.render.names import screen_names
from tienlen_cli.render.status import status
from tienlen_cli.render.text import styled, unglued, wrap
from tienlen_cli.session.controls import CONTROLS
from tienlen_cli.session.controls.reading import help_page
from tienlen_cli.tables import HostedState, Named, Player, Scene
from tienlen_cli.transliterate import in_ascii

PEOPLE = (
    Player(display_name="Bartholomew the Great"),
    Player(display_name="王小明王小明王小明", away=True),
    Player(display_name="Player 3"),
    Player(display_name="Player 4"),
)
CHOP = """\
seed 1
opener 3
hand 0: 4s 4h 5s 5h 6s 6h
hand 3: 2h
3: 2h
0: 4s 4h 5s 5h 6s 6h
1: pass
"""
GLANCE = """\
── Deal 1 · medium ───────────────────────────────────────────────────
                  Minh 1,000  ▮▮▮▮▮▮▮▮▮▮ 10  passed
Hoa 1,000                       ╭───╮                        Lan 1,000
2 cards!                        │ 2♠│                        ▮▮▮▮▮▮▮ 7
                                ╰───╯
                             Hoa's single

                       ╭───╮╭───╮  ╭───╮  ╭───╮
                       │ 6♣││ 6♦│  │ 7♦│  │10♠│
                       ╰───╯╰───╯  ╰───╯  ╰───╯
                          You 1,000  passed"""


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    set_language("en")


def slow(value):
    return pytest.param(value, marks=pytest.mark.slow)


def frame_of(view, players=None):
    players = players or [Player(bot="medium", display_name=name) for name in NICKNAMES]
    scene = Scene(view.seat, view.rules, tuple(players[: len(view.counts)]), view)
    return Frame(
        scene, tuple(move.cards for move in group_hand(view.hand, view.rules)), view.hand[::3]
    )


def text_of(lines):
    return "\n".join(unglued(line.plain).rstrip() for line in lines)


@pytest.mark.parametrize("language", ["fr", *(slow(code) for code in LANGUAGES if code != "fr")])
@pytest.mark.parametrize("width", [slow(29), 39, slow(78)])
def test_everything_fits_the_screen_and_has_an_ascii_form(language, width):
    set_language(language)
    for case in sorted(CASES.glob("*.txt")):
        entry = read_script(case.read_text(encoding="utf-8")).entries[0]
        seats = entry.deal.rules.seats
        lines = []
        for made in range(0, len(entry.deal.history), 4):
            frame = frame_of(
                rewound(entry.deal, made).view([*range(seats), None][made % 5 % (seats + 1)]),
                PEOPLE,
            )
            # Below 39 columns, a front end shows the drawing only when it happens to fit.
            drawings = [draw_compact(frame, width)] + (
                [draw_table(frame, width)] if width >= 39 else []
            )
            for drawing in drawings:
                text = text_of(drawing)
                assert len(drawing) <= 21
                assert all(with_symbols([card]) in text for card in frame.scene.view.hand)
                lines += drawing
            lines += wrap(status(frame.scene), width)
        scene = frame_of(entry.deal.view(0), PEOPLE).scene
        names = tuple(player.display_name for player in scene.players)
        for event in entry.events():
            lines += event_lines.tell(Named(event, names, 0), width)
        if case.name.startswith("house"):
            lines += help_page(CONTROLS, scene, width) + pages.tips_page(scene.rules, width)
            lines += pages.seen_page(scene.view, width)
            lines += pages.rules_page(scene.rules, width)
        for line in lines:
            assert line.cell_len <= width, line.plain
            assert in_ascii(unglued(line.plain)).count("?") == line.plain.count("?") or "王" in line


def test_the_table_at_a_glance():
    deal = rewound(greedy_match(42).deal, 29)
    frame, groups = frame_of(deal.view(0)), (("6c", "6d"), ("7d",), ("10s",))
    groups = tuple(tuple(map(Card, group)) for group in groups)
    assert text_of(draw_table(frame._replace(groups=groups, raised=()), 70)) == GLANCE


@pytest.mark.parametrize("seat", [0, 1, 2, 3, None])
def test_any_seat_sits_at_the_bottom_with_the_next_on_its_right(seat):
    names = ["Ann", "Bob", "Cyd", "Dee"]
    frame = frame_of(view_of(LEAD, seat), [Player(display_name=name) for name in names])
    lines = text_of(draw_table(frame, 78)).splitlines()
    bottom, right, top, left = (names[((seat or 0) + step) % 4] for step in range(4))
    assert lines[1].split()[0] == top
    assert lines[2].split() == [left, "1,000", right, "1,000"]
    assert lines[-1].split()[0] == (bottom if seat is None else "You")


@pytest.mark.parametrize("raised", ["3s", "2h"])
def test_a_raised_card_leaves_both_rows_of_a_narrow_hand_whole(raised):
    drawn = text_of(hand_in_boxes([view_of(LEAD).hand], [Card(raised)], 39))
    assert drawn.count("╭───╮") == drawn.count("╰───╯") == 13


def test_a_match_of_a_set_length_counts_only_its_finished_deals():
    frame = frame_of(view_of("seed 42\ndeal 4\n"))
    scene = replace(frame.scene, hosting=HostedState(deals=2))
    assert text_of(draw_table(Frame(scene), 78)).startswith("── Deal 1/2 · medium ")
    lobby = replace(scene, view=None)
    assert text_of(draw_table(Frame(lobby), 78)).startswith("── Table · 2 deals · medium ")


def test_no_two_seats_have_one_name():
    assert screen_names(["Ann", "You", "Hoa", "Hoa"], 0) == ["You", "You#1", "Hoa#2", "Hoa#3"]
    twins = [f"Bartholomew the Great{end}" for end in ("", " 2")]
    assert screen_names(twins, None) == ["Bartholo…eat", "Bartholo…t 2"]
    joined_up = "👩\u200d👧 Mẹ"
    assert screen_names([joined_up], None) == [joined_up]


def test_the_status_shows_the_clock_and_a_lost_connection():
    scene = frame_of(view_of(LEAD, 1)).scene
    assert text_of(wrap(status(replace(scene, deadline=0)), 22)) == "Waiting for Mai…\n(0 s left)"
    remark = status(replace(scene, deadline=0), styled("A typo."))
    assert text_of([remark]) == "A typo. (0 s left)"
    assert "reconnecting" in status(replace(scene, connected=False))


@pytest.mark.parametrize(
    ("case", "wanted"),
    [
        (
            "chop-chain-of-4",
            "* CHOP *\nHoa pays you 60: 4♠ 4♣ 4♦ 4♥ (40) chopped, with 20 from the",
        ),
        ("frozen-1", "* FROZEN * no card played"),
        ("frozen-1", " 20: fine for being frozen"),
        ("instant-dragon", "* INSTANT WIN * a dragon"),
        ("leftover-bombs", " left in hand"),
        ("house-chain-refund", ": the last chop is handed back"),
        ("house-count-cards", " cards left"),
    ],
)
def test_each_payment_says_why(case, wanted):
    assert wanted in run("play", "--from", CASES / f"{case}.txt", "--level", "greedy").stdout


@pytest.mark.parametrize("prices", ["standard", "red-two=0"])
def test_a_chop_is_shouted_and_counted_even_if_it_is_free(prices, private_home):
    script = f"rules {prices} no-instant-wins\n{CHOP}"
    (games := private_home / "games").mkdir()
    (games / "game-1.txt").write_text(write_record(read_script(script)))
    page = run("play", "--from", games / "game-1.txt", "--seat", 2, typed="log\n").stdout
    assert page.count("3 pairs in a row  * CHOP *") == page.count("CHOP") == 2
    assert json.loads(run("stats", "--json").stdout)["chops_made"] == 1


def test_a_chart_keeps_its_ends_and_its_width():
    assert text_of(chart([0, 20, 10], 30, str, 3)) == "20 ┤    ╭───╮\n   ┤    │   ╰───\n 0 ┤────╯"
    assert max(line.cell_len for line in chart(range(10_000), 39, str)) == 39
    assert text_of(chart([5], 39, str)) == "5 ┤────"


@pytest.mark.parametrize(
    ("rules", "gone"), [("count-cards", ["Places", "Frozen"]), ("no-instant-wins", ["Instant win"])]
)
def test_rules_leaves_out_what_a_house_rule_replaces(rules, gone):
    standard, page = (run("rules", "--rules", name).stdout for name in ("standard", rules))
    assert all(topic in standard and topic not in page for topic in gone)
    assert "Chops" in page


def test_ascii_has_a_likeness_for_every_character_of_every_message():
    for language in catalogues.TRANSLATED:
        for message in filter(lambda message: message.id, catalogues.catalogue(language)):
            texts = (
                [*message.id, *message.string]
                if message.pluralizable
                else [message.id, message.string]
            )
            assert all(in_ascii(text).count("?") == text.count("?") for text in texts), texts
    assert in_ascii("Waiting for Tuấn…") == "Waiting for Tuan."


def test_levels_and_languages_are_named_in_the_players_language():
    typed = "niveau\nlangue tiếng Việt\nmức\n"
    page = run("play", "--seed", 42, "--lang", "fr", typed=typed).stdout
    assert "facile, moyen, difficile" in page and "dễ, vừa, khó" in page


def test_rules_lists_every_house_rule():
    page = run("rules", "--rules", "count-cards").stdout
    in_force, others = page.split("House rules in force")[1].split("rules to choose from")
    assert "count-cards" in in_force
    listed = {line.split()[0] for line in others.splitlines() if line[:1].isalpha()}
    assert listed & set(HOUSE_RULES) == set(HOUSE_RULES) - {"count-cards"}


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "fr_FR.UTF-8", "LC_ALL": "vi_VN"}, "vi"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "de:vi:fr"}, "vi"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LC_ALL": "C", "LANGUAGE": "fr"}, "en"),
        ({"LANG": "fr_FR.UTF-8", "LANGUAGE": "en:fr"}, "en"),
    ],
)
def test_the_language_comes_from_the_locale(environment, language, monkeypatch):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert locale_language() == language
    lead = {"en": "You open", "fr": "Vous ouvrez", "vi": "đi đầu"}[language]
    assert lead in run("play", "--seed", 42).stdout
    assert "neither cards" in run("play", "--seed", 42, "--json", typed="zz\n").stdout
