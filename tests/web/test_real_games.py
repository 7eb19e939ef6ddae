"""Following a game with real dice."""

import dataclasses
import random

import pytest

import dudo
from dudo._web.real_game import RealGame
from dudo._web.real_games import RealGames
from models.table import plausible_action, random_match

BOXED = dataclasses.asdict(dudo.Rules.preset("perudo-boxed"))
NAMES = ["You", "Me", "Ann, Jr.", "Round 2", "Dudo", "3x4", "李", "#1", '"Al"', "🎲", "Palifico"]


def saved(game):
    """The game as it comes back from its file, which must be as it was."""
    again = RealGame.of(dudo.Record.parse(str(game.record)))
    assert again.record == game.record
    return again


def entered(game, after):
    assert after.undone().record == game.record
    return saved(after)


@pytest.mark.parametrize("seed", range(8))
def test_a_followed_match_is_the_one_at_the_table(seed):
    rng = random.Random(seed)
    match = random_match(rng, house=seed % 2)
    table = dudo.Table(match, seed, opener=rng.randrange(match.players))
    game = saved(RealGame.start(match, table.names, table.opener, {}))
    while not table.over and len(table.results) < 8:
        if not table.history and table.dice[0]:
            game = entered(game, game.with_hand(0, table.hands[0]))
        assert (game.turn.player, game.turn.dice) == (table.player, table.dice)
        assert game.turn.legal_actions() == table.legal_actions()
        if table.player == 0:
            assert game.decision == table.view()
            past = [(done.history, done.dice_change) for done in game.decision.past]
            assert past == [(done.history, done.dice_change) for done in table.results]
        action, seat, hands = plausible_action(rng, table.legal_actions()), None, table.hands
        if game.may_cut_in and rng.random() < 0.2:
            action, seat = "calza", rng.choice(game.may_cut_in)
        game = entered(game, game.with_move(action, seat))
        if result := table.apply(action, seat=seat):
            for shown in rng.sample(range(match.players), rng.randint(0, match.players)):
                game = game.with_hand(shown, hands[shown])
            count = rng.choice([None, result.count])
            game = entered(game, game.with_outcome(result.dice_change, count))
    assert (game.over, game.record.winner) == (table.over, table.winner)


@pytest.mark.parametrize("seed", range(16))
def test_a_corrected_table_comes_back_from_its_file(seed):
    rng = random.Random(seed)
    match = random_match(rng, house=True)
    game = RealGame.start(match, rng.sample(NAMES, match.players), 0, {})
    while not game.over and len(game.record.rounds) < 5:
        dice = [rng.randint(match.rules.penalty == "shed", full) for full in match.dice]
        seats = [seat for seat, count in enumerate(dice) if count]
        if len(seats) > 1:
            game = saved(game.corrected(dice, rng.choice(seats), palifico=False))
        while not game.open_call:
            game = game.with_move(plausible_action(rng, game.turn.legal_actions()))
        game = saved(game.with_outcome(rng.choice(list(game.endings)).dice_change, None))


class Follower:
    def __init__(self, client, names=("", "Ann", "Bob", "Cy")):
        asked = {"names": names, "rules": BOXED, "dice": 2, "opener": 1}
        self.client = client
        self.path = f"/api/real-games/{client.post('/api/real-games', json=asked).json()['id']}"
        self.state = client.get(self.path).json()

    def send(self, kind, **entry):
        asked = {"version": self.state["version"], "entry": {"kind": kind, **entry}}
        return self.client.post(f"{self.path}/entries", json=asked)

    def enter(self, kind, **entry):
        self.state = self.send(kind, **entry).raise_for_status().json()

    def ann_loses(self):
        self.enter("move", action="7x4")
        self.enter("move", action="dudo")
        self.enter("outcome", changes=[0, -1, 0, 0])

    def advice(self, version=None):
        asked = {"version": version or self.state["version"]}
        return self.client.get(f"{self.path}/advice", params=asked)


