import itertools
import random
import struct
from pathlib import Path

import pytest

import dudo
from dudo import _core

FIXTURE = Path(__file__).parent / "fixtures" / "network-v1.network"
FIRST_LINE = b"dudo network\n"


def sealed(body):
    checksum = 0xCBF29CE484222325
    for byte in body:
        checksum = (checksum ^ byte) * 0x100000001B3 % 2**64
    return body + struct.pack("<Q", checksum)


def win_rate(bots, rules, matches):
    return dudo.simulate(bots, rules=rules, matches=matches, seed=3).players[0].win_rate


@pytest.mark.parametrize("rules", ["perudo", "dudo", "perudo-boxed"])
def test_it_wins_well_over_its_share_among_beliefs(rules):
    assert win_rate(["master", "belief", "belief", "belief"], rules, 1500).lower > 0.28


def test_it_is_nearly_level_with_the_equilibrium():
    assert win_rate(["master", "equilibrium"], "perudo", 4000).value > 0.465


def test_a_seed_gives_the_same_games_everywhere(instruction_set):
    def play(threads):
        options = {"rules": "perudo-boxed", "matches": 150, "seed": 1, "threads": threads}
        view = dudo.View("13356", (5, 4, 5), "3x6 4x3", "perudo")
        return dudo.simulate(["master"] * 3, **options), dudo.bot("master").probabilities(view)

    here = play(3)
    _core.use_instruction_set("baseline")
    assert play(1) == here


@pytest.mark.parametrize("rules", dudo.Rules.preset_names())
@pytest.mark.parametrize("network", [None, FIXTURE])
def test_it_never_challenges_a_proved_claim_while_it_has_a_proved_raise(rules, network):
    bot, chance, checked = dudo.bot("master", network=network), random.Random(1), 0
    for seed in itertools.count():
        table = dudo.Table(dudo.Match(5, players=2 + seed % 3, rules=rules), seed=seed)
        for _ in range(4):
            table.apply(chance.choice(table.view().legal_actions()[:6]))
            view = table.view()
            claims = [action for action in view.legal_actions() if isinstance(action, dudo.Claim)]
            proved = [c for c in (view.history[-1], *claims) if view.count(c.face) >= c.quantity]
            if view.history[-1] in proved and len(proved) > 1:
                assert "dudo" not in bot.probabilities(view)
                checked += 1
        if checked >= 100:
            break


def test_a_network_of_the_first_format_plays_as_it_did():
    view = dudo.View("2", (1, 1), "1x2", dudo.Rules.preset("dudo", faces=3))
    assert dudo.bot("master", network=FIXTURE).probabilities(view) == {
        "1x3": 0.5804074139883486,
        "2x2": 0.4195925860116514,
    }


def test_the_shipped_network_is_small():
    assert _core.data_file("master.network").stat().st_size <= 4_000_000


def with_number(data, index, form, value):
    """A file with a sound checksum, and one of the 32-bit numbers after its first line changed."""
    at = len(FIRST_LINE) + 4 * index
    return sealed(data[:at] + struct.pack(form, value) + data[at + 4 : -8])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: b"", "is not a network file"),
        (lambda data: FIRST_LINE, "is damaged"),
        (lambda data: data[:-1], "is damaged: its checksum"),
        (lambda data: data[:999] + bytes([data[999] ^ 1]) + data[1000:], "is damaged: its check"),
        (lambda data: with_number(data, 0, "<I", 2), "has format 2"),
        (lambda data: with_number(data, 1, "<I", 9), "was trained on other features"),
        (lambda data: with_number(data, 2, "<i", 32), "is damaged"),
        (lambda data: with_number(data, 2, "<i", -16), "is damaged"),
        (lambda data: with_number(data, 3, "<f", float("nan")), "is damaged"),
        (lambda data: sealed(data[:-8] + bytes(4)), "is damaged"),
    ],
)
def test_a_bad_file_is_refused_by_name(tmp_path, change, message):
    path = tmp_path / "mine.network"
    path.write_bytes(change(FIXTURE.read_bytes()))
    with pytest.raises(dudo.FileError, match=rf"mine\.network {message}"):
        dudo.bot("master", network=path)
