"""Wherever its own play leads, a solved match neither throws a round away nor lets a win go."""

import itertools
from pathlib import Path

import numpy as np
import pytest

import dudo
from models.rules import solvable_house_rules, wild_face

FIXTURES = Path(__file__).parent.parent / "fixtures"


def blunder_in(mix, game, player, hand, history):
    claim, theirs = history[-1], game.dice[1 - player]
    wild = wild_face(game.rules, list(map(str, history)))
    held = sum(die in (claim.face, wild) for die in hand)
    can_raise = any(isinstance(action, dudo.Claim) for action in game.legal_actions(history))
    if held >= claim.quantity and can_raise and "dudo" in mix:
        return "challenges a proved claim"
    short_by = claim.quantity - held - theirs
    wins_most = short_by >= (theirs if game.rules.penalty == "difference" else 1)
    return "lets a sure win go" if wins_most and list(mix) != ["dudo"] else None


def blunders(solution, dice, player, hand, replies=lambda claims: claims):
    """Follows the strategy of one hand against the opponent's `replies`."""
    state = solution.round(dice)
    game, pending = state.game, [()]
    while pending:
        history = pending.pop()
        if len(history) % 2 == player:
            mix = state.strategy.probabilities(hand, history)
            if history and (kind := blunder_in(mix, game, player, hand, history)):
                yield kind, dice, hand, history
            claims = [action for action in mix if isinstance(action, dudo.Claim)]
        else:
            claims = replies([a for a in game.legal_actions(history) if isinstance(a, dudo.Claim)])
        pending += [(*history, claim) for claim in claims]


def every_blunder(solution):
    for dice, player in itertools.product(solution.states, (0, 1)):
        for hand in solution.round(dice).game.hands(player).tolist():
            yield from blunders(solution, dice, player, hand)


@pytest.mark.parametrize("seed", range(16))
def test_a_roughly_solved_match_has_none(seed):
    rules = solvable_house_rules(seed)
    solution = dudo.solve(dudo.Match((3, 2), rules=rules), iterations=300)
    assert list(every_blunder(solution)) == []
    assert solution.verify().exploitability <= solution.exploitability


def test_a_file_of_the_first_format_keeps_its_own_until_it_is_a_start():
    old = dudo.load(FIXTURES / "release-f6a6906" / "match-checkpoint.dudo")
    assert any(every_blunder(old))
    again = dudo.solve(old.match, start=old, iterations=1)
    assert again.exploitability <= old.exploitability
    assert list(every_blunder(again)) == []


@pytest.mark.parametrize("rules", ["dudo", "perudo", "liars-dice"])
def test_the_shipped_matches_have_none(rules):
    solution, rng = dudo.presolved(rules), np.random.default_rng(1)
    for dice, player in itertools.product(solution.states, (0, 1)):
        hands = solution.round(dice).game.hands(player)
        # Hands of few faces prove the most claims, and disprove the most.
        plain = [hand for hand in hands.tolist() if len(set(hand)) <= 2]
        for index in rng.choice(len(plain), 2, replace=False):
            found = blunders(solution, dice, player, plain[index], lambda c: c[:3] + c[3::6])
            assert list(itertools.islice(found, 1)) == []


def test_five_sixes_raise_four_sixes():
    strategy = dudo.presolved("dudo").round((2, 5)).strategy
    assert "dudo" not in strategy.probabilities("66666", ["4x6"])
