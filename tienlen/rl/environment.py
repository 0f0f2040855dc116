"""A PettingZoo environment in which an episode is one deal, and the rewards are its coins."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar, SupportsIndex

import numpy as np
from gymnasium import logger, spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from tienlen.bots import BOT_NAMES, Bot, shared_bot
from tienlen.bots.lineup import BotSpec, Lineup, name_of, spec_of
from tienlen.deal import Deal
from tienlen.deal_setup import Setup, starting_coins
from tienlen.events import GameEvent
from tienlen.match import HUMAN, MatchLog
from tienlen.move import Move
from tienlen.rl import encoding
from tienlen.rl.encoding import Observation
from tienlen.rules import STANDARD, Rules, RulesLike
from tienlen.script import write_record
from tienlen.shuffle import deal_hands, normal_seed, random_seed
from tienlen.wording import replay
from tienlen.wording.events import event_text

_RENDER_MODES = ("ansi", "human")
_NO_DEAL = "no deal is being played: call reset()"


class Environment(AECEnv[str, Observation, int]):  # type: ignore[misc]  # PettingZoo has no types
    metadata: ClassVar = {
        "name": "tienlen_v1",
        "render_modes": list(_RENDER_MODES),
        "is_parallelizable": False,
    }

    def __init__(
        self, rules: Rules, bots: Mapping[int, Bot | BotSpec], render_mode: str | None
    ) -> None:
        super().__init__()
        if not set(bots) < set(range(rules.seats)):
            raise ValueError(f"bots may take some of the seats 0 to {rules.seats - 1}, but not all")
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(f"render_mode is None, 'ansi' or 'human', not {render_mode!r}")
        self.render_mode = render_mode
        self._rules = rules
        self._bots = {seat: spec_of(bot, copied=False) for seat, bot in bots.items()}
        # These need none of the lineup's timing and checks, which would slow every step.
        self._built_in = {seat: shared_bot(bot) for seat, bot in bots.items() if bot in BOT_NAMES}
        self._lineup = Lineup()
        self._match: MatchLog | None = None
        self._events: list[GameEvent] = []  # those of the latest reset or step
        self._seats = {f"player_{seat}": seat for seat in range(rules.seats) if seat not in bots}
        self._seed, self._number = random_seed(), 0
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        actions = encoding.action_count(rules)
        self.action_spaces = {a: spaces.Discrete(actions) for a in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (encoding.OBSERVATION_SIZE,), np.int8),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self._seats
        }
        state_size = rules.seats * (encoding.OBSERVATION_SIZE + 1)
        self.state_space = spaces.Box(0, 1, (state_size,), np.int8)

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals the seed's first deal, or else the next, skipping any that no agent would play."""
        if seed is not None:
            self._seed, self._number = normal_seed(seed), 0
        self._start_next_deal()
        while self._deal.is_over:
            self._start_next_deal()
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._select()
        if self.render_mode == "human":
            self.render()

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        """Before the first `reset`, PettingZoo's own would end at once and say nothing."""
        self._episode()
        return super().agent_iter(max_iter)

    def last(self, observe: bool = True) -> Any:
        self._check_has_agents()
        return super().last(observe)

    def observe(self, agent: str) -> Observation:
        if (seat := self._seats[agent]) == self._deal.turn:
            return encoding.observe(self._view, self._actions)
        return encoding.observe(self._deal.view(seat), {})

    def step(self, action: int | None) -> None:
        """An action that the mask forbids is a `ValueError`, and changes nothing."""
        self._check_has_agents()
        if self._deal.is_over:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("only an agent whose episode has ended may step with None")
        before = self._deal.net
        self._events = self._deal.apply(self.move_for(action))
        self._lineup.observe(self._episode(), self._events)
        self._let_bots_play()
        net = self._deal.net
        self._cumulative_rewards[self.agent_selection] = 0
        self.rewards = {agent: net[seat] - before[seat] for agent, seat in self._seats.items()}
        self._accumulate_rewards()
        if self._deal.is_over:  # a seat that has gone out waits for this, to be paid
            self.terminations = dict.fromkeys(self.agents, True)
        else:
            self._select()
        if self.render_mode == "human":
            self.render()

    def move_for(self, action: SupportsIndex) -> Move:
        """The move, with its cards, that this action would make for the agent whose turn it is."""
        self._check_has_agents()
        return encoding.move_for(action, {} if self._deal.is_over else self._actions)

    def record(self) -> str:
        """The episode so far, as a script for `tienlen replay` and `tienlen analyze`."""
        return write_record(self._episode())

    def state(self) -> NDArray[np.int8]:
        """Every seat's observation, then a bit for each seat that says whose turn it is."""
        deal, seats = self._deal, range(self._rules.seats)
        seen = [encoding.observe(deal.view(seat), {})["observation"] for seat in seats]
        return np.concatenate([*seen, np.array([seat == deal.turn for seat in seats], np.int8)])

    def render(self) -> str | None:
        """What has just happened, every hand, and who is to move."""
        if self.render_mode is None:
            logger.warn("render() shows nothing without a render_mode: pass 'ansi' or 'human'")
            return None
        deal, names = self._deal, list(map(replay.seat_name, range(self._rules.seats)))
        lines = [event_text(event, names, None) for event in self._events]
        lines += [f"  {name}  {hand}" for name, hand in zip(names, replay.hands(deal), strict=True)]
        if not deal.is_over:
            lines.append(replay.what_is_asked(deal.view(deal.turn)))
        text = "\n".join(line.rstrip() for line in lines)
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """Ends the opponents' programs. They start again if they are needed."""
        self._lineup.close()
        self._lineup = Lineup()

    @property
    def _deal(self) -> Deal:
        return self._episode().deal

    def _episode(self) -> MatchLog:
        if self._match is None:
            raise RuntimeError(_NO_DEAL)
        return self._match

    def _check_has_agents(self) -> None:
        if not self.agents:
            raise RuntimeError(_NO_DEAL)

    def _start_next_deal(self) -> None:
        self._number += 1
        rules = self._rules
        players = tuple(name_of(self._bots.get(seat, HUMAN)) for seat in range(rules.seats))
        hands = deal_hands(self._seed, self._number, (0,) * rules.seats)
        self._match = MatchLog(self._seed, rules, players)
        setup = Setup(rules, hands, None, starting_coins(rules), self._number)
        self._events = self._match.start(setup)
        self._let_bots_play()

    def _let_bots_play(self) -> None:
        match, deal = self._episode(), self._deal
        try:
            while (seat := deal.turn) in self._bots:
                if bot := self._built_in.get(seat):
                    events = deal.apply(bot.choose(deal.view(seat)))
                    self._lineup.observe(match, events)
                else:
                    events = self._lineup.play(match, self._bots[seat])
                self._events += events
        except BaseException:  # the episode cannot go on, but `reset` can start another
            self.agents = []
            self.close()
            raise

    def _select(self) -> None:
        self._view = self._deal.view(self._deal.turn)
        self._actions = encoding.legal_actions(self._view)
        self.agent_selection = f"player_{self._deal.turn}"


def env(
    rules: RulesLike = STANDARD,
    *,
    bots: Mapping[int, Bot | BotSpec] | None = None,
    render_mode: str | None = None,
) -> Environment:
    """`bots` seats opponents, as in `{1: "hard", 2: MyBot}`. The other seats are the agents.

    A bot is anything that `tienlen.arena` takes. An object is used as it is, and not copied.
    """
    return Environment(Rules(rules), bots or {}, render_mode)
