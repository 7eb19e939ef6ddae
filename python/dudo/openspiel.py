"""Agents to and from policies for OpenSpiel's `liars_dice`. It needs the `openspiel` extra."""

import contextlib
import dataclasses
import functools
from collections.abc import Mapping, Sequence
from typing import Any

import dudo
from dudo._public import publish

with dudo.MissingExtraError.unless_installed("openspiel"):
    import pyspiel
    from open_spiel.python import policy as spiel_policy

__all__ = ["from_game", "from_policy", "to_game", "to_policy"]

_BIDDING_RULES = {"quantity": "reset-face", "face": "reset-quantity"}
# How the names start of the options that `to_game` weighs. Any other must be as by default.
_WEIGHED_OPTIONS = ("faces", "wild", "order", "penalty", "next_opener", "palifico", "calza")


def to_game(game: dudo.Round) -> Any:
    """OpenSpiel's `pyspiel.Game` for a round.

    Args:
        game: A round of two players. Rules that OpenSpiel lacks are refused.
    """
    if not isinstance(game, dudo.Round):
        raise TypeError(f"game must be a Round, not {type(game).__name__}")
    if game.players != 2:
        raise dudo.InputError(
            f"OpenSpiel cannot play {game!r}. Its liars_dice needs two players, not {game.players}"
        )
    rules = game.rules
    # What a loss costs and who opens next do not matter in a round of +1 and -1.
    order = next(
        (
            order
            for order in _BIDDING_RULES
            if game.claims == dataclasses.replace(rules, order=order).claims(sum(game.dice))
        ),
        None,
    )
    needs = {
        "equal dice": game.dice[0] == game.dice[1],
        "the highest face wild": rules.wild == rules.faces,
        "wild claims always allowed": rules.wild_claims == "always",
        "claims ordered by quantity or by face": order is not None and rules.order != "strict",
        "payoffs of +1 and -1": game.payoffs == dudo.Round(game.dice, rules).payoffs,
        "no calza": game.calza_payoffs is None,
    } | {
        f"{option.name}={option.default!r}": getattr(rules, option.name) == option.default
        for option in rules.options()
        if not option.name.startswith(_WEIGHED_OPTIONS)
    }
    if order is None or not all(needs.values()):
        unmet = "; ".join(need for need, met in needs.items() if not met)
        raise dudo.InputError(
            f"OpenSpiel cannot play {game!r}. Its liars_dice needs {unmet}. "
            "The preset 'liars-dice' has its rules"
        )
    return pyspiel.load_game(
        "liars_dice",
        {"numdice": game.dice[0], "dice_sides": rules.faces, "bidding_rule": _BIDDING_RULES[order]},
    )


def from_game(game: Any) -> dudo.Round:
    """The round that an OpenSpiel game plays.

    Args:
        game: A `pyspiel.Game` of `liars_dice`, for two players.
    """
    if not isinstance(game, pyspiel.Game):
        raise TypeError(f"game must be a pyspiel.Game, not {type(game).__name__}")
    if game.get_type().short_name != "liars_dice" or game.num_players() != 2:
        raise dudo.InputError(f"only liars_dice for two players is a round of dudo, not {game}")
    parameters = game.get_parameters()
    orders = {rule: order for order, rule in _BIDDING_RULES.items()}
    rules = dudo.Rules.preset(
        "liars-dice", faces=parameters["dice_sides"], order=orders[parameters["bidding_rule"]]
    )
    return dudo.Round(parameters["numdice"], rules)


def to_policy(strategy: Any, game: Any = None) -> Any:
    """An `open_spiel.python.policy.Policy` for both players, at any size. Its game is `.game`.

    Args:
        strategy: Any agent.
        game: A `Round` or a `pyspiel.Game`, if the agent has no round of its own.
    """
    if game is None and isinstance(strategy, dudo.Strategy) and strategy.only_player is None:
        return _StrategyPolicy(strategy)
    if game is None and not isinstance(game := getattr(strategy, "game", None), dudo.Round):
        raise TypeError(
            f"strategy must be a Strategy or a solved round, not {type(strategy).__name__}: "
            "for any other agent, call to_policy(agent, game)"
        )
    round_ = game if isinstance(game, dudo.Round) else from_game(game)
    return _StrategyPolicy(_AgentInRound(round_, dudo.bot_for(strategy, round_)))


