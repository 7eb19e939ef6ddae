"""Runs on a real Dask cluster of worker processes, on loopback."""

import json
import os
import signal
import socket

import pytest
from distributed import Client, LocalCluster

import dudo
from dudo._cli import main

BOTS = ["bluffing:trust=0.9", "foreseeing", "random"]
OPTIONS = {"rules": "perudo-boxed", "matches": 9000, "seed": 5}


@pytest.fixture(scope="module")
def client():
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


def test_results_equal_the_local_ones(client):
    executor = client.get_executor()
    assert dudo.simulate(BOTS, **OPTIONS, executor=executor) == dudo.simulate(BOTS, **OPTIONS)
    assert dudo.tournament(BOTS, **OPTIONS, executor=client) == dudo.tournament(BOTS, **OPTIONS)


def test_a_match_is_solved_as_it_is_here(client):
    match = dudo.Match(2, rules=dudo.Rules(faces=3))
    there, here = (dudo.solve(match, target=1e-2, executor=on) for on in (client, None))
    assert there.converged
    assert there.states == here.states


def test_a_users_bot_travels_and_so_does_its_failure(client):
    class Mine:
        def __init__(self, call):
            self.call = call

        def probabilities(self, view):
            return {self.call if view.history else view.legal_actions()[0]: 1}

    bots, options = [Mine("dudo"), "belief"], OPTIONS | {"matches": 50}
    assert dudo.simulate(bots, **options, executor=client) == dudo.simulate(bots, **options)
    with pytest.raises(dudo.BotError, match=r"Mine failed in match \d+ of seed 5.*calza is barred"):
        dudo.simulate([Mine("calza"), "belief"], **options, executor=client)


def test_the_commands_take_a_scheduler(client, capsys):
    for command in ("simulate", "tournament"):
        words = [command, *BOTS, "--seed", "1", "--matches", "3000", "--json"]
        assert main(words) == 0
        local = json.loads(capsys.readouterr().out)
        assert main([*words, "--scheduler", client.scheduler.address]) == 0
        assert json.loads(capsys.readouterr().out) == local


def test_a_scheduler_that_is_not_there_is_named(capsys, monkeypatch):
    monkeypatch.setattr("dudo._cli.executor._CONNECT_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        assert main(["simulate", "basic", "basic", "--scheduler", address]) == 2
    assert f"cannot reach a Dask scheduler at {address}" in capsys.readouterr().err


def test_a_match_is_solved_on_the_cluster_though_a_worker_dies(client):
    victims = list(client.run(os.getpid).values())[:1]

    def kill_one(progress):
        if victims and progress.seconds > 0.1:
            os.kill(victims.pop(), signal.SIGKILL)

    executor = client.get_executor(pure=False)
    solution = dudo.solve(dudo.Match(2), target=2e-3, executor=executor, progress=kill_one)
    assert not victims
    assert solution.verify().converged
    client.wait_for_workers(2)
    address = client.scheduler.address
    assert main(["solve", "--match", "--faces", "3", "--scheduler", address]) == 0


def test_killing_a_worker_loses_nothing(client):
    victims = list(client.run(os.getpid).values())[:1]

    def kill_one(done, total):
        if victims and 0 < done < total / 2:
            os.kill(victims.pop(), signal.SIGKILL)

    options = OPTIONS | {"matches": 30_000}
    result = dudo.simulate(BOTS, **options, executor=client.get_executor(), progress=kill_one)
    assert not victims
    assert result == dudo.simulate(BOTS, **options)
