import pytest

import dudo


@pytest.mark.parametrize(
    "text", ["3x4", "3X4", "3×4", "3 x 4", "3-4", "three fours", " Three Fours! ", "3 4s", "3 4's"]
)
def test_claims_as_people_type_them(text):
    claim = dudo.parse_action(text)
    assert (claim, claim.quantity, claim.face) == ("3x4", 3, 4)


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("2 aces", "2x1"),
        ("six sixes", "6x6"),
        ("sixteen sixes", "16x6"),
        ("12x10", "12x10"),
        ("Liar!", "dudo"),
        ("call", "dudo"),
        ("¡Dudo!", "dudo"),
        ("CALZA", "calza"),
        ("3 4", "3x4"),
        ("three 4", "3x4"),
        ("I bid a pair of treys", "2x3"),
        ("calls three fours", "3x4"),
        ("tres cuatros", "3x4"),
        ("dos treses", "2x3"),
        ("seis seises", "6x6"),
        ("un as", "1x1"),
        ("2 pacos", "2x1"),
        ("Dieciséis quinas", "16x5"),
        ("¡Lo dudo!", "dudo"),
        ("doubt", "dudo"),
        ("I doubt it", "dudo"),
        ("calls bluff", "dudo"),
        ("calzo", "calza"),
        ("Spot on!", "calza"),
        ("call exact", "calza"),
    ],
)
def test_other_actions(text, action):
    assert dudo.parse_action(text) == action


@pytest.mark.parametrize(
    "text",
    [
        "",
        "3",
        "34",
        "3x",
        "0x4",
        "3x13",
        "3x4x5",
        "3.5x4",
        "-3x4",
        "3,4",
        "3 4 5",
        "fours three",
        "call 3",
    ],
)
def test_nonsense_is_refused(text):
    with pytest.raises(dudo.InputError):
        dudo.parse_action(text)


@pytest.mark.parametrize(
    "history",
    [
        "1x4 2x1",
        "1x4,2x1",
        "1 x 4, 2 x 1",
        "one four two aces",
        "1 4, 2 1",
        ["1-4", dudo.Claim(2, 1)],
    ],
)
def test_histories(history):
    assert dudo.parse_history(history) == ("1x4", "2x1")


@pytest.mark.parametrize(
    "history", ["1x4 dudo", ["1x4", "dudo"], "1 4 2 1", "1x42x1", "1x4 2 1", "1 4 2x1"]
)
def test_bad_histories(history):
    with pytest.raises(dudo.InputError):
        dudo.parse_history(history)


@pytest.mark.parametrize("hand", ["1,3,3", "3 1 3", "331", "3-1-3", "(1, 3, 3)", [3, 3, 1]])
def test_hands(hand):
    assert dudo.parse_hand(hand) == (1, 3, 3)


def test_digits_run_together_only_with_few_faces():
    assert dudo.parse_hand("11", faces=9) == (1, 1)
    assert dudo.parse_hand("11", faces=12) == (11,)
    with pytest.raises(dudo.InputError, match="from 1 to 6, not 7"):
        dudo.parse_hand("17")


@pytest.mark.parametrize("hand", ["", "-1", "1-3 3", "1.3", "1 x 3", "1--3"])
def test_bad_hands(hand):
    with pytest.raises(dudo.InputError, match="cannot read"):
        dudo.parse_hand(hand)
