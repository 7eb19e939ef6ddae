import io
import os
import sys

import pexpect
import pytest

import dudo
from dudo._cli import main

PROMPT = r"Your move \((\w+)[^)]*\)> "


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def terminal():
    children = []

    def start(*words):
        command = ["-m", "dudo", "play", *words]
        environment = os.environ | {"TERM": "xterm", "NO_COLOR": "1", "PYTHONUTF8": "1"}
        child = pexpect.spawn(
            sys.executable, command, env=environment, encoding="utf-8", timeout=60
        )
        children.append(child)
        return child

    yield start
    for child in children:
        child.close()


@pytest.fixture
def scripted(monkeypatch):
    def run(typed, *words):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        return main(["play", *words])

    return run


def saved(name="dudo-match-1.txt"):
    return dudo.Record.load(name)


def test_a_whole_match_in_a_terminal(terminal):
    child = terminal("equilibrium", "basic", "--dice", "2", "--rules", "perudo", "--name", "[b]Jo")
    child.logfile_read = shown = io.StringIO()
    child.expect(PROMPT)
    before = saved()
    for typed, answer in [("3y4", "cannot read"), ("99x2", "No move made"), ("hint", "Source: ")]:
        child.sendline(typed)
        child.expect(answer)
        child.expect(PROMPT)
    assert saved() == before
    child.sendline("2 fours")
    while (found := child.expect([PROMPT, "Press Enter", pexpect.EOF])) < 2:
        child.sendline("" if found else child.match[1])
    assert child.wait() == 0
    table = saved().table()
    assert table.results[0].history[0] == "2x4"
    assert f"{table.names[table.winner]} won the match!" in shown.getvalue()
    assert "●" in shown.getvalue()
    hidden = f"basic: {' '.join(map(str, table.results[0].hands[2]))}"
    assert shown.getvalue().index(hidden) > shown.getvalue().index("The cups come up.")
    assert "[b]Jo: 2 dice" in shown.getvalue()


@pytest.mark.parametrize("stop", ["ctrl-c", "hang-up"])
def test_a_stopped_match_resumes(terminal, stop):
    child = terminal("basic", "--seed", "3", "--opener", "bot")
    child.expect(PROMPT)
    child.sendline(claim := child.match[1])
    child.expect([PROMPT, "Press Enter"])
    before = saved()
    assert before.rounds[0].actions[1] == claim
    if stop == "ctrl-c":
        child.sendintr()
        child.expect("dudo play --resume dudo-match-1.txt")
        child.expect(pexpect.EOF)
        assert child.wait() == 130
    child.close()
    child = terminal()
    child.expect("Resuming dudo-match-1.txt")
    child.expect(f"Your dice: {' '.join(map(str, before.rounds[-1].hands[0]))}")
    child.expect(PROMPT)
    assert saved().seed == 3


def test_stopping_after_every_move_changes_nothing(scripted):
    moves = ["1x2", "4x4", "dudo", "5x5", "dudo", "2x2", "dudo"]
    scripted("\n".join(moves), "belief", "--seed", "1", "--save", "once.txt")
    for move in moves:
        scripted(move, "belief", "--seed", "1", "--save", "often.txt")
    assert len(saved("once.txt").rounds) > 2
    assert saved("once.txt") == saved("often.txt")


def test_no_file_is_written_over(scripted, tmp_path, capsys):
    assert scripted("1x2", "basic") == 0
    first = saved()
    assert scripted("", "belief") == 0
    assert scripted("", "--new") == 0
    assert saved("dudo-match-2.txt").names[1] == "belief"
    assert saved("dudo-match-3.txt").names[1] == "equilibrium"
    assert scripted("", "belief", "--save", "dudo-match-1.txt") == 2
    assert "differs in bots" in capsys.readouterr().err
    (tmp_path / "letter.txt").write_text("Dear Ann")
    assert scripted("", "--save", "letter.txt") == 2
    assert (tmp_path / "letter.txt").read_text() == "Dear Ann"
    assert saved() == first


def test_unsolved_rules_take_master_or_a_solution(scripted, tmp_path, capsys):
    assert scripted("", "equilibrium", "--faces", "4") == 2
    assert "master plays any rules" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
    assert scripted("", "--faces", "4") == 0
    assert saved().names[1] == "master"
    dudo.solve(dudo.Match(1, rules=dudo.Rules(faces=3)), target=1e-3).save("small.dudo")
    assert scripted("", "--solution", "small.dudo", "--save", "own.txt") == 0
    capsys.readouterr()
    assert scripted("hint\n2x1", "--resume", "own.txt") == 0
    assert "Source: equilibrium" in capsys.readouterr().out
    assert saved("own.txt").table().over


