import csv
import io
import json
import random
import types

import pytest

import dudo
from dudo._cli import main
from dudo._coach.charges import player_review
from dudo._front import season_wording
from models import people

# Bob challenges what his own dice prove, and Ann raises where her dice disprove the claim.
FIRST = """\
rules: perudo
players: Bob, Ann
Bob: rolls 4 4
Ann: rolls 2 4
Ann: 1x4
Bob: dudo
"""
SECOND = """\
rules: perudo
players: ANN, Cy
ANN: rolls 2 3
Cy: rolls 5 6
Cy: 3x6
ANN: 4x6
Cy: dudo
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "first.txt").write_text(FIRST)
    (tmp_path / "second.txt").write_text(SECOND)
    return tmp_path


def test_a_season_adds_up_the_reviews_of_its_matches(folder):
    calls = []
    season = dudo.review(folder, progress=lambda *call: calls.append(call))
    assert season.reviews == {str(path): dudo.review(path) for path in sorted(folder.iterdir())}
    assert (calls[-1], calls) == ((5, 5), sorted(calls))
    assert [(name, p.matches, p.moves) for name, p in season.players.items()] == [
        ("Ann", 2, 2),
        ("Bob", 1, 1),
        ("Cy", 1, 2),
    ]
    first, second = season.reviews.values()
    ann = season.players["Ann"]
    assert 2 * ann.charge.value == pytest.approx(first.given_up["Ann"] + second.given_up["ANN"])
    assert sum(cost.given_up for cost in ann.costs) == pytest.approx(2 * ann.charge.value)
    assert ann.costs[0].kind == "raising when a challenge was better"
    assert ann.costs[0].worst == (str(folder / "second.txt"), second.decisions[1])
    assert season.players["Bob"].costs[0].kind == "challenging when a raise was better"


def test_a_few_moves_rank_nobody(folder):
    season = dudo.review([dudo.Record.parse(FIRST), folder / "second.txt"])
    assert list(season.reviews) == ["record 1", str(folder / "second.txt")]
    assert season.clearly_better == ()
    assert season_wording.standings(season) == ["These matches cannot tell any two players apart."]


def test_a_season_of_five_tells_master_from_basic():
    bots = ["master", "basic", "bluffing", "belief", people.Sheep()]
    records = [people.play(bots, seed=seed, dice=2) for seed in range(20)]
    season = dudo.review(records, players=["master", "basic"])
    assert season.clearly_better == (("master", "basic"),)
    assert season_wording.standings(season) == ["master gave up clearly less than basic."]


@pytest.mark.parametrize(("moves", "rate"), [(20, 0.1), (200, 0.02), (200, 0.3)])
def test_the_interval_covers_the_true_charge(moves, rate):
    draw, covered, usual = random.Random(moves), 0, 0.04

    def made(number):
        given_up = draw.expovariate(1 / usual) * (draw.random() < rate)
        decision = types.SimpleNamespace(round=number, given_up=given_up, action="calza", best="")
        return f"match {number // 20}", decision

    for _ in range(200):
        charge = player_review("Ann", list(map(made, range(moves)))).charge
        covered += charge.lower <= rate * usual <= charge.upper
    assert covered >= 188


def test_what_cannot_be_read_is_named_and_the_rest_is_used(folder):
    (folder / "notes.txt").write_text("Bring the dice on Friday.")
    with pytest.warns(dudo.RecordWarning, match="notes.txt is passed over"):
        season = dudo.review(folder, players="ann")
    assert list(season.passed_over) == [str(folder / "notes.txt")]
    assert [(name, player.moves) for name, player in season.players.items()] == [("Ann", 2)]


def test_a_match_under_other_rules_is_named(folder):
    (folder / "third.txt").write_text(FIRST.replace("rules: perudo\n", ""))
    with (
        pytest.warns(dudo.RecordWarning, match="third.txt names no rules"),
        pytest.raises(dudo.InputError, match=r"third\.txt: .*not of dudo"),
    ):
        dudo.review(folder, solution=dudo.presolved("perudo"))


def test_rounds_belong_to_one_match(folder):
    with pytest.raises(dudo.InputError, match="one match"):
        dudo.review(folder, rounds=[1])


def test_the_command_prints_what_the_library_says(folder, capsys):
    season = dudo.review(folder)
    assert main(["review", str(folder)]) == 0
    text = capsys.readouterr().out
    charge, lower, upper = (f"{100 * each:.2f}" for each in season.players["Ann"].charge)
    assert ["Ann", "2", "2", charge, f"{lower}-{upper}"] in map(str.split, text.splitlines())
    assert f"Worst: 4x6 instead of dudo, round 1 of {folder / 'second.txt'}" in text
    assert main(["review", *season.reviews, "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["players"]["Bob"]["charge"] == season.players["Bob"].charge._asdict()
    assert main(["review", str(folder), "--csv"]) == 0
    rows = list(csv.DictReader(io.StringIO(capsys.readouterr().out)))
    assert [row["action"] for row in rows] == ["1x4", "dudo", "3x6", "4x6", "dudo"]
    assert {row["match"] for row in rows} == set(season.reviews)


def test_a_review_takes_profiles_of_the_players(folder, capsys):
    first = folder / "first.txt"
    profiled = dudo.review(folder, opponents=dudo.profile(folder)).reviews[str(first)]
    assert profiled != dudo.review(first)
    assert main(["review", str(first), "--profiles", str(folder), "--csv"]) == 0
    assert capsys.readouterr().out == profiled.to_csv()
    assert main(["review", str(first), "--profiles", str(folder), "--opponents", "basic"]) == 2
    assert "not both" in capsys.readouterr().err
    assert main(["review", str(folder), "--opponents", "basic", "belief"]) == 2
    assert "seats differ" in capsys.readouterr().err
