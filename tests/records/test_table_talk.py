"""A record as people type it gives the clean one's result, or a message."""

import pytest

import dudo

# Five dice show a five or a one.
CLEAN = """\
Mia: 1 5 5
Leo: 3 5 5
Mia: 2x5
Leo: 4x5
Mia: dudo
"""
LAST_ROUND = "Mia: 3\nLeo: 6\nMia: 2x3\nLeo: dudo\n"


def swapped(*pairs):
    text = CLEAN
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def numbered(form):
    return "".join(form.format(n) + line for n, line in enumerate(CLEAN.splitlines(True), 1))


@pytest.mark.parametrize(
    "text",
    [
        *(f"{title}\n{CLEAN}" for title in ("Game 1", "MATCH 12", "Partida: 2", "Game #3")),
        *(
            f"{title}\n{CLEAN}"
            for title in (
                "Game 1: Mia vs Leo",
                "Hand two - Leo v. Mia",
                "Game 3: Mia vs Leo, 20:30",
            )
        ),
        "== Game two ==\ndice: 3\nGame 2, round 1\n" + CLEAN,
        *map(numbered, ("{}.", "{})", "({}) ", "{}: ", "{} ", "{} - ", "1.{}. ", "Move {}: ", "-")),
        swapped("2x5", "2 5", "4x5", "4 5"),
        swapped("1 5 5", "1-5-5", "3 5 5", "3 - 5 - 5", "2x5", "2-5"),
        swapped("Mia: 1 5 5\n", "Mia's hand: 155, ", "4x5\n", "4x5; "),
        swapped(": ", ",", " ", ","),
        swapped(": ", " - "),
        swapped("Mia: 2x5", "Mia bids 2-5"),
        swapped("Mia: 2x5", "Mia: 2 x 5"),
        swapped("Mia: 2x5", "2 x 5"),
        swapped("Mia: 2x5", "Mia bets a pair of fives", "Leo: 4x5", "Leo calls four 5's."),
        swapped("Leo: 4x5", 'Leo raises: "4x5"', "Mia: dudo", "Mia calls Leo's bluff"),
        swapped("Mia: dudo", "Mia challenges Leo"),
        swapped("Mia: dudo", "Mia calls Leo a liar!"),
        swapped("Mia: dudo", "Mia doubts it and loses a die"),
        swapped(": 1", " tiene 1", ": 2x5", " dice dos quinas", "4x5", "cuatro cincos"),
        swapped("dudo", "¡Lo dudo!\nMia pierde un dado\nGana Leo"),
        CLEAN + "count: 5\nThere were five fives. Mia lost 1 die, Leo wins the round\nLoser: Mia\n",
    ],
)
def test_the_same_round_in_other_words(text):
    assert dudo.Record.parse(text) == dudo.Record.parse(CLEAN)


def test_two_numbers_are_a_hand_until_the_player_has_one():
    typed = "Mia: 1 5\nLeo: 3-5\nMia: 1 5\nLeo: 3-5\nMia: dudo\nLeo: 2 4\nMia: 2\nLeo: 2 4\n"
    first, second = dudo.Record.parse(typed).rounds
    assert (first.hands, first.actions) == (((1, 5), (3, 5)), ("1x5", "3x5", "dudo"))
    assert (second.hands, second.actions) == (((2,), (2, 4)), ("2x4",))
    seeded = dudo.Record.parse("players: Mia, Leo\ndice: 2\nseed: 1\nMia: 1-5\n")
    assert seeded.rounds[0].actions == ("1x5",)


