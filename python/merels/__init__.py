"""Play, check and analyse board games, each described by a .rules file.

>>> import merels
>>> position = merels.load("tic-tac-toe").start()
>>> position.play("b2")
>>> len(position.moves())
8
"""

from . import _core
from ._analysis import diff, endgames, learn, perft, simulate, solve
from ._authoring import check, explain, format_rules, games, starter, why
from ._batch import Batch, Step
from ._game import Game, Position, from_text, load
from ._moves import Move, Outcome, Pick, Picking, Pieces, Site
from ._playing import Computer, Session, best, convert, replay
from ._replies import Error, Reply
from ._sweep import Table, sweep

__version__: str = _core.VERSION

__all__ = [
    "Batch",
    "Computer",
    "Error",
    "Game",
    "Move",
    "Outcome",
    "Pick",
    "Picking",
    "Pieces",
    "Position",
    "Reply",
    "Session",
    "Site",
    "Step",
    "Table",
    "best",
    "check",
    "convert",
    "diff",
    "endgames",
    "explain",
    "format_rules",
    "from_text",
    "games",
    "learn",
    "load",
    "perft",
    "replay",
    "simulate",
    "solve",
    "starter",
    "sweep",
    "why",
]

# Tracebacks and help then name the package, and not the files within it.
for _name in __all__:
    globals()[_name].__module__ = __name__
