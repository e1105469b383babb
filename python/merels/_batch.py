"""Many games that are stepped at once."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple, NoReturn

from . import _core
from ._game import Position, Start, position_of
from ._moves import Move
from ._requests import seed_or_fresh, whole

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray

EPISODE_MOVES = 10_000
MOST_GAMES = 1 << 20


class Step(NamedTuple):
    """What became of each game of a batch. One that `ended` or was `cut_off` has begun again."""

    rewards: NDArray[numpy.float32]
    """A row for each game, and a column for each of `Game.players`."""
    ended: NDArray[numpy.bool_]
    cut_off: NDArray[numpy.bool_]
    lengths: NDArray[numpy.int64]
    """The moves, without rolls, of each game that has begun again, and otherwise zero."""


class Batch:
    """So many games from one position, each of which makes a whole move at every `step`.

    A move is its index among the legal moves of its game. Those are in an order that depends only
    on the position, and `observe_moves` shows where each leads. The dice follow from the seed.
    """

    def __init__(
        self, start: Start, size: int, *, seed: int | None = None, max_moves: int = EPISODE_MOVES
    ) -> None:
        self._start = position_of(start)
        self.game = self._start.game
        self._size = whole("size", size, 1, MOST_GAMES)
        self._max_moves = whole("max_moves", max_moves, 1)
        self.reset(seed)

    def reset(self, seed: int | None = None) -> None:
        """Begins every game again."""
        self._core = _core.Batch(
            self._start._core, self._size, seed_or_fresh(seed), self._max_moves
        )

    def __len__(self) -> int:
        return self._size

    def counts(self) -> NDArray[numpy.int64]:
        """The number of legal moves in each game, which is at least one."""
        return self._core.counts()

    def turns(self) -> NDArray[numpy.int64]:
        """Who decides in each game, as an index into `Game.players`."""
        return self._core.turns()

    def observe(self) -> NDArray[numpy.float32]:
        """A row of `Game.features` for each game, as the player who decides sees it."""
        return self._core.observe(self.game._features)

    def observe_moves(self) -> NDArray[numpy.float32]:
        """A row for where each move leads, as its player sees that, the first game's moves first."""
        return self._core.observe_moves(self.game._features)

    def step(self, moves: ArrayLike) -> Step:
        """Plays a move in each game, and throws the dice for a roll. If any is illegal, none is."""
        # Imported here, so that the command does not wait for it.
        import numpy

        chosen = numpy.asarray(moves)
        if chosen.ndim != 1 or chosen.dtype.kind not in "iu":
            raise TypeError("give a row of whole numbers, one for each game")
        return Step(*self._core.step(chosen.astype(numpy.int64, copy=False)))

    def position(self, index: int) -> Position:
        """A copy of one game's position."""
        return Position(self.game, self._look_at(index)[0])

    def moves(self, index: int) -> list[Move]:
        """One game's legal moves, in the order of their indices."""
        return [Move(move) for move in self._look_at(index)[1]]

    def __reduce__(self) -> NoReturn:
        raise TypeError("a batch cannot be pickled or copied, but each `position` of it can")

    def _look_at(self, index: int) -> tuple[_core.Position, list[_core.Move]]:
        return self._core.look_at(range(self._size)[index])
