"""Positions, reveals, advice and grades, as the pages draw them."""

import dataclasses
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import dudo
from dudo._front import advice_wording, wording
from dudo._web import rulebook

Plain: TypeAlias = dict[str, Any]

# An estimate's own `basis` may name a terminal command.
_ESTIMATES = {
    "search": "An estimate, not certified: it comes from a search of the rest of the round.",
    "master": "An estimate, not certified: it comes from playing the round out many times.",
}
_MOST_MOVES = 6


def rules(chosen: dudo.Rules, players: int | None = None) -> Plain:
    return {
        "rules": dataclasses.asdict(chosen),
        "rules_name": rules_name(chosen),
        "rulebook": rulebook.entries(chosen, players),
    }


def rules_name(chosen: dudo.Rules) -> str:
    return chosen.name or "house rules"


def position(view: dudo.View, names: Sequence[str]) -> Plain:
    """It is made from one seat's view, which holds no other hand."""
    return rules(view.rules, len(view.dice)) | {
        "names": names,
        "dice": view.dice,
        "hand": view.hand,
        "wild": view.wild,
        "palifico": view.palifico,
        "moves": _moves(view.claimants, view.history),
        "player": view.player,
        "legal": view.legal_actions() if view.player == view.seat else (),
    }


def strangers(players: int) -> list[str]:
    """Names for a table that has none."""
    others = ["Your opponent"] if players == 2 else [f"Player {n + 1}" for n in range(1, players)]
    return ["You", *others]


def reveal(game: dudo.Table | dudo.Record, number: int, result: dudo.RoundResult) -> Plain:
    return {
        "round": number,
        "hands": result.hands,
        "wild": None if result.palifico or result.wild_cancelled else game.match.rules.wild,
        "palifico": result.palifico,
        "moves": _moves((*result.claimants, result.caller), (*result.history, result.call)),
        "changes": result.dice_change,
        "sentences": wording.reveal(result, game),
    }


def reviewed_round(review: dudo.Review, number: int) -> Plain:
    """A round with its graded moves. A typed game may stop before the call."""
    record = review.record
    result = record.result_of(number)
    shown = reveal(record, number, result) if result else _unfinished(record, number)
    for made in review.decisions:
        shown["moves"][made.move - 1]["decision"] = decision(made, record.names)
    return shown | {"grades": dict(dudo.Decision.GRADES)}


def _unfinished(record: dudo.Record, number: int) -> Plain:
    last, wild = record.rounds[number - 1], record.match.rules.wild
    seats = [move.seat for move in record.moves() if move.round == number]
    return {
        "round": number,
        "hands": last.hands,
        "wild": None if last.palifico else wild,
        "palifico": last.palifico,
        "moves": _moves(seats, last.actions),
        "sentences": [
            "The rest of the round is skipped." if last.skipped else "The round stops here."
        ],
    }


def advice(given: dudo.Advice, view: dudo.View, names: Sequence[str]) -> Plain:
    """With the words that the terminal has too. `notes` has an entry for each action to show."""
    listed = advice_wording.listed(given, _MOST_MOVES)
    return dataclasses.asdict(given) | {
        "basis": _ESTIMATES.get(given.source, given.basis),
        "evidence": advice_wording.evidence(given, view, names),
        "loss_heading": advice_wording.loss_heading(view),
        "notes": {action: advice_wording.NOTES.get(given.kinds[action]) for action in listed},
    }


def decision(made: dudo.Decision, names: Sequence[str]) -> Plain:
    figures = ("action_probability", "action_odds", "action_kind", "win_probability", "given_up")
    return {name: getattr(made, name) for name in (*figures, "best", "method", "grade")} | {
        "advice": advice(made.advice, made.view, names),
        "fall": None if made.grade == "sound" else advice_wording.fall(made, "Your"),
    }


def _moves(seats: Iterable[int], actions: Iterable[str]) -> list[Plain]:
    return [{"seat": seat, "action": action} for seat, action in zip(seats, actions, strict=True)]
