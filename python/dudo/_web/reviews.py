"""The routes of one seat's review of a match, and of its downloads."""

import dataclasses
import itertools
from collections.abc import Iterable

from fastapi import APIRouter, Response

import dudo
from dudo._front.seats import is_shared, seats_of
from dudo._web import party, shown, standing
from dudo._web.access import Anyone, OwnSeat, TheAccess
from dudo._web.downloads import download
from dudo._web.notebook import Notebook
from dudo._web.party import HOST
from dudo._web.refusal import Refusal
from dudo._web.shown import Plain
from dudo._web.solutions import Solutions
from dudo._web.store import Store


def review_routes(store: Store, solutions: Solutions, notebook: Notebook) -> APIRouter:
    routes = APIRouter(prefix="/matches/{match_id}")

    def finished(match_id: str) -> dudo.Table:
        table = store.get(match_id).table
        if not table.over:
            raise Refusal(409, "the record holds the hidden dice, so it waits for the match's end")
        return table

    def graded(table: dudo.Table, seat: int, rounds: Iterable[int] | None = None) -> dudo.Review:
        """Nobody is graded on what a bot played in their seat."""
        solution = solutions.given(table.match.rules)
        found = dudo.review(
            table.record, players=table.names[seat], rounds=rounds, solution=solution
        )
        starts = [0, *itertools.accumulate(len(result.history) + 1 for result in table.results)]
        bots_moves = seats_of(table)[seat].stand_in_moves
        own = (d for d in found.decisions if starts[d.round - 1] + d.move - 1 not in bots_moves)
        return dataclasses.replace(found, decisions=tuple(own))

    @routes.get("/review/{number}")
    async def review(
        match_id: str, number: int, seat: OwnSeat, visitor: Anyone, access: TheAccess
    ) -> Plain:
        table = store.get(match_id).table
        if not 1 <= number <= len(table.results):
            raise Refusal(404, "only a finished round can be reviewed")
        if not party.may_review(table, seat):
            raise Refusal(409, "hints are off, so your review waits until you are out")

        def reviewed() -> Plain:
            found = graded(table, seat, [number])
            if seat == HOST:
                notebook.note_review(match_id, number, found.decisions)
            return shown.reviewed_round(found, number)

        return await access.analyse(visitor, reviewed)

    @routes.get("/review.csv")
    async def review_csv(
        match_id: str, seat: OwnSeat, visitor: Anyone, access: TheAccess
    ) -> Response:
        table = finished(match_id)
        text = await access.analyse(visitor, lambda: graded(table, seat).to_csv())
        key = f"{match_id} {seat}"
        return download("review.csv", key, standing.started(store.get(match_id)), text)

    @routes.get("/record")
    async def record(match_id: str, _: OwnSeat, visitor: Anyone, access: TheAccess) -> Response:
        table, started = finished(match_id), standing.started(store.get(match_id))
        text = await access.analyse(visitor, lambda: str(_to_take_away(table)))
        return download("match.txt", match_id, started, text)

    return routes


def _to_take_away(table: dudo.Table) -> dudo.Record:
    """Friends get no seed, and none of the notes that tell of secrets or the host's files."""
    if not is_shared(table):
        return table.record
    public = ("started", "hints", "stand-in moves")
    notes = {key: text for key, text in table.notes.items() if key.startswith(public)}
    return dataclasses.replace(table.record, seed=None, notes=notes)
