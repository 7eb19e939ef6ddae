"""How right advice is about real opponents. The tests take small samples, and the bench large."""

import functools
import itertools
import math
import random
import statistics

import numpy as np

import dudo
from dudo._coach.analysis import analyse
from dudo._coach.opponents import opponents_of
from dudo._coach.solved import coach_for, solution_for

BANDS = (0, 0.25, 0.5, 0.75, 1)

# Each preset, and each option alone.
RULE_SETS = {name: dudo.Rules.preset(name) for name in dudo.Rules.preset_names()} | {
    ", ".join(f"{option}={value}" for option, value in changes.items()): dudo.Rules.preset(
        "perudo", **changes
    )
    for changes in (
        {"faces": 4},
        {"wild": None},
        {"order": "face"},
        {"order": "strict"},
        {"order": "wild-high"},
        {"wild_claims": "cancel"},
        {"min_opening": 2},
        {"penalty": "difference"},
        {"penalty": "shed"},
        {"next_opener": "winner"},
        {"next_opener": "after-loser"},
        {"next_opener": "rotate"},
        {"palifico": True},
        {"calza": True},
        {"calza": True, "calza_prize": "others"},
    )
}


def draw(mix, rng):
    return rng.choices(list(mix), list(mix.values()))[0]


def turns(bots, match, rng):
    """The table before each move of a match."""
    table = dudo.Table(match, rng.getrandbits(32), opener=rng.randrange(match.players))
    seated = [dudo.bot_for(bot, match) for bot in bots]
    while not table.over:
        yield table
        table.apply(seated[table.player].act(table.view(), rng.getrandbits(32)))


@functools.cache
def _hands(dice, faces):
    return np.array(list(itertools.combinations_with_replacement(range(1, faces + 1), dice)))


def informed_odds(view):
    """`advise(view).informed_probability`, without the time that the values take."""
    last, odds = view.history[-1], np.ones(1)
    readings = coach_for(view.rules, solution_for(view.rules, None)).read(view._native)
    for seat, dice in enumerate(view.dice):
        if dice and seat != view.seat:
            hands = _hands(dice, view.rules.faces)
            counts = ((hands == last.face) | (hands == view.wild)).sum(axis=1)
            odds = np.convolve(odds, np.bincount(counts, readings[seat]))
    return odds[max(0, last.quantity - view.count(last.face)) :].sum()


def rated_claims(bot, players, count, rng):
    """The odds and the truth of claims that the next hand leaves open, among bots of one kind."""
    rated = []
    for rules in itertools.cycle(("perudo", "dudo")):
        for table in turns([bot] * players, dudo.Match(5, players, rules), rng):
            view = table.view()
            if view.history and 0 < view.claim_probability() < 1:
                rated.append((informed_odds(view), not table.copy().apply("dudo").caller_right))
        if len(rated) >= count:
            return np.array(rated)
    raise AssertionError


def by_band(rated):
    """For each band of odds that has claims: their number, their mean odds, and the share true."""
    bands = np.digitize(rated[:, 0], BANDS[1:-1])
    return [(sum(bands == band), *rated[bands == band].mean(axis=0)) for band in np.unique(bands)]


def band_error(rated):
    """The mean over the bands, each by its number of claims, and what chance alone would give."""
    bands = by_band(rated)
    error = sum(count * abs(odds - true) for count, odds, true in bands)
    noise = sum(math.sqrt(2 / math.pi * count * odds * (1 - odds)) for count, odds, _ in bands)
    return error / len(rated), noise / len(rated)


def near_certainties(rated):
    """Of the claims rated over 97% or under 3%, those that went the other way, and all."""
    sure = rated[abs(rated[:, 0] - 0.5) > 0.47]
    return int(sum(abs(sure[:, 0] - sure[:, 1]) > 0.5)), len(sure)


def chance_and_wins(rules, dice, hands, matches, rng):
    """The opener's chance by the advice, over some hands, and its share of wins among `master`s."""
    match = dudo.Match(dice, rules=rules)
    views = (dudo.Table(match, rng.getrandbits(32)).view() for _ in range(hands))
    chance = statistics.fmean(dudo.advise(view).win_probability for view in views)
    bots, seed = ["master"] * len(dice), rng.getrandbits(32)
    result = dudo.simulate(
        bots, rules=rules, dice=dice, matches=matches, seating="fixed", seed=seed
    )
    return chance, result.players[0].wins / matches


def random_turn(opponent, match, rng):
    """One of seat 0's, in a match of the default bot against the opponents."""
    while True:
        bots = ["equilibrium", *[opponent] * (match.players - 1)]
        if own := [table.copy() for table in turns(bots, match, rng) if table.player == 0]:
            return rng.choice(own)


def gain_in_one_move(table, opponent):
    """The advice's chance to win less the default bot's, judged with the opponents' real play."""
    view = table.view()
    solution, known = solution_for(view.rules, None), opponents_of(opponent, view.match, 0)
    ours, default = dudo.advise(view).actions, dudo.bot("equilibrium").probabilities(view)
    changes = {a: ours.get(a, 0) - default.get(a, 0) for a in {**ours, **default}}
    changes = {action: change for action, change in changes.items() if abs(change) > 0.02}
    values = {}
    for action in changes:
        if action not in values:
            found = analyse(view, solution, known, seed=1, played=action)
            values |= {move.action: move.win for move in (*found.moves, found.played)}
    # The shares that are left out count as the default bot's likeliest change does.
    usual = values[min(changes, key=changes.get)] if changes else 0
    return sum(change * (values[action] - usual) for action, change in changes.items())


def gain_in_wins(table, opponent, seed):
    """Whether seat 0 wins from here by the advice, less whether the default bot does."""

    def wins(player):
        own, rng, other = table.copy(), random.Random(seed), dudo.bot_for(opponent, table.match)
        while not own.over and own.dice[0]:
            own.apply(draw((other.probabilities if own.player else player)(own.view()), rng))
        return own.winner == 0

    return wins(lambda view: dudo.advise(view).actions) - wins(
        dudo.bot("equilibrium").probabilities
    )


def charges(bots, match, rng):
    """What each bot gave up at each of its moves, in one match with the seats drawn."""
    seated = rng.sample(bots, len(bots))
    *_, table = turns(seated, match, rng)
    charged = {bot: [] for bot in bots}
    for decision in dudo.review(table.record).decisions:
        charged[seated[decision.view.seat]].append(decision.given_up)
    return charged
