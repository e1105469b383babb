"""Playtests of many variants and settings, shared among machines or threads."""

from __future__ import annotations

import html
import itertools
import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, cast

from . import _core
from ._analysis import PLAYTEST_MOVES, PLAYTEST_NODES, playtest_request
from ._game import Position, Start, label, position_of
from ._recipe import Value
from ._replies import Reply, playtest
from ._requests import MOST_THREADS, Level, Player, Progress, strength, whole
from ._workers import Portion, Ray, Threads

# Several for each worker keep them all busy, though some games take far longer than others.
PORTIONS_A_WORKER = 8


class Row(NamedTuple):
    variant: str
    options: dict[str, Value | None]
    """Each that is varied, with None for those that the variant lacks."""
    start: Position


class Table(list[dict[str, Any]]):
    """A row for each variant and setting. `pandas.DataFrame(table)` takes it as it is.

    `replies` has what `simulate` would give for each row.
    """

    replies: list[Reply]

    def _cells(self) -> list[list[str]]:
        def cell(value: object) -> str:
            text = (
                f"{value:.3f}" if isinstance(value, float) else "" if value is None else str(value)
            )
            return "".join(letter if letter.isprintable() else "\ufffd" for letter in text)

        rows = [*(list(row) for row in self[:1]), *(row.values() for row in self)]
        return [[cell(value) for value in row] for row in rows]

    def __str__(self) -> str:
        cells = self._cells()
        widths = [max(map(len, column)) for column in zip(*cells)]
        lines = ([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])] for row in cells)
        return "\n".join("  ".join(line) for line in lines)

    def _repr_html_(self) -> str:
        def line(number: int, row: list[str]) -> str:
            tag = "td" if number else "th"
            return f"<tr>{''.join(f'<{tag}>{html.escape(cell)}</{tag}>' for cell in row)}</tr>"

        return f"<table>{''.join(itertools.starmap(line, enumerate(self._cells())))}</table>"


def sweep(
    variants: Start | Iterable[Start],
    vary: Mapping[str, Iterable[Value]] | None = None,
    *,
    games: int | None = None,
    seed: int | None = None,
    players: Player | Sequence[Player] = "random",
    level: Level = "hard",
    nodes: int = PLAYTEST_NODES,
    max_moves: int = PLAYTEST_MOVES,
    on: Literal["ray", "threads"] | None = None,
    threads: int | None = None,
    portion: int | None = None,
    progress: Progress | None = None,
) -> Table:
    """Playtests each variant under every combination of the options in `vary` that it has.

    A variant may be a position, which then keeps its pieces whatever the options would set up.
    It runs on Ray if `ray.init` has been called, and otherwise on threads, unless `on` says which.
    A worker plays `portion` games at a time. The table does not depend on any of that.
    """
    # Every mistake is found before the first game is played.
    rows = _rows(variants, vary or {})
    fields = playtest_request(games, seed, players, strength(level, nodes, None), max_moves)
    asked, each = json.dumps(fields), fields["games"]
    for row in rows:
        _core.join_portions(row.start._core, asked, [])
    portion = None if portion is None else whole("portion", portion, 1)

    workers = _workers(on, threads)
    size = portion or -(-each * len(rows) // (PORTIONS_A_WORKER * workers.count)) or 1
    portions = [
        Portion(row, first, min(first + size, each))
        for row in range(len(rows))
        for first in range(0, each, size)
    ]
    played: list[list[str]] = [[] for _ in rows]
    done = 0

    def take(portion: Portion, totals: str) -> None:
        nonlocal done
        played[portion.row].append(totals)
        done += portion.end - portion.first
        if progress is not None:
            progress(done, each * len(rows))

    workers.play([row.start for row in rows], asked, portions, take)

    table = Table()
    table.replies = []
    for row, totals in zip(rows, played, strict=True):
        table.replies.append(playtest(_core.join_portions(row.start._core, asked, totals)))
        table.append(_columns(row, table.replies[-1]))
    return table


def _workers(on: str | None, threads: int | None) -> Ray | Threads:
    if on not in (None, "ray", "threads"):
        raise ValueError(f'on must be "ray" or "threads", and not {on!r}')
    ray = sys.modules.get("ray")
    if on == "ray" or (on is None and threads is None and ray and ray.is_initialized()):
        return Ray()
    return Threads(whole("threads", threads, 1, MOST_THREADS) if threads is not None else None)


def _rows(variants: Start | Iterable[Start], vary: Mapping[str, Iterable[Value]]) -> list[Row]:
    is_one = isinstance(variants, str) or not isinstance(variants, Iterable)
    given = [cast(Start, variants)] if is_one else list(cast(Iterable[Start], variants))
    starts = [position_of(variant) for variant in given]
    values = {name: _values(name, listed) for name, listed in vary.items()}
    known = {name for start in starts for name in start.game.options}
    rows = []
    for variant, start in zip(given, starts, strict=True):
        # A name that no variant has is passed on, to be refused.
        names = [name for name in values if name in start.game.options or name not in known]
        for chosen in itertools.product(*(values[name] for name in names)):
            options = dict(zip(names, chosen, strict=True))
            game = start.game.with_options(**options)
            if not isinstance(variant, Position):
                begun = game.start()
            else:
                begun = start if game is start.game else game.position(str(start))
            rows.append(Row(label(start.game, names), {**dict.fromkeys(values), **options}, begun))
    return rows


def _values(name: str, listed: Iterable[Value]) -> list[Value]:
    values = [] if isinstance(listed, str) or not isinstance(listed, Iterable) else list(listed)
    if not values:
        raise ValueError(f"vary needs a list of values for {name}, and not {listed!r}")
    return values


def _columns(row: Row, totals: Reply) -> dict[str, Any]:
    first = row.start._core.seat()
    wins, intervals = list(totals["wins"].values()), list(totals["intervals"]["wins"].values())
    figures = {
        "games": totals["games"],
        "first_wins": wins[first],
        "second_wins": wins[1 - first],
        "draws": totals["draws"],
        "unfinished": totals["unfinished"],
        "first_low": intervals[first][0],
        "first_high": intervals[first][1],
        "length": totals["length"]["mean"],
        "choices": totals["choices"],
        "seed": totals["seed"],
    }
    taken = {"variant", *figures}
    options = {f"set {name}" if name in taken else name: it for name, it in row.options.items()}
    return {"variant": row.variant, **options, **figures}
