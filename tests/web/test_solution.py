import dataclasses

import pytest

import dudo
from dudo._cli import main

RULES = dudo.Rules.preset("perudo", faces=3)
ASKED = {"bots": [{"name": "equilibrium"}], "dice": 1, "rules": dataclasses.asdict(RULES)}


@pytest.fixture
def solved(tmp_path):
    path = tmp_path / "house.dudo"
    dudo.solve(dudo.Match(1, rules=RULES), target=1e-3).save(path)
    return path


def test_a_solution_serves_the_bot_the_hints_and_the_review(open_client, solved):
    assert open_client().post("/api/matches", json=ASKED).status_code == 400
    client = open_client(solution=solved)
    path = f"/api/matches/{client.post('/api/matches', json=ASKED).json()['id']}"
    assert client.get(f"{path}/hint").json()["source"] == "equilibrium"
    client.post(f"{path}/moves", json={"turn": 0, "action": "2x3"})
    if not client.post(f"{path}/moves", json={"turn": 1}).json()["over"]:
        client.post(f"{path}/moves", json={"turn": 2, "action": "dudo"})
    opening = client.get(f"{path}/review/1").json()["moves"][0]
    assert opening["decision"]["advice"]["source"] == "equilibrium"
    duel = ASKED | {"bots": ASKED["bots"] * 2, "matches": 10}
    assert client.post("/api/duels", json=duel).status_code == 201


def test_its_rules_are_offered_beside_the_shipped_ones(open_client, solved):
    client = open_client(solution=solved)
    options = client.get("/api/options").json()
    assert options["presets"]["house rules"] == ASKED["rules"]
    assert options["solved"] == [
        "dudo",
        "perudo",
        "perudo-boxed",
        "bluff",
        "liars-dice",
        "house rules",
    ]
    node = client.get("/api/explorer", params={"rules": "house rules"}).json()
    assert (node["dice"], node["hands"]) == ([1, 1], 3)


def test_a_lone_round_is_refused(tmp_path, capsys):
    path = tmp_path / "round.dudo"
    dudo.solve(dudo.Round(1, RULES)).save(path)
    assert main(["serve", "--port", "0", "--folder", str(tmp_path), "--solution", str(path)]) == 2
    assert "dudo solve --match" in capsys.readouterr().err


def test_a_match_outlives_the_move_of_its_solution(open_client, solved, tmp_path):
    asked = ASKED | {"opener": "bot"}
    match_id = open_client(solution=solved).post("/api/matches", json=asked).json()["id"]
    moved = solved.rename(tmp_path / "moved.dudo")
    move = {"url": f"/api/matches/{match_id}/moves", "json": {"turn": 0}}
    assert open_client(solution=moved).post(**move).json()["turn"] == 1
    assert "moved.dudo" in dudo.Record.load(tmp_path / f"{match_id}.txt").notes["bot 1"]


def test_a_cached_solution_serves_the_bot_and_the_hints(client, cache):
    assert client.post("/api/matches", json=ASKED).status_code == 400
    dudo.solve(dudo.Match(1, rules=RULES), target=1e-2, cache=True)
    match_id = client.post("/api/matches", json=ASKED).json()["id"]
    assert client.get(f"/api/matches/{match_id}/hint").json()["source"] == "equilibrium"


def test_the_explorer_lists_each_cached_solution_of_house_rules(client, cache):
    shipped = client.get("/api/options").json()["solved"]
    exact = dataclasses.replace(RULES, calza=True, calza_players=2, calza_prize="claimant")
    for rules in (RULES, exact):
        dudo.solve(dudo.Match(1, rules=rules), target=1e-2, cache=True)
    assert client.get("/api/options").json()["solved"] == [*shipped, str(exact), str(RULES)]
    for rules in (RULES, exact):
        node = client.get("/api/explorer", params={"rules": str(rules), "history": "1x3"}).json()
        assert node["states"][0]["lower"] == dudo.presolved(rules).lower
        assert ("calza" in node["actions"]) == rules.calza
