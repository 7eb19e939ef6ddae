"""What a record needs to keep up with a real table: a call's endings, and a fresh start."""

import pytest

import dudo

TOP = "rules: perudo-boxed\nplayers: Ann, Bob, Cy\ndice: 2\nAnn: rolls 1 4\nAnn: 3x4\n"
LOST = f"{TOP}Bob: dudo\nAnn loses a die\n"


def test_a_call_has_an_ending_for_each_count_that_the_known_dice_allow():
    endings = dudo.Record.parse(TOP).endings("liar")
    assert [result.count for result in endings] == [2, 3, 4, 5, 6]
    for result, record in endings.items():
        loser = 0 if result.count < 3 else 1
        assert record.results == (result,)
        assert (record.rounds[1].opener, record.rounds[1].hands[loser]) == (loser, (0,))
        assert dudo.Record.parse(str(record)) == record


@pytest.mark.parametrize(("text", "call"), [(LOST, "dudo"), (TOP, "4x4")])
def test_only_a_call_in_an_open_round_has_endings(text, call):
    with pytest.raises(dudo.InputError, match=r"stops in a round|must be 'dudo'"):
        dudo.Record.parse(text).endings(call)


def test_a_round_that_starts_afresh_need_not_follow_from_the_last():
    fresh = "Round 2, afresh from Cy\nAnn: rolls 5 5\nBob is out\nCy has 1 die\n1x2\n1x5\n"
    record = dudo.Record.parse(LOST + fresh)
    view = list(record.moves())[-1].view
    assert (view.dice, view.opener, view.palifico) == ((2, 0, 1), 2, False)
    assert view.past == record.results != ()
    assert dudo.Record.parse(str(record)) == record
    with pytest.raises(dudo.InputError, match=r"line 8.*say what each player has"):
        dudo.Record.parse(LOST + fresh.replace("Bob is out\n", ""))
