"""The routes that review a game with real dice, from its text."""

import functools
import threading
import warnings

from fastapi import APIRouter, Request

import dudo
from dudo._front import wording
from dudo._web import shown
from dudo._web.requests import TypedGame, TypedRound
from dudo._web.shown import Plain
from dudo._web.solutions import Solutions

_catching_warnings = threading.Lock()  # Python keeps one filter for all threads.


def real_table_routes(solutions: Solutions) -> APIRouter:
    routes = APIRouter()

    @routes.post("/records/text")
    async def decode(upload: Request) -> Plain:
        return {"text": dudo.decode_text(await upload.body())}

    @routes.post("/records")
    def read(asked: TypedGame) -> Plain:
        record, doubts = _parse(asked.text)
        rounds: dict[int, set[int]] = {}
        for move in record.moves():
            if move.view is not None:
                rounds.setdefault(move.seat, set()).add(move.round)
        skipped = [wording.skipped(record, number + 1) for number in range(len(record.rounds))]
        skipped = list(filter(None, skipped))
        if not rounds:
            lack = "there is no move to grade: give your dice in each round, as in 'You: rolls 2 4'"
            raise dudo.InputError("\n".join((lack, *skipped)))
        # Whoever's dice are remembered most often is probably the person.
        seats = sorted(rounds, key=lambda seat: (-len(rounds[seat]), seat))
        return shown.rules(record.match.rules, record.match.players) | {
            "names": record.names,
            "gradable": [{"seat": seat, "rounds": sorted(rounds[seat])} for seat in seats],
            "ending": wording.ending(record),
            "warnings": doubts,
            "skipped": skipped,
            "assumed": wording.assumed_rules(record),
        }

    @routes.post("/records/review")
    def review(asked: TypedRound) -> Plain:
        record, _ = _parse(asked.text)
        if not 0 <= asked.seat < len(record.names):
            raise dudo.InputError(f"seat must be from 0 to {len(record.names) - 1}")
        found = dudo.review(
            record,
            players=record.names[asked.seat],
            rounds=[asked.round],
            solution=solutions.given(record.match.rules),
        )
        return shown.reviewed_round(found, asked.round)

    return routes


@functools.lru_cache(maxsize=4)  # A review asks for each round in turn.
def _parse(text: str) -> tuple[dudo.Record, list[str]]:
    """With the reader's doubts, which may also explain a refusal."""
    with (
        _catching_warnings,
        warnings.catch_warnings(record=True, action="always", category=dudo.RecordWarning) as seen,
    ):

        def doubts() -> list[str]:
            return [str(each.message) for each in seen if each.category is dudo.RecordWarning]

        try:
            return dudo.Record.parse(text, strict=False), doubts()
        except dudo.InputError as error:
            raise dudo.InputError("\n".join((str(error), *doubts()))) from None
