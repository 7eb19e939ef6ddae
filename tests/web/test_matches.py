import csv
import dataclasses
import io
import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import dudo
from dudo._cli import main
from dudo._web import limits
from models.rules import random_house_rules
from web.saved import blundered, gone_out, table_with


def start(client, *bots, **choices):
    asked = {"bots": [{"name": bot} for bot in bots or ["basic"]], "dice": 2} | choices
    response = client.post("/api/matches", json=asked)
    assert response.status_code == 201, response.text
    return f"/api/matches/{response.json()['id']}"


def step(client, path):
    state = client.get(path).json()
    action = state["legal"][0] if state["legal"] else None
    return client.post(f"{path}/moves", json={"turn": state["turn"], "action": action}).json()


def finish(client, path):
    while not (state := step(client, path))["over"]:
        pass
    return state


def test_nothing_sent_depends_on_the_hidden_dice_or_the_seed(open_client, tmp_path):
    def everything_sent(seed, hidden):
        match = dudo.Match(2, 3, "perudo")
        notes = {"bot 1": "basic", "bot 2": "belief", "started": "2031-03-14"}
        table = dudo.Table(match, seed, hands=[(1, 2), (3, 4), (5, 6)], notes=notes)
        for action in ("1x2", "1x3", "dudo"):
            table.apply(action)
        table.deal([(2, 2), hidden[:2], hidden[2:]])
        table.apply("1x5")
        table.record.save(tmp_path / "a.txt")
        client = open_client()
        pages = ["", "/hint", "/review/1", "/review/2", "/review.csv", "/record"]
        responses = [client.get(f"/api/matches/a{page}") for page in pages]
        responses.append(client.post("/api/matches/a/moves", json={"turn": 4, "action": "1x2"}))
        responses.append(client.post("/api/matches/a/moves", json={"turn": 4, "action": "1x6"}))
        responses.append(client.get("/api/matches"))
        statuses = [response.status_code for response in responses]
        assert statuses == [200, 200, 200, 404, 409, 409, 400, 200, 200]
        return [response.text for response in responses]

    assert everything_sent(1, (1, 1, 6)) == everything_sent(2, (3, 5, 4))


def test_a_repeated_move_is_made_once(client):
    path = start(client)
    with ThreadPoolExecutor(4) as pool:
        move = {"turn": 0, "action": "1x2"}
        responses = pool.map(lambda _: client.post(f"{path}/moves", json=move), range(4))
    assert sorted(response.status_code for response in responses) == [200, 409, 409, 409]
    assert client.get(path).json()["turn"] == 1


def test_nobody_moves_for_another(client):
    path = start(client, opener="bot")
    assert client.post(f"{path}/moves", json={"turn": 0, "action": "1x2"}).status_code == 409
    assert client.get(f"{path}/hint").status_code == 409
    step(client, path)
    assert client.post(f"{path}/moves", json={"turn": 1}).status_code == 409


def test_a_restart_keeps_matches_and_the_score(open_client, tmp_path, caplog):
    client = open_client()
    done, playing = start(client, "basic", "random"), start(client)
    finish(client, done)
    state = step(client, playing)
    you, *others = dudo.Record.parse(client.get(f"{done}/record").text).table().places
    score = client.get("/api/matches").json()["score"]
    assert score == [
        {"bot": bot, "label": bot, "won": you < place, "lost": you > place}
        for bot, place in zip(("basic", "random"), others, strict=True)
    ]
    (tmp_path / "damaged.txt").write_text("not a record")
    client = open_client()
    assert client.get(playing).json() == state
    assert client.get("/api/matches").json()["score"] == score
    assert "damaged.txt" in caplog.text


def test_a_match_is_one_loss_as_soon_as_the_person_is_out(open_client, tmp_path):
    gone_out("belief", "belief", "belief").record.save(tmp_path / "a.txt")
    client = open_client()
    for _ in ("before the bots finish", "and after"):
        saved = client.get("/api/matches").json()
        assert saved["score"] == [{"bot": "belief", "label": "belief", "won": 0, "lost": 1}]
        assert (saved["played"], saved["won"]) == (1, 0)
        assert [(match["over"], match["place"]) for match in saved["matches"]] == [(True, 4)]
        assert client.delete("/api/matches/a").status_code == 409
        step(client, "/api/matches/a")


def test_a_rematch_has_the_same_table_and_new_dice(client, tmp_path):
    bots = [{"name": "basic", "parameters": {"tolerance": 1}}, {"name": "hardest"}]
    first = start(client, bots=bots, dice=[3, 1, 2], name="Jo", opener="bot", preset="liars-dice")
    second = client.post(f"{first}/rematch").json()["id"]
    old, new = (dudo.Record.load(tmp_path / f"{key}.txt").table() for key in (first[-16:], second))
    assert (new.match, new.opener) == (dudo.Match((3, 1, 2), rules="liars-dice"), 1)
    assert (new.names, new.notes["bot 1"]) == (("Jo", "basic", "equilibrium"), "basic:tolerance=1")
    assert new.seed != old.seed


def test_a_tuned_bot_has_a_label_in_words(client):
    start(client, bots=[{"name": "basic", "parameters": {"tolerance": 1, "max_wild_claims": 7}}])
    (line,) = client.get("/api/matches").json()["score"]
    assert line["label"] == "basic (tolerance 1, max wild claims 7)"