@pytest.mark.parametrize(
    "ending", ["Leo wins", "Leo won the match!", "Winner: Leo", "Mia loses a die and is out"]
)
def test_a_closing_line_may_follow_the_end(ending):
    assert dudo.Record.parse(LAST_ROUND + ending).table().winner == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "Leo loses a die", "line 6.*Mia loses 1 die"),
        (CLEAN + "Mia loses two dice", "line 6.*Mia loses 1 die"),
        (CLEAN + "Mia wins", "line 6.*Mia loses 1 die"),
        (CLEAN + "Mia gains a die", "line 6.*Mia loses 1 die"),
        (CLEAN + "Loser: Leo", "line 6.*Mia loses 1 die"),
        (CLEAN + "Leo wins the match", "line 6.*Leo has 3 left"),
        (CLEAN + "Mia is out", "line 6.*Mia has 2 left"),
        (CLEAN + "count: 3", "line 6.*the count is 5"),
        (CLEAN + "there were five fours", "line 6.*claim was 4x5"),
        (LAST_ROUND + "Mia wins", "line 5.*Mia has 0 left"),
        (swapped("Mia: dudo", "Mia loses a die"), "line 5.*has not ended"),
        (swapped("Mia: dudo", "Mia challenges Mia"), "line 5.*the last claim is Leo's"),
        (swapped("4x5", "4x5 bluff"), "line 4.*one move"),
        (swapped("Mia: dudo", "exactly 5x5"), "line 5.*nothing follows a call"),
        (swapped("2x5", "2 5 5"), "line 3.*has a hand in this round already"),
        ("Week 2\nDay 3\n" + CLEAN, "line 1.*if this is a title"),
        ("Games 1, 2\n" + CLEAN, "line 1.*if this is a title"),
        ("Friday 13\n" + CLEAN, "line 1.*if this is a title"),
        ("Week 2\n" + LAST_ROUND.replace(":", ""), "line 1.*if this is a title"),
        (swapped("Mia: 2x5", "Take 2\nMia: 2x5"), "line 3.*if this is a title"),
        ("wilds: 6\n" + CLEAN, "line 1.*the setting 'wild'"),
        (swapped("Mia: 2x5", "wild: 6\nMia: 2x5"), "line 3.*above the hands"),
        ("rulse: perudo\n" + CLEAN, "line 1.*a record starts with"),
    ],
)
def test_a_line_that_is_wrong_or_could_mean_two_things_is_refused(text, message):
    with pytest.raises(dudo.InputError, match=message):
        dudo.Record.parse(text)


@pytest.mark.parametrize(
    "text",
    [
        "players: Game, Mia, Leo\nGame 2\nMia: 15\nLeo: 35\nMia: 2x5",
        "Game rolls 2\nMia: 15\nLeo: 35\nMia: 2x5",
        "Game: 2\nMia: 15\nLeo: 35\nLeo: 2x5\nGame: dudo",
        "Game 1: 2\nMia: 15\nLeo: 35\nGame 1: 2x5",
        "Mia: 15\nLeo: 35\nKim: 2\nMia: 2x5",
        "Kim 2\nMia 1\nLeo 3\n2x5 dudo",
    ],
)
def test_a_player_with_one_die_is_no_title(text):
    assert (2,) in dudo.Record.parse(text).rounds[0].hands


@pytest.mark.parametrize("title", ["Week: 2", "Score: 3 2", "Dates: 3 4 5"])
def test_a_doubtful_first_player_gets_a_warning(title):
    with pytest.warns(dudo.RecordWarning, match=f"line 1, '{title}'.*never moves"):
        record = dudo.Record.parse(f"{title}\n" + swapped("Mia: dudo", ""))
    assert record.names == (title.partition(":")[0], "Mia", "Leo")


@pytest.mark.parametrize(
    "title",
    ["Supper at Gran's", "Game 2: no wilds", "Final: Mia vs Leo"],
)
def test_a_title_in_free_text_gets_a_warning_and_is_kept(title):
    with pytest.warns(dudo.RecordWarning, match="line 1.*taken for a title"):
        record = dudo.Record.parse(f"{title}\n{CLEAN}")
    assert record == dudo.Record.parse(CLEAN)
    assert str(record).startswith(f"# {title}\n")


def test_a_hash_before_a_number_marks_a_move_or_else_a_comment():
    moves = (
        "Leo: 4x5",
        "#2 Leo: 4x5",
        "Mia: dudo",
        "# 3. Mia calls\n# 4x6 was better\n#1 rule: lie",
    )
    record = dudo.Record.parse(swapped(*moves))
    assert record == dudo.Record.parse(CLEAN)
    assert "".join(record.comments.values()) == "\n# 4x6 was better\n#1 rule: lie"


def test_a_preset_is_named_as_people_spell_it():
    assert dudo.Record.parse("Rules: Liar\u2019s Dice\n" + CLEAN).match.rules.name == "liars-dice"


def test_a_title_that_looks_like_the_hands_below_it_gets_a_warning():
    with pytest.warns(dudo.RecordWarning, match="line 1.*taken for a title.*list the players"):
        record = dudo.Record.parse("Mano: 44\nBob: 35\nCy: 26\n")
    assert record.names == ("Bob", "Cy")
