"""The routes of one seat at a table.

Whatever is sent of a round in play is made from that seat's `View`, which holds no other hand.
"""

import functools

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

import dudo
from dudo._front import wording
from dudo._front.seats import is_shared, seats_of
from dudo._front.sitting import moves_made
from dudo._web import limits, party, shown, standing
from dudo._web.access import Anyone, OwnSeat, TheAccess
from dudo._web.refusal import Refusal
from dudo._web.requests import Move
from dudo._web.screens import Screens
from dudo._web.secret import renew
from dudo._web.shown import Plain
from dudo._web.solutions import Solutions
from dudo._web.store import Store


def table_routes(store: Store, solutions: Solutions, screens: Screens) -> APIRouter:
    routes = APIRouter(prefix="/matches/{match_id}")

    def state(match_id: str, seat: int) -> Plain:
        table = store.get(match_id).table
        rematch = store.rematch_of(match_id, seat) if standing.is_decided(table) else None
        return _state(table, seat, screens.present(match_id)) | {"rematch": rematch}

    @routes.get("")
    async def current(match_id: str, seat: OwnSeat, request: Request, response: Response) -> Plain:
        renew(seats_of(store.get(match_id).table)[seat].digest, request, response)
        return state(match_id, seat)

    @routes.get("/events")
    async def events(match_id: str, seat: OwnSeat) -> Response:
        holder = seats_of(store.get(match_id).table)[seat].digest

        def while_seated() -> Plain:
            now = state(match_id, seat)
            if seats_of(store.get(match_id).table)[seat].digest != holder:
                raise Refusal(403, "the seat has been opened to somebody else")
            return now

        stream = screens.events(match_id, seat, while_seated)
        # The header stops nginx from holding events back.
        headers = {"X-Accel-Buffering": "no"}
        return StreamingResponse(stream, media_type="text/event-stream", headers=headers)

    @routes.post("/moves")
    def move(match_id: str, seat: OwnSeat, asked: Move) -> Plain:
        store.move(match_id, seat, asked)
        return state(match_id, seat)

    @routes.get("/hint")
    async def hint(
        match_id: str, seat: OwnSeat, visitor: Anyone, access: TheAccess, turn: int | None = None
    ) -> Plain:
        """`turn` is that of the position on the screen, which may have fallen behind."""
        table = store.get(match_id).table
        if party.hints(table) != "on":
            raise Refusal(409, "hints are off at this table")
        if turn not in (None, moves_made(table)):
            raise Refusal(409, f"that hint was for turn {turn}, and it is {moves_made(table)}")
        if not (party.may_move(table, seat) or party.may_cut_in(table, seat)):
            raise Refusal(409, "hints are for your own turn")
        return await access.analyse(visitor, functools.partial(advise, table, seat))

    def advise(table: dudo.Table, seat: int) -> Plain:
        view = table.view(seat)
        advice = dudo.advise(view, solution=solutions.given(table.match.rules))
        return shown.advice(advice, view, table.names)

    @routes.post("/rematch", status_code=201)
    def rematch(match_id: str, seat: OwnSeat) -> Plain:
        return {"id": store.rematch(match_id, seat)}

    return routes


def _state(table: dudo.Table, seat: int, present: set[int]) -> Plain:
    position, results = shown.position(table.view(seat), table.names), table.results
    seats = [
        {
            "bot": bool(each.bot),
            "open": each.is_open,
            "stand_in": bool(each.stand_in),
            "present": number == seat or (number in present and not each.is_open),
        }
        for number, each in enumerate(seats_of(table))
    ]
    return position | {
        "seat": seat,
        "seats": seats,
        "shared": is_shared(table),
        "hints": party.hints(table),
        "waiting": party.is_waiting(table),
        "turn": moves_made(table),
        "round": len(results) + 1,
        "legal": position["legal"] if party.may_move(table, seat) else (),
        "may_cut_in": party.may_cut_in(table, seat),
        "bot_to_move": party.bot_to_move(table),
        "calza_seconds": limits.CALZA_SECONDS if party.awaits_calza(table) else 0,
        "reveal": shown.reveal(table, len(results), results[-1]) if results else None,
        "decided": standing.is_decided(table),
        "over": table.over,
        "place": table.places[seat],
        "ending": wording.ending(table),
        "rounds_to_review": standing.rounds_played(table, seat) * party.may_review(table, seat),
    }