def test_each_download_has_its_own_name_and_the_record_says_you_lose(open_client, tmp_path):
    for name in ("a", "Zoë 大"):
        blundered().record.save(tmp_path / f"{name}.txt")
    client = open_client()
    paths = [
        f"matches/{name}/{file}" for name in ("a", "Zoë 大") for file in ("record", "review.csv")
    ]
    for _ in range(2):
        duel = {"bots": [{"name": "basic"}] * 2, "matches": 1}
        paths.append(f"duels/{client.post('/api/duels', json=duel).json()['id']}/results.csv")
        client.delete(f"/api/{paths[-1].rpartition('/')[0]}")
    files = [client.get(f"/api/{path}") for path in paths]
    names = [file.headers["content-disposition"] for file in files]
    assert len(set(names)) == 6
    assert 'filename="dudo-match-2031-03-1' in names[0]
    assert "You lose 1 die" in files[0].text


def test_a_move_that_cannot_be_saved_is_not_made(client, tmp_path):
    path = start(client)
    (file,) = tmp_path.iterdir()
    file.unlink()
    file.mkdir()
    assert "could not save" in step(client, path)["error"]
    assert client.get(path).json()["turn"] == 0


def test_a_name_stays_text_in_csv(client):
    path = start(client, name="=SUM(1,2)", dice=1)
    finish(client, path)
    rows = list(csv.DictReader(io.StringIO(client.get(f"{path}/review.csv").text)))
    assert {row["player"] for row in rows} == {"'=SUM(1,2)"}


def test_open_matches_are_limited(client):
    paths = [start(client) for _ in range(limits.OPEN_MATCHES)]
    refused = client.post("/api/matches", json={"bots": [{"name": "basic"}]})
    assert refused.status_code == 429
    assert "20 matches are open" in refused.json()["error"]
    assert client.delete(paths[0]).status_code == 200
    assert client.get(paths[0]).status_code == 404
    start(client)


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"bots": []}, "players must be"),
        ({"bots": [{"name": "basic"}] * 10}, "players must be"),
        ({"bots": [{"name": "clever"}]}, "belief"),
        ({"bots": [{"name": "equilibrium:solution=match.dudo"}]}, "must be one of"),
        ({"bots": [{"name": "equilibrium", "parameters": {"solution": 1}}]}, "no parameter"),
        (
            {"bots": [{"name": "equilibrium"}], "rules": dataclasses.asdict(dudo.Rules(faces=4))},
            "dudo solve",
        ),
        ({"dice": 11}, "dice must be"),
        ({"dice": [1, 2, 3]}, "2 players need 2 numbers of dice"),
        ({"name": "x" * 41}, "40 characters"),
        ({"name": " "}, "1 to 40 characters"),
        ({"name": "\u200b"}, "characters that show"),
        ({"bots": [None]}, "give one other than “You”"),
        ({"seed": 1}, "seed"),
        ({"rules": dataclasses.asdict(dudo.Rules()) | {"wild": 7}}, "wild must be"),
    ],
)
def test_a_bad_set_up_is_refused(client, tmp_path, choices, message):
    response = client.post("/api/matches", json={"bots": [{"name": "basic"}]} | choices)
    assert response.status_code == 400
    assert message in response.json()["error"]
    assert not list(tmp_path.iterdir())


def test_odd_entries_in_the_folder_stop_nothing(open_client, tmp_path):
    start(open_client())
    (file,) = tmp_path.iterdir()
    file.rename(tmp_path / os.fsdecode(b"Jos\xe9.txt"))
    (tmp_path / "dangling.txt").symlink_to("nowhere")
    (tmp_path / "folder.txt").mkdir()
    os.mkfifo(tmp_path / "pipe.txt")
    client = open_client()
    (listed,) = client.get("/api/matches").json()["matches"]
    assert step(client, f"/api/matches/{listed['id']}")["turn"] == 1


def test_what_another_program_writes_in_a_match_is_kept(client, tmp_path):
    path = start(client)
    (file,) = tmp_path.iterdir()
    file.write_text(file.read_text() + "You: 1x5\n")
    assert "made elsewhere" in step(client, path)["error"]
    file.write_text(file.read_text() + "# Bold.\n")
    assert step(client, path)["turn"] == 2
    assert "You: 1x5\n# Bold.\n" in file.read_text()


def test_a_second_server_on_a_folder_is_refused(tmp_path, capsys):
    words = ["serve", "--port", "0", "--folder", str(tmp_path / "matches")]
    with subprocess.Popen([sys.executable, "-m", "dudo", *words], stdout=subprocess.PIPE) as first:
        try:
            assert first.stdout.readline().startswith(b"Play at")
            assert main(words) == 2
        finally:
            first.kill()
    assert "matches is in use by another dudo serve" in capsys.readouterr().err


@pytest.mark.parametrize("seed", range(6))
def test_a_match_is_played_out_under_any_mix_of_options(client, seed):
    rules = random_house_rules(random.Random(seed))
    path = start(client, "belief", "random", rules=dataclasses.asdict(rules))
    state = finish(client, path)
    table = dudo.Record.parse(client.get(f"{path}/record").text).table()
    assert table.match.rules == rules
    assert state["ending"] == f"{table.names[table.winner]} won the match!"
    reveal, result = state["reveal"], table.results[-1]
    counted = (result.claim.face, reveal["wild"])
    assert sum(die in counted for hand in reveal["hands"] for die in hand) == result.count


def test_the_folder_holds_no_bot_s_dice_in_play(open_client, tmp_path):
    older, table = tmp_path / "older.txt", table_with("basic", dice=2)
    hidden = " ".join(map(str, table.hands[1]))
    older.write_text(str(table.record).replace("? ?", hidden))
    written = older.stat().st_mtime_ns
    open_client().post("/api/matches", json={"bots": [{"name": "basic"}], "dice": 2})
    files = list(tmp_path.glob("*.txt"))
    assert len(files) == 2
    for file in files:
        assert "basic: rolls ? ?\n" in file.read_text()
        assert file.stat().st_mode & 0o077 == 0
    assert (dudo.Record.load(older), older.stat().st_mtime_ns) == (table.record, written)
