"""Games and their positions."""

from __future__ import annotations

import functools
import json
import os
import weakref
from collections.abc import Container, Iterable
from typing import TYPE_CHECKING, Any, Literal

from . import _core
from ._moves import Move, Outcome, Picking, Pieces, Site, pieces
from ._recipe import Recipe, Value, contents, settings

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

# Equal recipes share one game, so that a move can be played in an unpickled copy of its position,
# and rules are compiled once in a worker that is sent many positions.
_games: weakref.WeakValueDictionary[Recipe, Game] = weakref.WeakValueDictionary()
_GAMES_KEPT = 32
NAMELESS = "game.rules"


def load(game: str | os.PathLike[str], /, **options: Value) -> Game:
    """A built-in game by any of its names, or a .rules file, with some of its options set."""
    chosen = settings(options)
    # A path must not be taken for the name of a built-in game.
    name = game if isinstance(game, str) else os.fspath(game)
    if not isinstance(game, str) and not name.endswith(".rules"):
        name = os.path.join(os.curdir, name)
    rules = _core.Game.load(name, chosen)
    return _shared(Recipe.of(rules, chosen, is_text=False), rules)


def from_text(text: str, name: str = NAMELESS, /, **options: Value) -> Game:
    """A game from the text of a rule file. Errors call it `name`, and its parents lie beside that."""
    chosen = settings(options)
    rules = _core.Game.from_text((name, text), None, chosen)
    return _shared(Recipe.of(rules, chosen, is_text=True), rules)


def _shared(recipe: Recipe, rules: _core.Game | None = None) -> Game:
    game = _games.get(recipe)
    if game is None:
        game = _games.setdefault(recipe, Game(recipe, recipe.finish(rules or recipe.rules())))
    return game


_lately_unpickled = functools.lru_cache(_GAMES_KEPT)(_shared)


class Game:
    """The rules of a game, checked and ready to play. It never changes. `load` makes one."""

    def __init__(self, recipe: Recipe, core: _core.Game) -> None:
        self._recipe = recipe
        self._core = core

    @property
    def name(self) -> str:
        """Its built-in name, or the path of its file."""
        return self._recipe.name

    @property
    def title(self) -> str:
        title: str = self.about()["title"]
        return title

    @property
    def players(self) -> tuple[str, str]:
        """The players' names, the one at the bottom of the board first."""
        bottom, top = self._core.players()
        return bottom, top

    @property
    def options(self) -> dict[str, Value]:
        """Every option, with its present value."""

        def value(option: dict[str, Any]) -> Value:
            kind, text = option["values"]["kind"], str(option["value"])
            return text == "true" if kind == "truth" else int(text) if kind == "number" else text

        return {option["name"]: value(option) for option in self.about()["options"]}

    @property
    def sites(self) -> list[Site]:
        return [Site(*site) for site in self._core.sites()]

    @property
    def features(self) -> list[str]:
        """What each number of an observation counts, as in `my king c3`."""
        return self._features.names()

    @functools.cached_property
    def _features(self) -> _core.Features:
        return _core.Features(self._core)

    def about(self) -> dict[str, Any]:
        """What its file says that it is, what each option can be, and the text of its files."""
        about: dict[str, Any] = json.loads(self._core.about())
        return about

    def start(self) -> Position:
        """The position in which a game begins."""
        return Position(self, self._core.start())

    def position(self, text: str) -> Position:
        """The position that some text describes, as a `Position` prints, or as a FEN or an XGID.

        An ID can state options, such as the length of a match. The position's `game` then has them.
        """
        core = self._core.position(text)
        if core.text() == text:
            return Position(self, core)
        stated = zip(json.loads(core.about())["options"], self.about()["options"], strict=True)
        changes = {new["name"]: new["value"] for new, old in stated if new != old}
        game = self.with_options(**changes)
        return Position(game, game._core.position(core.text()))

    def with_options(self, /, **options: Value) -> Game:
        """The same game with more options set."""
        return self._with_only(dict(self._recipe.options + settings(options)).items())

    def _with_only(self, options: Iterable[tuple[str, str]]) -> Game:
        return _shared(self._recipe._replace(options=tuple(sorted(options))))

    def in_language(self, code: str) -> Game:
        """The same game, speaking to its players in a language such as `es`."""
        words = tuple(self._core.words(code))
        return _shared(self._recipe._replace(language=code, words=words))

    def with_weights(self, weights: bytes | str | os.PathLike[str] | None) -> Game:
        """The same game, which the computer plays with these weights or this file, or with none."""
        given: bytes | Literal[False] = False if weights is None else contents(weights)
        return _shared(self._recipe._replace(weights=given))

    def with_tables(self, folder: str | os.PathLike[str]) -> Game:
        """The same game, whose endings the computer plays perfectly as far as these tables go."""
        return _shared(self._recipe._replace(tables=os.path.abspath(folder)))

    def describe(self, format: Literal["text", "markdown", "html"] = "text") -> str:
        """The rule sheet, or as `html` the leaflet."""
        return self._core.describe(format)

    def board_to_print(self, size: str = "a4") -> str:
        """The empty board as SVG, for a paper such as `a4` or a length such as `18cm`."""
        return self._core.board_to_print(size)

    def __repr__(self) -> str:
        return f"<Game {label(self)}>"

    def __deepcopy__(self, memo: object) -> Game:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return unpickle_game, (self._recipe.pickled(),)


