"""What the tests of `play` share: running it, and positions to start from."""

import json
import queue
import subprocess
import threading
from contextlib import contextmanager

from click.testing import CliRunner

from tests.support import ROOT, TIENLEN
from tienlen import make_bot
from tienlen.match import MatchLog
from tienlen.rules import Rules
from tienlen.script import read_script
from tienlen.wording.language import set_language
from tienlen_cli.main import tienlen

CASES = ROOT / "tests" / "cases"
PATIENCE = 90  # seconds, for a machine under load

HAND = "3s 3h 4c 4d 5s 5h 6d 6h 7s 7d 10c Qd 2h"
# Seat 0 leads with HAND, or answers 7♣.
LEAD = f"seed 1\nrules no-instant-wins\nopener 0\nhand 0: {HAND}\nhand 3: 7c 7h Js Jc\n"
ANSWER = LEAD.replace("opener 0", "opener 3") + "3: 7c\n"


def run(*arguments, typed=""):
    """The command, in this process."""
    try:
        arguments = list(map(str, arguments))
        return CliRunner().invoke(tienlen, arguments, typed, catch_exceptions=False)
    finally:
        set_language("en")


def play(*arguments, typed=""):
    """The events of `play --json` against `greedy`."""
    result = run("play", "--json", "--level", "greedy", *arguments, typed=typed)
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def of_type(events, *types):
    return [event for event in events if event["type"] in types]


def written(folder, text):
    path = folder / "position.txt"
    path.write_text(text, encoding="utf-8")
    return path


def view_of(script, seat=0):
    return read_script(script).deal.view(seat)


def greedy_match(seed, deals=1, rules="standard"):
    rules = Rules(rules)
    match = MatchLog(seed, rules, ("human", *["greedy"] * (rules.seats - 1)))
    bot = make_bot("greedy")
    for _ in range(deals):
        match.next_deal()
        while not match.deal.is_over:
            match.deal.apply(bot.choose(match.deal.view(match.deal.turn)))
    return match


def lines_of(match, seat=0):
    """What that seat types to play the match."""
    history = [step for entry in match.entries for step in entry.deal.history]
    return "".join(f"{move}\n" for mover, move in history if mover == seat)


class Process:
    """The real command, with pipes. Its output is read in a thread, so no wait is endless."""

    def __init__(self, *arguments, **settings):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        self.child = subprocess.Popen(
            [*TIENLEN, *map(str, arguments)], encoding="utf-8", **pipes, **settings
        )
        self.seen = []
        self._lines = queue.Queue()
        threading.Thread(target=self._pump, daemon=True).start()

    def _pump(self):
        for line in self.child.stdout:
            self._lines.put(line)
        self._lines.put(None)

    def send(self, line):
        self.child.stdin.write(line + "\n")
        self.child.stdin.flush()

    def line(self):
        line = self._lines.get(timeout=PATIENCE)
        assert line is not None, f"it has ended: {self.child.stderr.read()}\n{self.seen[-5:]}"
        self.seen.append(line)
        return line

    def until(self, text):
        while text not in (line := self.line()):
            pass
        return line

    def event(self, *types):
        while (event := json.loads(self.line()))["type"] not in types:
            pass
        return event

    def play_out(self):
        """Makes the first legal move until a deal ends."""
        while (event := self.event("turn", "deal_end"))["type"] == "turn":
            self.send(" ".join(event["legal"][0]) or "pass")
        return event


@contextmanager
def running(*arguments, **settings):
    process = Process(*arguments, **settings)
    try:
        yield process
    finally:
        process.child.kill()
        process.child.wait()
