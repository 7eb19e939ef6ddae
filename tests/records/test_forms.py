"""A game from a phone, a chat or a sheet gives the clean record, or a message with the cause."""

import random

import pytest

import dudo
from models.table import plausible_action, random_match
from records import forms

TOP = "rules: perudo\nplayers: Mia, Leo\ndice: 3\n"
PLAY = [("Mia", "rolls 1 5 5"), ("Leo", "rolls 3 4 5"), ("Mia", "2x5"), ("Leo", "4x5")]
PLAY.append(("Mia", "dudo"))


def each(form):
    return "".join(form.format(*said, n=n) + "\n" for n, said in enumerate(PLAY, 1))


BODY = each("{}: {}")
CLEAN = dudo.Record.parse(TOP + BODY)


@pytest.mark.parametrize("seed", range(60))
def test_a_random_match_in_a_random_mix_of_forms_reads_back(seed, tmp_path):
    rng = random.Random(seed)
    table = dudo.Table(random_match(rng, house=rng.random() < 0.5), seed)
    while not table.over and len(table.results) < 4:
        table.apply(plausible_action(rng, table.legal_actions()))
    record = forms.unseeded(rng, table)
    (tmp_path / "game").write_bytes(forms.written(rng, record))
    assert dudo.Record.load(tmp_path / "game") == record


LINES = [
    *("[31/12/2026, 9:10:0{n}\u202fp.m.] {}: {}", "2026/12/31 下午9:1{n} - {}: {}"),
    *("Dec 31, 2026, 9:1{n} PM - {}: {}", "[21:1{n}] <{}> {}", "21:1{n}\t{}\t{}"),
    *("21:10:0{n} From {} to Everyone: {}", "{} (21:1{n}): {}", "{}: {} 21:1{n}"),
    *("{}  9:1{n} PM\n{}", "[31-Dec-26 09:1{n} PM] {}\n{}", "21:1{n} - Gran: {} {}", "[{}] {}"),
    *("☑️ {}: {}", "\t◦\t{}: {}", "{n}️⃣ {}: {}", "① {}: {}", "iv. {}: {}", "#{n} {}: {}", "> {}: {}"),
    *("**{}:** {}", "*{}*: {}", "\u202a{}\u202c:\u00a0{}\u2060", "{} 🎲: {} 👍", "@{}: {}"),
    *("{n},{},{}", '"{n}";"{}";"{}"', "1\t{n}\t{}\t{}\t", "{},{},,", "| {n} | {} | {} |"),
    *("R1,{},{}", "Round 1\t{}\t{}", "Round 1: {} {}", "21:10 - {}: {} <This message was edited>"),
    *("{1},{0}", "{},1,{},checked", "Friday;{n};{};{};"),
    *('"{}: {}"', "31/12/2026 21:10,{},{}", "{}: {} (I think)"),
]


@pytest.mark.parametrize("form", LINES)
@pytest.mark.parametrize("top", [TOP, "Perudo\n"], ids=["header", "title"])
def test_what_stands_around_a_line_does_not_matter(top, form):
    assert dudo.Record.parse(top + each(form)) == CLEAN


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\nrules;perudo;\nplayers;Mia;Leo\n;;\nRound;Player;Move\n" + each("1;{};{}"),
        '"rules: perudo",,\n"players: Mia, Leo",,\n' + each("1,{},{}"),
        "Perudo,,\n#,Who,Bid,Notes\n" + each('{n},{},{},"so, so\nsad"'),
        "Perudo\nAction,Time,Name,Round no.\n" + each("{1},21:10,{0},1"),
        "Perudo\n| Player | Move |\n|---|---|\n" + each("| {} | {} |"),
        "Perudo\nRound,Player,Move\n" + each("1,{},{}").replace("1 5 5", "1,5,5"),
        "Perudo\nplayer,hand,action,quantity,face,loser\n"
        "Mia,1 5 5,bid,2,5,\nLeo,3 4 5,bid,4,5,\nMia,1 5 5,call,4,5,Mia\n",
        "Perudo\nMia: ⚀⚄⚄\nLeo rolled 3, 4 and 5\nMia: 2,5\nLeo: 45\nMia: BS (count: 4)",
        "Perudo\n3 dice each\nMia's dice: 1/5/5\nLeo's hand: 345\n2 fives\n4 of 5\nliar",
        "规则\uff1aperudo\n玩家\uff1aMia、Leo\n第一局\nMia摇了155\nLeo\uff1a有 3 4 5\n"
        "Mia叫两个五\nLeo\uff1a\uff14个\uff15\nMia开\uff01\n"
        "一共有4个\nMia输了一颗",
        TOP + "Round 1: Mia rolls 1 5 5\nMia: 2x5\nLeo: 4x5\nMia: dudo\nLeo had 3 4 5\nMia loses",
        TOP + "Mia: 1 5 5\nMia: 2x5\nLeo: 4x5\nMia: dudo\nMia: 155\nLeo: 345\nthere were only 4",
        TOP + "Leo: 3 4 5\nMia: 2x5\nMia has 1 5 5\nLeo: 4x5\nMia: dudo\nMia is down to 2 dice",
        "21:00 - Mia: Perudo\n21:01 - Mia: I rolled 1 5 5\n21:02 - Leo: I have 3 4 5\n"
        "21:03 - Mia: I bid two 5s\n21:04 - Leo: 4x5\n21:05 - Mia: liar\n21:06 - Leo: Mia loses",
        "# Perudo\nMia: rolls 1, 5, 5\nLeo: rolls 3, 4, 5\n[Mia] [Bid: 2, 5]\n"
        "[GAME] Mia bids 2 of face 5.\n[Leo] [bid 4 5]\n[Mia] [Call]\n"
        "[GAME] Mia calls! The actual count of face 5 is 4, which is >= 4.\n"
        "Mia (the caller) loses one die.",
        "Dec 31\nplayers: Mia, Leo\nGame: Perudo\nPlace: the pub\nones are wild\n" + BODY,
        TOP + "Round,Player,Dice,Move\n" + each("1,{},3,{}"),
        TOP + "Mia: 155\nLeo: 345\n1 - 2x5\n2 - 4d5\n3 - Mia called him\nonly 4\nMia -1",
        "Thursday, December 31st, 2026\nPerudo - Mia vs Leo\n" + BODY,
    ],
)
def test_the_same_round_kept_in_other_ways(text):
    assert dudo.Record.parse(text) == CLEAN


