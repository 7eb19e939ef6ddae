"""The routes of the set-up, the table and the review.

Whatever is sent of a round in play is made from the person's `View`, which holds no other hand.
"""

from collections.abc import Iterable

from fastapi import APIRouter, Response

import dudo
from dudo._front import wording
from dudo._front.sitting import PERSON, Sitting, moves_made
from dudo._web import shown, standing
from dudo._web.downloads import download
from dudo._web.notebook import Notebook
from dudo._web.refusal import Refusal
from dudo._web.requests import Move, NewMatch
from dudo._web.shown import Plain
from dudo._web.solutions import Solutions
from dudo._web.store import Store


def match_routes(store: Store, solutions: Solutions, notebook: Notebook) -> APIRouter:
    routes = APIRouter(prefix="/matches")

    def finished(match_id: str) -> dudo.Record:
        table = store.get(match_id).table
        if not table.over:
            raise Refusal(409, "the record holds the hidden dice, so it waits for the match's end")
        return table.record

    def graded(record: dudo.Record, rounds: Iterable[int] | None = None) -> dudo.Review:
        solution = solutions.given(record.match.rules)
        return dudo.review(record, players=record.names[PERSON], rounds=rounds, solution=solution)

    @routes.get("")
    def listing() -> Plain:
        sittings = store.all()
        latest = [standing.summary(*pair) for pair in reversed(sittings.items())]
        latest.sort(key=lambda match: match["over"])
        return {"matches": latest} | standing.score(sittings.values())

    @routes.post("", status_code=201)
    def start(asked: NewMatch) -> Plain:
        match = asked.match(len(asked.bots) + 1)
        bots = asked.seated_bots(match.rules, solutions)
        return {"id": store.start(match, asked.name, bots, asked.opener)}

    @routes.post("/{match_id}/rematch", status_code=201)
    def rematch(match_id: str) -> Plain:
        return {"id": store.rematch(match_id)}

    @routes.get("/{match_id}")
    def state(match_id: str) -> Plain:
        return _state(store.get(match_id)) | standing.score(store.all().values())

    @routes.delete("/{match_id}")
    def discard(match_id: str) -> Plain:
        store.discard(match_id)
        return {}

    @routes.post("/{match_id}/moves")
    def move(match_id: str, asked: Move) -> Plain:
        store.move(match_id, asked)
        return state(match_id)

    @routes.get("/{match_id}/hint")
    def hint(match_id: str) -> Plain:
        sitting = store.get(match_id)
        table = sitting.table
        if table.over or not (table.player == PERSON or sitting.may_cut_in):
            raise Refusal(409, "hints are for your own turn")
        view = table.view(PERSON)
        advice = dudo.advise(view, solution=solutions.given(table.match.rules))
        return shown.advice(advice, view, table.names)

    @routes.get("/{match_id}/review/{number}")
    def review(match_id: str, number: int) -> Plain:
        table = store.get(match_id).table
        if not 1 <= number <= len(table.results):
            raise Refusal(404, "only a finished round can be reviewed")
        found = graded(table.record, [number])
        notebook.note_review(match_id, number, found.decisions)
        return shown.reviewed_round(found, number)

    @routes.get("/{match_id}/review.csv")
    def review_csv(match_id: str) -> Response:
        text = graded(finished(match_id)).to_csv()
        return download("review.csv", match_id, standing.started(store.get(match_id)), text)

    @routes.get("/{match_id}/record")
    def record(match_id: str) -> Response:
        text = str(finished(match_id))
        return download("match.txt", match_id, standing.started(store.get(match_id)), text)

    return routes


def _state(sitting: Sitting) -> Plain:
    may_cut_in, table = sitting.may_cut_in, sitting.table
    reveal = None
    if table.results and not table.history:
        reveal = shown.reveal(table, len(table.results), table.results[-1])
    return shown.position(table.view(PERSON), table.names) | {
        "turn": moves_made(table),
        "round": len(table.results) + 1,
        "may_cut_in": may_cut_in,
        "reveal": reveal,
        "over": table.over,
        "place": table.places[PERSON],
        "ending": wording.ending(table),
        "rounds_to_review": standing.rounds_played(table),
    }
