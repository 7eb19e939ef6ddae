import dataclasses
import itertools
import pickle
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

import dudo
from models.table import random_match, random_positions

BOTS = [name for name in dudo.bot_names() if name != "equilibrium"]
PAPER = ["basic", "extended", "foreseeing", "bluffing"]
PLAIN = {"tolerance": 1, "opening": 1, "raise_on": 0, "jump": 0, "raise_without_wilds": 0}


def view(hand, history, dice=(5, 5), **position):
    return dudo.View(hand, dice, history, "perudo", **position)


def random_parameters(rng, name):
    def draw(parameter):
        between = rng.uniform(parameter.lowest, parameter.highest)
        value = rng.choice([parameter.lowest, parameter.highest, parameter.default, between])
        return round(value) if parameter.kind == "integer" else value

    numbers = [each for each in dudo.bot_info(name).parameters if each.kind != "path"]
    return {parameter.name: draw(parameter) for parameter in numbers}


@pytest.mark.parametrize("name", BOTS)
def test_a_bot_states_a_legal_mix_under_any_rules_and_parameters(name):
    rng = random.Random(name)
    for number in range(40):
        match = random_match(rng, *(10, 10) * (number == 0), house=True)
        bot = dudo.bot(name, **random_parameters(rng, name))
        for table in itertools.islice(random_positions(rng, match), 60):
            mix = bot.probabilities(table.view())
            assert list(mix) == [action for action in table.legal_actions() if action in mix]
            assert min(mix.values()) > 0
            assert sum(mix.values()) == pytest.approx(1)
        result = dudo.simulate([bot] * match.players, rules=match.rules, dice=match.dice, matches=2)
        assert sum(player.wins for player in result.players) + result.truncated == 2


class Stated:
    """Plays a built-in bot's stated mix, where the core would use the bot's own faster draw."""

    def __init__(self, name):
        self.probabilities = dudo.bot(name).probabilities


@pytest.mark.parametrize("name", ["basic", "extended", "foreseeing"])
def test_a_bot_plays_the_same_through_python(name):
    options = {"rules": "perudo", "dice": 3, "matches": 30, "seed": 1}
    core = dudo.simulate([name, name], **options)
    python = dudo.simulate([Stated(name), Stated(name)], **options)
    assert (python.decisions, python.players[0].wins) == (core.decisions, core.players[0].wins)


@pytest.mark.parametrize("name", ["random", "bluffing", "belief"])
def test_a_bot_draws_from_the_mix_that_it_states(name):
    class Listener:
        def probabilities(self, view):
            if sum(view.dice) == 4:
                openings[view.history[0]] += 1
            return {"dudo" if view.history else view.legal_actions()[-1]: 1}

    openings = Counter()
    game, matches = dudo.Round(2, "perudo"), 3000
    options = {"rules": "perudo", "dice": 2, "seating": "fixed", "seed": 1}
    dudo.simulate([name, Listener()], matches=matches, **options)
    stated = Counter()
    for hand, odds in zip(game.hands(0), game.hand_probabilities(0), strict=True):
        for claim, share in dudo.bot(name).probabilities(view(hand, "", (2, 2))).items():
            stated[claim] += odds * share * matches
    assert set(openings) <= set(stated)
    for claim, expected in stated.items():
        assert abs(openings[claim] - expected) < 4 * expected**0.5 + 2


@pytest.mark.parametrize(
    ("history", "action"),
    [("", "4x4"), ("4x4", "5x4"), ("5x4", "3x1"), ("6x4", "dudo"), ("2x2 2x1", "3x1")],
)
def test_basic_follows_the_papers_pseudo_code(history, action):
    # It expects 3 + 5/3 fours, and 1 + 5/6 ones.
    assert dudo.bot("basic", **PLAIN).probabilities(view("14456", history)) == {action: 1}


def test_basic_starts_only_so_many_wild_claims():
    seen = view("14446", "2x2 1x1 5x4 3x1 8x4", dice=(10, 5))
    choices = [dudo.bot("basic", **PLAIN, max_wild_claims=most).act(seen) for most in (2, 3)]
    assert choices == ["dudo", "4x1"]


