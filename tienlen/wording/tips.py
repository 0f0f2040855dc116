"""Advice for a beginner, which depends on the rules in force."""

from __future__ import annotations

from tienlen.rules import Rules
from tienlen.wording.language import tr
from tienlen.wording.rules import ends_at_first_out


def tips(rules: Rules) -> list[str]:
    return [_on_twos(rules), *_on_play(rules), _on_leftovers(rules), *_on_liability(rules)]


def _on_twos(rules: Rules) -> str:
    if "no-last-two" in rules:
        return tr(
            "Shed low single cards early. Take the lead with your 2s, but never keep them for last."
        )
    return tr("Shed low single cards early. Keep 2s and bombs to take the lead near the end.")


def _on_play(rules: Rules) -> list[str]:
    if "follow-suit" in rules:
        return [
            tr("One card is rarely worth breaking a long straight."),
            tr("Lead a suit in which you also hold a high card, to take the lead back."),
            tr("Someone has one card left? Lead a pair, or a suit that they could not follow."),
        ]
    return [
        tr("One card is rarely worth breaking a long straight or a run of pairs."),
        tr("Someone has one or two cards left? Block them with your highest."),
    ]


def _on_leftovers(rules: Rules) -> str:
    if ends_at_first_out(rules):
        return tr("2s and bombs cost coins as soon as anyone else goes out, so play them in time.")
    return tr("2s and bombs cost coins if you finish last with them, so play them in time.")


def _on_liability(rules: Rules) -> list[str]:
    found = []
    if "frozen-pays-all" in rules:
        found.append(tr("Get a first card down when you can, or you may pay for the whole table."))
    if "feeder-pays-all" in rules:
        found.append(
            tr("If the next player has one card, play your highest single, or you may pay for all.")
        )
    return found
