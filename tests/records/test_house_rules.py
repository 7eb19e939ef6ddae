import random

import pytest

import dudo
from models.table import plausible_action, random_match

OUT_OF_TURN = """\
rules: perudo
calza: yes
calza anyone: yes
dice: 3
Mia: 1 6 6
Leo: 2 3
Kim: 6 2
Mia: 4x6
Kim: ¡Calzo!
"""


@pytest.mark.parametrize("seed", range(30))
def test_a_match_under_any_rules_reads_back(seed):
    rng = random.Random(seed)
    table = dudo.Table(random_match(rng, house=True), seed)
    while not table.over and len(table.results) < 12:
        seat = rng.randrange(table.match.players)
        try:
            table.apply("calza" if rng.random() < 0.3 else "100x1", seat=seat)
        except dudo.IllegalMoveError:
            table.apply(plausible_action(rng, table.legal_actions()))
    read = dudo.Record.parse(str(table.record))
    assert read == table.record
    assert not read.comments
    assert read.table().results == table.results


def test_a_call_out_of_turn_is_read_and_written():
    record = dudo.Record.parse(OUT_OF_TURN + "Kim wins a die back")
    assert record.rounds[0].caller == 2
    assert record.table().dice == (3, 2, 3)
    assert "Kim: calza" in str(record)
    assert [record.rounds[0].mover(table) for table, _ in record.replay()] == [0, 2]
    assert dudo.Record.parse(OUT_OF_TURN.replace("Kim: ¡", "Leo: ¡")).rounds[0].caller is None


@pytest.mark.parametrize(
    ("call", "message"), [("Mia: calza", "Mia may not call"), ("Kim: dudo", "it is Leo's turn$")]
)
def test_only_calza_on_another_s_claim_may_be_out_of_turn(call, message):
    with pytest.raises(dudo.InputError, match=message):
        dudo.Record.parse(OUT_OF_TURN.replace("Kim: ¡Calzo!", call))


@pytest.mark.parametrize(
    ("header", "moves", "dice"),
    [
        ("Wild Claims = Cancel", "1x1 2x5 dudo\ncount: 1", (2, 1)),
        ("", "1x1 2x5 dudo\ncount: 2", (1, 2)),
        ("penalty: shed", "3x5 dudo\nLeo sheds a die, Leo wins, Mia loses", (2, 1)),
        ("calza: on\ncalza-players: 2\ncalza_prize: claimant", "2x5\nLeo: spot on", (1, 2)),
        ("next opener: after loser\nmin opening: 2", "2x5 dudo\nMia: 11\nLeo: 2\nMia: 2x2", (2, 1)),
    ],
)
def test_the_header_takes_every_option(header, moves, dice):
    text = f"rules: liars-dice\nwild: 1\n{header}\nMia: 2 5\nLeo: 1 3\n{moves}"
    assert dudo.Record.parse(text).table().dice == dice