def test_talk_in_a_chat_is_passed_over_with_a_warning():
    chat = each("21:1{n} - {}: {}").replace("21:14", "21:13 - Leo: back in 5 min\n21:14")
    start = "21:00 - Mia: dice are in the box\n21:01 - Leo: ready?\n"
    with pytest.warns(dudo.RecordWarning, match="lines 1, 2, 9: talk such as"):
        assert dudo.Record.parse(start + TOP + chat) == CLEAN


def test_one_line_may_say_what_several_players_lost():
    text = "players: A, B, C\nA: 1 2 3 4 5\nA: 4x2\nB: dudo\nB and C lose a die each"
    assert dudo.Record.parse(text).results[0].dice_change == (0, -1, -1)


def test_a_numbered_move_beside_another_is_a_comment_with_a_warning():
    with pytest.warns(dudo.RecordWarning, match="line 7.*taken for a comment"):
        dudo.Record.parse(TOP + BODY.replace("4x5\nMia: dudo", "4x5 #3 Mia: 5x5"))


def test_utf_8_that_mixes_scripts_is_not_taken_for_another_encoding():
    text = "Zoë: 摇 1 2 2\nJosé: 2 × 3\nZoë: 三个四\nJosé: 开\n"
    for start in range(len(text)):
        assert dudo.decode_text(text[start:].encode()) == text[start:]


def test_a_saved_record_keeps_a_numbered_comment_as_one():
    with pytest.warns(dudo.RecordWarning, match="taken for a comment"):
        assert dudo.Record.parse(f"{CLEAN}#4 Leo: 3x5 was better") == CLEAN


def test_a_title_with_other_words_sets_the_rules_and_says_so():
    with pytest.warns(dudo.RecordWarning, match="line 1.*sets only 'rules: liars-dice'"):
        record = dudo.Record.parse("Liar\u2019s Dice at Gran's\n" + BODY)
    assert (record.match.rules.name, record.rules_assumed) == ("liars-dice", False)
    assert dudo.Record.parse(BODY).rules_assumed


@pytest.mark.parametrize(
    ("players", "hand"),
    [
        ("Leo, Me", "I rolled"),
        ("Leo, You", "My hand:"),
        ("Leo, Mia", "Mia has"),
        ("Leo, I", "I have"),
    ],
)
def test_i_is_whoever_wrote_the_record(players, hand):
    text = f"players: {players}\n{hand} 2 3 3 5 6\nI bid 3x3\n4x3\nI said 5x3\nliar\nI lost a die"
    record = dudo.Record.parse(text)
    assert [move.seat for move in record.moves()] == [1, 0, 1, 0]
    assert record.results[0].dice_change == (0, -1)


@pytest.mark.parametrize("header", ["dice: 5\n", ""])
@pytest.mark.parametrize("pair", ["{} {}", "{}-{}", "{},{}", "{}{}"])
@pytest.mark.parametrize("own_hand_at", [0, 1, 2])
def test_two_numbers_are_claims_where_everyone_has_five_dice(header, pair, own_hand_at):
    lines = [f"{name}: {pair.format(q, f)}" for name, q, f in ("L33", "K43", "M54")]
    lines.insert(own_hand_at, "M: rolls 2 4 4 5 6")
    text = f"rules: perudo\nplayers: L, K, M\n{header}" + "\n".join(lines) + "\nL: dudo\nM loses"
    assert dudo.Record.parse(text).rounds[0].actions == ("3x3", "4x3", "5x4", "dudo")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TOP + BODY.replace("Mia: 2x5", "I bid 2x5"), "line 6.*who 'I' is"),
        (TOP + BODY.replace("2x5", "两个五斋"), "line 6.*no option for zhai"),
        (TOP + BODY.replace("4x5", "pass"), "line 7.*no option for passing"),
        (TOP + each("21:10 {}: {}").replace("Leo: 4x5", "Gran: 4x5"), "'Gran' is not one of"),
        (TOP + each("21:10 {}: {}").replace("4x5", "4x5 or 5x5"), "line 7.*cannot read"),
        (TOP + each("#{n} {}: {}").replace("4x5", "4x5 or 5x5"), "line 7.*cannot read"),
        (TOP + "Player,Move\n" + each("{},{}").replace("2x5", "05-Feb"), "line 7.*cannot read"),
        (TOP + "Mia: rolls 1 5\nMia: 2x5", "line 4.*this hand has 2 dice, not 3"),
        (TOP + BODY.replace("1 5 5", "1 5") + "Mia: 1 2 3", "line 4.*this hand has 2 dice, not 3"),
        (TOP + BODY + "wild: none", "line 9.*above the hands"),
        (each("{},1,{}").replace("1 5 5", "1,5,5"), "line 1.*give the sheet a heading"),
        (BODY.replace("3 4 5", "3 4 five"), "line 2.*cannot read it as a hand"),
        ("Perudo\nLiar's dice\n" + BODY, "line 2.*several rules"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(text, message):
    with pytest.raises(dudo.InputError, match=message):
        dudo.Record.parse(text)