def from_policy(policy: Any, game: Any = None) -> dudo.Strategy:
    """The `Strategy` of an OpenSpiel policy, which is asked at every information set.

    A lone policy for one player, such as a best response, gives a strategy with `only_player` set.
    Measure that half with `best_response` or `expected_value`: it has no exploitability.

    Args:
        policy: A policy, or a pair with one for each player.
        game: A `Round` or a `pyspiel.Game`, for a policy that does not know its game.
    """
    paired = isinstance(policy, tuple | list)
    policies = tuple(policy) if paired else (policy, policy)
    if len(policies) != 2:
        raise dudo.InputError(f"a round needs one policy or two, not {len(policies)}")
    round_ = _round_of(policies, game)
    spiel_game, numbers = to_game(round_), _numbers(round_)
    actions = tuple(numbers)
    answering: set[int] = set()
    unanswered: dict[int, str] = {}

    def function(hand: tuple[int, ...], history: tuple[str, ...]) -> Mapping[str, float]:
        player, state = len(history) % 2, spiel_game.new_initial_state()
        for die in hand * 2:  # The other hand is unseen, so any will do.
            state.apply_action(die - 1)
        for claim in history:
            state.apply_action(numbers[claim])
        # At a state that it lacks, a policy in Python raises, and one from pyspiel gives nothing.
        with contextlib.suppress(KeyError):
            if mix := policies[player].action_probabilities(state):
                answering.add(player)
                return {actions[number]: p for number, p in mix.items()}
        unanswered.setdefault(player, f"the hand {hand} after {' '.join(history) or 'no claims'}")
        legal = state.legal_actions()
        return {actions[number]: 1 / len(legal) for number in legal}

    strategy = dudo.Strategy.from_function(round_, function)
    for player, place in unanswered.items():
        if paired or answering != {1 - player}:
            raise dudo.InputError(f"the policy has no answer for player {player} with {place}")
        strategy.only_player = 1 - player
    return strategy


def _round_of(policies: tuple[Any, ...], game: Any) -> dudo.Round:
    for policy in policies:
        if not callable(getattr(policy, "action_probabilities", None)):
            raise TypeError(f"policy must be an OpenSpiel policy, not {type(policy).__name__}")
    own_games = [policy.game for policy in policies if getattr(policy, "game", None) is not None]
    if game is None and not own_games:
        raise dudo.InputError("this policy does not know its game: call from_policy(policy, game)")
    given = own_games[0] if game is None else game
    round_ = given if isinstance(given, dudo.Round) else from_game(given)
    for own_game in own_games:
        if from_game(own_game) != from_game(to_game(round_)):
            raise dudo.InputError(f"the policy is for {own_game}, not for {round_!r}")
    return round_


@functools.lru_cache(maxsize=16)
def _numbers(game: dudo.Round) -> dict[str, int]:
    """OpenSpiel numbers claims by their rung."""
    return {action: number for number, action in enumerate((*game.claims, "dudo"))}


@dataclasses.dataclass(frozen=True)
class _AgentInRound:
    """Answers as a `Strategy` does."""

    game: dudo.Round
    bot: dudo.Bot

    def probabilities(self, hand: list[int], history: Sequence[str]) -> Mapping[str, float]:
        dice = self.game.dice
        view = dudo.View(hand, dice, history, self.game.rules, starting_dice=dice)
        return self.bot.probabilities(view)


class _StrategyPolicy(spiel_policy.Policy):  # type: ignore[misc]
    def __init__(self, strategy: dudo.Strategy | _AgentInRound) -> None:
        super().__init__(to_game(strategy.game), [0, 1])
        self._strategy = strategy
        self._parameters = self.game.get_parameters()

    def action_probabilities(self, state: Any, player_id: int | None = None) -> dict[int, float]:
        game, player = self._strategy.game, state.current_player()
        if state.get_game().get_parameters() != self._parameters:
            raise dudo.InputError(f"the policy is for {self.game}, not for {state.get_game()}")
        if player < 0 or player_id not in (None, player):
            return {}
        dice, moves, numbers = game.dice[0], state.history(), _numbers(game)
        hand = [face + 1 for face in moves[player * dice : (player + 1) * dice]]
        history = [game.claims[rung] for rung in moves[2 * dice :]]
        mix = self._strategy.probabilities(hand, history)
        return dict.fromkeys(state.legal_actions(), 0.0) | {numbers[a]: p for a, p in mix.items()}


publish(globals(), __name__)
