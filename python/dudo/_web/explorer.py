"""The solved matches, one history at a time."""

import functools
from typing import Annotated, TypeAlias

import numpy as np
from fastapi import APIRouter, Query
from numpy.typing import NDArray

import dudo
from dudo._front import wording
from dudo._web import limits, shown
from dudo._web.shown import Plain
from dudo._web.solutions import Solutions

History: TypeAlias = tuple[dudo.Claim, ...]

_PLAYERS = ("The opener", "The responder")
_SEARCH_TARGET = 2e-3
_SEARCH_ITERATIONS = 300
_LEAST_SEARCHED_SHARE = 0.02  # A short search leaves a trace of every claim that it has tried.


def explorer_routes(solutions: Solutions) -> APIRouter:
    routes = APIRouter()

    @routes.get("/explorer")
    def explore(
        rules: str = "dudo",
        dice: Annotated[list[int] | None, Query()] = None,
        history: str = "",
        hands: Annotated[list[str] | None, Query()] = None,
        search: bool = False,
    ) -> Plain:
        """`hands` are the opener's and the responder's, of which the mover's is looked up.

        With `search`, a line that the solution does not play is solved afresh.
        """
        match = solutions.named(rules)
        solved, claims = _round(match, dice), dudo.parse_history(history)
        game, player = solved.game, len(claims) % 2
        typed = "".join((hands or [])[player : player + 1])
        view = dudo.View(_hand(game, player, typed), game.dice, claims, game.rules)
        place: Plain = {
            "states": [
                {"dice": state, "lower": bounds.lower, "upper": bounds.upper}
                for state, bounds in match.states.items()
            ],
            "dice": game.dice,
            "history": claims,
            "wild": view.wild,
            "legal": [action for action in view.legal_actions() if isinstance(action, dudo.Claim)],
        }
        if typed:
            advice = shown.advice(dudo.advise(view, solution=match), view, _PLAYERS)
            place["lookup"] = {"hand": view.hand, "advice": advice}
        return place | _play(match, game.dice, claims, search)

    return routes


def _round(match: dudo.MatchSolution, dice: list[int] | None) -> dudo.Solution:
    if dice and tuple(dice) not in match.states:
        asked, most = (" against ".join(map(str, each)) for each in (dice, match.match.dice))
        raise dudo.InputError(f"these rules are solved for dice of up to {most}, not {asked}")
    return match.round(tuple(dice or match.match.dice))


def _hand(game: dudo.Round, player: int, typed: str) -> tuple[int, ...]:
    """The one typed, or else any."""
    count = game.dice[player]
    hand = dudo.parse_hand(typed, faces=game.rules.faces) if typed else (1,) * count
    if len(hand) != count:
        has = f"{_PLAYERS[player].lower()} has {wording.dice_count(count)}"
        raise dudo.InputError(f"{has}, and the hand {typed!r} has {len(hand)}")
    return hand


@functools.lru_cache(maxsize=32)
def _play(match: dudo.MatchSolution, dice: tuple[int, ...], claims: History, search: bool) -> Plain:
    solved = match.round(dice)
    stored = _by_hand(solved.strategy, claims, 0)
    if not search or (stored["rows"] and "ranges" in stored):
        return stored | {"source": "solution"}
    found = dudo.solve(
        dudo.subgame_after(solved, claims),
        method="cfr",
        target=_SEARCH_TARGET,
        iterations=_SEARCH_ITERATIONS,
        time_limit=limits.SEARCH_SECONDS,
    )
    searched = _by_hand(found.strategy, claims, _LEAST_SEARCHED_SHARE)
    return searched | {"source": "search", "error": found.exploitability}


def _by_hand(strategy: dudo.Strategy, claims: History, least_share: float) -> Plain:
    """The mixes of the hands that come here; and if both players do, their ranges and values."""
    game, player = strategy.game, len(claims) % 2
    hands = game.hands(player).tolist()
    mixes = {
        index: strategy.probabilities(hand, claims)
        for index, hand in enumerate(hands)
        if strategy.subgame or strategy.is_stored(hand, claims)
    }
    played = {action for mix in mixes.values() for action in mix if mix[action] > least_share}
    actions = [action for action in game.legal_actions(claims) if action in played]
    rows = {
        index: {"hand": hands[index], "mix": [mix.get(action, 0) for action in actions]}
        for index, mix in mixes.items()
    }
    node = {"hands": len(hands), "actions": actions, "rows": list(rows.values()), "overall": []}
    if not rows:
        return node
    weights = strategy.range(player, claims)[list(rows)]
    node["overall"] = (weights @ [row["mix"] for row in rows.values()]).tolist()
    if not strategy.reach(None, claims, 1 - player).any():
        return node
    values = strategy.action_values(claims)[:, [game.action_id(action) for action in actions]]
    for index, row in rows.items():
        row["chances"] = ((1 + values[index]) / 2).clip(0, 1).tolist()
    return node | {"ranges": [_range(game, each, strategy.range(each, claims)) for each in (0, 1)]}


def _range(game: dudo.Round, player: int, weights: NDArray[np.float64]) -> Plain:
    """Its hands, the likeliest first, and how many dice show each face on average."""
    hands = game.hands(player)
    showing = (hands[:, :, None] == np.arange(1, game.rules.faces + 1)).sum(axis=1)
    return {
        "expected": (weights @ showing).tolist(),
        "usual": game.dice[player] / game.rules.faces,
        "hands": [
            {"hand": hands[index].tolist(), "chance": float(weights[index])}
            for index in np.argsort(-weights, kind="stable")
            if weights[index]
        ],
    }
