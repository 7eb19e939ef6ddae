"""Advice about real opponents, on seeded positions. bench/advice.py has larger runs."""

import math
import random
import re
import statistics

import numpy as np
import pytest

import dudo
from dudo._front import advice_wording
from models import advice_measures as measures
from models.people import PEOPLE, play

CERTAIN_BUT_FALSE = """
rules: dudo
players: Ann, Bob
Ann: rolls 2 3
Bob: rolls 1 6
Ann: 2x5
Bob: dudo
"""

PROVED = """
rules: perudo
players: You, A, B, C, D
dice: 1 5 5 5 5
You: rolls 4
D: 1x4
You: dudo
"""


@pytest.mark.parametrize("opponents", ["unknown", "perfect", "basic"])
def test_only_the_hand_makes_a_certainty(opponents):
    record = dudo.Record.parse(CERTAIN_BUT_FALSE)
    (challenge,) = dudo.review(record, players="Bob", opponents=opponents).decisions
    assert 0 < challenge.advice.informed_probability < 1
    assert challenge.action_odds > (0.03 if opponents == "unknown" else 0)
    assert "100%" not in challenge.advice.reason


def test_where_every_move_loses_to_an_expert_the_table_decides():
    advice = dudo.advise([4], (1, 1), "1x4 1x1", "perudo")
    assert max(advice.expert_values.values()) < 0.01
    assert next(iter(advice.actions)) == "dudo"
    assert advice.win_probability > 0.02
    assert advice.loss_probability["dudo"] == pytest.approx(1 - advice.values["dudo"])


def test_a_provable_blunder_is_flagged_however_little_is_left_to_lose():
    (challenge,) = dudo.review(dudo.Record.parse(PROVED, strict=False)).decisions
    assert challenge.given_up < dudo.Decision.GRADES["mistake"]
    assert (challenge.grade, challenge.provable_blunder) == ("blunder", True)
    assert challenge.best != "dudo"


def test_a_bluff_is_not_advised_against_a_player_who_calls_it():
    position = "23466", (5, 5, 5, 5), "6x5 7x5 4x1", "perudo"
    advice = dudo.advise(*position, opponents="belief")
    assert advice.win_probability > max(advice.values.values()) - 0.005
    assert advice.actions.get("9x2", 0) < 0.5


def test_a_named_bot_is_taken_advantage_of_and_the_certificate_goes():
    changed = 0
    for hand in ("11", "23", "46", "55"):
        safe, aimed = (
            dudo.advise(hand, (2, 2), (), "perudo", opponents=who) for who in ("unknown", "basic")
        )
        assert safe.source == "equilibrium"
        if aimed.actions != safe.actions:
            changed += 1
            assert (aimed.source, aimed.exploitability) == ("search", None)
            assert "aimed at this opponent" in aimed.basis
            assert aimed.win_probability > sum(p * aimed.values[a] for a, p in safe.actions.items())
    assert changed


def test_a_list_of_opponents_goes_round_the_table_from_the_next_seat():
    view = dudo.View("25", (2, 2, 2), "2x3", "perudo")
    listed = dudo.advise(view, opponents=["basic", "perfect"])
    assert listed == dudo.advise(view, opponents=["perfect", "unknown", "basic"])
    assert listed != dudo.advise(view, opponents=["perfect", "basic"])
    with pytest.raises(dudo.InputError, match="each other seat, from the next one on: 2, not 1"):
        dudo.advise(view, opponents=["basic"])
    with pytest.raises(dudo.InputError, match="unknown or perfect"):
        dudo.advise(view, opponents="perfekt")


def test_a_review_takes_opponents_by_name():
    record = dudo.Record.parse(CERTAIN_BUT_FALSE)
    by_name = dudo.review(record, opponents={"ann": "basic", "Zed": "perfect"})
    assert by_name.decisions == dudo.review(record, opponents=["basic", "unknown"]).decisions
    assert by_name.decisions != dudo.review(record).decisions


class Opener:
    """Opens on its best face or on its worst, and challenges everything."""

    name = "opener"

    def __init__(self, choose):
        self.choose = choose

    def probabilities(self, view):
        return {"dudo" if view.history else f"2x{self.choose(range(2, 7), key=view.count)}": 1}


def test_the_finished_rounds_change_what_a_claim_suggests():
    def surplus_after(bot):
        tables = (play([bot] * 2, seed=seed, names=["A", "B"]).table() for seed in range(3))
        past = [result for table in tables for result in table.results]
        reading = dudo.advise(dudo.View("22346", (5, 5), "2x5", "perudo", past=past)).readings[0]
        return reading["expected"][4] - reading["usual"][4]

    assert surplus_after(Opener(max)) > 0.4
    assert surplus_after(Opener(min)) < 0.15


