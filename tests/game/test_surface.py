"""All that is public. A name may be added here, but never removed or changed once released."""

import dataclasses
import inspect
import json
import re

import click
import pytest

import tienlen
from tests.cli.playing import CASES, greedy_match, lines_of, play, run, running, written
from tests.cli.test_analyze import BLUNDER
from tests.support import ROOT, need_module
from tienlen import findings
from tienlen.events import BillItem, Reason, WinningHand
from tienlen.move import Kind
from tienlen.rules import HOUSE_RULES, PRESETS, PRICES
from tienlen.wording.coach import FIGURES, REASON_CODES
from tienlen.wording.refusals import REASONS
from tienlen_cli import main
from tienlen_service.refusals import STATUSES
from tienlen_service.server import background_server
from tienlen_service.settings import Settings

MEMBERS = {
    "Bot": "choose(view)",
    "Card": "rank suit",
    "Deal": "apply(move,*,seat=None) copy() from_seed(seed,number=1,*,opener=None,rules='standard')"
    " hands history is_over legal_moves() net places rules turn view(seat)",
    "Event": "",
    "IllegalMove": "",
    "Match": "at(deal,move=1) coins deal deals next_deal() record() redeal() rules seed",
    "Move": "cards kind",
    "Rules": "names prices seats",
    "View": "chain coins counts frozen hand history legal_moves() lowest_opens net number opener"
    " owner passed places rules sample(rng) seat table turn",
}
CALLS = {
    "Card": "(name)",
    "Deal": "(hands,opener=None,rules='standard')",
    "Match": "(seed=None,rules='standard')",
    "Move": "(cards)",
    "Rules": "(names='standard')",
    "arena": "(bot,opponents,*,baseline=None,deals=1000,seed='arena',rules='standard',jobs=1)",
    "make_bot": "(name,seed=0)",
    "read_record": "(text)",
    "review": "(deal,seat=0)",
}
EVENTS = {
    "deal": "number opener hands",
    "play": "seat cards kind chops",
    "pass": "seat",
    "round": "leader",
    "payment": "payer payee coins reason cards carried place items",
    "finish": "seat place",
    "frozen": "seat",
    "unknown_leftovers": "seat",
    "instant_win": "seat kind",
    "refill": "seat coins",
    "deal_end": "places net coins hands",
    "redeal": "",
}
WORDS = [
    (Kind, "pass single pair triple quad straight pairs"),
    (Reason, "chop place frozen leftovers instant_win refund cards three_spades liability"),
    (WinningHand, "four_twos dragon six_pairs five_pair_run one_colour four_triples four_threes"),
    (
        HOUSE_RULES,
        "two-players three-players four-pairs-anytime chain-refund count-cards no-instant-wins"
        " winner-takes-all no-last-two leftovers-to-third weak-quad one-colour-wins"
        " four-triples-win four-threes-win follow-suit bombs-anytime frozen-pays-all"
        " feeder-pays-all",
    ),
    (PRESETS, "standard northern"),
    (
        PRICES,
        "black-two red-two three-pairs quad four-pairs last third frozen instant-win card"
        " frozen-card out-on-three-spades left-with-three-spades coins",
    ),
    (
        REASONS,
        "empty_move unknown_card duplicate_card deal_over no_such_seat not_your_turn card_not_held"
        " not_a_combination two_in_run leader_cannot_pass must_include_lowest already_passed"
        " wrong_kind wrong_length cannot_chop too_low only_twos_left mixed_suits wrong_suit",
    ),
]
COACH_WORDS = [
    (
        REASON_CODES,
        "missed_sure_win missed_chop risked_freeze missed_freeze left_unblocked risked_chop"
        " kept_leftovers broke_combination spent_two_early gave_up_lead needless_pass should_wait"
        " spent_high wrong_order risked_liability missed_short_suit led_wrong_suit",
    ),
    (
        FIGURES,
        "first top_two last out_next round chop chopped frozen freeze leftovers seat_out"
        " played_whole wins_later stuck liable",
    ),
]
# The codes of an `error` line, beside those of the moves and of the service.
ERRORS = (
    "expect_failed newer_format not_text too_large bad_file unknown_hand unknown_bot bot_fault"
    " ambiguous misnamed nothing_to_undo no_undo unknown_level unknown_language unknown_switch"
    " unknown_reaction unknown_length unknown_player already_started not_alone nothing_to_review"
    " costly_move unreachable bad_reply"
)
REFUSALS = {
    "INVALID_ARGUMENT": "bad_request bad_name bad_rules bad_script empty_move unknown_card"
    " duplicate_card no_such_seat bad_text impossible_position",
    "PERMISSION_DENIED": "not_host banned",
    "UNAUTHENTICATED": "token_needed bad_token profile_needed bad_profile bad_code"
    " invitation_needed bad_invitation",
    "NOT_FOUND": "no_such_table no_such_deal no_such_drill",
    "ALREADY_EXISTS": "request_id_reused name_taken already_seated",
    "FAILED_PRECONDITION": "table_full table_closed seat_taken not_started deal_not_over"
    " deal_over not_your_turn"
    " card_not_held not_a_combination two_in_run leader_cannot_pass must_include_lowest"
    " already_passed wrong_kind wrong_length cannot_chop too_low only_twos_left"
    " mixed_suits wrong_suit not_hosted not_seated paused hints_off match_not_over"
    " not_allowed rated_deal_running day_over profile_in_use",
    "ABORTED": "stale_turn",
    "OUT_OF_RANGE": "no_such_event",
    "RESOURCE_EXHAUSTED": "script_too_large too_many_tables too_many_streams rate_limited"
    " workers_busy talking_too_fast too_many_profiles",
    "UNAVAILABLE": "storage_unavailable disk_full server_stopping try_again",
    "DATA_LOSS": "table_damaged",
    "INTERNAL": "internal",
}
# Here, the fields of a nested object follow its own name and a dot.
LINES = {
    "turn": "seat hand table legal",
    "hint": "cards",
    "error": "code message",
    "undo": "",
    "message": "text",
    "table": "id join",
    "talk": "seat name text reaction",
    "standings": "final players players.rank players.seat players.name players.bot players.net"
    " players.coins players.places players.chops players.chopped players.running_net"
    " players.seated players.inherited players.refills",
    "explain": "seat move bot unit candidates candidates.cards candidates.score",
    "script": "file",
}
ARENA = "bot opponent rules seed deals coins_per_deal ci95 places"
SCORE = "bot coins_per_deal ci95"
STATS = (
    "deals net undone places chops_made chops_suffered freezes_made frozen instant_wins redeals"
    " levels coins winnings mistakes mistakes.reviewed mistakes.not_reviewed mistakes.coins_lost"
    " mistakes.coins_lost_per_deal mistakes.bots mistakes.kinds"
    " mistakes.bots.easy mistakes.bots.medium mistakes.bots.hard mistakes.bots.expert"
)
VALUE = "cards coins ci95"
REASON = "code message cards seat figures figures.what figures.played figures.best"


