"""The routes of the set-up, the table and the review.

Whatever is sent of a round in play is made from the person's `View`, which holds no other hand.
"""

import dataclasses
from collections.abc import Iterable, Sequence
from typing import Any

from fastapi import APIRouter, Response

import dudo
from dudo._front import advice_wording, wording
from dudo._front.sitting import PERSON, moves_made
from dudo._web import limits
from dudo._web.downloads import download
from dudo._web.refusal import Refusal
from dudo._web.requests import Move, NewMatch
from dudo._web.solutions import Solutions
from dudo._web.store import Store


def match_routes(store: Store, solutions: Solutions) -> APIRouter:
    routes = APIRouter(prefix="/matches")

    def finished(match_id: str) -> dudo.Record:
        table = store.get(match_id).table
        if not table.over:
            raise Refusal(409, "the record holds the hidden dice, so it waits for the match's end")
        return table.record

    @routes.get("")
    def listing() -> dict[str, Any]:
        latest = [_summary(key, kept.table) for key, kept in reversed(store.all().items())]
        over = [match for match in latest if match["over"]][: limits.LISTED_FINISHED_MATCHES]
        playing = [match for match in latest if not match["over"]]
        return {"matches": playing + over, "score": store.score()}

    @routes.post("", status_code=201)
    def start(asked: NewMatch) -> dict[str, Any]:
        return {"id": store.start(asked, solutions)}

    @routes.get("/{match_id}")
    def state(match_id: str) -> dict[str, Any]:
        return _state(store.get(match_id).table) | {"score": store.score()}

    @routes.delete("/{match_id}")
    def discard(match_id: str) -> dict[str, Any]:
        store.discard(match_id)
        return {}

    @routes.post("/{match_id}/moves")
    def move(match_id: str, asked: Move) -> dict[str, Any]:
        store.move(match_id, asked)
        return state(match_id)

    @routes.get("/{match_id}/hint")
    def hint(match_id: str) -> dict[str, Any]:
        table = store.get(match_id).table
        if table.over or table.player != PERSON:
            raise Refusal(409, "hints are for your own turn")
        view = table.view(PERSON)
        advice = dudo.advise(view, solution=solutions.given(table.match.rules))
        return _advice(advice, view, table.names)

    @routes.get("/{match_id}/review/{number}")
    def review(match_id: str, number: int) -> dict[str, Any]:
        table = store.get(match_id).table
        if not 1 <= number <= len(table.results):
            raise Refusal(404, "only a finished round can be reviewed")
        shown = _revealed(table, number)
        graded = dudo.review(
            table.record,
            players=table.names[PERSON],
            rounds=[number],
            solution=solutions.given(table.match.rules),
        )
        for decision in graded.decisions:
            shown["moves"][decision.move - 1]["decision"] = {
                "advice": _advice(decision.advice, decision.view, table.names),
                "action_probability": decision.action_probability,
                "best": decision.best,
                "given_up": decision.given_up,
                "method": decision.method,
                "action_odds": decision.action_odds,
                "action_kind": decision.action_kind,
                "win_probability": decision.win_probability,
                "grade": decision.grade,
                "fall": None
                if decision.grade == "sound"
                else advice_wording.fall(decision, "Your"),
            }
        return shown

    @routes.get("/{match_id}/review.csv")
    def review_csv(match_id: str) -> Response:
        record = finished(match_id)
        graded = dudo.review(
            record, players=record.names[PERSON], solution=solutions.given(record.match.rules)
        )
        return download("dudo-review.csv", graded.to_csv())

    @routes.get("/{match_id}/record")
    def record(match_id: str) -> Response:
        return download("dudo-match.txt", str(finished(match_id)))

    return routes


def _advice(advice: dudo.Advice, view: dudo.View, names: Sequence[str]) -> dict[str, Any]:
    """With the words that the terminal has too. `notes` has an entry for each action to show."""
    notes = {a: advice_wording.NOTES.get(advice.kinds[a]) for a in advice_wording.listed(advice)}
    evidence = advice_wording.evidence(advice, view, names)
    return dataclasses.asdict(advice) | {"evidence": evidence, "notes": notes}


def _summary(match_id: str, table: dudo.Table) -> dict[str, Any]:
    return {
        "id": match_id,
        "bots": table.names[1:],
        "rules": table.match.rules.name or "house rules",
        "round": len(table.results) + 1,
        "over": table.over,
        "won": table.winner == PERSON,
    }


def _state(table: dudo.Table) -> dict[str, Any]:
    view = table.view(PERSON)
    between_rounds = table.results and not view.history
    return {
        "names": table.names,
        "rules": dataclasses.asdict(view.rules),
        "turn": moves_made(table),
        "round": len(table.results) + 1,
        "dice": view.dice,
        "hand": view.hand,
        "wild": view.wild,
        "palifico": view.palifico,
        "moves": _moves(view.claimants, view.history),
        "player": view.player,
        "legal": view.legal_actions() if view.player == PERSON else (),
        "reveal": _revealed(table, len(table.results)) if between_rounds else None,
        "over": table.over,
        "ending": wording.ending(table),
        "rounds_to_review": sum(bool(result.hands[PERSON]) for result in table.results),
    }


def _revealed(table: dudo.Table, number: int) -> dict[str, Any]:
    result = table.results[number - 1]
    return {
        "round": number,
        "hands": result.hands,
        "wild": None if result.palifico or result.wild_cancelled else table.match.rules.wild,
        "moves": _moves((*result.claimants, result.caller), (*result.history, result.call)),
        "changes": result.dice_change,
        "sentences": wording.reveal(result, table),
    }


def _moves(seats: Iterable[int], actions: Iterable[str]) -> list[dict[str, Any]]:
    return [{"seat": seat, "action": action} for seat, action in zip(seats, actions, strict=True)]
