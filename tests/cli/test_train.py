"""`dudo train`."""

import json
import shutil
import signal
import subprocess
import sys
import time

import pytest

import dudo
from dudo._cli import main

SHIPPED = dudo._core.data_file("master.network")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("", {}),
        ("--dice 2 1 --seed 4", {"match": dudo.Match((2, 1)), "seed": 4}),
        (
            "--players 2 3 --rules perudo --against basic",
            {"match": [dudo.Match(5, n, "perudo") for n in (2, 3)], "against": "basic"},
        ),
    ],
)
def test_the_command_makes_what_the_function_does(tmp_path, capsys, flags, options):
    line = f"train --width 16 --iterations 2 --out a.network --plot a.png --json {flags}"
    assert main(line.split()) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["iterations"], printed["stopped_by"]) == (2, "iterations")
    dudo.train(**options, width=16, iterations=2, out="b.network")
    assert (tmp_path / "a.network").read_bytes() == (tmp_path / "b.network").read_bytes()
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert main(["simulate", "master:network=a.network", "random", "--matches", "10"]) == 0


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--players 11", "players must be from 2 to 10"),
        ("--against nobody", "a bot must be one of"),
        ("--start missing.network", "missing.network"),
        ("--plot curves.text", "curves.text must end in"),
        ("--plot nowhere/curves.png", "nowhere"),
    ],
)
def test_bad_flags_get_one_message(tmp_path, capsys, flags, message):
    assert main(f"train --out a.network {flags}".split()) == 2
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send a child these signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_keeps_the_work_and_the_better_network(tmp_path, name):
    shutil.copy(SHIPPED, "a.network")
    line = "-m dudo train --dice 1 --width 16 --out a.network --checkpoint work"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, *line.split()], **pipes) as child:
        while not (tmp_path / "work").exists() and child.poll() is None:
            time.sleep(0.05)
        child.send_signal(getattr(signal, name))
        printed, complaint = child.communicate(timeout=60)
    assert child.returncode == 130
    assert "a.network is kept, as the training is unfinished" in complaint
    assert "master:network=a-2.network" in printed
    assert "The work is in work" in printed
    assert {path.name for path in tmp_path.iterdir()} == {"a.network", "a-2.network", "work"}
    assert (tmp_path / "a.network").read_bytes() == SHIPPED.read_bytes()
    assert dudo.bot("master", network="a-2.network").name == "master"
    assert (
        dudo.train(dudo.Match(1), width=16, iterations=1, checkpoint="work").history[-1].decisions
    )


def test_a_network_is_known_by_its_content(capsys):
    shutil.copy(SHIPPED, "net.bin")
    assert main(["simulate", "net.bin", "random", "--matches", "2"]) == 0
    assert main(["verify", "net.bin"]) == 2
    assert "net.bin holds a network, not a solution" in capsys.readouterr().err
