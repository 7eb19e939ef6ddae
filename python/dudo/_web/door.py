"""The routes that are open to a stranger. Without a key or an invitation, they tell nothing."""

from fastapi import APIRouter, Request, Response

from dudo._front.seats import seats_of
from dudo._web import limits, party, shown, standing
from dudo._web.access import Anyone, TheAccess
from dudo._web.refusal import Refusal
from dudo._web.requests import Guest, Key
from dudo._web.secret import digest, hand_over, new_secret
from dudo._web.shown import Plain
from dudo._web.store import Store


def door_routes(store: Store) -> APIRouter:
    routes = APIRouter()

    @routes.get("/visitor")
    def who(visitor: Anyone) -> Plain:
        own = [
            standing.summary(match_id, sitting, visitor.seats[match_id])
            for match_id, sitting in reversed(store.all().items())
            if match_id in visitor.seats
        ]
        return {"host": visitor.is_host, "matches": own}

    @routes.post("/key")
    def unlock(
        asked: Key, _: Anyone, access: TheAccess, request: Request, response: Response
    ) -> Plain:
        if digest(_as_typed(asked.key)) != digest(_as_typed(access.key)):
            raise Refusal(403, "that is not the key that dudo serve printed")
        hand_over(access.key, request, response)
        return {}

    @routes.get("/invitations/{invitation}")
    def invited(invitation: str, visitor: Anyone) -> Plain:
        match_id = store.invited_to(invitation)
        table = store.get(match_id).table
        is_seated = visitor.has_key or match_id in visitor.seats
        return shown.rules(table.match.rules, table.match.players) | {
            "id": match_id if is_seated else None,
            "players": [seat.name for seat in seats_of(table) if not seat.is_open],
            "has_room": party.open_seat(table) is not None,
            "hints": party.hints(table),
            "longest_name": limits.NAME_LETTERS,
        }

    @routes.post("/invitations/{invitation}")
    def join(
        invitation: str, asked: Guest, visitor: Anyone, request: Request, response: Response
    ) -> Plain:
        match_id = store.invited_to(invitation)
        if not (visitor.has_key or match_id in visitor.seats):
            secret = new_secret()
            store.change(match_id, lambda table: party.joined(table, asked.name, digest(secret)))
            hand_over(secret, request, response)
        return {"id": match_id}

    return routes


def _as_typed(key: str) -> str:
    return "".join(key.lower().replace("-", " ").split())
