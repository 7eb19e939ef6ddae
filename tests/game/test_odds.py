import itertools
import random
from fractions import Fraction

import pytest

import dudo
from models.rules import random_house_rules
from models.table import random_match, random_positions


@pytest.mark.parametrize("seed", range(60))
def test_the_odds_are_those_of_counting_every_roll(seed):
    rng = random.Random(seed)
    rules, palifico = random_house_rules(rng, 7), rng.random() < 0.3
    faces = range(1, rules.faces + 1)
    hand, unseen = rng.choices(faces, k=rng.randint(0, 3)), rng.randint(0, 4)
    total, face = len(hand) + unseen or 1, rng.choice(faces)
    counting = (face,) if palifico else (face, rules.wild)
    rolls = itertools.product(faces, repeat=total - len(hand))
    counts = [sum(die in counting for die in (*hand, *roll)) for roll in rolls]
    for quantity in range(1, total + 2):
        odds = dudo.odds(f"{quantity}x{face}", total, hand or None, rules, palifico=palifico)
        assert odds.at_least == float(Fraction(sum(n >= quantity for n in counts), len(counts)))
        assert odds.exactly == float(Fraction(counts.count(quantity), len(counts)))
        assert odds.expected == pytest.approx(sum(counts) / len(counts))


def test_the_far_tails_of_a_full_table_are_exact():
    assert dudo.odds("100x6", 100).at_least == float(Fraction(1, 3) ** 100)
    assert dudo.odds("1x6", 100).exactly == float(100 * Fraction(1, 3) * Fraction(2, 3) ** 99)
    assert dudo.odds("1x1", [10] * 10).at_least == float(1 - Fraction(5, 6) ** 100)


@pytest.mark.parametrize("seed", range(10))
def test_a_view_gives_the_same_chance(seed):
    rng = random.Random(seed)
    for table in itertools.islice(random_positions(rng, random_match(rng)), 30):
        if (view := table.view()).history:
            odds = dudo.odds(
                view.history[-1], view.dice, view.hand, view.rules, palifico=view.palifico
            )
            assert odds.at_least == pytest.approx(view.claim_probability())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("dudo", 5), "not a claim"),
        (("2x7", 5), "faces run from 1 to 6"),
        (("2x6", 0), "dice must be from 1 to 100"),
        (("2x6", (5, -1)), "dice must be from 0 to 10"),
        (("2x6", 2, "133"), "the hand has 3 dice, but the total"),
        (("2x6", 5, "17"), "face must be from 1 to 6"),
    ],
)
def test_bad_input_is_refused_by_name(arguments, message):
    with pytest.raises(dudo.InputError, match=message):
        dudo.odds(*arguments)