def test_extended_reads_the_opening_and_foreseeing_reads_on():
    bots = [dudo.bot(name, **PLAIN | {"tolerance": 0}) for name in ("basic", "extended")]
    bots.append(dudo.bot("foreseeing", **PLAIN | {"tolerance": 0}, per_new_face=2))
    assert [bot.act(view("22346", "3x6")) for bot in bots] == ["dudo", "4x6", "4x6"]
    assert [bot.act(view("22346", "1x5 2x2 3x6")) for bot in bots] == ["dudo", "dudo", "4x6"]


def test_bluffing_has_each_kind_of_bluff():
    def mix(**rates):
        quiet = {"rarest_rate": 0, "understate_rate": 0, "random_rate": 0}
        return dudo.bot("bluffing", **PLAIN, **quiet | rates).probabilities(view("23556", ""))

    assert mix() == {"3x5": 1}
    assert mix(rarest_rate=0.25) == {"3x4": 0.25, "3x5": 0.75}
    assert mix(understate_rate=0.25) == {"2x5": 0.25, "3x5": 0.75}
    assert set(mix(random_rate=1)) == {f"{q}x{f}" for q in (1, 2, 3) for f in range(2, 7)}


@pytest.mark.parametrize(("wild", "claims"), [(1, "always"), (None, "always"), (1, "cancel")])
def test_beliefs_posterior_is_bayes_rule_over_every_roll(wild, claims):
    """A challenge scores 1.5 P(false) - 1 and calza P(exact) - 1, so their odds give it away."""
    rules = dudo.Rules(wild=wild, wild_claims=claims, order="quantity", penalty="one", calza=True)
    settings = {"bluff_rate": 0.2, "preference": 2, "boldness": 0, "assent": 0, "temperature": 10}
    hand, dice = (2, 3, 4), (3, 2, 3)
    seen = dudo.View(hand, dice, "1x2 2x1 2x3 2x5 3x5", rules, starting_dice=3)
    mix = dudo.bot("belief", **settings, endgame_heat=0).probabilities(seen)

    def count(roll, face, wild=seen.wild):
        return sum(die in (face, wild) for die in roll)

    def fives(seat):
        rolls = list(itertools.product(range(1, 7), repeat=dice[seat]))
        weights = dict.fromkeys(rolls, 1)
        for turn, (maker, claim) in enumerate(zip(seen.claimants, seen.history, strict=True)):
            if maker == seat:
                before = seen.history[:turn]
                then = {roll: dudo.View(roll, dice, before, rules) for roll in rolls}
                honest = {
                    roll: 2 ** then[roll].count(claim.face) * then[roll].claim_probability(claim)
                    for roll in rolls
                }
                mean = sum(honest.values()) / len(rolls)
                weights = {r: w * (0.2 + 0.8 * honest[r] / mean) for r, w in weights.items()}
        return [(count(roll, 5), w / sum(weights.values())) for roll, w in weights.items()]

    totals = Counter()
    for (first, p), (second, q) in itertools.product(fives(0), fives(1)):
        totals[first + second + count(hand, 5)] += p * q
    gap = (totals[3] - 1) - (1.5 * sum(totals[n] for n in range(3)) - 1)
    best = max(mix.values())
    scores = {action: 80 * ((mix[action] / best) ** (1 / 8) - 1) for action in ("calza", "dudo")}
    assert scores["calza"] - scores["dudo"] == pytest.approx(gap, abs=1e-9)


def test_belief_bluffs_and_mixes():
    mix = dudo.bot("belief").probabilities(view("2", "", (1, 1)))
    assert 0.2 < sum(share for claim, share in mix.items() if claim.face != 2) < 0.9


def test_belief_never_challenges_what_its_hand_proves():
    hot = dudo.bot("belief", temperature=10)
    assert "dudo" not in hot.probabilities(view("66661", "5x6"))


