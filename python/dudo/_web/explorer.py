"""The solved matches, one history at a time."""

from typing import Annotated

import numpy as np
from fastapi import APIRouter, Query

import dudo
from dudo._front import wording
from dudo._web import shown
from dudo._web.shown import Plain
from dudo._web.solutions import Solutions
from dudo._web.turns import Floats, Turn, turn_after

_PLAYERS = ("The opener", "The responder")
_MOST_UNLIKE = 0.05  # The part of a row's mix that may differ from the advice without a word.


def explorer_routes(solutions: Solutions) -> APIRouter:
    routes = APIRouter()

    @routes.get("/explorer")
    def explore(
        rules: str = "dudo",
        dice: Annotated[list[int] | None, Query()] = None,
        history: str = "",
        hands: Annotated[list[str] | None, Query()] = None,
    ) -> Plain:
        """`hands` are the opener's and the responder's, of which the mover's is looked up."""
        match = solutions.named(rules)
        game, claims = _round(match, dice).game, dudo.parse_history(history)
        player = len(claims) % 2
        view = dudo.View((1,) * game.dice[player], game.dice, claims, game.rules)
        turn = turn_after(match, game.dice, claims)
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
        if typed := "".join((hands or [])[player : player + 1]):
            try:
                view = dudo.View(_hand(game, player, typed), game.dice, claims, game.rules)
            except dudo.InputError as error:
                place["hand_fault"] = str(error)
            else:
                place["lookup"] = _lookup(match, view, turn)
        return place | _by_hand(game, player, turn)

    return routes


def _round(match: dudo.MatchSolution, dice: list[int] | None) -> dudo.Solution:
    if dice and tuple(dice) not in match.states:
        asked, most = (" against ".join(map(str, each)) for each in (dice, match.match.dice))
        raise dudo.InputError(f"these rules are solved for dice of up to {most}, not {asked}")
    return match.round(tuple(dice or match.match.dice))


def _hand(game: dudo.Round, player: int, typed: str) -> tuple[int, ...]:
    hand = dudo.parse_hand(typed, faces=game.rules.faces)
    if len(hand) != game.dice[player]:
        has = f"{_PLAYERS[player].lower()} has {wording.dice_count(game.dice[player])}"
        raise dudo.InputError(f"{has}, and the hand {typed!r} has {len(hand)}")
    return hand


def _lookup(match: dudo.MatchSolution, view: dudo.View, turn: Turn) -> Plain:
    advice = dudo.advise(view, solution=match)
    row = turn.mixes[match.round(view.dice).game.hand_index(view.seat, view.hand)]
    shared = np.minimum(row, [advice.actions.get(action, 0) for action in turn.actions]).sum()
    return {
        "hand": view.hand,
        "advice": shown.advice(advice, view, _PLAYERS),
        "unlike_row": bool(row.any() and shared < 1 - _MOST_UNLIKE),
    }


def _by_hand(game: dudo.Round, player: int, turn: Turn) -> Plain:
    """The rows of the hands that come here. The challenge has a column even if none makes it."""
    hands, weights = game.hands(player).tolist(), turn.ranges[player]
    columns = np.flatnonzero(turn.mixes.any(axis=0) | (np.array(turn.actions) == "dudo"))
    mixes, chances = turn.mixes[:, columns], turn.chances[:, columns]
    return {
        "source": "solution" if turn.error is None else "search",
        "error": turn.error,
        "hands": len(hands),
        "actions": [turn.actions[column] for column in columns],
        "overall": (weights @ mixes).tolist(),
        "rows": [
            {
                "hand": hands[row],
                "mix": mixes[row].tolist(),
                "chances": chances[row].tolist(),
                "corrected": row in turn.corrected,
            }
            for row in np.flatnonzero(weights)
        ],
        "ranges": [_range(game, *each) for each in enumerate(turn.ranges)],
    }


def _range(game: dudo.Round, player: int, weights: Floats) -> Plain:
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