def nested(name, fields):
    return f" {name} " + " ".join(f"{name}.{field}" for field in fields.split())


PLAYERS = nested("players", "name bot vacant")
JSON_FIELDS = {
    "arena greedy greedy --deals 2": ARENA,
    "arena greedy greedy --deals 2 --baseline easy --until-settled": ARENA
    + " baseline edge edge_ci95 settled",
    "ladder greedy easy --deals 2 --jobs 1": "rules seed deals"
    + nested("ranking", SCORE + nested("against", SCORE)),
    "stats": STATS + nested("server", STATS),
}
TABLE_FIELDS = {
    "tables": "id rules started arranged rated" + PLAYERS,
    "db tables": "id changed phase public deals rules" + PLAYERS,
}
RATING = " rating margin provisional"
PROFILE = "id name is_bot deals rated_deals" + RATING
DAILY = "day expert" + nested("ranking", "rank id name is_bot net nets")
PAST_DEAL = "id finished kind rules seat names bots is_bot place net rating_change"
CLUB_FIELDS = {
    "profile --bot easy": PROFILE,
    "profile --bot easy --link": PROFILE + " code link",
    "profile --bot easy --devices": PROFILE + nested("devices", "id name current added last_seen"),
    "profile --bot easy --seats": PROFILE + nested("seats", "table kind changed"),
    "profile --bot easy --history": PROFILE + nested("history", PAST_DEAL),
    "ranking": nested("ranking", "rank id name is_bot deals coins_per_deal" + RATING),
    "ranking --daily": DAILY,
}
CLUB_LINES = {
    "play --bot easy --rated --deals 1": "type change" + RATING,
    "play --bot easy --daily": DAILY + " type net nets share",
}
CHOICE = (
    "move hand table counts loss ci95 repeat_of"
    + nested("played", VALUE)
    + nested("best", VALUE)
    + nested("mistake", f"{REASON} retry")
)
COACH_FIELDS = {
    "analyze": "coins_lost_per_deal ci95 rules"
    + nested(
        "deals", "number seat net coins_lost ci95 coins_from_cards luck" + nested("choices", CHOICE)
    ),
    "hint --at 1:5": "number move seat"
    + nested("moves", VALUE)
    + nested("reason", REASON)
    + nested("plan", "plays places message"),
    "hint --at 1:5 --move pass": "number move seat"
    + nested("moves", VALUE)
    + nested("reason", REASON)
    + nested("plan", "plays places message")
    + nested("asked", "cards coins loss ci95" + nested("reason", REASON)),
}
# These classes are private, but public calls return them.
PARTS = {
    findings.Review: "number seat choices net coins_from_cards is_finished mistakes coins_lost"
    " ci95 luck",
    findings.Verdict: "number view played best loss ci95 reason repeat_of",
    findings.MoveValue: "move coins ci95",
    findings.Explanation: "code cards seat figures facts",
    findings.Figure: "what played best",
    BillItem: "cards coins",
}
FLAGS = {
    "play": "level seed rules from at seat mouse json pace deals record force lang ascii new server"
    " table humans name public clock tls tls-ca hosted length hints"
    " rated daily bot move-seconds",
    "replay": "at finish deal step explain seed deals level rules record force json lang ascii",
    "analyze": "seat deal new details json lang ascii",
    "hint": "at move hand counts beat by passed gone rules details json lang ascii",
    "drill": "seed rules positions theme json lang ascii",
    "stats": "json lang ascii",
    "rules": "rules lang ascii",
    "host": "hosted length hints humans name public clock "
    "level seed rules from at seat mouse json pace deals record"
    " force lang ascii table host port http-port",
    "web": "no-browser http-port port db",
    "tables": "server all tls tls-ca json lang ascii",
    "profile": "server name invitation rename link recovery code devices sign-out seats history"
    " deal stats export delete yes bot tls tls-ca json lang ascii",
    "ranking": "server since daily day tls tls-ca json lang ascii",
    "watch": "server table tls tls-ca json pace deals record force lang ascii",
    "serve": "host port db backup-folder keep-backups tls-cert tls-key metrics-port log-level"
    " max-message-bytes"
    " max-script-bytes max-tables max-streams max-rate max-expert-queue workers idle-seconds"
    " expire-days http-port allow-origin allow-host trusted-proxy members-only rules timezone"
    " max-profiles history-days profile-days",
    "db": "",
    "db tables": "db json",
    "db export": "db",
    "db check": "db",
    "db backup": "db force keep",
    "db restore": "db",
    "db migrate": "db",
    "db profiles": "db json",
    "db rename": "db",
    "db ban": "db lift",
    "db recover": "db url",
    "db invite": "db url days withdraw",
    "arena": "deals seed rules jobs cluster json baseline until-settled worst force move-seconds",
    "ladder": "deals seed rules jobs cluster json move-seconds",
}


