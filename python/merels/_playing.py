"""The computer player, games in progress, and their records."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Sequence
from typing import Any, Literal

from . import _core
from ._game import Game, Position, Start, game_of, load, position_of
from ._moves import Move, Outcome
from ._recipe import contents
from ._replies import Error, Reply, reply
from ._requests import (
    Level,
    Player,
    Progress,
    job,
    optional,
    request,
    seats,
    seed_or_fresh,
    strength,
)


class Computer:
    """Chooses moves in one game, for either side. It is costly to set up, so use it again.

    It thinks for `seconds`, by default one, or looks at so many `nodes`. With `nodes`, its move
    depends only on the position, its past and the seed.
    """

    def __init__(
        self,
        game: Game | str | os.PathLike[str],
        *,
        level: Level = "hard",
        nodes: int | None = None,
        seconds: float | None = None,
        threads: int | None = None,
    ) -> None:
        self._threads = threads
        thinking = json.dumps(strength(level, nodes, seconds))
        self._core = _core.Computer(game_of(game)._core, thinking, job(threads))

    def choose(
        self, position: Position, *, seed: int | None = None, progress: Progress | None = None
    ) -> Move:
        """The move to play, which may be a roll."""
        if position.outcome is not None:
            raise Error(f"The game is over: {position.outcome}", "illegal-move")
        held, watch = position_of(position)._core, job(self._threads, progress)
        return Move(self._core.choose(held, seed_or_fresh(seed), watch))


def best(
    start: Start,
    *,
    level: Level = "hard",
    nodes: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Move:
    """The move that a new `Computer` chooses."""
    position = position_of(start)
    computer = Computer(position.game, level=level, nodes=nodes, seconds=seconds, threads=threads)
    return computer.choose(position, seed=seed)


class Session:
    """A game or a match in progress: who plays, the dice, undo and the record.

    `players` begins with the side that moves first. With `dice="manual"`, say how each roll fell.
    Repetitions are counted from the start, since a record holds nothing earlier.
    """

    def __init__(
        self,
        start: Start,
        players: Player | Sequence[Player] = ("human", "computer"),
        *,
        dice: Literal["auto", "manual"] = "auto",
        level: Level = "hard",
        nodes: int | None = None,
        seconds: float | None = None,
        seed: int | None = None,
    ) -> None:
        position, thinking = position_of(start), strength(level, nodes, seconds)
        seating = request(
            players=seats(players), dice=dice, strength=thinking, seed=seed_or_fresh(seed)
        )
        self.game = position.game
        self._core = _core.Session(self.game._core.restore([], str(position)), seating)

    @classmethod
    def resume(cls, record: str, game: Game | None = None) -> Session:
        """Goes on with the text of a record, under `game` or else the game that it names.

        If the rules have changed, it warns and plays the record as far as it is legal.
        """
        name, options = _core.Session.heading(record)
        session = cls.__new__(cls)
        session.game = load(name, **dict(options)) if game is None else game._with_only(options)
        session._core, found = _core.Session.resume(record, session.game._core, seed_or_fresh(None))
        for finding in json.loads(found):
            warnings.warn(finding["message"], stacklevel=2)
        return session

    @property
    def position(self) -> Position:
        """A copy of the present position."""
        return Position(self.game, *self._core.position())

    @property
    def outcome(self) -> Outcome | None:
        """How the present game ended, by the rules or by a player's word."""
        found = self._core.outcome()
        return found and Outcome(*found)

    @property
    def scores(self) -> dict[str, int]:
        """Each player's points in a match."""
        return dict(zip(self.game.players, self._core.scores(), strict=True))

    def play(self, move: Move | str) -> Move:
        """Plays a move for whoever is to decide. For a roll it gives how the dice fell."""
        return Move(self._core.play(self.position._found(move)))

    def go_on(self, *, progress: Progress | None = None) -> list[Move]:
        """Plays until a person must decide or play is over, and gives the moves and rolls made."""
        return [Move(move) for move in self._core.go_on(job(None, progress))]

    def hint(self) -> Move:
        """What the computer would play at its best level."""
        return Move(self._core.hint(job()))

    def undo(self) -> list[str]:
        """Takes back a person's latest decision and all that followed, and gives those."""
        return self._core.undo()

    def redo(self) -> list[str]:
        """Plays again what the latest `undo` took back."""
        return self._core.redo()

    def resign(self, points: int | None = None) -> None:
        """Gives up the game for some points. With none, it also gives up a match."""
        self._core.resign(optional("points", points))

    def review(self, *, progress: Progress | None = None) -> list[dict[str, Any]]:
        """The five worst moves of each game."""
        mistakes: list[dict[str, Any]] = json.loads(self._core.review(job(None, progress)))
        return mistakes

    def history(self) -> list[str]:
        """Each move, roll and resignation so far, as in `white: d2`."""
        return self._core.history()

    def record(self) -> str:
        """The text of the record, for `resume` and for `merels play --resume`."""
        return self._core.record()

    def _repr_svg_(self) -> str:
        return self.position.svg()

    def __reduce__(self) -> tuple[Any, ...]:
        return unpickle_session, (self.record(), self.game)


# Stored pickles name this function and this module.
def unpickle_session(record: str, game: Game) -> Session:
    return Session.resume(record, game)


def replay(
    file: bytes | str | os.PathLike[str],
    game: Game | str | os.PathLike[str] | None = None,
    *,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> Reply:
    """Checks every game of a record, a PDN file or match text, given its path, text or bytes.

    `game` is for a file that names no built-in one.
    """
    rules, asked = None if game is None else game_of(game)._core, request(encoding=encoding)
    return reply(_core.replay(contents(file), rules, asked, job(None, progress)))


def convert(
    file: bytes | str | os.PathLike[str],
    to: Literal["record", "pdn", "mat"],
    game: Game | str | os.PathLike[str] | None = None,
    *,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> Reply:
    """Writes the legal games of a file in another format, as the reply's `"text"`."""
    rules, asked = None if game is None else game_of(game)._core, request(encoding=encoding)
    return reply(_core.convert(contents(file), json.dumps(to), rules, asked, job(None, progress)))
