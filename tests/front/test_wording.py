import pytest

import dudo
from dudo._front import wording
from dudo._percent import percent

THREE = "There were 3 (two 4s and one wild)"


@pytest.mark.parametrize(
    ("share", "text"), [(0, "0%"), (0.001, "<1%"), (0.5, "50%"), (0.999, ">99%"), (1, "100%")]
)
def test_a_doubt_is_never_rounded_away(share, text):
    assert percent(share) == text


@pytest.mark.parametrize(
    ("claim", "call", "sentences"),
    [
        ("5x4", "dudo", [f"{THREE}: the claim was false.", "A lost 2 dice and went out."]),
        ("3x4", "dudo", [f"{THREE}: the claim held exactly.", "B lost 1 die. C lost 1 die."]),
        ("2x4", "dudo", [f"{THREE}: the claim held.", "B lost 1 die."]),
        ("3x4", "calza", [f"{THREE}: exactly right.", "No dice changed hands."]),
        ("2x1", "calza", ["There was 1: not exact.", "B lost 1 die."]),
    ],
)
def test_a_reveal_gives_the_count_and_the_cost(claim, call, sentences):
    match = dudo.Match(2, 3, dudo.Rules(calza=True))
    table = dudo.Table(match, hands=[(1, 4), (2, 4), (5, 6)], history=[claim], names=list("ABC"))
    assert wording.reveal(table.apply(call), table)[1:] == sentences


def test_a_large_claim_is_in_words():
    table = dudo.Table(dudo.Match(8, 2, "perudo"), hands=["11144444", "14444446"], history="12x4")
    call, count, _ = wording.reveal(table.apply("dudo"), table)
    assert call.endswith("challenged twelve 4s.")
    assert count == "There were 15 (eleven 4s and four wilds): the claim held."
    assert [wording.spoken(dudo.Claim(quantity, 2)) for quantity in (20, 37, 100)] == [
        "twenty 2s",
        "thirty-seven 2s",
        "a hundred 2s",
    ]


def test_a_reveal_speaks_of_shed_dice_and_cancelled_wilds():
    rules = dudo.Rules(penalty="shed", wild_claims="cancel")
    table = dudo.Table(
        dudo.Match(1, 2, rules), hands=["1", "4"], history="1x1 2x4", names=["A", "B"]
    )
    assert wording.reveal(table.apply("dudo"), table)[1:] == [
        "There was 1, as wilds had been claimed and no longer counted: the claim was false.",
        "A got rid of 1 die and had none left.",
    ]
    assert wording.ending(table) == "A won the match!"


def test_a_reveal_says_that_a_palifico_round_had_no_wilds():
    match = dudo.Match(2, 3, "perudo-boxed")
    table = dudo.Table(match, hands=["4", "11", "14"], palifico=True, history="3x4")
    count = wording.reveal(table.apply("dudo"), table)[1]
    assert count == "There were 2, with no wilds in a palifico round: the claim was false."


def test_house_rules_are_put_in_words():
    assert not wording.rule_lines(dudo.Rules.preset("perudo-boxed"))
    (line,) = wording.rule_lines(dudo.Rules.preset("perudo", penalty="shed"))
    assert "with none wins" in line
    every = wording.rule_lines(dudo.Rules(calza=True, palifico=True), every=True)
    assert len(every) == len(dudo.Rules.options())
    assert wording.rule_lines(dudo.Rules.preset("liars-dice", wild=None)) == ["Wild face: none."]