def parameters(function):
    signature = inspect.signature(function)
    bare = [
        p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"
    ]
    return str(inspect.Signature(bare)).replace(" ", "")


def members(cls):
    fields = dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ()
    own = {name: getattr(cls, name) for name in vars(cls) if not name.startswith("_")}
    described = [
        name + parameters(value) if callable(value) else name for name, value in own.items()
    ]
    return {*described, *(field.name for field in fields)}


def fields_in(value):
    if isinstance(value, dict):
        return {*value, *(f"{name}.{part}" for name in value for part in fields_in(value[name]))}
    return set().union(*map(fields_in, value)) if isinstance(value, list) else set()


def printed(command, *more):
    return list(map(json.loads, run(*command.split(), *more, "--json").stdout.splitlines()))


def named_in(*pages):
    text = "".join((ROOT / "docs" / f"{page}.md").read_text("utf-8") for page in pages)
    return set(re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`\n]+)`", text))))


@pytest.fixture
def server(tmp_path):
    with background_server(Settings(port=0, db=str(tmp_path / "tables.db"))) as port:
        yield f"127.0.0.1:{port}"


def test_python_names():
    assert set(tienlen.__all__) == {*MEMBERS, *CALLS}
    for name, expected in MEMBERS.items():
        assert members(getattr(tienlen, name)) == set(expected.split()), name
    assert {name: parameters(getattr(tienlen, name)) for name in CALLS} == CALLS


@pytest.mark.parametrize(("part", "expected"), PARTS.items())
def test_the_parts_of_reviews_and_payments(part, expected):
    assert members(part) == set(expected.split())


def test_what_the_arena_gives():
    result = tienlen.arena("greedy", "greedy", deals=1)
    assert members(type(result)) == {
        "deals",
        "coins_per_deal",
        "ci95",
        "places",
        "edge",
        "edge_ci95",
    }


@pytest.mark.slow
def test_the_environments_names():
    need_module("pettingzoo")
    assert {name: parameters(getattr(tienlen.rl, name)) for name in tienlen.rl.__all__} == {
        "PolicyBot": "(policy)",
        "env": "(rules='standard',*,bots=None,render_mode=None)",
    }


def test_events():
    kinds = [kind for kind in tienlen.Event.__subclasses__() if kind.__module__ == "tienlen.events"]
    assert {k.type: " ".join(f.name for f in dataclasses.fields(k)) for k in kinds} == EVENTS


@pytest.mark.parametrize(("found", "expected"), WORDS + COACH_WORDS)
def test_words_that_programs_read(found, expected):
    assert set(found) == set(expected.split())


@pytest.mark.parametrize("name", sorted({*FLAGS, *main.COMMANDS}))
def test_flags(name):
    command = main.tienlen
    for word in name.split():
        command = command.get_command(None, word)
    options = [param for param in command.params if isinstance(param, click.Option)]
    flags = {flag for option in options for flag in option.opts + option.secondary_opts}
    assert flags == {f"--{flag}" for flag in FLAGS[name].split()}


def test_the_services_refusals():
    assert {code: name for name, codes in REFUSALS.items() for code in codes.split()} == STATUSES


@pytest.mark.parametrize(("command", "fields"), JSON_FIELDS.items())
def test_fields_of_json_summaries(command, fields):
    assert fields_in(printed(command)) == set(fields.split())


@pytest.mark.slow
@pytest.mark.parametrize(("command", "fields"), COACH_FIELDS.items())
def test_fields_of_the_coach(tmp_path, command, fields):
    assert fields_in(printed(command, written(tmp_path, BLUNDER))) == set(fields.split())


def test_fields_of_listed_tables(server, tmp_path):
    with running("play", "--server", server, "--humans", 2, "--public", "--json") as opener:
        assert fields_in(opener.event("table")) == {"type", *LINES["table"].split()}
        where = {"tables": ("--server", server), "db tables": ("--db", tmp_path / "tables.db")}
        for command, fields in TABLE_FIELDS.items():
            assert fields_in(printed(command, *where[command])) == set(fields.split())


def test_fields_of_profiles_and_rankings(server, monkeypatch):
    async def quick_expert(*_):
        return 0

    monkeypatch.setattr("tienlen_service.workers.Workers.run_long", quick_expert)
    for command, fields in (CLUB_LINES | CLUB_FIELDS).items():
        assert fields_in(printed(command, "--server", server)[-1]) == set(fields.split())
        assert set(re.findall(r"\w+", fields)) - {"type"} <= named_in("club-terminal")


def test_lines_beside_the_events(server):
    typed = "4h\nhint\nhelp\n3s\nundo\n" + lines_of(greedy_match(42)) + "standings\n"
    lines = play("--seed", 42, typed=typed)
    lines += play("--seed", 42, "--server", server, "--hosted", typed="say hello\n3s\n")
    lines += printed("replay --explain --level easy", *sorted(CASES.glob("*.txt"))[:2])
    found = {(line["type"], *sorted(fields_in(line) - {"type"})) for line in lines}
    listed = {(kind, *sorted(fields.split())) for kind, fields in LINES.items() if kind != "table"}
    assert {line for line in found if line[0] not in EVENTS} == listed


def test_the_commands_error_codes():
    folders = (
        "cli",
        "tienlen/script",
        "service/tienlen_service/wire",
        "service/tienlen_service/client",
    )
    source = "".join(
        path.read_text("utf-8") for folder in folders for path in (ROOT / folder).rglob("*.py")
    )
    raised = re.findall(r'(?:BadLine|TableError|Fault|Refusal|refuse|fail)\(\s*"(\w+)"', source)
    assert set(raised) <= {*ERRORS.split(), *STATUSES}
    assert set(ERRORS.split()) <= set(re.findall(r'"(\w+)"', source))


def test_the_docs_name_all_of_it():
    public = {
        *tienlen.__all__,
        *(member.partition("(")[0] for listed in MEMBERS.values() for member in listed.split()),
        *EVENTS,
        *(word for listed in EVENTS.values() for word in listed.split()),
        *(word for _, listed in WORDS for word in listed.split()),
        *(f"--{flag}" for flag in FLAGS["replay"].split()),
    }
    assert public - named_in("rules", "scripts", "python") == set()


def test_the_docs_name_all_that_the_commands_print():
    tables = (LINES, JSON_FIELDS, TABLE_FIELDS, COACH_FIELDS, PARTS)
    lists = [*LINES, ERRORS, *(listed for table in tables for listed in table.values())]
    public = set(re.findall(r"\w+", " ".join([*lists, *(words for _, words in COACH_WORDS)])))
    pages = "scripts", "python", "playing", "friends", "pipes", "authors", "coach", "operating"
    assert public - named_in(*pages) == set()