def test_a_second_player_is_refused_the_match_in_play(terminal, scripted, capsys):
    first = terminal("basic")
    first.expect(PROMPT)
    before = saved()
    for words in ([], ["--resume", "dudo-match-1.txt"], ["--save", "./dudo-match-1.txt"]):
        assert scripted("1x2", *words) == 2
        assert "dudo-match-1.txt is in use by another dudo play" in capsys.readouterr().err
    assert scripted("1x2", "basic", "--new") == 0
    assert saved() == before
    first.sendline("quit")
    first.expect(pexpect.EOF)
    assert scripted("", "--resume", "dudo-match-1.txt") == 0
    assert sorted(os.listdir()) == ["dudo-match-1.txt", "dudo-match-2.txt"]


def test_a_name_that_is_about_to_be_used_is_not_free(scripted):
    with dudo.locked("dudo-match-1.txt"):
        assert scripted("", "basic") == 0
    assert os.listdir() == ["dudo-match-2.txt"]


def test_odd_entries_in_the_folder_are_passed_over(scripted, capsys):
    os.symlink("nowhere", "dudo-match-1.txt")
    os.symlink("dudo-match-2.txt", "dudo-match-2.txt")
    os.mkdir("dudo-match-3.txt")
    os.mkfifo("dudo-match-4.txt")
    assert scripted("1x2", "basic") == 0
    assert capsys.readouterr().out.count("Passing over") == 4
    assert saved("dudo-match-5.txt").rounds[0].actions[0] == "1x2"
    assert not os.path.exists("nowhere")


def test_resuming_keeps_comments(scripted, tmp_path):
    scripted("1x2", "basic", "--seed", "1")
    path = tmp_path / "dudo-match-1.txt"
    noted = "# With Gran\n" + path.read_text().replace("You: 1x2", "You: 1x2  # timid")
    path.write_text(noted)
    assert scripted("dudo") == 0
    shown = " ".join(map(str, saved().rounds[0].hands[1]))
    assert path.read_text().startswith(noted.replace("? ? ? ? ?", shown))
    assert saved().rounds[0].actions[-1] == "dudo"


@pytest.mark.parametrize("resume", [[], ["--resume", "dudo-match-1.txt"]])
def test_a_match_outlives_the_move_of_its_solution(scripted, tmp_path, capsys, resume):
    rules = dudo.Rules(faces=3)
    for folder in ("old", "new"):
        os.mkdir(folder)
    dudo.solve(dudo.Match(1, rules=rules), target=1e-2).save("old/small.dudo")
    dudo.solve(dudo.Match(1, rules=dudo.Rules(faces=2)), target=1e-2).save("other.dudo")
    assert scripted("", "--solution", "old/small.dudo") == 0
    os.rename("old/small.dudo", "new/small.dudo")
    assert scripted("", "--resume", "dudo-match-1.txt") == 2
    assert "give its new place with --solution" in capsys.readouterr().err
    assert scripted("", "--resume", "dudo-match-1.txt", "--solution", "other.dudo") == 2
    assert scripted("", *resume, "--solution", "new/small.dudo") == 0
    assert scripted("hint\n2x1", *resume) == 0
    assert "Source: equilibrium" in capsys.readouterr().out
    assert saved().table().over
    assert saved().notes["solution"] == str(tmp_path.resolve() / "new" / "small.dudo")


def test_a_solution_that_moved_with_its_match_is_found(scripted, tmp_path):
    os.mkdir("old")
    dudo.solve(dudo.Match(1, rules=dudo.Rules(faces=3)), target=1e-2).save("old/small.dudo")
    assert scripted("", "--solution", "old/small.dudo", "--save", "old/a.txt") == 0
    os.rename("old", "new")
    assert scripted("2x1", "--resume", "new/a.txt") == 0
    assert saved("new/a.txt").table().over


