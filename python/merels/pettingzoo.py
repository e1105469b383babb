"""Any rule file as a PettingZoo environment, with an action for each pick."""

from __future__ import annotations

import copy
import functools
import os
import random
from typing import Any, Literal

import numpy
from numpy.typing import NDArray

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError as error:
    raise ImportError("environments need the extra `pettingzoo`: merels[pettingzoo]") from error

from ._batch import EPISODE_MOVES
from ._game import Game, Position, Start, load, position_of
from ._moves import Move, Pick, picks
from ._recipe import Value
from ._replies import Error
from ._requests import whole

__all__ = ["Environment", "env"]

RenderMode = Literal["human", "ansi", "svg"]

# An observation does not count further than this through a move's picks or candidates.
HIGHEST_COUNT = 1000
# What a pickle keeps of an episode under way, by these names.
EPISODE = [
    "agents",
    "agent_selection",
    "rewards",
    "_cumulative_rewards",
    "terminations",
    "truncations",
    "infos",
    "dice",
    "_position",
    "_moves",
]


def env(
    game: Start,
    /,
    *,
    render_mode: RenderMode | None = None,
    max_moves: int = EPISODE_MOVES,
    **options: Value,
) -> AECEnv:
    """An environment that plays a game, with some options set, or that starts from a position."""
    if isinstance(game, str | os.PathLike):
        game = load(game, **options)
    elif isinstance(game, Game):
        game = game.with_options(**options)
    elif options:
        raise TypeError("set the options on the game, before making the position")
    return OrderEnforcingWrapper(Environment(game, render_mode=render_mode, max_moves=max_moves))


def _key(pick: Pick) -> tuple[str, int | str]:
    """A site is the same action, whatever each player calls it."""
    return pick.role, pick.text if pick.site is None else pick.site