def test_advice_has_the_finished_rounds_and_is_only_for_the_position_shown(client, monkeypatch):
    views, advise = [], dudo.advise
    monkeypatch.setattr(dudo, "advise", lambda view, **_: views.append(view) or advise(view))
    game = Follower(client)
    game.ann_loses()
    for claim in ("1x3", "2x3", "3x3"):
        game.enter("move", action=claim)
    assert game.advice().status_code == 409
    game.enter("hand", seat=0, faces=[3, 1])
    assert game.advice().json()["actions"] == advise(views[0]).actions
    assert (views[0].hand, views[0].dice, views[0].palifico) == ((1, 3), (2, 1, 2, 2), True)
    assert [done.history for done in views[0].past] == [("7x4",)]
    before = game.state["version"]
    game.enter("hand", seat=0, faces=[3, 3])
    assert game.advice(before).status_code == 409


def test_any_seat_can_leave_and_the_game_outlives_the_server(open_client, tmp_path):
    game = Follower(open_client())
    game.ann_loses()
    natural = game.state
    game.enter("correction", dice=[2, 1, 0, 2], opener=3)
    assert (game.state["dice"], game.state["player"]) == ([2, 1, 0, 2], 3)
    assert not game.state["palifico"]
    game.client = open_client()
    assert game.client.get(game.path).json() == game.state
    (record,) = RealGames(tmp_path).all().values()
    assert game.client.get(f"{game.path}/record").text == str(record)
    assert [each["round"] for each in game.client.get("/api/real-games").json()["games"]] == [2]
    game.enter("undo")
    assert game.state == natural
    game.client.delete(game.path)
    assert game.client.get(game.path).status_code == 404


def test_an_entry_that_is_sent_twice_counts_once(client):
    game = Follower(client)
    assert [game.send("move", action="1x2").status_code for _ in range(2)] == [200, 409]
    assert len(client.get(game.path).json()["moves"]) == 1


def test_a_wrong_entry_is_refused_and_changes_nothing(client):
    game = Follower(client)
    for kind, entry, message in [
        ("undo", {}, "nothing to undo"),
        ("hand", {"seat": 0, "faces": [1]}, "2 dice, not 1"),
        ("hand", {"seat": 0, "faces": [1, 7]}, "not 7"),
        ("hand", {"seat": -1, "faces": [1, 2]}, "seat must be"),
        ("move", {"action": "dudo"}, "do not allow dudo"),
        ("move", {"action": "1x2", "seat": 2}, "out of turn"),
        ("outcome", {"changes": [0, -1, 0, 0]}, "nobody has called"),
        ("correction", {"dice": [2, 2], "opener": 0}, "all 4 players"),
        ("correction", {"dice": [2, 3, 2, 2], "opener": 0}, "Ann can have 0 to 2"),
        ("correction", {"dice": [2, 0, 0, 0], "opener": 0}, "two players"),
        ("correction", {"dice": [2, 0, 2, 2], "opener": 1}, "must have dice"),
        ("correction", {"dice": [2, 2, 2, 2], "opener": 1, "palifico": True}, "one die"),
    ]:
        response = game.send(kind, **entry)
        assert response.status_code == 400
        assert message in response.json()["error"]
    assert client.get(game.path).json() == game.state


def test_an_edited_file_is_carried_on_and_one_that_is_no_game_is_passed_over(client, tmp_path):
    game = Follower(client, ["Me", "Ann"])
    (path,) = (tmp_path / "real").iterdir()
    path.write_text(f"{path.read_text()}Ann: 4x4\nMe: dudo  # Surely not.\nAnn loses a die\n")
    (tmp_path / "real" / "photo.txt").write_bytes(bytes(range(255)))
    assert len(client.get("/api/real-games").json()["games"]) == 1
    game.state = client.get(game.path).json()
    assert (game.state["round"], game.state["dice"]) == (2, [2, 1])
    game.enter("move", action="1x2")
    assert "# Surely not." in path.read_text()
