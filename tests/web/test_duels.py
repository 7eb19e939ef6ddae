import csv
import io
import time

import dudo
from dudo._web import limits

LONG = {"bots": [{"name": "belief"}] * 10, "dice": 10, "matches": limits.DUEL_MATCHES}


def start(client, asked):
    return f"/api/duels/{client.post('/api/duels', json=asked).json()['id']}"


def outcome(client, path):
    while (duel := client.get(path).json())["running"]:
        time.sleep(0.02)
    return duel


def test_a_duel_equals_the_simulation(client):
    bots = [{"name": "basic", "parameters": {"tolerance": 1}}, {"name": "random"}]
    path = start(client, {"bots": bots, "preset": "perudo", "matches": 500, "seed": 4})
    expected = dudo.simulate(["basic:tolerance=1", "random"], rules="perudo", matches=500, seed=4)
    assert [(p["wins"], p["challenges_lost"]) for p in outcome(client, path)["players"]] == [
        (player.wins, player.challenges_lost) for player in expected.players
    ]
    assert client.get(f"{path}/results.csv").text == expected.to_csv()


def test_play_goes_on_during_a_duel(client):
    path = start(client, LONG)
    match = client.post("/api/matches", json={"bots": [{"name": "basic"}]}).json()["id"]
    moved = client.post(f"/api/matches/{match}/moves", json={"turn": 0, "action": "1x2"})
    assert moved.json()["turn"] == 1
    assert client.post("/api/duels", json=LONG).status_code == 429
    assert client.get(path).json()["running"]
    client.delete(path)
    assert "Stopped after" in client.get(path).json()["problem"]


def test_a_stopped_duel_has_the_result_so_far_with_its_bots_told_apart(client):
    asked = {"bots": [{"name": "basic"}] * 4, "matches": limits.DUEL_MATCHES, "seed": 3}
    path = start(client, asked)
    client.delete(path)
    duel = client.get(path).json()
    assert f"Stopped after {duel['done']:,} of 1,000,000" in duel["problem"]
    assert path.endswith(client.get("/api/duels").json()["latest"])
    expected = dudo.simulate(["basic"] * 4, matches=duel["done"], seed=3)
    rows = list(csv.DictReader(io.StringIO(client.get(f"{path}/results.csv").text)))
    assert [(row["name"], int(row["wins"]), row["rules"], row["seed"]) for row in rows] == [
        (f"basic (bot {number})", player.wins, "dudo", "3")
        for number, player in enumerate(expected.players, 1)
    ]


def test_a_duel_is_limited_in_matches_and_in_time(client, monkeypatch):
    refused = client.post("/api/duels", json=LONG | {"matches": limits.DUEL_MATCHES + 1})
    assert refused.status_code == 400
    assert "1000000" in refused.json()["error"]
    monkeypatch.setattr(limits, "DUEL_SECONDS", 0)
    assert "may take 0 seconds" in outcome(client, start(client, LONG))["problem"]
