"""`dudo simulate`, `dudo tournament` and `dudo reproduce`."""

import csv
import io
import json
import os
import sys

import pexpect
import pytest

import dudo
from dudo._cli import main


def output(capsys, line):
    assert main(line.split()) == 0
    captured = capsys.readouterr()
    assert captured.err == ""
    return captured.out


def test_simulate_as_json_csv_and_a_table(capsys):
    line = (
        "simulate Foreseeing basic:tolerance=1 random --matches 200 --seed 3 --dice 2 3 4 --calza"
    )
    bots = ["foreseeing", "basic:tolerance=1", "random"]
    rules = dudo.Rules(calza=True)
    result = dudo.simulate(bots, rules=rules, dice=(2, 3, 4), matches=200, seed=3)
    expected = [(bot.name, bot.wins, bot.challenges_lost) for bot in result.players]
    data = json.loads(output(capsys, f"{line} --json"))
    assert data["matches"] == 200
    for rows in (data["players"], csv.DictReader(io.StringIO(output(capsys, f"{line} --csv")))):
        assert [(r["name"], int(r["wins"]), int(r["challenges_lost"])) for r in rows] == expected
    table = output(capsys, line)
    assert f"{result.players[0].win_rate.value:.1%}" in table
    assert all(words in table for words in ("Seed: 3", "by place", "calzas won"))


def test_a_solutions_file_takes_a_seat_under_its_name(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    dudo.presolved().round(1).save("round.dudo")
    dudo.solve(dudo.Match(1)).save("match")
    line = "tournament round.dudo match belief --matches 200 --seed 1 --json --dice"
    players = json.loads(output(capsys, f"{line} 1"))["players"]
    agents = [dudo.load("round.dudo"), dudo.load("match"), "belief"]
    expected = dudo.tournament(agents, dice=1, matches=200, seed=1).players
    assert [player["name"] for player in players] == ["round.dudo", "match", "belief"]
    assert [player["wins"] for player in players] == [player.wins for player in expected]
    for bad, words in [(f"{line} 2", "cannot play"), ("simulate lost.dudo basic", "lost.dudo")]:
        assert main(bad.split()) != 0
        assert words in capsys.readouterr().err


def test_tournament_lists_every_pair(capsys):
    table = output(capsys, "tournament basic extended random --matches 1")
    assert all(
        pair in table for pair in ("basic v extended", "basic v random", "extended v random")
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("simulate basic clever", "random, basic, extended"),
        ("simulate basic basic:x=1", "it has tolerance"),
        ("tournament basic", "2 to 100 bots"),
        ("simulate basic basic --dice 1 2 3", "2 players need 2"),
        ("reproduce --matches 0", "matches must be from 1"),
    ],
)
def test_bad_input_exits_with_one_line(capsys, line, message):
    assert main(line.split()) == 2
    error = capsys.readouterr().err
    assert message in error
    assert error.count("\n") == 1


def test_a_terminal_shows_progress_and_ctrl_c_stops_the_run():
    words = ["-m", "dudo", "simulate", "belief", "belief", "--matches", "1000000000"]
    with pexpect.spawn(
        sys.executable, words, encoding="utf-8", env=os.environ | {"TERM": "xterm"}
    ) as child:
        child.expect("Playing.*0%")
        child.sendintr()
        child.expect("interrupted")
        child.expect(pexpect.EOF)
    assert child.exitstatus == 130


def test_reproduce_judges_each_finding_and_draws_the_figures(capsys, tmp_path):
    data = json.loads(output(capsys, f"reproduce --matches 4000 --json --figures {tmp_path}/new"))
    verdicts = {finding["claim"]: finding["holds"] for finding in data["findings"]}
    slides = [finding for finding in data["findings"] if finding["source"] == "Slides"]
    assert [finding["holds"] for finding in slides] == [True, None, True]
    assert "-7/258" in slides[2]["ours"]
    assert verdicts["foreseeing beats basic."] is True
    assert verdicts["bluffing beats basic, extended and foreseeing."] is True
    assert verdicts["Nearly half of basic's challenges fail."] is False
    for number in (4, 5, 7, 8):
        assert (tmp_path / "new" / f"figure-{number}.png").read_bytes().startswith(b"\x89PNG")
