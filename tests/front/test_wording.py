import pytest

import dudo
from dudo._front import wording


@pytest.mark.parametrize(
    ("share", "text"), [(0, "0%"), (0.001, "<1%"), (0.5, "50%"), (0.999, ">99%"), (1, "100%")]
)
def test_a_doubt_is_never_rounded_away(share, text):
    assert wording.percent(share) == text


@pytest.mark.parametrize(
    ("claim", "call", "sentences"),
    [
        ("5x4", "dudo", ["There were 3: the claim was false.", "A lost 2 dice and went out."]),
        ("3x4", "dudo", ["There were 3: the claim held exactly.", "B lost 1 die. C lost 1 die."]),
        ("2x4", "dudo", ["There were 3: the claim held.", "B lost 1 die."]),
        ("3x4", "calza", ["There were 3: exactly right.", "No dice changed hands."]),
        ("2x1", "calza", ["There was 1: not exact.", "B lost 1 die."]),
    ],
)
def test_a_reveal_gives_the_count_and_the_cost(claim, call, sentences):
    match = dudo.Match(2, 3, dudo.Rules(calza=True))
    table = dudo.Table(match, hands=[(1, 4), (2, 4), (5, 6)], history=[claim])
    assert wording.reveal(table.apply(call), "ABC")[1:] == sentences
