import dataclasses
import random
from pathlib import Path

import pytest

import dudo
from models.table import random_match, random_positions

FIXTURE = Path(__file__).parents[1] / "fixtures" / "record-v1.txt"
NAMES = [
    *("Ann", "ann", "Ann rolls", "Ann: rolls", "round 2", "Round", "dice", "seed: 4", "3x4", "7"),
    *(
        'O\'Neil, "Jo" #1',
        "a // b",
        "Zoë 🎲",
        "=1+1",
        "<b>",
        "a\\b",
        "Jo and Al",
        "Jo vs Al",
        "Game",
        "game 1",
        "count",
        "Winner",
        "Ann loses",
        "1. Jo",
        "\u201cAl\u201d",
        "dudo",
    ),
]
CLEAN = """\
rules: perudo
players: Ann, Bob
dice: 3 3
round 1
Ann: rolls 1 3 3
Bob: rolls 2 2 5
Ann: 2x3
Bob: 2x1
Ann: dudo
round 2
Ann: rolls 4 4 6
Bob: rolls 1 5
Bob: 1x5
"""


@pytest.mark.parametrize("seed", range(40))
def test_a_record_reads_back_and_resumes_with_the_same_dice(seed):
    rng = random.Random(seed)
    match = random_match(rng)
    for table in random_positions(rng, match):
        if rng.random() < 0.15:
            resumed = dudo.Record.parse(str(table.record)).table()
            assert resumed._native.snapshot() == table._native.snapshot()
    notes = {rng.choice(NAMES): "two\n  lines # \u2028"}
    named = dudo.Table(match, names=rng.sample(NAMES, match.players), notes=notes)
    record = dataclasses.replace(table.record, names=named.names, notes=notes)
    assert dudo.Record.parse(str(record)) == record
    assert record.table().results == table.results


def test_replay_gives_each_table_before_its_move():
    moves = list(dudo.Record.parse(CLEAN).replay())
    assert [(table.player, table.history, action) for table, action in moves] == [
        (0, (), "2x3"),
        (1, ("2x3",), "2x1"),
        (0, ("2x3", "2x1"), "dudo"),
        (1, (), "1x5"),
    ]
    assert moves[3][0].hands == ((4, 4, 6), (1, 5))


def test_a_position_that_was_set_up_is_saved(tmp_path):
    match = dudo.Match(3, 4, "perudo-boxed")
    position = {"opener": 2, "palifico": True, "had_palifico": [3]}
    for history in ("", "1x1 3x1"):
        table = dudo.Table(match, 5, dice=(3, 0, 1, 2), history=history, **position)
        table.record.save(tmp_path / "match.txt")
        loaded = dudo.Record.load(tmp_path / "match.txt").table()
        assert loaded._native.snapshot() == table._native.snapshot()


def test_the_first_format_still_opens_and_rolls_the_same_dice():
    record = dudo.Record.load(FIXTURE)
    assert record.names == ("Ann", "Bob, Jr.", "belief")
    assert record.notes == {"place": "the kitchen"}
    table = dudo.Table(record.match, record.seed)
    for before, action in record.replay():
        assert before.hands == table.hands
        table.apply(action)
    assert any(result.palifico for result in table.results)
    assert table.over
    assert str(record) == FIXTURE.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\ufeff# Friday\n\n" + CLEAN.replace("\n", "  # note\n\n"),
        CLEAN.replace(" ", " \t\u00a0"),
        CLEAN.upper().replace("ANN, BOB", "Ann and Bob"),
        CLEAN.replace(":", ""),
        CLEAN.replace("rolls ", "").replace("1 3 3", "3,1,3").replace("2 2 5", "[522]"),
        CLEAN.replace("2x3", "bids two threes").replace("2x1", "2 aces.").replace("1x5", "1 × 5"),
        CLEAN.replace("Ann: dudo", "- ann calls Liar!"),
        CLEAN.replace("Ann: 2x3\nBob: 2x1\nAnn: dudo", "2x3, 2-1 dudo"),
        "Rules = Perudo\nAnn has 133\nBob has 225\n2x3 2x1 call\nBob: 15\nAnn: 446\n1. Bob 1x5",
    ],
)
def test_a_record_as_people_type_it(text, tmp_path):
    (tmp_path / "typed.txt").write_bytes(text.encode())
    assert dudo.Record.load(tmp_path / "typed.txt") == dudo.Record.parse(CLEAN)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Bob: 2x1", "Bob: 2x2", "line 8, 'Bob: 2x2': round 1, move 2: 2x2 is not higher than 2x3"),
        ("Bob: 2x1", "Ann: 2x1", "line 8.*it is Bob's turn"),
        ("Bob: 2x1", "Cy: 2x1", "line 8.*'Cy' is not one of the players"),
        ("Bob: 2x1", "Bob: lots", "line 8.*cannot read"),
        ("Ann: 2x3", "Ann: 2x1", "line 7.*may not open"),
        ("Ann: dudo", "Ann: calza", "line 9.*no calza"),
        ("Ann: dudo\n", "", "line 9.*has not ended"),
        ("rolls 1 5", "rolls 1 5 5", "round 2.*Bob has 2 dice here, not 3"),
        ("rolls 1 5", "rolls 1 7", "line 12.*from 1 to 6"),
        ("3\nBob: rolls 2 2 5", "3 3", "line 5.*this hand has 4 dice, not 3"),
        ("Ann: rolls 4 4 6\nBob: rolls 1 5\n", "", "no hands"),
        ("perudo", "poker", "line 1.*perudo-boxed"),
        ("dice: 3 3", "dice: 3\ndice: 4", "line 4.*twice"),
        ("rules", "dudo record 2\nrules", "only format 1"),
        ("Ann, Bob", "Ann, ANN", "different names"),
        (CLEAN, "", "a record starts with"),
    ],
)
def test_a_faulty_record_is_refused_with_the_place(old, new, message, tmp_path):
    (tmp_path / "edited.txt").write_text(CLEAN.replace(old, new))
    with pytest.raises(dudo.FileError, match=f"edited.txt: .*{message}"):
        dudo.Record.load(tmp_path / "edited.txt")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_may_be_in_any_of_notepad_s_encodings(encoding, tmp_path):
    text = CLEAN.replace("Ann", "Zoë").replace("2x3", "2×3").replace(": dudo", ": ¡Dudo!")
    (tmp_path / "saved.txt").write_text(text, encoding=encoding)
    assert dudo.Record.load(tmp_path / "saved.txt") == dudo.Record.parse(text)


