"""Moves, whole or pick by pick, and the plain data of a position."""

from __future__ import annotations

import json
from typing import Literal, NamedTuple, NoReturn

from . import _core


class Site(NamedTuple):
    """A site of the board. No piece can stand on a bend, which is only where a line curves."""

    name: str
    x: float
    y: float
    is_bend: bool


class Pieces(NamedTuple):
    """Like pieces on one site or in one reserve. `site` is an index into `Game.sites`."""

    place: str
    site: int | None
    owner: str | None
    kind: str
    number: int


class Outcome(NamedTuple):
    """How a game ended. A draw has no `winner`, and `reason` names the clause that ended it."""

    winner: str | None
    reason: str
    score: int
    text: str

    def __str__(self) -> str:
        return self.text


class Pick(NamedTuple):
    """One choice within a move: a site, a reserve, a number, or a word such as `roll`."""

    text: str
    role: Literal["from", "over", "to", "taken", "kind", "other", "word"]
    site: int | None


def picks(data: str) -> list[Pick]:
    return [Pick(**pick) for pick in json.loads(data)]


def pieces(data: str) -> list[Pieces]:
    return [Pieces(*entry.values()) for entry in json.loads(data)]


class Move:
    """All that a player does before the next decision, or one way for the dice to fall.

    It prints as it is written, and can be played only in the position that it was found in.
    """

    __slots__ = ("_core",)

    def __init__(self, core: _core.Move) -> None:
        self._core = core

    @property
    def is_roll(self) -> bool:
        """Whether this is `roll`, which is played by playing one of its `Position.rolls`."""
        return self._core.is_roll()

    def picks(self) -> list[Pick]:
        """The picks that make it, in the order in which it is written."""
        return picks(self._core.picks())

    def __str__(self) -> str:
        return self._core.text()

    def __repr__(self) -> str:
        return f"<Move {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and self._core.is_same(other._core)

    def __hash__(self) -> int:
        return hash(str(self))

    def __copy__(self) -> Move:
        return self

    def __deepcopy__(self, memo: object) -> Move:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("a move belongs to its position: pickle str(move), which `play` takes too")


class Picking:
    """A move in the making, as it is made with a mouse. `Position.picking` begins one."""

    def __init__(self, core: _core.Picking) -> None:
        self._core = core

    def options(self) -> list[Pick]:
        """What can be picked next. Each leads to a legal move."""
        return picks(self._core.options())

    def pick(self, pick: Pick) -> None:
        """Makes one of the options."""
        self._core.pick(json.dumps(pick._asdict()))

    def back(self) -> bool:
        """Takes back the latest pick, and says whether there was one."""
        return self._core.back()

    def picks(self) -> list[Pick]:
        """The picks so far."""
        return picks(self._core.picks())

    def finished(self) -> list[Move]:
        """The moves that need no more picks. There may be options too, where a chain can go on."""
        return [Move(move) for move in self._core.finished()]

    def preview(self) -> list[Pieces]:
        """The pieces as the picks so far leave them."""
        return pieces(self._core.preview())

    def asking(self) -> list[str]:
        """What the rules ask for next, in the players' words."""
        return self._core.asking()

    def __deepcopy__(self, memo: object) -> Picking:
        return Picking(self._core.copy())
