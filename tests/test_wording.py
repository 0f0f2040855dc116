"""The sentences that the terminal and the service share, and their catalogues."""

import asyncio
import gettext
import io
import re
import string

import pytest

from tests.cli.playing import CASES
from tienlen import IllegalMove, Move, Rules
from tienlen.script import read_script
from tienlen.wording import catalogues, labels
from tienlen.wording.events import event_text
from tienlen.wording.language import (
    LANGUAGES,
    best_language,
    current_language,
    set_language,
    using_language,
)
from tienlen.wording.lessons import lessons
from tienlen.wording.numbers import amount, percent, signed
from tienlen.wording.refusals import REASONS, move_refusal
from tienlen.wording.text import plain_text

NAMES = ["Ann", "Bob", "Cyd", "Dee"]


def test_tasks_on_one_loop_keep_their_own_languages():
    async def reply(language):
        set_language(language)
        await asyncio.sleep(0)
        return labels.kind_name(Move("Kc"))

    async def together():
        return await asyncio.gather(*map(reply, LANGUAGES))

    assert asyncio.run(together()) == ["single", "carte seule", "lá lẻ"]
    assert current_language() == "en"


def test_french_punctuation_cannot_wrap_onto_a_line_of_its_own():
    texts = [text for m in catalogues.catalogue("fr") for text in catalogues.forms(m.string)]
    assert [text for text in texts if re.search(" [:;?!»]|« ", text)] == []


def test_the_best_language_is_the_first_that_the_game_speaks():
    assert best_language(["de-DE", "VI", "fr"]) == "vi"
    assert best_language(["French_France"]) == "fr"
    assert best_language(["de", ""]) == "en"


@pytest.mark.parametrize(
    ("language", "wanted"),
    [
        ("en", ["1,020", "+1.5", "-20", "0.0", "25%"]),
        ("fr", ["1\u202f020", "+1,5", "-20", "0,0", "25\xa0%"]),
        ("vi", ["1.020", "+1,5", "-20", "0,0", "25%"]),
    ],
)
def test_numbers_are_written_as_the_language_writes_them(language, wanted):
    with using_language(language):
        written = [amount(1020), signed(1.5, 1), signed(-20), signed(-0.04, 1), percent(0.25)]
    assert written == wanted


def test_plain_text_keeps_joiners_and_disarms_controls():
    family = "👩\u200d👧 می\u200cرود"
    assert plain_text(family) == family
    assert plain_text("a\x1b[2J\u202eb\tc\nd") == "a\ufffd[2J\ufffdb c\ufffdd"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_refusal_has_words(language):
    params = {
        "text": "x",
        "cards": "3s",
        "table": "4s",
        "seat": "1",
        "turn": "2",
        "kind": "pair",
        "size": "3",
    }
    with using_language(language):
        assert all("{" not in move_refusal(code, params) for code in REASONS)
        assert str(IllegalMove("too_low", **params)) == "3♠ does not beat 4♠"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_event_has_words(language):
    with using_language(language):
        for case in [*CASES.glob("[fir]*.txt"), *CASES.glob("house*.txt")]:
            entry = read_script(case.read_text(encoding="utf-8")).entries[0]
            names = NAMES[: entry.deal.rules.seats]
            for event in entry.events():
                text = event_text(event, names, 0)
                assert "{" not in text and not text.endswith((" ", ":")), event


@pytest.mark.parametrize("language", catalogues.TRANSLATED)
def test_every_message_is_translated_and_compiled(language):
    def fields(text):
        return {name for _, name, _, _ in string.Formatter().parse(text) if name}

    def content(path, data):
        if path.suffix != ".mo":
            return data
        return gettext.GNUTranslations(io.BytesIO(data))._catalog | {"": ""}

    catalogue, source = catalogues.catalogue(language), catalogues.messages_in_the_source()
    assert {message.id for message in catalogue} == {message.id for message in source}
    for message in filter(lambda message: message.id, catalogue):
        english = catalogues.forms(message.id)[0]
        for text in catalogues.forms(message.string):
            assert text and not message.fuzzy, english
            assert fields(text) == fields(english), english
    for path, data in catalogues.compiled(language).items():
        assert content(path, path.read_bytes()) == content(path, data), "run `make translations`"


def test_the_lessons_follow_the_rules_in_force():
    def verdicts(rules):
        (_, _), (_, plays), (_, answers) = lessons(Rules(rules))
        return len(plays), {f"{one.cards} on {one.table}": one.text for one in answers}

    (south_plays, south), (north_plays, north) = verdicts("standard"), verdicts("northern")
    assert (south_plays, north_plays) == (6, 5)
    assert (south["Qd on 7s"], north["Qd on 7s"]) == ("beats", "does not beat")
    quad = "5s 5c 5d 5h on 2d 2h"
    assert (south[quad], north[quad]) == ("can chop", "does not beat")
