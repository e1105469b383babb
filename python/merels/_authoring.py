"""Help with rule files."""

import json
import os
from typing import Any

from . import _core
from ._game import NAMELESS, Game, Start, game_of, position_of
from ._replies import Reply, reply
from ._requests import Progress, job, optional, request, whole


def games(language: str = "en") -> list[dict[str, Any]]:
    """The built-in games, each with its `name`, `title`, `family`, `about` and other names."""
    listed: list[dict[str, Any]] = json.loads(_core.games(language))
    return listed


def check(
    game: Game | str | os.PathLike[str],
    *,
    quick: bool = False,
    deny_warnings: bool = False,
    games: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Reply:
    """Finds a game's mistakes, by reading and by playing. A file that fails is not `ok`."""
    asked = request(
        quick=quick,
        deny_warnings=deny_warnings,
        games=optional("games", games, 1),
        seed=whole("seed", seed),
    )
    subject = game._core if isinstance(game, Game) else (os.fspath(game), ())
    return reply(*_core.check(subject, asked, job(None, progress)))


def why(position: Start, move: str) -> Reply:
    """The rules that allow a move, or the one that refuses it."""
    return reply(*_core.why(position_of(position)._core, str(move)))


def explain(code: str) -> str:
    """The page about an error's or a warning's code."""
    return _core.explain(code)


def format_rules(text: str, name: str = NAMELESS) -> str:
    """The text of a rule file, laid out in the standard way."""
    return _core.format(name, text)


def starter(title: str, parent: Game | str | os.PathLike[str] | None = None) -> str:
    """The text of a new rule file, which is a variant of `parent` if that is given."""
    if parent is None:
        return _core.starter(title, None)
    game = game_of(parent)
    return _core.starter(title, (game._core, game.name))