def test_a_hint_tells_what_an_opponent_has_shown():
    tables = (play([Opener(min)] * 2, seed=seed, names=["A", "B"]).table() for seed in range(3))
    view = dudo.View("22346", (5, 5), past=[], rules="perudo")
    assert not advice_wording.evidence(dudo.advise(view), view, ["Ann", "Bob"])
    view = view._with_past(result for table in tables for result in table.results)
    (sentence,) = advice_wording.evidence(dudo.advise(view), view, ["Ann", "Bob"])
    assert re.fullmatch(r"Bob has .* \d+ of \d+ .*\.", sentence)


def test_a_profile_moves_the_odds_toward_its_player_s():
    records = [play(["basic"] * 3, dice=3, seed=seed, names=list("ABC")) for seed in range(4)]
    person, rng = dudo.profile(records)["A"], random.Random(1)
    errors = dict.fromkeys(("unknown", person), 0)
    for table in measures.turns(["basic"] * 3, dudo.Match(3, 3, "perudo"), rng):
        if table.history:
            view = table.view()._with_past(())
            true = dudo.advise(view, opponents="basic").informed_probability
            for who in errors:
                errors[who] += abs(dudo.advise(view, opponents=who).informed_probability - true)
    assert errors[person] < errors["unknown"]


def test_a_review_knows_only_the_rounds_before_each_move():
    record = play(["basic", "belief", "bluffing"], dice=2, seed=3)
    second = dudo.review(record, rounds=[2]).decisions
    cut_short = next(table for table, _ in record.replay() if len(table.results) == 2).record
    assert second == dudo.review(cut_short, rounds=[2]).decisions
    made = second[-1]
    assert made.advice == dudo.advise(made.view)
    forgetful = dudo.View(**made.view._arguments() | {"past": ()})
    assert made.advice.informed_probability != dudo.advise(forgetful).informed_probability


def test_a_move_is_charged_the_smaller_of_its_two_losses():
    record = play(["basic"] * 3, dice=3, seed=1)
    charged = [made for made in dudo.review(record).decisions if made.action in made.advice.values]
    assert any(made.given_up for made in charged)
    for made in charged:
        for values in (made.advice.values, made.advice.expert_values):
            assert made.given_up <= max(values.values()) - values[made.action] + 1e-9


@pytest.mark.parametrize("players", [2, 4])
def test_the_odds_agree_with_the_reveals(players):
    rng = random.Random(players)
    bots = ("basic", "bluffing", "belief", "master", *PEOPLE)
    each = [measures.rated_claims(bot, players, 100, rng) for bot in bots]
    errors, noises = zip(*map(measures.band_error, each), strict=True)
    assert statistics.fmean(errors) < 0.04 + statistics.fmean(noises)
    assert measures.band_error(np.concatenate(each))[0] < 0.05
    wrong, sure = measures.near_certainties(np.concatenate(each))
    assert wrong <= 0.04 * sure + 2 * math.sqrt(0.04 * sure)


@pytest.mark.parametrize("rules", ["liars-dice", "penalty=shed", "wild_claims=cancel"])
def test_the_chance_to_win_agrees_with_matches_played_out(rules):
    rng = random.Random(1)
    chance, wins = measures.chance_and_wins(measures.RULE_SETS[rules], (2, 1, 3), 12, 1500, rng)
    assert chance == pytest.approx(wins, abs=0.03 + 0.04)  # The second is this sample's error.


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize(
    ("opponent", "least"), [("basic", 0), ("bluffing", 0), ("belief", 0), ("equilibrium", -0.002)]
)
def test_the_advice_does_as_well_as_the_default_bot(players, opponent, least):
    match, rng = dudo.Match(6 // players + 1, players, "perudo"), random.Random(1)
    starts = [measures.random_turn(opponent, match, rng) for _ in range(6)]
    gains = [measures.gain_in_one_move(start, opponent) for start in starts]
    error = 2 * statistics.stdev(gains) / math.sqrt(len(gains))
    assert statistics.fmean(gains) >= least - error - 0.002


def test_a_review_charges_master_less_than_basic():
    bots, rng = ["master", "basic", "belief"], random.Random(1)
    matches = [measures.charges(bots, dudo.Match(3, 3, "perudo"), rng) for _ in range(4)]
    master, basic, _ = (statistics.fmean(c for each in matches for c in each[bot]) for bot in bots)
    assert master < basic / 2
