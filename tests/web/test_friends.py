"""A table of friends, through its routes."""

import csv
import io

import pytest

import dudo
from dudo._cli import main
from dudo._front.sitting import Sitting
from dudo._web import limits, party
from web.friends import SERVER, Person, at, open_table, play_to_the_end, seated, shared_table
from web.saved import played


@pytest.fixture
def server(open_client):
    return open_client(**SERVER)


def saved(folder, person):
    return dudo.Record.load(folder / f"{person.path.partition('/')[2]}.txt").table()


def test_play_starts_when_everyone_has_sat_down(server, tmp_path):
    host = open_table(server, None, "basic", None)
    bob, cy, late = (Person(server) for _ in range(3))
    bob.join(host.invitation(), "  Bob ")
    assert bob.join(host.invitation(), "Bob again").is_success
    assert host.state()["waiting"]
    assert host.move("1x2").status_code == 409
    for name, status in (("bob", 409), ("basic", 409), ("You", 400), (" ", 400), ("x" * 41, 400)):
        assert cy.join(host.invitation(), name).status_code == status
    cy.join(host.invitation(), "Cy")
    assert "every seat is taken" in late.join(host.invitation(), "Di").text
    table = saved(tmp_path, host)
    assert table.names == ("Ann", "Bob", "basic", "Cy")
    for person, seat in ((host, 0), (bob, 1), (cy, 3)):
        assert (person.state()["seat"], person.state()["hand"]) == (seat, list(table.hands[seat]))
    assert [person.move("1x2").status_code for person in (bob, cy, host)] == [409, 409, 200]
    assert host.move().status_code == 409
    assert (tmp_path / f"{host.path[-16:]}.txt").read_text().count("rolls ? ?") == 4


def test_the_link_is_one_that_other_devices_can_open(open_client, server):
    def offered(host):
        invitation = host.at_table("POST", "/invitation").json()
        return invitation["link"].partition("#/join/")[0], invitation["reachable"]

    assert offered(open_table(server, None)) == (f"{server.base_url}/", False)
    host = open_table(open_client(network_url="http://den.example:1/"), None)
    assert offered(host) == ("http://den.example:1/", True)


@pytest.mark.parametrize("seat", range(3))
def test_nothing_sent_to_a_seat_depends_on_anothers_dice_or_the_seed(open_client, tmp_path, seat):
    names = ("Ann", "Bob", "Cy")

    def everything_sent(seed, hidden):
        first = {"hands": ["123", "345", "566", "224"], "notes": {"hints": "on"}}
        table = played(shared_table(*names, bots=["basic"], dice=3, seed=seed, **first), "9x6")
        played(table, "dudo").deal(
            (face,) * count
            for face, count in zip([*hidden[:seat], 2, *hidden[seat:]], table.dice, strict=True)
        )
        table.record.save(tmp_path / "a.txt")
        people = at(open_client(**SERVER), "a", *names)
        watched, events = people[seat], []
        with watched.watching() as states:
            for mover, claim in zip(people, ("1x2", "2x2", "3x2"), strict=True):
                events.append(next(states))
                for page in ("", "/hint", "/review/1", "/review/2", "/review.csv", "/record"):
                    watched.at_table("GET", page)
                for page in ("visitor", "invitations/come"):
                    watched.ask("GET", page)
                watched.move("99x2")
                mover.move(claim).raise_for_status()
            events.append(next(states))
        assert [event["turn"] for event in events] == [2, 3, 4, 5]
        assert sum('"reason"' in text for text in watched.heard) >= 1
        return events, watched.heard

    assert everything_sent(1, (1, 3, 6)) == everything_sent(2, (5, 4, 2))


def test_afterwards_each_has_their_own_review_and_nobody_the_seed(server, tmp_path):
    people = seated(server, "Bob", "Cy", bots=["basic"], dice=1)
    kept_back = [people[0].invitation(), str(saved(tmp_path, people[0]).seed)]
    play_to_the_end(*people)
    table = saved(tmp_path, people[0])
    for seat, person in enumerate(people):
        rows = csv.DictReader(io.StringIO(person.at_table("GET", "/review.csv").text))
        own = [move.action for move in table.record.moves() if move.seat == seat]
        assert [(row["player"], row["action"]) for row in rows] == [
            (table.names[seat], action) for action in own
        ]
        record = dudo.Record.parse(person.at_table("GET", "/record").text)
        assert (record.results, set(record.notes)) == (table.results, {"started", "hints"})
        assert not any(secret in text for secret in kept_back[not seat :] for text in person.heard)
    people[1].at_table("GET", "/review/1").raise_for_status()
    assert not (tmp_path / "practice.jsonl").exists()


def test_a_restart_brings_everyone_back_to_their_seat(open_client, server):
    people = seated(server, "Bob", "Cy")
    people[0].move("1x2")
    before, restarted = [person.state() for person in people], open_client(**SERVER)
    for person in people:
        person.server = restarted
    assert [person.state() for person in people] == before
    assert people[1].move("1x3").is_success
    assert "Max-Age=2592000" in people[1].at_table("GET").headers["set-cookie"]


@pytest.mark.parametrize("name", ["round 2", "seed: 1", '"Jo", #1', "dudo", "3x4", "Ann and Bob"])
def test_no_name_spoils_the_saved_match(tmp_path, name):
    table = party.joined(shared_table("Ann", "Friend", notes={"person 1": ""}), name, "digest")
    played(table, "1x2", "4x2", "dudo", "1x2").record.save(tmp_path / "a.txt")
    assert Sitting.resume(tmp_path / "a.txt").table.record == table.record


