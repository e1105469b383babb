"""The long calls, and the command."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
import sysconfig
import threading
from pathlib import Path

import pytest

import merels

COMMAND = Path(sysconfig.get_path("scripts")) / "merels"
unix = pytest.mark.skipif(os.name != "posix", reason="it needs signals or fork")


def test_counts_and_values_are_the_published_ones(root):
    assert merels.perft("english-draughts", 5)["counts"] == [7, 49, 302, 1469, 7361]
    solved = merels.solve("tic-tac-toe", symmetry=False)
    assert (solved["winner"], solved["positions"]) == (None, 5478)
    assert "white wins in 9 plies" in str(merels.solve("tres-en-raya"))
    ur = merels.load(root / "examples/royal-game-of-ur.rules", pieces=1)
    assert 0 < merels.solve(ur)["expected"] < 1


def test_a_solver_out_of_memory_says_what_to_try():
    with pytest.raises(merels.Error, match=r"try a later position or a smaller game\.$"):
        merels.solve("molino", memory=2_000_000)


def test_tables_are_made_and_played_by(tmp_path):
    merels.endgames("english-draughts", 3, tables=tmp_path)
    game = merels.load("english-draughts").with_tables(tmp_path)
    position = game.position("white: king@1 king@2; black: king@32; turn: white")
    plies = merels.solve(position, tables=tmp_path)["plies"]
    session = merels.Session(position, "computer", nodes=1, seed=1)
    assert (len(session.go_on()), session.outcome.winner) == (plies, "white")


def test_a_playtest_is_the_commands():
    line = [COMMAND, "simulate", "achi", "--games", "300", "--seed", "4", "--json"]
    reply = merels.simulate("achi", 300, seed=4)
    assert reply == json.loads(subprocess.check_output(line))
    assert "300" in str(reply) and "<html" in reply.html


def test_a_check_reports_and_does_not_raise(tmp_path):
    (tmp_path / "bad.rules").write_text('game "Bad" extends "achi"\nwin more when count(mien) > 3')
    reply = merels.check(tmp_path / "bad.rules")
    assert not reply["ok"] and "Did you mean `mine`?" in str(reply)
    assert merels.check(merels.from_text(merels.starter("Mine", "achi")), quick=True)["ok"]
    assert "unknown-name" in merels.explain("unknown-name")
    assert merels.format_rules('game   "A"  extends "achi"') == 'game "A" extends "achi"\n'


def test_a_difference_is_found():
    reply = merels.diff("tres-en-raya", merels.load("tres-en-raya", pieces=4), nodes=100_000)
    assert "Only tres-en-raya pieces=4 allows" in str(reply)


def test_the_computer_wins_at_once():
    position = merels.load("tic-tac-toe").position("x: a1 a2; o: b1 b2; turn: x")
    assert str(merels.best(position, nodes=1000)) == "a3"
    with pytest.raises(merels.Error, match="The game is over: x wins"):
        merels.best(position.after("a3"))


def test_a_session_is_undone_recorded_and_converted():
    session = merels.Session("english-draughts", ("human", "random"), seed=1)
    session.play("11-15")
    (answer,) = session.go_on()
    record = session.record()
    assert session.undo() == ["black: 11-15", f"white: {answer}"] and session.history() == []
    assert merels.Session.resume(record).position == session.position.after("11-15", answer)
    pdn = merels.convert(record, "pdn")["text"]
    assert f"1. 11-15 {answer}" in pdn and merels.replay(pdn.encode())["games"][0]["moves"] == 2
    session.resign()
    assert session.outcome.winner == "white"


def test_a_session_that_is_thinking_refuses_other_calls():
    session = merels.Session("damas", "computer", seconds=9999)
    with pytest.raises(RuntimeError, match="in use"):
        session.go_on(progress=lambda done, total: session.position)
    assert session.history() == []


def test_learning_keeps_its_weights_when_it_is_stopped():
    kept = []

    def stop(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        merels.learn("achi", keep=lambda stage, weights: kept.append(weights), progress=stop)
    learnt = merels.learn("achi", games=5, match_games=0, parent=kept[-1])
    assert learnt["games"] == 5 and learnt.weights.startswith(b"merels weights 1\n")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"games": -1}, "games must be at least 0"),
        ({"games": 1.5}, "whole number"),
        ({"players": "robot"}, "robot"),
        ({"players": "human"}, "not by a person"),
        ({"level": "silly"}, "easy"),
        ({"seconds": float("nan")}, "seconds"),
        ({"seconds": 1, "nodes": 1}, "not both"),
        ({"threads": 0}, "threads"),
    ],
)
def test_a_bad_request_names_its_cause(arguments, words):
    with pytest.raises((ValueError, TypeError, merels.Error), match=words):
        merels.simulate("achi", **arguments)


ENDLESS = {
    "simulate": lambda: merels.simulate("achi", 10**15),
    "thinking": lambda: merels.simulate("damas", players="computer", seconds=9999),
    "perft": lambda: merels.perft("molino", 30),
    "solve": lambda: merels.solve("molino"),
    "endgames": lambda: merels.endgames("molino", 12),
    "check": lambda: merels.check("damas", games=10**9),
    "computer": lambda: merels.Computer("damas", seconds=9999).choose(merels.load("damas").start()),
    "sweep": lambda: merels.sweep("achi", games=10**15, portion=10**14),
}


@unix
@pytest.mark.parametrize("name", ENDLESS)
def test_another_thread_runs_and_its_ctrl_c_stops_a_long_call(name):
    # The timer could not run if the call held the interpreter, and the test would never end.
    timer = threading.Timer(0.4, os.kill, [os.getpid(), signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        ENDLESS[name]()


@unix
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_long_calls_work_after_a_fork():
    counts = merels.perft("achi", 3)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(merels.perft, ["achi", 3]).get(60) == counts


def test_the_command_plays_and_fails_from_an_empty_folder(tmp_path):
    def run(*words, **more):
        return subprocess.run(
            [COMMAND, *words], cwd=tmp_path, capture_output=True, text=True, check=False, **more
        )

    played = run("play", "tic-tac-toe", "--players", "human,human", input="a1\na2\nb2\na3\nc3\n")
    assert (played.returncode, "x wins" in played.stdout) == (0, True)
    assert [run("moves", "chekers").returncode, run("--nonsense").returncode] == [1, 2]
    assert run("--version").stdout.split() == ["merels", merels.__version__]


@unix
def test_ctrl_c_ends_the_command():
    line = [sys.executable, "-m", "merels", "play", "achi", "--players", "human,human"]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == -signal.SIGINT
