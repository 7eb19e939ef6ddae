"""The host's routes to list, start and discard matches."""

from fastapi import APIRouter, Request, Response

from dudo._front.seats import Seat
from dudo._web import party, standing
from dudo._web.requests import NewMatch
from dudo._web.secret import digest, hand_over, new_secret
from dudo._web.shown import Plain
from dudo._web.solutions import Solutions
from dudo._web.store import Store


def match_routes(store: Store, solutions: Solutions) -> APIRouter:
    routes = APIRouter(prefix="/matches")

    @routes.get("")
    def listing() -> Plain:
        sittings = store.all()
        latest = [standing.summary(*pair) for pair in reversed(sittings.items())]
        latest.sort(key=lambda match: match["over"])
        return {"matches": latest} | standing.score(sittings.values())

    @routes.post("", status_code=201)
    def start(asked: NewMatch, request: Request, response: Response) -> Plain:
        match, host = asked.match(len(asked.bots) + 1), Seat(asked.name)
        if None in asked.bots:
            party.check_name(asked.name)
            host = Seat(asked.name, digest=digest(secret := new_secret()))
            hand_over(secret, request, response)
        others = [
            Seat.of(choice.bot(match.rules, solutions)) if choice else party.OPEN_SEAT
            for choice in asked.bots
        ]
        return {"id": store.start(match, [host, *others], asked.opener, asked.hints)}

    @routes.delete("/{match_id}")
    def discard(match_id: str) -> Plain:
        store.discard(match_id)
        return {}

    return routes
