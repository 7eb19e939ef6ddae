"""`dudo train`."""

import json
import signal
import subprocess
import sys
import time

import pytest

import dudo
from dudo._cli import main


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


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send a child Ctrl-C")
def test_ctrl_c_keeps_the_network_and_the_checkpoint(tmp_path):
    line = "-m dudo train --dice 1 --width 16 --out a.network --checkpoint work"
    with subprocess.Popen([sys.executable, *line.split()], stderr=subprocess.DEVNULL) as child:
        while not (tmp_path / "work").exists() and child.poll() is None:
            time.sleep(0.05)
        time.sleep(1)
        child.send_signal(signal.SIGINT)
        assert child.wait(30) == 130
    assert dudo.bot("master", network="a.network").name == "master"
    assert (
        dudo.train(dudo.Match(1), width=16, iterations=1, checkpoint="work").history[-1].decisions
    )
