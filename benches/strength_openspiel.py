#!/usr/bin/env python3
"""Plays `merels best` against OpenSpiel's C++ MCTS at equal time, with OpenSpiel as referee.

Needs `pip install open_spiel`. Exits 1 if merels takes less than 70% of the points in a game.
"""

import argparse
import json
import math
import pathlib
import re
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

import pyspiel  # type: ignore[import-not-found]

ROOT = pathlib.Path(__file__).resolve().parent.parent
TARGET = 0.7
PLAYERS = ("white", "black")
# In the order of OpenSpiel's numbers.
POINTS = re.findall(r"\w\d", "a7d7g7 b6d6f6 c5d5e5 a4b4c4e4f4g4 c3d3e3 b2d2f2 a1d1g1")
CELLS = [f"{file}{rank}" for rank in range(6, 0, -1) for file in "abcdefg"]


def position(pieces: list[list[str]], state: pyspiel.State) -> str:
    fields = [f"{player}: {' '.join(own)}" for player, own in zip(PLAYERS, pieces)]
    return "; ".join([*fields, f"turn: {PLAYERS[state.current_player()]}"])


def sites_of(marks: str, picture: str, sites: list[str]) -> list[list[str]]:
    shown = re.findall(f"[.{marks}]", picture)
    return [[site for site, at in zip(sites, shown) if at == mark] for mark in marks]


def connect_four_position(state: pyspiel.State) -> str:
    return position(sites_of("xo", str(state), CELLS), state)


def connect_four_actions(move: str) -> list[int]:
    return ["abcdefg".index(move[0])]


def morris_position(state: pyspiel.State) -> str:
    picture, _, hands = str(state).partition("Men to deploy:")
    pieces = sites_of("WB", picture, POINTS)
    for own, held in zip(pieces, hands.split()):
        own += ["hand"] * int(held)
    return position(pieces, state)


def morris_actions(move: str) -> list[int]:
    played, *taken = move.split("x")
    *origin, to = (POINTS.index(site) for site in played.split("-"))
    action = len(POINTS) * (origin[0] + 1) + to if origin else to
    return [action, *map(POINTS.index, taken)]


@dataclass
class Pairing:
    """One game, as each program knows it."""

    arguments: list[str]
    position: Callable[[pyspiel.State], str]
    actions: Callable[[str], list[int]]


PAIRINGS = {
    "connect_four": Pairing(
        [str(ROOT / "examples/connect-four.rules")],
        connect_four_position,
        connect_four_actions,
    ),
    "nine_mens_morris": Pairing(
        ["nine-mens-morris", "--set", "flying=true"], morris_position, morris_actions
    ),
}


def ask(merels: subprocess.Popen[str], text: str) -> str:
    assert merels.stdin and merels.stdout
    print(text, file=merels.stdin, flush=True)
    return str(json.loads(merels.stdout.readline())["move"])


def play(
    name: str,
    merels: subprocess.Popen[str],
    number: int,
    seconds: float,
    times: tuple[list[float], list[float]],
) -> float:
    """The points that merels takes from one game. It has the first move in every other."""
    pairing, game, seat = PAIRINGS[name], pyspiel.load_game(name), number % 2
    rival = pyspiel.MCTSBot(
        game,
        pyspiel.RandomRolloutEvaluator(1, number),
        uct_c=2.0,
        max_simulations=10**9,
        max_memory_mb=1000,
        solve=True,
        seed=number,
        verbose=False,
        max_wall_clock_time=seconds,
    )
    state = game.new_initial_state()
    while not state.is_terminal():
        ours, started = state.current_player() == seat, time.perf_counter()
        if ours:
            actions = pairing.actions(ask(merels, pairing.position(state)))
        else:
            actions = [rival.step(state)]
        times[not ours].append(time.perf_counter() - started)
        for action in actions:
            if not state.is_terminal():
                state.apply_action_with_legality_check(action)
    return float(state.returns()[seat] + 1) / 2


def match(name: str, binary: str, games: int, milliseconds: float) -> float:
    """Reports a match, and gives merels' share of its points."""
    command = [binary, "best", *PAIRINGS[name].arguments, "--position", "-", "--json"]
    command += ["--time", f"{milliseconds}ms"]
    times: tuple[list[float], list[float]] = ([], [])
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as merels:
        points = [
            play(name, merels, number, milliseconds / 1000, times)
            for number in range(games)
        ]
    share = sum(points) / games
    error = math.sqrt(sum((point - share) ** 2 for point in points)) / games
    ours, theirs = (1000 * sum(spent) / len(spent) for spent in times)
    print(
        f"{name}: {points.count(1)} won, {points.count(0.5)} drawn, {points.count(0)} lost;"
        f" {share:.1%} of the points (standard error {error:.1%}, target {TARGET:.0%});"
        f" {ours:.1f} ms a move against {theirs:.1f} ms",
        flush=True,
    )
    return share


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="a release build of merels")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--milliseconds", type=float, default=20)
    parser.add_argument("--only", choices=PAIRINGS)
    given = parser.parse_args()
    if given.games < 1 or given.milliseconds <= 0:
        parser.error("--games and --milliseconds must be above zero")
    names = [given.only] if given.only else list(PAIRINGS)
    shares = [
        match(name, given.binary, given.games, given.milliseconds) for name in names
    ]
    return int(min(shares) < TARGET)


if __name__ == "__main__":
    sys.exit(main())