class Environment(AECEnv):  # type: ignore[misc]
    """Each step is one pick, so a player may act several times running. A match is one episode.

    `actions` has the pick of each action but the last two, which are `accept` and `skip`. They
    choose among the *candidates*: the moves that could end here, and any pick that has no action
    of its own. `accept` takes the present candidate, and `skip` goes on to the next.
    `dice` is the `random.Random` that throws them.
    """

    def __init__(
        self, start: Start, *, render_mode: RenderMode | None = None, max_moves: int = EPISODE_MOVES
    ) -> None:
        super().__init__()
        modes = ["human", "ansi", "svg"]
        if render_mode is not None and render_mode not in modes:
            raise ValueError(f"render_mode must be one of {modes}, and not {render_mode!r}")
        self._start = position_of(start)
        if self._start.outcome is not None:
            raise Error("The game is over before it begins.", "bad-request")
        self.game = self._start.game
        self.metadata = {"name": self.game.name, "render_modes": modes, "is_parallelizable": False}
        self.render_mode = render_mode
        self.max_moves = whole("max_moves", max_moves, 1)
        self.possible_agents = list(self.game.players)

        self.actions = picks(self.game._core.foreseen_picks())
        self.accept, self.skip = len(self.actions), len(self.actions) + 1
        self._action_of = {_key(pick): action for action, pick in enumerate(self.actions)}
        size = len(self.actions) + 2
        bounds = self.game._features.bounds() + [(0, HIGHEST_COUNT)] * size
        lowest, highest = numpy.array(bounds, numpy.float32).T
        self.action_spaces = {name: spaces.Discrete(size) for name in self.possible_agents}
        self.observation_spaces = {
            name: spaces.Dict(
                observation=spaces.Box(lowest, highest),
                action_mask=spaces.Box(0, 1, (size,), numpy.int8),
            )
            for name in self.possible_agents
        }
        self.dice = random.Random()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def position(self) -> Position:
        """A copy of the position in which the present move began."""
        return self._position.copy()

    def action(self, pick: Pick) -> int | None:
        """A pick's own action, if it has one."""
        return self._action_of.get(_key(pick))

    def candidate(self) -> Move | Pick | None:
        """What `accept` would take."""
        return self._candidates[self._skipped] if self._candidates else None

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self.dice.seed(whole("seed", seed))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {name: {} for name in self.agents}
        self._position, self._moves = self._start.copy(), 0
        self._begin_move()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """The game's features, and then for each action how late in this move it was taken."""
        is_top, features = self.possible_agents.index(agent) == 1, self.game._features
        candidate = self.candidate()
        if isinstance(candidate, Move) and len(self._candidates) > 1:
            board = features.of_move(candidate._core, is_top)
        else:
            board = features.of_picking(self._picking._core, is_top)
        mask = numpy.zeros(len(self._taken), numpy.int8)
        if agent == self.agent_selection:
            mask[self._legal()] = 1
        return {"observation": numpy.concatenate([board, self._taken]), "action_mask": mask}

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        number = -1 if action is None else whole("an action", action)
        if number not in self._legal():
            raise Error(f"The legal actions are {self._legal()}, and not {action}.", "illegal-move")
        self._cumulative_rewards[agent] = 0.0
        if number == self.skip:
            self._skipped += 1
            self._taken[self.skip] = min(self._skipped, HIGHEST_COUNT)
        elif number == self.accept:
            self._take(self._candidates[self._skipped], number)
        else:
            self._take(self._options[number], number)
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self._position.draw())
            return None
        return self._position.svg() if self.render_mode == "svg" else self._position.draw()

    def close(self) -> None:
        """There is nothing to let go of."""

    def _legal(self) -> list[int]:
        left = len(self._candidates) - self._skipped
        return sorted(self._options) + [self.accept, self.skip][:left]

    def _begin_move(self) -> None:
        self.agent_selection = self.possible_agents[self._position._core.seat()]
        self._picking = self._position.picking()
        self._taken = numpy.zeros(len(self.actions) + 2, numpy.float32)
        self._offer()
        if not self._legal() and self._position.outcome is None:
            self._position._core.check_not_stuck()

    def _offer(self) -> None:
        self._options: dict[int, Pick] = {}
        self._candidates: list[Move | Pick] = [*self._picking.finished()]
        self._skipped = 0
        for pick in self._picking.options():
            action = self.action(pick)
            if action is None or action in self._options:
                self._candidates.append(pick)
            else:
                self._options[action] = pick

    def _take(self, choice: Move | Pick, action: int) -> None:
        if isinstance(choice, Move):
            self._play(choice)
            return
        self._picking.pick(choice)
        self._taken[[action, self.skip]] = min(self._taken[: self.skip].max() + 1, HIGHEST_COUNT), 0
        self._offer()
        if not self._options and len(self._candidates) == 1:
            (only,) = self._candidates
            if isinstance(only, Move):
                self._play(only)

    def _play(self, move: Move) -> None:
        if move.is_roll:
            throws, odds = zip(*self._position.rolls(move), strict=True)
            (move,) = self.dice.choices(throws, odds)
        self._position.play(move)
        self._moves += 1
        # Games that are over as they begin make no moves, and must still come to an end.
        for _ in range(self.max_moves):
            following = self._position.next_game()
            if following is None:
                break
            self._position = following
        self._begin_move()
        if self._position.outcome is not None and following is None:
            self.rewards = {name: float(it) for name, it in self._position.rewards.items()}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        elif self._moves >= self.max_moves or self._position.outcome is not None:
            self.truncations = dict.fromkeys(self.agents, True)

    def __deepcopy__(self, memo: dict[int, Any]) -> Environment:
        copied = Environment.__new__(Environment)
        copied.__dict__.update(copy.deepcopy(self.__dict__, memo))
        return copied

    def __reduce__(self) -> tuple[Any, ...]:
        settings: dict[str, Any] = {"render_mode": self.render_mode, "max_moves": self.max_moves}
        fresh = functools.partial(Environment, **settings), (self._start,)
        if not hasattr(self, "agents"):
            return fresh
        episode = {name: getattr(self, name) for name in EPISODE}
        made = [tuple(pick) for pick in self._picking.picks()]
        return *fresh, (episode, made, self._skipped, self._taken.tolist())

    def __setstate__(self, state: tuple[dict[str, Any], list[Any], int, list[float]]) -> None:
        episode, made, skipped, taken = state
        self.__dict__.update(episode)
        self._picking = self._position.picking()
        for pick in made:
            self._picking.pick(Pick(*pick))
        self._offer()
        self._skipped, self._taken = skipped, numpy.array(taken, numpy.float32)
