"""PettingZoo environments."""

import copy
import pickle

import pytest
from pettingzoo.test import api_test, seed_test

import merels
from merels.pettingzoo import env

# PettingZoo advises against names such as "white", and against masks, but for its own games.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")

BIDDING = """
game "Bidding"
board grid 2 by 1
piece stone
var bid: 0..99 = 30
move raise { pick amount in bid + 1..bid + 3  set bid = amount }
win reached when bid >= 36
"""


def begun(start, **more):
    environment = env(start, **more)
    environment.reset(seed=1)
    return environment


def legal(environment):
    return environment.last()[0]["action_mask"].nonzero()[0].tolist()


def reachable(environment):
    """Where each way through the present move leads."""
    before = environment.unwrapped._moves
    for action in legal(environment):
        following = copy.deepcopy(environment)
        following.step(action)
        if following.unwrapped._moves > before:
            yield str(following.position)
        else:
            yield from reachable(following)


def test_the_api(shipped):
    api_test(env(shipped), num_cycles=60)


@pytest.mark.parametrize("name", ["tic-tac-toe", "hypergammon", "tavli"])
def test_a_seed_fixes_an_episode(name):
    seed_test(lambda: env(name), num_cycles=40)


def test_every_pick_has_an_action_that_is_offered(shipped, wander):
    for position, move in wander(shipped.start(), 24):
        environment = begun(position)
        for pick in move.picks():
            assert environment.action(pick) in legal(environment), (str(position), pick)
            environment.step(environment.action(pick))


def test_tic_tac_toe_has_an_action_for_each_site():
    environment = begun("tic-tac-toe")
    assert environment.action_space("x").n == 9 + 2 and legal(environment) == list(range(9))
    sites = [pick.text for pick in environment.actions]
    for site in ["a1", "a2", "b2", "a3"]:
        environment.step(sites.index(site))
    with pytest.raises(merels.Error, match="legal actions"):
        environment.step(sites.index("a1"))
    environment.step(sites.index("c3"))
    assert environment.rewards == {"x": 1, "o": -1} and all(environment.terminations.values())


@pytest.mark.parametrize(
    ("game", "position"),
    [
        ("molino", "white: a1 d1 hand*7; black: a7 d7 hand*7"),
        ("backgammon", "white: 6 3 off*13; black: 6*15; turn: white; dice: 6 4"),
        ("international-draughts", "white: king@46; black: 37 19 18; turn: white"),
    ],
)
def test_the_actions_lead_to_just_the_legal_moves(game, position):
    start = merels.load(game).position(position)
    assert set(reachable(begun(start))) == {str(start.after(move)) for move in start.moves()}


def test_picks_that_cannot_be_foreseen_are_reached_by_skipping():
    game = merels.from_text(BIDDING)
    assert sorted(reachable(begun(game))) == [
        str(game.start().after(it)) for it in game.start().moves()
    ]
    assert len(game.start().moves()) == 3
    api_test(env(game))


def test_a_gammon_is_worth_two_and_a_match_one():
    def rewards(**options):
        text = "white: 1 off*14; black: 6*15; turn: white; dice: 2 1"
        environment = begun(merels.load("backgammon", **options).position(text))
        while not environment.terminations["white"] and not environment.position.scores["white"]:
            environment.step(legal(environment)[0])
        return environment.rewards["white"], environment.terminations["black"]

    assert [rewards(), rewards(match=2), rewards(match=3)] == [(2, True), (1, True), (0, False)]


def test_an_endless_game_is_cut_off():
    environment = begun("achi", max_moves=1)
    while not environment.truncations["black"]:
        environment.step(legal(environment)[0])
    assert len(environment.position.pieces()) == 3 and not environment.terminations["black"]


def test_rules_that_leave_no_move_are_an_error():
    game = merels.from_text(
        'game "Full" board grid 1 by 1 piece stone move m { put stone on one empty } win w when count(mine) > 5'
    )
    with pytest.raises(merels.Error) as raised:
        begun(game).step(0)
    assert raised.value.code == "no-move-and-no-ending"


def test_it_is_sent_to_workers_and_drawn():
    environment = pickle.loads(pickle.dumps(env("tres-en-raya", pieces=4, render_mode="svg")))
    environment.reset()
    assert environment.game.options["pieces"] == 4 and "<svg" in environment.render()


def test_a_pickle_keeps_a_move_in_the_making():
    environment = begun(merels.load("molino").position("white: a1 d1 hand*7; black: a7 d7 hand*7"))
    for pick in environment.position.find_move("g1xd7").picks()[:2]:
        environment.step(environment.action(pick))
    copied = pickle.loads(pickle.dumps(environment))
    assert (copied.last()[0]["observation"] == environment.last()[0]["observation"]).all()
    assert [copied.actions[action].text for action in legal(copied)] == ["a7", "d7"]