def test_the_person_may_call_calza_out_of_turn(scripted, capsys):
    flags = ["basic", "basic", "--rules", "perudo-boxed", "--seed", "1", "--opener", "bot"]
    assert scripted("dudo\nhint\nspot on", *flags, "--calza-anyone") == 0
    shown = capsys.readouterr().out
    assert "you may only call calza" in shown
    assert "\n  wait " in shown
    assert "You called calza" in shown
    first = saved().rounds[0]
    assert (len(first.actions), first.caller) == (2, 0)
    assert scripted("\n", *flags, "--calza-anyone", "--new") == 0
    assert len(saved("dudo-match-2.txt").rounds[0].actions) == 2
    assert saved("dudo-match-2.txt").rounds[0].caller is None
    capsys.readouterr()
    assert scripted("", *flags, "--new") == 0
    assert "exact?" not in capsys.readouterr().out


def test_house_rules_are_explained_as_they_bite(scripted, capsys):
    flags = ["--dice", "1", "--wild-claims", "cancel", "--penalty", "shed", "--seed", "1"]
    assert scripted("rules\n2x1", "basic", *flags) == 0
    shown = capsys.readouterr().out
    assert "with none wins" in shown
    assert "1s have been claimed, so they are not wild" in shown
    assert "got rid of 1 die and had none left" in shown
    assert f"{saved().names[saved().table().dice.index(0)]} won the match!" in shown


def test_unsolved_rules_are_solved_on_request_and_only_once(terminal, cache):
    flags = ["--rules", "liars-dice", "--faces", "3", "--dice", "2", "--new"]
    declining = terminal(*flags)
    declining.expect("Solve them now")
    declining.sendline("n")
    declining.expect(PROMPT)
    assert saved().names[1] == "master"
    assert not cache.exists()
    rules = saved().match.rules
    dudo.solve(dudo.Match(2, rules=rules), method="cfr", iterations=1, cache=True)
    assert (2, 2) not in dudo.presolved(rules).playable_states
    agreeing = terminal(*flags)
    agreeing.expect("not fully solved.*Solve them now")
    agreeing.sendline("")
    agreeing.expect("Solving")
    agreeing.expect("Solved up to 2 dice each")
    agreeing.expect(PROMPT)
    agreeing.sendline("hint")
    agreeing.expect("Source: equilibrium")
    assert saved("dudo-match-2.txt").names[1] == "equilibrium"
    assert terminal(*flags).expect([PROMPT, "Solve them now"]) == 0
    assert saved("dudo-match-3.txt").names[1] == "equilibrium"


def test_no_solve_is_offered_where_there_can_be_none(terminal):
    child = terminal("--calza", "--calza-players", "2")
    assert child.expect([PROMPT, "Solve them now"]) == 0
    child.sendline("hint")
    child.expect("cannot be solved")


def live_match(scripted):
    """The bot has opened the second round."""
    assert scripted("10x6\n", "basic", "--rules", "perudo", "--seed", "3", "--dice", "5") == 0
    table = saved().table()
    assert (len(table.results), table.over) == (1, False)
    return table


def test_the_saved_match_leaves_out_the_bot_s_dice_in_play(scripted, tmp_path):
    table, path = live_match(scripted), tmp_path / "dudo-match-1.txt"
    first, second = path.read_text().split("round 2")
    assert f"basic: rolls {' '.join(map(str, table.results[0].hands[1]))}" in first
    assert "basic: rolls ? ? ? ? ?\n" in second
    assert path.stat().st_mode & 0o077 == 0
    played = dudo.Table(table.match, 3)
    for action in ("10x6", "dudo"):
        played.apply(action)
    assert table.hands == played.hands


def test_resuming_takes_the_bot_s_dice_out_of_an_older_file(scripted, tmp_path):
    table, path = live_match(scripted), tmp_path / "dudo-match-1.txt"
    text = path.read_text()
    path.write_text(text.replace("? ? ? ? ?", " ".join(map(str, table.hands[1]))))
    path.chmod(0o644)
    assert scripted("") == 0
    assert (path.read_text(), path.stat().st_mode & 0o077) == (text, 0)


@pytest.mark.parametrize("flags", [[], ["--json"], ["--csv"], ["--player", "basic"]])
def test_a_review_tells_nothing_of_the_bot_s_dice_in_play(capsys, flags):
    def review(seed, hidden):
        notes, names = {"bot 1": "basic"}, ["You", "basic"]
        table = dudo.Table(dudo.Match(2), seed, hands=["25", hidden], names=names, notes=notes)
        for claim in ("1x2", "2x2"):
            table.apply(claim)
        table.record.save("match.txt")
        assert main(["review", "match.txt", *flags]) == 0
        return capsys.readouterr().out, dudo.review("match.txt").record

    assert review(1, "22") == review(2, "46")
