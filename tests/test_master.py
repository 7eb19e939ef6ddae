import itertools
import random
import struct
from pathlib import Path

import pytest

import dudo
from dudo import _core

FIXTURE = Path(__file__).parent / "fixtures" / "network-v1.network"
RANGES = FIXTURE.with_name("network-ranges-v1.network")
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
    assert win_rate(["master", "belief", "belief", "belief"], rules, 800).lower > 0.28


def network_alone(**settings):
    """From a file, it does not look up the solved match."""
    return dudo.bot("master", network=_core.data_file("master.network"), **settings)


def test_its_network_is_nearly_level_with_the_equilibrium():
    assert win_rate([network_alone(), "equilibrium"], "perudo", 4000).value > 0.465


def test_its_network_gives_little_away_in_small_rounds():
    duel = dudo.Strategy.from_bot(dudo.Round(1, "perudo"), network_alone())
    assert dudo.exploitability(duel) < 0.03
    assert dudo.audit(dudo.Round((1, 1, 1), "perudo"), "master", tolerance=0.002).upper < 0.03


def test_against_a_last_unread_opponent_it_plays_the_solution():
    view = dudo.View("13356", (4, 5), "3x6", "perudo")
    solved = dudo.bot("equilibrium").probabilities(view)
    assert dudo.bot("master").probabilities(view) == solved
    assert network_alone().probabilities(view) != solved


def test_reading_the_table_wins_more_from_simple_players():
    others = ["bluffing"] * 3
    safe, reading = (
        win_rate([dudo.bot("master", adapt=a), *others], "perudo", 1500) for a in (0, 1)
    )
    assert reading.lower > safe.upper


def test_only_a_raised_adapt_leaves_the_solution_for_a_naive_last_opponent():
    view = dudo.View("13356", (4, 5, 0), "3x6", "perudo", past=past_of("basic", 10, 0))
    solved = dudo.bot("equilibrium").probabilities(view)
    assert dudo.bot("master").probabilities(view) == solved
    assert dudo.bot("master", adapt=2).probabilities(view) != solved


def past_of(bot, rounds, seed):
    """Rounds in which the same bot played all three seats, with five dice each."""
    player, past = dudo.bot(bot, **({"adapt": 0} if bot == "master" else {})), []
    for number in range(rounds):
        table = dudo.Table(dudo.Match(5, 3, "perudo"), seed=1000 * seed + number)
        while not table.results:
            table.apply(player.act(table.view(), 100 * number + len(table.view().history)))
        past += table.results
    return past


def leans(past, **settings):
    """Whether this past changes its play."""
    bot = dudo.bot("master", **settings)
    views = (dudo.View("23356", (5, 5, 5), "3x3", "perudo", past=known) for known in ((), past))
    return bot.probabilities(next(views)) != bot.probabilities(next(views))


def test_it_leans_on_the_naive_alone_and_notices_a_change():
    seeds = range(20)
    assert all(leans(past_of("basic", 6, seed)) for seed in seeds)
    assert not any(leans(past_of("basic", 6, seed), adapt=0) for seed in seeds)
    assert sum(leans(past_of("master", 6, seed)) for seed in seeds) <= 4
    changed = (past_of("basic", 20, seed) + past_of("master", 8, seed) for seed in seeds)
    assert sum(map(leans, changed)) <= 6


def test_it_challenges_rather_than_make_a_raise_that_its_hand_disproves():
    view = dudo.View("34456", (3, 5), "1x2 2x4 2x6 1x1 3x4 3x5 4x4 4x5 5x4", "perudo")
    for bot in (dudo.bot("master"), network_alone(), dudo.bot("master", network=RANGES)):
        raises = [move for move in bot.probabilities(view) if isinstance(move, dudo.Claim)]
        assert all(view.count(claim.face) + 3 >= claim.quantity for claim in raises)


def test_hands_too_many_to_list_go_to_the_network_trained_on_deals():
    view = dudo.View("1223345566", (10, 10, 10), "8x3", "perudo")
    deals = dudo.bot("master", network=_core.data_file("master-deals.network"))
    assert dudo.bot("master").probabilities(view) == deals.probabilities(view)


def test_a_seed_gives_the_same_games_everywhere(instruction_set):
    def play(threads):
        options = {"rules": "perudo-boxed", "matches": 150, "seed": 1, "threads": threads}
        view = dudo.View("13356", (5, 4, 5), "3x6 4x3", "perudo")
        return dudo.simulate(["master"] * 3, **options), dudo.bot("master").probabilities(view)

    here = play(3)
    _core.use_instruction_set("baseline")
    assert play(1) == here


@pytest.mark.parametrize("rules", dudo.Rules.preset_names())
@pytest.mark.parametrize("network", [None, FIXTURE, RANGES])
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


def test_a_network_trained_on_ranges_plays_as_it_did():
    view = dudo.View("23", (1, 2, 2), "1x2", "perudo-boxed")
    found = {
        str(move): p for move, p in dudo.bot("master", network=RANGES).probabilities(view).items()
    }
    assert found == pytest.approx(
        {
            "1x3": 0.448383,
            "1x4": 0.071451,
            "1x5": 0.080015,
            "1x6": 0.075762,
            "2x2": 0.302024,
            "1x1": 0.022364,
        },
        abs=1e-6,
    )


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