def label(game: Game, leaving_out: Container[str] = ()) -> str:
    options = (f"{name}={it}" for name, it in game._recipe.options if name not in leaving_out)
    return " ".join([game.title if game.name == NAMELESS else game.name, *options])


class Position:
    """Where a game has got to, with as much of its past as its rules can ask about.

    It prints as one line, which `Game.position` reads back without that past. Positions are equal
    if their games and those lines are.
    """

    __slots__ = ("_core", "_last", "game")

    def __init__(self, game: Game, core: _core.Position, last: _core.Move | None = None) -> None:
        self.game = game
        self._core = core
        self._last = last

    @property
    def turn(self) -> str:
        """The name of the player who decides next."""
        return self._core.turn()

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""
        found = self._core.outcome()
        return found and Outcome(*found)

    @property
    def scores(self) -> dict[str, int]:
        """Each player's points in a match, with those of this game if it is over."""
        return dict(zip(self.game.players, self._core.scores(), strict=True))

    @property
    def rewards(self) -> dict[str, int]:
        """The score for the winner and its opposite for the loser, or in a match 1 and -1 at its end."""
        gains = [0, 0] if self._core.next_game() else self._core.rewards()
        return dict(zip(self.game.players, gains, strict=True))

    def moves(self) -> list[Move]:
        """The legal moves, sorted by how they are written. A finished game has none."""
        moves = [Move(move) for move in self._core.moves()]
        if not moves and self.outcome is None:
            self._core.check_not_stuck()
        return moves

    def rolls(self, roll: Move | str = "roll") -> list[tuple[Move, float]]:
        """The ways for the dice of a roll to fall, each with its probability."""
        return [(Move(throw), odds) for throw, odds in self._core.rolls(self._found(roll))]

    def find_move(self, text: str) -> Move:
        """The legal move that some text means, such as `d2-d3`, `roll` or `roll 6 4`."""
        return Move(self._core.find_move(text))

    def play(self, move: Move | str) -> None:
        """Plays a move, or one of the `rolls`. The position is unchanged if that fails."""
        found = self._found(move)
        self._core.play(found)
        self._last = found

    def after(self, *moves: Move | str) -> Position:
        """The position that some moves lead to. This one stays as it is."""
        position = self.copy()
        for move in moves:
            position.play(move)
        return position

    def copy(self) -> Position:
        return Position(self.game, self._core.copy(), self._last)

    def next_game(self) -> Position | None:
        """The start of the next game, if this one is over and belongs to a match that is not."""
        following = self._core.next_game()
        return following and Position(self.game, following)

    def pieces(self) -> list[Pieces]:
        """The pieces on the board, and then those in the reserves."""
        return pieces(self._core.pieces())

    def picking(self) -> Picking:
        """Begins a move that is made pick by pick."""
        return Picking(self._core.picking())

    def observe(self, player: str | None = None) -> NDArray[numpy.float32]:
        """A number for each of `Game.features`, as the player to decide or this one sees them."""
        if player is not None and player not in self.game.players:
            raise ValueError(f"the players are {' and '.join(self.game.players)}, not {player!r}")
        seat = self._core.seat() if player is None else self.game.players.index(player)
        return self.game._features.of_position(self._core, seat == 1)

    def draw(self, *, unicode: bool = True, colour: bool = False) -> str:
        """The board as lines of text."""
        return self._core.draw(self._last, json.dumps({"unicode": unicode, "colour": colour}))

    def svg(self) -> str:
        """The board as a picture, which is what a notebook shows."""
        return self._core.draw(self._last, "null")

    _repr_svg_ = svg

    def _found(self, move: Move | str) -> _core.Move:
        if isinstance(move, Move):
            return move._core
        if isinstance(move, str):
            return self._core.find_move(move)
        raise TypeError(f"a move is a Move or its text, and not {move!r}")

    def __str__(self) -> str:
        return self._core.text()

    def __repr__(self) -> str:
        return f"<Position {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self.game is other.game and str(self) == str(other)

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Position:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return unpickle_position, (self.game, self._core.past(), str(self))


# Stored pickles name these two functions and this module, so none of them can be renamed.
def unpickle_game(state: dict[str, Any]) -> Game:
    return _lately_unpickled(Recipe.unpickled(state))


def unpickle_position(game: Game, past: list[str], text: str) -> Position:
    return Position(game, game._core.restore(past, text))


Start = Position | Game | str | os.PathLike[str]
"""A position, or a game that stands for its start."""


def game_of(game: Game | str | os.PathLike[str]) -> Game:
    if isinstance(game, Game):
        return game
    if isinstance(game, str | os.PathLike):
        return load(game)
    raise TypeError(f"a game is a Game, a name or a path, and not {game!r}")


def position_of(start: Start) -> Position:
    """A copy, which a long call can hold while the original is played on."""
    return start.copy() if isinstance(start, Position) else game_of(start).start()