def test_a_bot_plays_for_whoever_has_left_until_they_are_back(open_client, tmp_path):
    shared_table("Ann", "Bob", dice=5, history="1x2").record.save(tmp_path / "a.txt")
    ann, bob = at(open_client(**SERVER), "a", "Ann", "Bob")
    assert bob.at_table("PUT", "/seats/1/stand-in").status_code == 403
    ann.at_table("PUT", "/seats/1/stand-in").raise_for_status()
    assert bob.move("2x2").status_code == 409
    assert ann.move().json()["player"] == 0
    bob.at_table("DELETE", "/seats/1/stand-in").raise_for_status()
    ann.move("9x6").raise_for_status()
    assert ann.move().status_code == 409
    bob.move("dudo").raise_for_status()
    ann.at_table("PUT", "/hints")
    moves = bob.at_table("GET", "/review/1").json()["moves"]
    assert ["decision" in move for move in moves] == [False, False, False, True]


def test_guests_are_not_stuck_behind_a_host_who_has_left(server, monkeypatch):
    host, bob = seated(server, "Bob")
    assert "60 seconds" in bob.at_table("PUT", "/seats/0/stand-in").text
    monkeypatch.setattr(limits, "AWAY_SECONDS", 0)
    with bob.watching() as states:
        with host.watching():
            next(state for state in states if state["seats"][0]["present"])
            assert bob.at_table("PUT", "/seats/0/stand-in").status_code == 403
        next(state for state in states if not state["seats"][0]["present"])
    assert bob.at_table("PUT", "/seats/0/stand-in").is_success
    assert bob.move().json()["turn"] == 1


def test_a_seat_that_is_opened_again_shuts_out_its_old_holder(server):
    host, bob, _ = seated(server, "Bob", "Cy")
    old_link, hand = host.invitation(), bob.state()["hand"]
    with bob.watching() as states:
        next(states)
        for seat in (1, 2):
            host.at_table("DELETE", f"/seats/{seat}/person").raise_for_status()
        assert list(states) == []
    assert bob.at_table("GET").status_code == 403
    assert bob.join(old_link, "Bob").status_code == 404
    for name, seat in (("cy", 2), ("Robert", 1)):
        (phone := Person(server)).join(host.invitation(), name)
        assert phone.state()["seat"] == seat
    assert phone.state()["hand"] == hand


def test_a_latecomer_takes_over_from_the_bot(server):
    host, late = open_table(server, None, opener="bot"), Person(server)
    host.at_table("PUT", "/seats/1/stand-in")
    host.move().raise_for_status()
    late.join(host.invitation(), "Bob")
    assert not late.state()["seats"][1]["stand_in"]
    assert late.state()["moves"][0]["seat"] == 1


def test_hints_are_off_until_the_host_turns_them_on_for_all_to_see(server):
    host, bob = seated(server, "Bob", dice=3, preset="perudo")
    host.move("6x6")
    bob.move("dudo")
    mover = (host, bob)[bob.state()["player"]]

    def seen():
        pages = ("/hint", "/review/1")
        return bob.state()["hints"], *(mover.at_table("GET", page).status_code for page in pages)

    assert seen() == ("off", 409, 409)
    host.at_table("PUT", "/hints")
    assert seen() == ("on", 200, 200)
    assert mover.at_table("GET", "/hint?turn=1").status_code == 409
    host.at_table("DELETE", "/hints")
    assert seen() == ("were on", 409, 409)


def test_nobody_can_hurry_a_bot_past_anothers_calza(open_client, tmp_path, monkeypatch):
    rules = dudo.Rules.preset("perudo-boxed", calza_anyone=True)
    table = shared_table("Ann", "Bob", bots=["basic"], rules=rules, opener=1, history="1x2")
    table.record.save(tmp_path / "a.txt")
    monkeypatch.setattr(limits, "CALZA_SECONDS", 1e6)
    ann, bob = at(open_client(**SERVER), "a", "Ann", "Bob")
    assert [bob.move(action).status_code for action in (None, "calza")] == [409, 409]
    assert ann.move("calza").json()["reveal"]["moves"][-1] == {"seat": 0, "action": "calza"}


def test_the_table_has_one_rematch_with_everyone_in_their_seat(server):
    host, bob = seated(server, "Bob", dice=1, hints=True)
    assert host.at_table("POST", "/rematch").status_code == 409
    play_to_the_end(host, bob)
    assert "has not started" in bob.at_table("POST", "/rematch").text
    with bob.watching() as states:
        assert next(states)["rematch"] is None
        started = host.at_table("POST", "/rematch").json()["id"]
        assert next(states)["rematch"] == started
    assert {each.at_table("POST", "/rematch").json()["id"] for each in (host, bob)} == {started}
    state = bob.ask("GET", f"matches/{started}").json()
    assert [state[key] for key in ("seat", "names", "hints")] == [1, ["Ann", "Bob"], "on"]
    assert bob.ask("GET", f"invitations/{host.invitation()}").json()["id"] == started


def test_a_seats_oldest_screen_gives_way(server, monkeypatch):
    monkeypatch.setattr(limits, "SCREENS_A_SEAT", 1)
    _, bob = seated(server, "Bob")
    with bob.watching() as first:
        next(first)
        with bob.watching() as second:
            assert next(second)["seat"] == 1
            assert list(first) == []


def test_the_terminal_leaves_a_shared_match_alone(tmp_path, capsys):
    shared_table("Ann", "Bob").record.save(tmp_path / "a.txt")
    assert main(["play", "--resume", str(tmp_path / "a.txt")]) == 2
    assert "only dudo serve can resume it" in capsys.readouterr().err
