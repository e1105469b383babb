"""Loading games, and playing moves."""

import xml.etree.ElementTree as xml
from fractions import Fraction

import pytest

import merels


def test_a_game_is_found_by_any_name_and_takes_options():
    assert len(merels.load("molino").start().moves()) == 24
    game = merels.load("nine-mens-morris", flying=True)
    assert game.options["flying"] is True and game.players == ("white", "black")
    assert game.with_options(flying=False).options["flying"] is False
    assert str(merels.load("tres-en-raya", pieces=4).start()).startswith("white: hand*4")


def test_a_rule_error_carries_the_whole_report():
    text = 'game "More" extends "achi"\nwin more when count(mien) > 3\nwin less when nothng'
    with pytest.raises(merels.Error) as raised:
        merels.from_text(text, "more.rules")
    error = raised.value
    assert error.code == "unknown-name"
    assert [(it["file"], it["line"], it["column"]) for it in error.findings] == [
        ("more.rules", 2, 21),
        ("more.rules", 3, 15),
    ]
    for part in [
        "more.rules:2:21",
        "win more when count(mien) > 3",
        "Did you mean `mine`?",
        "nothng",
    ]:
        assert part in str(error)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: merels.load("chekers"), "english-draughts"),
        (lambda: merels.load("absent.rules"), "cannot read `absent.rules`"),
        (lambda: merels.load("achi", peices=3), "pieces"),
        (lambda: merels.load("tres-en-raya", pieces=9), "3 to 4"),
        (lambda: merels.load("achi").position("white: z9"), "z9"),
        (lambda: merels.load("achi").with_weights(b"nonsense"), "not a file of weights"),
        (lambda: merels.load("backgammon").start().play("roll"), "roll"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, words):
    with pytest.raises(merels.Error, match=words):
        call()


def test_a_path_is_never_taken_for_a_built_in_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "achi").write_text('game "Mine" extends "tic-tac-toe"')
    assert merels.load("achi").title == "Achi"
    assert merels.load(type(tmp_path)("achi")).title == "Mine"


def test_a_changed_file_is_read_again(tmp_path):
    path = tmp_path / "mine.rules"
    games = []
    for title in ["One", "Two"]:
        path.write_text(f'game "{title}" extends "achi"', encoding="utf-16")
        games.append(merels.load(path))
    assert [game.title for game in games] == ["One", "Two"]


def test_moves_are_played_in_place_or_on_a_copy():
    position = merels.load("tic-tac-toe").start()
    end = position.after("a1", "a2", "b2", "a3", "c3")
    assert (end.outcome.winner, end.outcome.score, end.moves()) == ("x", 1, [])
    assert position == position.game.start() and position.outcome is None

    stale = position.find_move("b2")
    assert stale in position.moves()
    position.play(stale)
    with pytest.raises(merels.Error) as raised:
        position.play(stale)
    assert raised.value.code == "illegal-move"
    assert position.pieces() == [("b2", 4, "x", position.pieces()[0].kind, 1)]
    assert (position.turn, position.game.sites[4].name) == ("o", "b2")


def test_two_dice_fall_in_21_ways():
    position = merels.load("backgammon").position("white: 6*15; black: 6*15; turn: white")
    odds = {str(throw): Fraction(it).limit_denominator(99) for throw, it in position.rolls()}
    assert (len(odds), odds["roll 6 6"], odds["roll 6 4"]) == (21, Fraction(1, 36), Fraction(1, 18))


def test_a_move_is_made_pick_by_pick():
    position = merels.load("molino").position("white: a1 d1 hand*7; black: a7 d7 hand*7")
    picking = position.picking()
    for text in ["hand", "g1"]:
        picking.pick(next(pick for pick in picking.options() if pick.text == text))
    assert [(it.role, it.text) for it in picking.options()] == [("taken", "a7"), ("taken", "d7")]
    assert "g1" in [pieces.place for pieces in picking.preview()] and not picking.finished()
    picking.pick(picking.options()[1])
    assert [str(move) for move in picking.finished()] == ["g1xd7"]
    assert picking.finished()[0].picks() == picking.picks()
    assert picking.back() and len(picking.options()) == 2


def test_a_notebook_gets_a_picture_in_which_text_stays_text():
    game = merels.from_text('game "<script>&" extends "achi"')
    picture = xml.fromstring(game.start().after("b2")._repr_svg_())
    assert picture.tag.endswith("svg") and not [it for it in picture.iter() if "script" in it.tag]
    assert "<script>&" in "".join(picture.itertext())


def test_players_are_spoken_to_in_their_language():
    position = merels.load("tic-tac-toe").in_language("es").start().after("a1")
    assert "en a1 hay" in merels.why(position, "a1")["reason"]
    with pytest.raises(ValueError, match="by its code"):
        position.game.in_language("no such thing")


def test_an_observation_is_from_the_side_of_its_player():
    position = merels.load("molino").position("white: a1 hand*8; black: hand*9; turn: black")

    def seen(player):
        numbers = dict(zip(position.game.features, position.observe(player), strict=True))
        return {name: it for name, it in numbers.items() if it}

    assert seen("white") == {"my man a1": 1, "my man in hand": 8, "their man in hand": 9}
    assert seen(None) == {
        "their man a1": 1,
        "my man in hand": 9,
        "their man in hand": 8,
        "my turn": 1,
        "my seat is the top": 1,
    }


def test_a_number_is_observed_as_it_is():
    text = 'game "N" extends "achi" var tally: number  win never when tally == 9'
    position = merels.from_text(text).position("white: hand*4; black: hand*4; tally: -3")
    assert position.observe()[position.game.features.index("the tally")] == -3


def test_the_order_of_options_does_not_matter():
    one = merels.load("achi", pieces=3, movement="anywhere")
    assert one.start() == merels.load("achi", movement="anywhere").with_options(pieces=3).start()


def test_a_position_with_no_move_and_no_ending_is_an_error():
    game = merels.from_text('game "No draw" extends "tic-tac-toe" drop full')
    with pytest.raises(merels.Error, match="no rule ends the game"):
        game.position("x: a1 b2 b3 c1 c2; o: a2 a3 b1 c3; turn: o").moves()
