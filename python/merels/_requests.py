"""Arguments that several calls share, in the form that the compiled module takes."""

import json
import operator
import secrets
from collections.abc import Callable, Sequence
from typing import Any, Literal, get_args

Level = Literal["easy", "medium", "hard"]
Player = Literal["human", "computer", "random"]
Progress = Callable[[int, int | None], object]
"""Told what is done and, if it is known, what there is to do. To raise is to cancel."""

MOST_THREADS = 1024


def whole(name: str, value: int, least: int = 0, most: int = 2**64 - 1) -> int:
    """A plain integer, which may have been one of NumPy's."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, and not {value!r}") from None
    if number < least:
        raise ValueError(f"{name} must be at least {least}, and not {number}")
    if number > most:
        raise ValueError(f"{name} must be at most {most}, and not {number}")
    return number


def one_of(name: str, value: str, words: Any) -> None:
    """`words` is a `Literal`."""
    if not isinstance(value, str) or value not in get_args(words):
        raise ValueError(f"{name} must be one of {', '.join(get_args(words))}, and not {value!r}")


def optional(name: str, value: int | None, least: int = 0) -> int | None:
    return None if value is None else whole(name, value, least)


def duration(seconds: float) -> float:
    if not 0 < seconds < 1e9:
        raise ValueError(f"seconds must be a time of more than nothing, and not {seconds}")
    return float(seconds)


def seed_or_fresh(seed: int | None) -> int:
    return secrets.randbits(32) if seed is None else whole("seed", seed)


def request(**fields: Any) -> str:
    """What is None is left to its default."""
    return json.dumps({name: value for name, value in fields.items() if value is not None})


def job(
    threads: int | None = None, progress: Progress | None = None
) -> tuple[int, Progress | None]:
    return 0 if threads is None else whole("threads", threads, 1, MOST_THREADS), progress


def strength(level: Level, nodes: int | None, seconds: float | None) -> dict[str, Any]:
    """With no budget, it is a second a move."""
    one_of("level", level, Level)
    if nodes is None:
        milliseconds = 1000 * duration(1 if seconds is None else seconds)
        return {"level": level, "budget": {"time": max(1, round(milliseconds))}}
    if seconds is not None:
        raise ValueError("give nodes or seconds, and not both")
    return {"level": level, "budget": {"nodes": whole("nodes", nodes, 1)}}


def seats(players: Player | Sequence[Player]) -> list[Player]:
    """One name stands for both sides."""
    names: list[Any] = list(players) if isinstance(players, list | tuple) else [players] * 2
    for name in names:
        one_of("a player", name, Player)
    if len(names) != 2:
        raise ValueError('name both players, as in ("computer", "random"), or give one name')
    return names
