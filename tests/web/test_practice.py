import dataclasses
import random

import pytest

import dudo
from dudo._web import drills
from dudo._web.requests import Position
from web.saved import blundered

BOXED = dataclasses.asdict(dudo.Rules.preset("perudo-boxed"))


def answer(client, asked, action):
    sent = {"ticket": asked["ticket"], "position": asked["position"], "action": action}
    return client.post("/api/practice/answers", json=sent)


def answered(client):
    kinds = client.get("/api/practice").json()["kinds"]
    return {line["kind"]: line["lately"] for line in kinds if line["answered"]}


@pytest.mark.parametrize("kind", drills.KINDS)
def test_a_dealt_position_is_of_its_kind_and_is_graded_by_the_advice(kind):
    dealt = drills.deal(dudo.Match(3, 4, "perudo-boxed"), kind, random.Random(1))
    view = Position.of(dealt).view()
    assert (view.seat, view.player, drills.kind_of(view)) == (0, 0, kind)
    assert (view.hand, view.legal_actions()) == (dealt.hand, dealt.legal_actions())
    assert [view.dice[seat] for seat in view.claimants] == [dealt.dice[s] for s in dealt.claimants]
    advice = dudo.advise(view)
    decision = drills.grade(view, next(iter(advice.actions)), None)
    assert (decision.view, decision.advice, decision.given_up) == (view, advice, 0)


@pytest.mark.parametrize("seed", range(6))
def test_a_dealt_position_leaves_something_to_play_for(seed):
    dealt = drills.deal(dudo.Match(4, 2, "perudo"), "last-die", random.Random(seed))
    assert dudo.advise(dealt).win_probability > 0.02


def test_progress_outlives_a_restart_and_a_torn_line(open_client, tmp_path, caplog):
    def practise(client):
        deal = {"rules": BOXED, "players": 2, "kind": "last-die"}
        asked = client.post("/api/practice/deals", json=deal).json()
        assert answer(client, asked, "99x6").status_code == 400
        grades = [answer(client, asked, asked["legal"][0]).json()["grade"] for _ in range(2)]
        return grades[0]

    grades = [practise(open_client())]
    with (tmp_path / "practice.jsonl").open("ab") as file:
        file.write(b'\n{"position": {"ha\xc3')
    grades.append(practise(open_client()))
    assert answered(open_client()) == {"last-die": grades}
    assert "line 2 of" in caplog.text


def test_the_progress_of_each_version_opens(open_client, tmp_path, request):
    saved = (request.config.rootpath / "tests/fixtures/practice-1.jsonl").read_text()
    (tmp_path / "practice.jsonl").write_text(saved, encoding="utf-8-sig", newline="\r\n")
    client = open_client()
    assert answered(client) == {"likely": ["blunder"]}
    assert client.get("/api/practice").json()["mistakes_left"] == 2


def test_mistakes_come_costliest_first_and_a_missed_one_waits(open_client, tmp_path):
    (table := blundered()).record.save(tmp_path / "a.txt")
    worse, lesser = sorted(
        dudo.review(table.record, players="You").decisions, key=lambda made: -made.given_up
    )
    client = open_client()
    assert client.get("/api/practice").json()["unreviewed"] == [["a", 1], ["a", 2]]
    for number in (1, 2, 1):
        client.get(f"/api/matches/a/review/{number}")
    client = open_client()
    for made, action in ((worse, worse.action), (lesser, lesser.best), (worse, worse.best)):
        asked = client.get("/api/practice/mistake").json()
        assert asked["before"]["action"] == made.action
        given_up = answer(client, asked, action).json()["given_up"]
        assert given_up == pytest.approx(made.given_up * (action == made.action))
    assert client.get("/api/practice/mistake").status_code == 404
    progress = client.get("/api/practice").json()
    assert (progress["mistakes"], progress["mistakes_left"], progress["unreviewed"]) == (2, 0, [])


def test_progress_that_cannot_be_saved_is_refused_but_a_review_is_not(open_client, tmp_path):
    blundered().record.save(tmp_path / "a.txt")
    (tmp_path / "practice.jsonl").mkdir()
    client = open_client()
    assert client.get("/api/matches/a/review/1").status_code == 200
    assert answer(client, client.get("/api/practice/mistake").json(), "dudo").status_code == 507
    assert not answered(client)


@pytest.mark.parametrize(
    ("change", "message"),
    [({"kind": "palifico"}, "three or more"), ({"kind": "x"}, "opening"), ({"players": 11}, "10")],
)
def test_a_deal_that_cannot_be_made_is_refused(client, change, message):
    response = client.post("/api/practice/deals", json={"rules": BOXED, "players": 2} | change)
    assert response.status_code == 400
    assert message in response.json()["error"]


def test_a_position_keeps_its_veterans_when_the_seats_are_turned():
    rules = dudo.Rules.preset("perudo-boxed", palifico_change="veterans")
    view = dudo.View("55", (1, 2, 3), "1x3", rules, palifico=True, had_palifico=[1])
    turned = Position.of(view).view()
    assert (turned.veterans, turned.legal_actions()) == ((0,), view.legal_actions())
