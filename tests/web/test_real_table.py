import pytest

import dudo

GAME = """\
rules: perudo
players: Bob, Ann
dice: 2
Ann: rolls 2 4
Bob: 1x3
Ann: 2x4
Bob: dudo
Bob loses a die
Ann: rolls 5 5
Bob: rolls 3
Bob: 1x3
Ann: 2x5
"""


def test_a_game_from_memory_is_graded_to_its_last_move(client):
    game = client.post("/api/records", json={"text": f"Friday night\n{GAME}"}).json()
    assert game["gradable"] == [{"seat": 1, "rounds": [1, 2]}, {"seat": 0, "rounds": [2]}]
    assert "Friday night" in game["warnings"][0]
    for made in dudo.review(dudo.Record.parse(GAME), players="Ann").decisions:
        asked = {"text": GAME, "seat": 1, "round": made.round}
        first, own, *_ = client.post("/api/records/review", json=asked).json()["moves"]
        assert "decision" not in first
        assert (own["action"], own["decision"]["given_up"]) == (made.action, made.given_up)


@pytest.mark.parametrize(
    ("path", "asked", "message"),
    [
        ("", {"text": GAME.replace("2x", "9x")}, "line 6"),
        ("", {"text": "players: Ann, Bob\nAnn: rolls 1 2 3 4 5"}, "no move to grade"),
        ("/review", {"text": GAME, "seat": 2, "round": 1}, "seat must be"),
        ("/review", {"text": GAME, "seat": 1, "round": 3}, "round must be"),
    ],
)
def test_a_game_that_cannot_be_graded_is_refused(client, path, asked, message):
    response = client.post(f"/api/records{path}", json=asked)
    assert response.status_code == 400
    assert message in response.json()["error"]


def test_a_round_with_a_slip_is_skipped_and_named(client):
    text = GAME.replace("2x4", "1x2")
    game = client.post("/api/records", json={"text": text}).json()
    assert [each["rounds"] for each in game["gradable"]] == [[2], [2]]
    assert game["skipped"][0].startswith("Round 1 is skipped:\nline 6, 'Ann: 1x2'")
    second = client.post("/api/records/review", json={"text": text, "seat": 1, "round": 2}).json()
    assert (second["hands"], "decision" in second["moves"][1]) == ([[3], [5, 5]], True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_upload_is_decoded_as_a_file_is(client, encoding):
    text = GAME.replace("Ann", "Zoë")
    assert client.post("/api/records/text", content=text.encode(encoding)).json() == {"text": text}
