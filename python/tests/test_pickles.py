"""Games, positions and errors that are stored, or sent to another process."""

import copy
import pickle
import shutil
import subprocess
import sys

import pytest

import merels

SHUFFLE = ["a1-a2", "c3-c2", "a2-a1", "c2-c3"]
SHUFFLING = "white: a1 b1 b3; black: c3 c1 a3; turn: white"


def again(value):
    return pickle.loads(pickle.dumps(value))


def test_a_position_comes_back_whole(shipped, wander):
    for position, move in list(wander(shipped.start(), 30))[::7]:
        restored = again(position)
        assert restored == position and restored.moves() == position.moves()
        assert restored._core.past() == position._core.past()
        assert move.is_roll or restored.after(move) == position.after(move)


def test_an_ended_game_stays_ended():
    position = merels.load("backgammon").position("white: 6*15; black: 6*15; turn: white")
    dropped = position.after("double", "drop")
    assert again(dropped).outcome == dropped.outcome and dropped.outcome.winner == "white"


def test_repetitions_are_remembered():
    twice = merels.load("three-mens-morris").position(SHUFFLING).after(*SHUFFLE)
    for copied in [again(twice), copy.copy(twice), copy.deepcopy(twice)]:
        thrice = copied.after(*SHUFFLE)
        assert thrice.outcome.reason == again(thrice).outcome.reason == "repeated"
    assert twice.game.position(str(twice)).after(*SHUFFLE).outcome is None


def test_a_game_takes_its_files_words_and_weights_with_it(root, tmp_path):
    folder = shutil.copytree(root / "tests/fixtures/words-1", tmp_path / "games")
    (folder / "mine.rules").write_text('game "Mine" extends "corners.rules"')
    spanish = merels.load(folder / "mine.rules").in_language("es").start().after("b2", "a1")
    eastward = merels.load(root / "tests/fixtures/weights-1/eastward.rules")
    taught = eastward.with_weights(root / "tests/fixtures/weights-1/eastward.weights")
    sent = pickle.dumps((spanish, taught))
    shutil.rmtree(folder)
    program = """
import pickle, sys, merels
spanish, taught = pickle.load(sys.stdin.buffer)
print(merels.why(spanish, "a1")["reason"], merels.best(taught, nodes=100, seed=1))
"""
    said = subprocess.check_output(
        [sys.executable, "-c", program], input=sent, cwd=tmp_path
    ).decode()
    # The files to the east are worth most, which only the weights know.
    assert "hay una piedra del rival" in said and said.split()[-1][0] == "h"


def test_version_1_still_opens(root):
    stored = (root / "python/tests/fixtures/version-1.pickle").read_bytes()
    position, session, environment = pickle.loads(stored)
    assert (session.history(), environment.game.name) == (["x: b2"], "achi")
    assert environment.last()[0]["action_mask"].sum() == 9
    assert (position.game.title, position.game.options["pieces"]) == ("Kept", 3)
    assert str(position) == "white: a1 b1 b3; black: a3 c1 c3; turn: white"
    assert position.after(*SHUFFLE).outcome.reason == "repeated"


def test_a_later_version_is_refused():
    make, (state,) = merels.load("achi").__reduce__()
    with pytest.raises(ValueError, match="version 2"):
        make({**state, "version": 2})


def test_an_error_keeps_its_findings():
    with pytest.raises(merels.Error) as raised:
        merels.from_text("game oops")
    error = again(raised.value)
    assert (str(error), error.code) == (str(raised.value), raised.value.code)
    assert error.findings[0]["line"] == 1


def test_a_session_goes_on_with_the_same_dice():
    session = merels.Session("hypergammon", ("human", "random"), seed=5)
    session.go_on()
    copied = again(session)
    for each in [session, copied]:
        each.play(each.position.moves()[-1])
        each.go_on()
    assert copied.history() == session.history() and len(session.history()) > 2


def test_the_options_that_an_id_states_are_kept():
    game = merels.load("backgammon")
    position = game.position("XGID=-b----E-C---eE---c-e----B-:0:0:1:31:2:4:0:7:10")
    assert again(position).game.options["match"] == 7 and game.options["match"] != 7
    assert again(position).scores == {"white": 2, "black": 4}
