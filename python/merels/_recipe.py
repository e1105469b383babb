"""All that it takes to make a game again, on a machine that has none of its rule files."""

from __future__ import annotations

import functools
import json
import os
import unicodedata
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from . import _core

Value = bool | int | str
Pairs = tuple[tuple[str, str], ...]

PICKLE_VERSION = 1


class Recipe(NamedTuple):
    name: str
    files: Pairs = ()
    """The names and texts of its own file and its parents', without the built-in ones."""
    options: Pairs = ()
    language: str | None = None
    words: Pairs = ()
    """Translations that are not built in."""
    weights: bytes | Literal[False] | None = None
    """With False the computer has none, and with None it has any that are built in."""
    tables: str | None = None
    """Only the path of their folder, as they can take gigabytes."""

    @staticmethod
    def of(game: _core.Game, options: Pairs, *, is_text: bool) -> Recipe:
        files = [(file["name"], file["text"]) for file in json.loads(game.about())["files"]]
        own, parents = files[:1], [file for file in files[1:] if file[0] not in built_in_names()]
        is_built_in = not is_text and own[0][0] in built_in_names()
        return Recipe(own[0][0], () if is_built_in else tuple(own + parents), options)

    def rules(self) -> _core.Game:
        if not self.files:
            return _core.Game.load(self.name, self.options)
        return _core.Game.from_text(self.files[0], self.files[1:], self.options)

    def finish(self, game: _core.Game) -> _core.Game:
        """Gives the rules their words, weights and tables."""
        if self.language is not None:
            game = game.with_words(self.language, self.words)
        if self.weights is not None:
            game = (
                game.without_weights() if self.weights is False else game.with_weights(self.weights)
            )
        return game if self.tables is None else game.with_tables(self.tables)

    def pickled(self) -> dict[str, Any]:
        return {"version": PICKLE_VERSION, **self._asdict()}

    @staticmethod
    def unpickled(state: Mapping[str, Any]) -> Recipe:
        if state["version"] > PICKLE_VERSION:
            raise ValueError(
                f"the pickle is in version {state['version']} of merels's format,"
                f" and this merels reads version {PICKLE_VERSION}"
            )
        return Recipe(*(state[field] for field in Recipe._fields))


@functools.cache
def built_in_names() -> frozenset[str]:
    return frozenset(game["name"] for game in json.loads(_core.games("en")))


def settings(options: Mapping[str, Value]) -> Pairs:
    """Options as `--set` would have them."""

    def word(value: object) -> str:
        # NumPy's truth values are no `bool`, but print as one.
        is_truth = not isinstance(value, str) and str(value) in ("True", "False")
        return unicodedata.normalize("NFC", str(value).lower() if is_truth else str(value).strip())

    return tuple(sorted((word(name), word(value)) for name, value in options.items()))


def contents(file: bytes | str | os.PathLike[str]) -> bytes:
    """A file's bytes, given them, its path, or its text if that has several lines."""
    if isinstance(file, bytes):
        return file
    if isinstance(file, str) and "\n" in file:
        return file.encode()
    with open(file, "rb") as opened:
        return opened.read()