def rates(bots, matches, **options):
    result = dudo.simulate(bots, rules="perudo", matches=matches, seed=2024, **options)
    return [player.win_rate for player in result.players]


@pytest.mark.parametrize(
    ("bot", "opponent", "least"),
    [
        ("extended", "basic", 0.75),
        ("foreseeing", "basic", 0.55),
        *(("bluffing", opponent, 0.5) for opponent in PAPER[:3]),
        *(("belief", opponent, 0.6) for opponent in PAPER),
    ],
)
def test_duels(bot, opponent, least):
    assert rates([bot, opponent], 2000)[0].lower > least


@pytest.mark.parametrize(
    "changes",
    [
        {"order": "strict"},
        {"wild_claims": "cancel"},
        {"min_opening": 3},
        {"penalty": "shed"},
        {"calza": True, "calza_players": 2, "calza_prize": "claimant"},
    ],
    ids=str,
)
def test_the_bots_keep_their_ranks_under_house_rules(changes):
    def rate(*bots):
        rules = dudo.Rules.preset("perudo", **changes)
        return dudo.simulate(bots, rules=rules, matches=400, seed=1).players[0].win_rate.lower

    assert min(rate(bot, "random") for bot in PAPER) > 0.8
    assert min(rate("belief", bot) for bot in PAPER) > 0.5


def test_belief_calls_calza_for_what_its_prize_is_worth():
    def share(prize):
        rules = dudo.Rules(wild=None, calza=True, calza_players=2, calza_prize=prize)
        full_hand = dudo.View("66", (1, 2), "2x6", rules, starting_dice=2)
        return dudo.bot("belief").probabilities(full_hand).get("calza", 0)

    assert share("regain") < 0.1 < 0.9 < share("claimant")


def test_belief_at_a_table_with_the_papers_four():
    assert rates(["belief", *PAPER], 3000)[0].lower > 0.3


def test_seats_matter_to_basic_only_when_they_are_fixed():
    for seating in ("fixed", "random"):
        leader, *others = rates(["foreseeing", *["basic"] * 4], 30_000, seating=seating)
        assert leader.lower > max(others).upper
        spread = max(others).value - min(others).value
        assert spread > 0.03 if seating == "fixed" else spread < 0.012


@pytest.mark.parametrize("name", BOTS)
def test_a_strategy_from_a_bot_plays_as_the_bot(name):
    rng, bot = random.Random(name), dudo.bot(name)
    game = dudo.Round((2, 1), dudo.Rules.preset("perudo", faces=3))
    strategy = dudo.Strategy.from_bot(game, name)
    for seed in range(40):
        table, own_seat = dudo.Table(dudo.Match(game.dice, rules=game.rules), seed), seed % 2
        while not table.results:
            seen, actions = table.view(), table.legal_actions()
            if table.player == own_seat:
                mix = bot.probabilities(seen)
                assert strategy.probabilities(seen.hand, seen.history) == pytest.approx(mix)
                actions = list(mix)
            table.apply(rng.choice(actions))


def test_a_bot_in_a_round_can_be_told_its_match():
    class Witness:
        def probabilities(self, view):
            seen.add((view.match.dice, view.dice, view.opener))
            return {view.legal_actions()[-1]: 1}

    game, match = (
        dudo.Round((2, 1), dudo.Rules(faces=2)),
        dudo.Match((4, 3), rules=dudo.Rules(faces=2)),
    )
    for measure in (dudo.Strategy.from_bot, dudo.audit):
        seen = set()
        measure(game, Witness())
        measure(game, Witness(), match=match, opener=1)
        assert seen == {((2, 1), (2, 1), 0), ((4, 3), (1, 2), 1)}
    for dice, rules, words in [
        ((1, 1), game.rules, "cannot hold 2"),
        ((2, 2, 2), game.rules, "its match has 3"),
        ((2, 2), "perudo", "differ in rules"),
    ]:
        with pytest.raises(dudo.InputError, match=words):
            dudo.Strategy.from_bot(game, "basic", match=dudo.Match(dice, rules=rules))


