"""Long calls that count, playtest, solve, compare and learn.

Each lets other threads run, stops at Ctrl-C, and by default uses every core.
"""

import json
import os
from collections.abc import Callable, Sequence
from typing import Any

from . import _core
from ._game import Game, Start, game_of, label, position_of
from ._recipe import contents
from ._replies import Reply, playtest, reply
from ._requests import (
    Level,
    Player,
    Progress,
    duration,
    job,
    optional,
    request,
    seats,
    seed_or_fresh,
    strength,
    whole,
)

PLAYTEST_NODES = 1000
PLAYTEST_MOVES = 100_000


def perft(
    start: Start,
    depth: int,
    *,
    divide: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Reply:
    """Counts the sequences of moves of each length up to `depth`."""
    asked = request(depth=whole("depth", depth), divide=divide)
    return reply(*_core.perft(position_of(start)._core, asked, job(threads, progress)))


def playtest_request(
    games: int | None,
    seed: int | None,
    players: Player | Sequence[Player],
    thinking: dict[str, Any],
    max_moves: int,
) -> dict[str, Any]:
    sides = seats(players)
    usual = 100 if "computer" in sides else 1000
    return {
        "games": usual if games is None else whole("games", games),
        "seed": seed_or_fresh(seed),
        "players": sides,
        "strength": thinking,
        "max_moves": whole("max_moves", max_moves),
    }


def simulate(
    start: Start,
    games: int | None = None,
    *,
    seed: int | None = None,
    players: Player | Sequence[Player] = "random",
    level: Level = "hard",
    nodes: int | None = None,
    seconds: float | None = None,
    max_moves: int = PLAYTEST_MOVES,
    detailed: bool = False,
    profile: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Reply:
    """Plays many games, and totals how they ended. `players` begins with the side to move.

    With `detailed`, the reply's `html` also shows which clauses and sites were used.
    """
    nodes = PLAYTEST_NODES if nodes is None and seconds is None else nodes
    fields = playtest_request(games, seed, players, strength(level, nodes, seconds), max_moves)
    asked = request(**fields, detailed=detailed, profile=profile)
    return playtest(_core.simulate(position_of(start)._core, asked, job(threads, progress)))


def solve(
    start: Start,
    *,
    tables: str | os.PathLike[str] | None = None,
    symmetry: bool = True,
    memory: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Reply:
    """The value with perfect play. `memory` is in bytes, and `tables` is a folder to keep them in."""
    means = symmetry, optional("memory", memory, 1), tables
    return reply(*_core.solve(position_of(start)._core, means, job(threads, progress)))


def endgames(
    game: Game | str | os.PathLike[str],
    pieces: int,
    *,
    tables: str | os.PathLike[str] | None = None,
    symmetry: bool = True,
    memory: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Reply:
    """Solves every position with empty reserves and at most so many pieces."""
    means, most = (symmetry, optional("memory", memory, 1), tables), whole("pieces", pieces, 2, 64)
    return reply(*_core.endgames(game_of(game)._core, most, means, job(threads, progress)))


def diff(
    first: Start,
    second: Start,
    *,
    nodes: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Reply:
    """How two games differ, with a short game that shows it."""
    one, other = position_of(first), position_of(second)
    asked = request(nodes=optional("nodes", nodes, 1), seed=whole("seed", seed))
    names = label(one.game), label(other.game)
    return reply(*_core.diff(one._core, other._core, names, asked, job(None, progress)))


def learn(
    game: Game | str | os.PathLike[str],
    *,
    seconds: float | None = None,
    games: int | None = None,
    seed: int | None = None,
    parent: Game | bytes | str | os.PathLike[str] | None = None,
    depth: int = 1,
    match_games: int | None = None,
    keep: Callable[[dict[str, Any], bytes], object] | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Reply:
    """Teaches the computer a game, and gives the reply's `weights` for `Game.with_weights`.

    `parent` has weights to start from. `keep` is given each stage and the weights so far, and is
    called once more after Ctrl-C, so that nothing need be lost.
    """
    inherited = parent._core.weights() if isinstance(parent, Game) else None
    if isinstance(parent, Game) and inherited is None:
        raise ValueError(f"{label(parent)} has no weights to start from")
    if parent is not None and not isinstance(parent, Game):
        inherited = contents(parent)
    seed = seed_or_fresh(seed)
    asked = request(
        seconds=None if seconds is None else duration(seconds),
        games=optional("games", games, 1),
        seed=seed,
        depth=whole("depth", depth, 1, 6),
        match_games=optional("match_games", match_games),
        command=f"merels.learn in Python, with seed {seed}",
    )
    stages: list[tuple[str, bytes]] = []

    def hand_over() -> None:
        while stages:
            stage, weights = stages.pop(0)
            if keep is not None:
                keep(json.loads(stage), weights)

    def watch(done: int, total: int | None) -> None:
        hand_over()
        if progress is not None:
            progress(done, total)

    try:
        said, weights = _core.learn(
            game_of(game)._core, inherited, asked, stages, job(threads, watch)
        )
    finally:
        hand_over()
    learnt = reply(said[0], f"Against the computer as it played before, it {said[1]}.")
    learnt.weights = weights
    return learnt