def test_a_file_that_is_no_text_is_refused(tmp_path):
    (tmp_path / "photo.txt").write_bytes(bytes(range(255)))
    with pytest.raises(dudo.FileError, match=r"photo\.txt: it is not text"):
        dudo.Record.load(tmp_path / "photo.txt")


def test_comments_stay_in_their_places():
    table = dudo.Record.parse(CLEAN).table()
    lines = str(table.record).splitlines()
    noted = "# Friday\n" + "".join(
        f"{line}  // {n}\n" if line[:1].isalpha() else f"{line}\n" for n, line in enumerate(lines)
    )
    noted = noted.replace("die.\n", "die.\n# Ouch.\n") + "\n# Whoever bluffs wins.\n"
    record = dudo.Record.parse(noted)
    assert record == table.record
    assert str(record) == noted
    table.apply("2x5")
    longer = dataclasses.replace(table.record, comments=record.comments)
    assert str(longer) == noted + "Ann: 2x5\n"


def test_a_comment_outlives_a_line_that_is_not_written():
    typed = "wild: 1  # as usual\n" + CLEAN.replace("dudo\n", "dudo  # hm\nBob loses  # alas\n")
    text = str(dudo.Record.parse(typed))
    assert all(comment in text for comment in ("# as usual", "# hm", "# alas"))


def test_the_verbs_suit_a_player_called_you():
    record = dudo.Record.parse("You: 3\nBob: 6 6\nYou: 1x3\nBob: dudo\ncount: 1\nYou: 2\nBob: 4\n")
    table = record.table()
    table.apply("1x2")
    table.apply("dudo")
    text = str(table.record)
    assert text.endswith("# You win.\n")
    assert not dudo.Record.parse(text.replace("You win", "You wins")).comments
    lost = dudo.Record.parse("You: 3 3\nBob: ? ?\n4x6 dudo\nYou lose 2 dice")
    assert str(lost).endswith("You lose 2 dice\n\n# Bob wins.\n")
    assert dudo.Record.parse(str(lost)) == lost


def test_saving_does_not_replace_a_solution_unless_forced(tmp_path):
    record, path = dudo.Record.parse(CLEAN), tmp_path / "good.dudo"
    path.write_bytes(solution := FIXTURE.with_name("solution-v2.dudo").read_bytes())
    with pytest.raises(dudo.FileError, match="it holds a solution"):
        record.save(path)
    assert path.read_bytes() == solution
    record.save(path, force=True)
    assert dudo.Record.load(path) == record


def test_a_match_in_mid_play_may_win_dice_back_by_calza():
    text = "rules: perudo-boxed\nAnn: 1 4\nBob: 2\nCy: 4 4\nCy: 4x4\nAnn: calza"
    assert dudo.Record.parse(text).table().dice == (3, 1, 2)


def test_a_match_saved_in_play_gets_the_bot_s_dice_from_its_seed():
    path = FIXTURE.with_name("record-v1-in-play.txt")
    record = dudo.Record.load(path)
    assert record.table().hands == ((3, 6), (2,))
    assert str(record) == path.read_text(encoding="utf-8")
