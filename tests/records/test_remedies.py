"""A record that breaks its rules names the options that would allow it."""

import re

import pytest

import dudo

TWO = "Mia: 2 5\nLeo: 1 3\n"
THREE = TWO + "Kim: 5 6\n"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("rules: perudo\n" + TWO + "Mia: 1x1", "'wild_claims: always'"),
        (TWO + "Mia: 2x2\nLeo: 1x5", "'order: face'"),
        (TWO + "Mia: 1x8", "'faces: 8' would"),
        (THREE + "Mia: 3x5\nLeo: calza", "'calza: yes' would"),
        (TWO + "Mia: 1x5\nLeo: dudo\nMia: 4 4\nLeo: 6\nLeo: 1x6", "'next_opener: loser'"),
        (TWO + "Mia: 4x5\nLeo: dudo\nMia loses a die", "'penalty: one'"),
        (TWO + "Mia: 2x5\nLeo: dudo\ncount: 1", "'wild: none'"),
        (TWO + "Mia: 2x5\nLeo: 2x5", None),
        (TWO + "Mia: 2x5\nMia: 3x5", None),
    ],
)
def test_the_named_options_make_the_record_legal(text, named):
    with pytest.raises(dudo.InputError) as refusal:
        dudo.Record.parse(text)
    offered = str(refusal.value).partition("In the header, ")[2]
    assert named in offered if named else not offered
    for remedy in filter(None, offered.split(" or ")):
        dudo.Record.parse("\n".join([*re.findall("'(.+?)'", remedy), text]))
