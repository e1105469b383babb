"""Sweeps, on threads and on a real cluster."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import merels


def test_each_variant_gets_the_options_that_it_has():
    vary = {"pieces": [3, 4], "movement": ["adjacent", "anywhere"]}
    table = merels.sweep(["tres-en-raya", "tic-tac-toe"], vary, games=50, seed=1)
    assert [(row["variant"], row["pieces"], row["movement"]) for row in table] == [
        ("tres-en-raya", 3, "adjacent"),
        ("tres-en-raya", 3, "anywhere"),
        ("tres-en-raya", 4, "adjacent"),
        ("tres-en-raya", 4, "anywhere"),
        ("tic-tac-toe", None, None),
    ]
    for row in table:
        assert row["first_wins"] + row["second_wins"] + row["draws"] + row["unfinished"] == 50
    assert len(str(table).splitlines()) == 6


@pytest.mark.parametrize(
    ("game", "asked"),
    [
        ("molino", {"games": 600}),
        ("tavli", {"games": 5}),
        ("achi", {"games": 12, "players": ("computer", "random"), "nodes": 50}),
        ("hypergammon", {"games": 6, "players": "computer", "nodes": 20}),
    ],
)
def test_totals_do_not_depend_on_the_split(game, asked):
    whole = merels.simulate(game, seed=7, **asked)
    for portion, threads in [(1, 2), (5, 3), (257, 1), (None, None)]:
        table = merels.sweep(game, seed=7, portion=portion, threads=threads, **asked)
        assert table.replies == [whole]


def test_first_means_the_side_that_moves_first():
    start = merels.load("tic-tac-toe").position("x: a1 a2 b3; o: b1 b2; turn: o")
    (row,) = merels.sweep(start.after("c1", "c2"), games=20, players="computer")
    assert (row["first_wins"], row["second_wins"]) == (20, 0)


def test_mistakes_are_found_before_any_game_is_played():
    def played(done, total):
        pytest.fail("a game was played")

    for vary, words in [
        ({"peices": [3]}, "pieces"),
        ({"pieces": [3, 9]}, "3 to 4"),
        ({"pieces": 3}, "list"),
    ]:
        with pytest.raises((merels.Error, ValueError), match=words):
            merels.sweep("tres-en-raya", vary, progress=played)


def test_a_name_stays_text_in_a_table():
    table = merels.sweep(merels.from_text('game "A" extends "achi"', "<b>\x1b.rules"), games=1)
    assert "&lt;b&gt;" in table._repr_html_() and "\x1b" not in str(table)


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a network namespace")
def test_a_cluster_gives_the_same_totals_though_workers_die(tmp_path):
    # Ray may probe outside addresses as it starts, so it gets a network with only loopback, and
    # processes of its own, which all end with it.
    apart = [
        "unshare",
        "--map-root-user",
        "--net",
        "--pid",
        "--fork",
        "--mount-proc",
        "--kill-child",
    ]
    quiet = {**os.environ, "RAY_USAGE_STATS_ENABLED": "0", "HOME": str(tmp_path)}
    line = [*apart, sys.executable, Path(__file__).with_name("cluster.py")]
    done = subprocess.run(
        line, cwd=tmp_path, env=quiet, capture_output=True, text=True, timeout=600, check=False
    )
    assert done.returncode == 0 and "the same" in done.stdout, done.stderr[-4000:]
