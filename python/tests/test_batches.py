"""Batches, held to positions that are played one move at a time."""

import numpy
import pytest

import merels


def test_a_batch_plays_as_positions_do(shipped):
    batch, chance = merels.Batch(shipped, 2, seed=1), numpy.random.default_rng(1)
    for _ in range(40):
        position, moves, counts = batch.position(1), batch.moves(1), batch.counts()
        assert set(moves) == set(position.moves()) and len(moves) == counts[1]
        assert shipped.players[batch.turns()[1]] == position.turn
        assert (batch.observe()[1] == position.observe()).all()
        chosen = chance.integers(counts)
        move, seen = moves[chosen[1]], batch.observe_moves()[counts[0] + chosen[1]]
        step = batch.step(chosen)
        ways = [throw for throw, _ in position.rolls(move)] or [move]
        afters = [position.after(way) for way in ways]
        assert move.is_roll or (seen == afters[0].observe(position.turn)).all()
        if step.ended[1]:
            assert any(after.outcome for after in afters) and batch.position(1) == shipped.start()
        else:
            assert batch.position(1) in [after.next_game() or after for after in afters]


def test_random_tic_tac_toe_has_the_known_odds():
    batch, chance = merels.Batch("tic-tac-toe", 2000), numpy.random.default_rng(1)
    firsts, lengths = numpy.full(len(batch), numpy.nan), numpy.zeros(len(batch))
    for _ in range(9):
        step = batch.step(chance.integers(batch.counts()))
        is_first = step.ended & numpy.isnan(firsts)
        firsts[is_first], lengths[is_first] = step.rewards[is_first, 0], step.lengths[is_first]
        assert (step.rewards.sum(axis=1) == 0).all()
    shares = [(firsts == reward).mean() for reward in (1, -1, 0)]
    assert shares == pytest.approx([737 / 1260, 121 / 420, 8 / 63], abs=0.035)
    assert (lengths.min(), lengths.max()) == (5, 9)


def test_dice_are_fair_and_follow_from_the_seed():
    game = merels.load("backgammon", cube=False)
    start = game.position("white: 13*15; black: 13*15; turn: white")

    def thrown(size, seed):
        batch = merels.Batch(start, size, seed=seed)
        batch.step(numpy.zeros(size, int))
        return batch.observe()

    faces = [index for index, name in enumerate(game.features) if "dice shows" in name]
    assert (thrown(3000, 1)[:, faces].max(axis=1) > 1).mean() == pytest.approx(1 / 6, abs=0.025)
    assert (thrown(9, 1) == thrown(50, 1)[:9]).all() and (thrown(9, 1) != thrown(9, 2)).any()


def test_repetitions_before_the_start_count_in_every_game():
    shuffle = ["a1-a2", "c3-c2", "a2-a1", "c2-c3"]
    game = merels.load("three-mens-morris")
    batch = merels.Batch(game.position("white: a1 b1 b3; black: c3 c1 a3").after(*shuffle), 1)
    for _ in range(2):
        steps = [batch.step([list(map(str, batch.moves(0))).index(move)]) for move in shuffle]
        assert [step.ended[0] for step in steps] == [False, False, False, True]


def test_a_long_game_is_cut_off():
    batch = merels.Batch("damas", 1, max_moves=3)
    steps = [batch.step([0]) for _ in range(3)]
    assert [(it.cut_off[0], it.ended[0], it.lengths[0]) for it in steps[1:]] == [
        (0, 0, 0),
        (1, 0, 3),
    ]


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ([0, 9], "Game 1 has the moves 0 to 8"),
        ([-1, 0], "not -1"),
        ([0], "each of the 2"),
        ([0.5, 1], "whole"),
    ],
)
def test_a_bad_step_changes_nothing(moves, words):
    batch = merels.Batch("tic-tac-toe", 2)
    with pytest.raises((merels.Error, TypeError), match=words):
        batch.step(moves)
    assert batch.counts().tolist() == [9, 9]
