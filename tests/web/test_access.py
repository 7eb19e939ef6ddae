"""What the host, a guest and a stranger can each reach."""

import asyncio
import re
import socket
import threading
import types
from concurrent.futures import ThreadPoolExecutor, as_completed

import httpx
import psutil
import pytest

import dudo
from dudo._web import limits
from dudo._web.app import create_app
from dudo._web.secret import host_key
from dudo._web.server import urls
from web.friends import KEY, SERVER, Person, open_table, seated
from web.saved import blundered

OPEN_TO_ALL = {"visitor", "key", "invitations/{invitation}"}
FOR_A_GUEST = {
    *(("GET", part) for part in ("", "/events", "/hint", "/review/1", "/review.csv", "/record")),
    *(("POST", part) for part in ("/moves", "/rematch")),
}


@pytest.fixture
def server(open_client):
    return open_client(**SERVER)


@pytest.fixture(scope="module")
def routes(tmp_path_factory):
    """Every method and path, so that a new route is tested too."""
    paths = create_app(tmp_path_factory.mktemp("matches")).app.openapi()["paths"]
    return [(method.upper(), path[len("/api/") :]) for path in paths for method in paths[path]]


def filled(path, match_id):
    return re.sub(r"{\w+}", "1", path.replace("{match_id}", match_id))


def test_a_stranger_gets_nothing(open_client, tmp_path, routes):
    blundered().record.save(tmp_path / "own.txt")
    server = open_client(**SERVER)
    shared, stranger = open_table(server, None).path.partition("/")[2], Person(server)
    assert {path for _, path in routes} > OPEN_TO_ALL
    for method, path in routes:
        if path not in OPEN_TO_ALL:
            replies = [stranger.ask(method, filled(path, key), {}) for key in ("own", shared, "no")]
            assert {(each.status_code, each.text) for each in replies} == {(403, replies[0].text)}
    assert stranger.ask("GET", "visitor").json() == {"host": False, "matches": []}
    assert stranger.join("guess", "Eve").status_code == 404
    assert stranger.ask("POST", "key", {"key": ""}).status_code == 403


@pytest.mark.parametrize("local", [False, True])
def test_a_guest_reaches_their_own_table_and_no_more(open_client, tmp_path, routes, local):
    blundered().record.save(tmp_path / "own.txt")
    server = open_client(**SERVER)
    other, guest = open_table(server, None).path.partition("/")[2], Person(server, local=local)
    guest.join(open_table(server, None, None).invitation(), "Bob")
    own = guest.path.partition("/")[2]
    for method, path in routes:
        part = filled(path.removeprefix("matches/{match_id}"), "").replace("seats/1", "seats/2")
        if path not in OPEN_TO_ALL:
            for match_id in ("own", other):
                assert guest.ask(method, filled(path, match_id), {}).status_code == 403, path
        if "{match_id}" in path and (method, part) not in FOR_A_GUEST:
            assert guest.at_table(method, part, {}).status_code == 403, path
    assert [match["id"] for match in guest.ask("GET", "visitor").json()["matches"]] == [own]


@pytest.mark.parametrize(
    ("address", "headers", "status"),
    [
        ("127.0.0.1", {}, 200),
        ("::1", {}, 200),
        ("192.0.2.7", {}, 403),
        ("192.0.2.7", {"X-Forwarded-For": "127.0.0.1"}, 403),
        ("127.0.0.1", {"X-Forwarded-For": "192.0.2.7"}, 403),
        ("127.0.0.1", {"Host": "den.example"}, 403),
    ],
)
def test_only_this_machine_is_the_host_without_the_key(tmp_path, address, headers, status):
    async def ask():
        # The application is called directly: no socket is opened.
        transport = httpx.ASGITransport(create_app(tmp_path, **SERVER), client=(address, 1))
        async with httpx.AsyncClient(transport=transport) as client:
            return await client.get("http://localhost/api/matches", headers=headers)

    with ThreadPoolExecutor(1) as pool:  # A browser test may have left a loop in this thread.
        assert pool.submit(asyncio.run, ask()).result().status_code == status


def test_the_hosts_dice_need_the_seats_secret_or_the_key(server):
    host, _ = seated(server, "Bob")
    for device in (Person(server, local=True), Person(server)):
        assert device.ask("GET", host.path).status_code == 403
        unlocked = device.ask("POST", "key", {"key": f" {KEY.upper().replace('-', ' ')}"})
        assert re.search("HttpOnly.*SameSite=strict", unlocked.headers["set-cookie"])
        assert device.ask("GET", host.path).json()["hand"] == host.state()["hand"]
        assert device.ask("GET", "matches").is_success


def test_the_key_is_private_and_outlasts_a_restart(tmp_path):
    key = host_key(tmp_path)
    assert host_key(tmp_path) == key
    assert (tmp_path / "host.key").stat().st_mode & 0o077 == 0
    (tmp_path / "host.key").write_text("\n")
    assert len(host_key(tmp_path)) == len(key)
    assert host_key(tmp_path) != key


def test_one_guests_flood_leaves_the_others_alone(server, monkeypatch):
    host, bob, cy = seated(server, "Bob", "Cy")
    monkeypatch.setattr(limits, "GUEST_REQUESTS", 5)
    monkeypatch.setattr(limits, "GUEST_SECONDS", 1e12)
    assert [bob.at_table("GET").status_code for _ in range(7)] == [200] * 5 + [429] * 2
    assert cy.at_table("GET").is_success
    assert all(host.at_table("GET").is_success for _ in range(7))


def test_a_guests_hints_are_limited_and_hold_up_no_move(server, monkeypatch):
    _, bob = seated(server, "Bob", opener="bot", hints=True)
    go_on, advise = threading.Event(), dudo.advise
    monkeypatch.setattr(dudo, "advise", lambda *a, **k: go_on.wait(60) and advise(*a, **k))
    with ThreadPoolExecutor(limits.GUEST_ANALYSES + 1) as pool:
        asked = [
            pool.submit(bob.at_table, "GET", "/hint") for _ in range(limits.GUEST_ANALYSES + 1)
        ]
        assert next(as_completed(asked)).result().status_code == 429
        assert bob.move("1x2").is_success
        go_on.set()
    assert sum(each.result().is_success for each in asked) == limits.GUEST_ANALYSES


def test_a_guest_is_not_told_of_the_hosts_files(server, tmp_path):
    _, bob = seated(server, "Bob", opener="bot")
    (file,) = tmp_path.iterdir()
    file.unlink()
    file.mkdir()
    refused = bob.move("1x2")
    assert refused.status_code == 507
    assert tmp_path.name not in refused.text


def test_the_likeliest_address_on_the_network_comes_first(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker": "172.17.0.1", "off": "192.168.9.9", "wifi": "192.168.1.5"}
    entry = types.SimpleNamespace
    addresses = {name: [entry(family=socket.AF_INET, address=cards[name])] for name in cards}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {n: entry(isup=n != "off") for n in cards})
    network = ["http://192.168.1.5:80/", "http://172.17.0.1:80/"]
    assert urls("0.0.0.0", 80) == ("http://127.0.0.1:80/", network)
    assert urls("192.168.1.5", 80) == (None, network[:1])
    assert urls("::1", 80) == ("http://[::1]:80/", [])
