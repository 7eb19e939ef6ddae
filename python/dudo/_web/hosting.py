"""The routes by which a table of friends is run: the link, the seats and the hints."""

import time

import segno
from fastapi import APIRouter, Request

from dudo._web import limits, party
from dudo._web.access import HOSTS_SEAT_ONLY, OwnSeat
from dudo._web.guard import names_loopback
from dudo._web.party import HOST
from dudo._web.refusal import Refusal
from dudo._web.screens import Screens
from dudo._web.shown import Plain
from dudo._web.store import Store


def hosting_routes(store: Store, screens: Screens, network_url: str | None) -> APIRouter:
    routes = APIRouter(prefix="/matches/{match_id}")

    @routes.post("/invitation", dependencies=HOSTS_SEAT_ONLY)
    def invite(match_id: str, request: Request) -> Plain:
        """It is a POST because only then a browser tells its origin, which may have TLS."""
        if (invitation := party.invitation(store.get(match_id).table)) is None:
            raise Refusal(404, "this table has no seat for a friend")
        own = request.headers.get("origin") or f"http://{request.headers['host']}"
        reachable = network_url if names_loopback(request) else f"{own}/"
        link = f"{reachable or f'{own}/'}#/join/{invitation}"
        code = segno.make_qr(link).png_data_uri(scale=8)
        return {"link": link, "code": code, "reachable": bool(reachable)}

    @routes.put("/hints", dependencies=HOSTS_SEAT_ONLY)
    def allow_hints(match_id: str) -> Plain:
        store.change(match_id, lambda table: party.with_hints(table, True))
        return {}

    @routes.delete("/hints", dependencies=HOSTS_SEAT_ONLY)
    def forbid_hints(match_id: str) -> Plain:
        store.change(match_id, lambda table: party.with_hints(table, False))
        return {}

    @routes.put("/seats/{number}/stand-in")
    def give_to_a_bot(match_id: str, number: int, seat: OwnSeat) -> Plain:
        """So that nobody is stuck behind a host who has left, a guest may then do it too."""
        sitting = store.get(match_id)
        if seat != HOST:
            if {HOST, number} & (screens.present(match_id) | {seat}):
                raise Refusal(403, "only the host may give that seat to a bot")
            waited = abs(time.time() - sitting.saved_at)
            if number != sitting.table.player or waited < limits.AWAY_SECONDS:
                wait = f"once the table has waited {limits.AWAY_SECONDS} seconds for it"
                raise Refusal(403, f"with the host away, you can give a seat to a bot {wait}")
        store.change(match_id, lambda table: party.with_stand_in(table, number, True))
        return {}

    @routes.delete("/seats/{number}/stand-in")
    def take_back(match_id: str, number: int, seat: OwnSeat) -> Plain:
        if seat not in (HOST, number):
            raise Refusal(403, "that is not your seat")
        store.change(match_id, lambda table: party.with_stand_in(table, number, False))
        return {}

    @routes.delete("/seats/{number}/person", dependencies=HOSTS_SEAT_ONLY)
    def reopen(match_id: str, number: int) -> Plain:
        store.change(match_id, lambda table: party.reopened(table, number))
        return {}

    return routes
