import random
from pathlib import Path

import pytest

import merels

ROOT = Path(__file__).resolve().parents[2]
SHIPPED = [game["name"] for game in merels.games()] + sorted(ROOT.glob("examples/*.rules"))


@pytest.fixture
def root():
    return ROOT


@pytest.fixture(params=SHIPPED, ids=lambda name: Path(name).stem)
def shipped(request):
    return merels.load(request.param)


@pytest.fixture
def wander():
    """Gives each position of a random game, with the move that is then chosen."""

    def wander(position, length, seed=1):
        chance = random.Random(seed)
        for _ in range(length):
            position = position.next_game() or position
            if position.outcome:
                return
            move = chance.choice(position.moves())
            yield position, move
            position = position.after(
                chance.choice(position.rolls(move))[0] if move.is_roll else move
            )

    return wander
