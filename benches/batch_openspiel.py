"""Times random play in a batch, against OpenSpiel stepped from Python, on one thread.

Usage: python benches/batch_openspiel.py [SECONDS]     It needs the packages merels and open_spiel.

Both choose each move in Python. A move is all that a player does after any roll, so OpenSpiel's
actions are counted once for each run by one player, or for each roll. Rates are for processor time,
and the best of three rounds is taken. It fails if a ratio is under the target.
"""

import itertools
import random
import sys
import time
from collections.abc import Callable
from pathlib import Path

import merels
import numpy
import pyspiel  # type: ignore[import-not-found,import-untyped,unused-ignore]

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
GAMES: dict[str, Callable[[], merels.Game]] = {
    "tic_tac_toe": lambda: merels.load("tic-tac-toe"),
    "connect_four": lambda: merels.load(EXAMPLES / "connect-four.rules"),
    "nine_mens_morris": lambda: merels.load("nine-mens-morris", flying=True),
    "checkers": lambda: merels.load("english-draughts"),
    "othello": lambda: merels.load(EXAMPLES / "reversi.rules"),
    "backgammon": lambda: merels.load("backgammon", cube=False),
}
SIZE = 256
ROUNDS = 3
TARGET = 5


def rate(seconds: float, work: Callable[[], int]) -> float:
    done, start = 0, time.process_time()
    while (elapsed := time.process_time() - start) < seconds:
        done += work()
    return done / elapsed


def ours(game: merels.Game, observing: bool) -> Callable[[], int]:
    batch, chance = merels.Batch(game, SIZE, seed=1), numpy.random.default_rng(1)

    def step() -> int:
        if observing:
            batch.observe()
        chosen = (chance.random(SIZE) * batch.counts()).astype(numpy.int64)
        return int(batch.step(chosen).lengths.sum())

    # Only finished games are counted, so the games are first spread over all their stages.
    for _ in range(1000):
        step()
    return step


def theirs(name: str, observing: bool, counting: bool = False) -> Callable[[], int]:
    """Plays a game, and gives 1, or if `counting` its moves, which would slow the timed loop."""
    game, choice = pyspiel.load_game(name), random.choice
    has_dice = game.max_chance_outcomes() > 0

    def play() -> int:
        state = game.new_initial_state()
        while not state.is_terminal():
            if has_dice and state.is_chance_node():
                actions, odds = zip(*state.chance_outcomes())
                state.apply_action(random.choices(actions, odds)[0])
                continue
            if observing:
                state.observation_tensor()
            state.apply_action(choice(state.legal_actions()))
        if not counting:
            return 1
        players = [-1] + [step.player for step in state.full_history()]
        return sum(0 <= now != before for before, now in itertools.pairwise(players))

    return play


def main() -> int:
    seconds, lowest = float(sys.argv[1]) if sys.argv[1:] else 1.0, float("inf")
    print(f"{'moves a second':32}{'merels':>12}{'OpenSpiel':>12}{'ratio':>7}")
    for name, load in GAMES.items():
        count = theirs(name, observing=False, counting=True)
        length = sum(count() for _ in range(300)) / 300
        for observing in (False, True):
            works = ours(load(), observing), theirs(name, observing)
            rounds = [[rate(seconds, work) for work in works] for _ in range(ROUNDS)]
            our_rate, their_rate = numpy.max(rounds, axis=0) * [1, length]
            lowest = min(lowest, our_rate / their_rate)
            case = f"{name}, observed" if observing else name
            print(
                f"{case:32}{our_rate:12,.0f}{their_rate:12,.0f}{our_rate / their_rate:7.1f}"
            )
    return int(lowest < TARGET)


if __name__ == "__main__":
    sys.exit(main())
