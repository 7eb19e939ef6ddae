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
        (TWO + "Mia: 2x5\nLeo: spot on", "'calza: yes' with 'calza_players: 2' would"),
        ("calza: yes\n" + THREE + "Mia: 2x5\nKim: calza", "'calza_anyone: yes' would"),
        (THREE + "Mia: 2x5\nKim: calza", "'calza_anyone: yes' with 'calza: yes' would"),
        ("min_opening: 3\n" + TWO + "Mia: 2x5", "'min_opening: 1' would"),
        ("rules: perudo\n" + THREE + "4x6 dudo\nMia: 4\nLeo: 33\nKim: 22\nLeo: 1x4", "winner"),
        (
            "rules: perudo\n" + THREE + "1x6 dudo\nMia: 44\nLeo: 3\nKim: 22\nKim: 1x4",
            "'next_opener: after-loser' would",
        ),
        ("rules: perudo\n" + TWO + "1x5 dudo\nMia: 4\nLeo: 33\nLeo: 1x4", "'penalty: shed'"),
        (TWO + "Mia: 2x5\nMia: 3x5", None),
    ],
)
def test_the_named_options_make_the_record_legal(text, named):
    text = text if text.startswith("rules") else f"rules: dudo\n{text}"
    with pytest.raises(dudo.InputError) as refusal:
        dudo.Record.parse(text)
    offered = str(refusal.value).partition("In the header, ")[2]
    assert named in offered if named else not offered
    for remedy in filter(None, offered.split(" or ")):
        lines = dict(re.findall(r"'(\w+): (.+?)'", remedy))
        kept = [line for line in text.splitlines() if line.partition(":")[0] not in lines]
        dudo.Record.parse("\n".join([*map(": ".join, lines.items()), *kept]))


def test_a_preset_comes_first_and_alone_where_the_rules_were_assumed():
    text = TWO + "Mia: 4x5\nLeo: dudo\nMia loses a die"
    with pytest.raises(dudo.InputError, match=r"taken to be dudo.*header, 'rules: perudo'") as bare:
        dudo.Record.parse(text)
    assert "penalty" not in str(bare.value)
    with pytest.raises(dudo.InputError, match="header, 'rules: perudo' or 'penalty: one'"):
        dudo.Record.parse(f"rules: dudo\n{text}")


def test_an_option_that_mends_only_one_line_is_not_offered():
    with pytest.raises(dudo.InputError) as refusal:
        dudo.Record.parse("rules: dudo\n" + TWO + "Mia: 2x2\nLeo: 1x5\nMia: 3x2")
    assert "In the header" not in str(refusal.value)