def test_bluffing_is_measured_as_it_plays_late_in_a_match():
    game = dudo.Round(2, dudo.Rules.preset("perudo", faces=3))
    bot, match = dudo.bot("bluffing", trust=1, trust_low_opening=0), dudo.Match(5, 2, game.rules)
    late = dudo.Strategy.from_bot(game, bot, match=match)
    for hand in game.hands(1):
        seen = dudo.View(hand, (2, 2), "1x2", game.rules, starting_dice=5)
        assert late.probabilities(hand, "1x2") == pytest.approx(bot.probabilities(seen))
    exploitability = dudo.exploitability(late)
    assert exploitability != pytest.approx(dudo.exploitability(dudo.Strategy.from_bot(game, bot)))
    assert dudo.audit(game, bot, match=match).lower == pytest.approx(exploitability)


def test_random_is_as_exploitable_as_openspiels_uniform_policy():
    strategy = dudo.Strategy.from_bot(dudo.Round(1, "liars-dice"), "random")
    assert dudo.exploitability(strategy) == pytest.approx(0.78074432319224, abs=1e-12)


@pytest.mark.parametrize("name", ["random", "basic", "belief"])
def test_a_bot_too_large_to_write_out_is_refused(name):
    with pytest.raises(dudo.TooLargeError, match="audit"):
        dudo.Strategy.from_bot(dudo.Round(10), name)


def test_a_bot_is_a_value_with_a_text_form():
    bot = dudo.bot("Basic", tolerance=1, max_wild_claims=2)
    assert str(bot) == "basic:tolerance=1,max_wild_claims=2"
    assert bot == dudo.bot(" BASIC: max-wild-claims = 2, Tolerance=1.0") != dudo.bot("basic")
    assert pickle.loads(pickle.dumps(bot)) == bot == eval(f"dudo.{bot!r}")
    lazy = dudo.bot("equilibrium:solution=a,b.zip")
    assert pickle.loads(pickle.dumps(lazy)).parameters == {"solution": "a,b.zip"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("clever", "random, basic, extended, foreseeing, bluffing, belief, master, equilibrium"),
        ("basic:trust=1", "no parameter 'trust'; it has tolerance, max_wild_claims"),
        ("random:x=1", "it has none"),
        ("basic:tolerance=-1", "tolerance must be from 0 to 10, not -1"),
        ("basic:tolerance=nan", "must be finite"),
        ("basic:tolerance=lots", "must be a number"),
        ("basic:jump=0.5", "a whole number"),
        ("basic:tolerance", "like basic:tolerance=1"),
    ],
)
def test_a_bad_bot_is_refused_with_what_is_valid(text, message):
    with pytest.raises(dudo.InputError, match=message):
        dudo.bot(text)


def test_a_bot_answers_only_on_its_turn():
    with pytest.raises(dudo.InputError, match="seat 0's turn"):
        dudo.bot("belief").probabilities(view("12345", "", seat=1))


@dataclasses.dataclass
class Forgetful:
    """Unhashable, and wrong if it is asked again before it has answered."""

    def probabilities(self, view):
        self.view = view
        time.sleep(1e-4)
        assert self.view is view
        return {view.legal_actions()[-1]: 1.0}


def test_threads_ask_a_python_bot_one_question_at_a_time():
    bot, options = Forgetful(), {"dice": 1, "matches": 200, "seed": 1}
    env = dudo.VectorEnv(dudo.Match(1), 200, opponents=bot, seat=1)
    with ThreadPoolExecutor(4) as pool:
        others = [
            pool.submit(env.reset),
            pool.submit(dudo.Strategy.from_bot, dudo.Round(1, dudo.Rules(faces=3)), bot),
        ]
        shared = dudo.simulate([bot, "basic"], executor=pool, **options)
        assert [other.exception() for other in others] == [None, None]
    assert shared == dudo.simulate([bot, "basic"], **options)
