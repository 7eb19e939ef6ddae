"""Who is asking: the host, a guest or a stranger. A route names the one that it serves."""

import asyncio
import collections
import dataclasses
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, TypeVar

from fastapi import Depends, Request
from starlette.concurrency import run_in_threadpool

from dudo._front.seats import is_shared
from dudo._web import limits
from dudo._web.guard import is_local
from dudo._web.party import HOST
from dudo._web.refusal import Refusal
from dudo._web.secret import digest, digests_held
from dudo._web.standing import is_decided
from dudo._web.store import Store

Result = TypeVar("Result")


@dataclasses.dataclass(frozen=True)
class Visitor:
    """The sender of a request.

    Args:
        name: What its requests are counted under.
        is_host: Whether it has the key, or is on the server's machine and nobody's guest.
        has_key: Whether it has the host's key.
        seats: By match, the seat whose secret it has.
    """

    name: str
    is_host: bool
    has_key: bool
    seats: Mapping[str, int]


class Access:
    """Tells visitors apart, and holds all but the host to the limits. Used on the event loop."""

    def __init__(self, key: str, store: Store) -> None:
        self.key = key
        self._store = store
        self._period = 0.0
        self._requests: collections.Counter[str] = collections.Counter()
        self._analyses: collections.Counter[str] = collections.Counter()
        self._guests_worker = ThreadPoolExecutor(1)

    def identify(self, request: Request) -> Visitor:
        held = digests_held(request)
        seats, has_key = self._store.seats_held(held), digest(self.key) in held
        is_guest = any(seat != HOST for seat in seats.values())
        address = request.client.host if request.client else ""
        name = str(min(seats.items())) if seats else address
        visitor = Visitor(name, has_key or (is_local(request) and not is_guest), has_key, seats)
        if not visitor.is_host:
            self._count_request(name)
        return visitor

    def seat(self, visitor: Visitor, match_id: str) -> int:
        """Among friends, being at the server's machine is not enough to see the host's dice."""
        if match_id in visitor.seats:
            return visitor.seats[match_id]
        if not visitor.is_host:
            raise Refusal(403, "you have no seat at this table: ask its host for the link")
        table = self._store.get(match_id).table
        if is_shared(table) and not is_decided(table) and not visitor.has_key:
            raise Refusal(
                403,
                "this table was set up in another browser. To take the host's seat here, open "
                "the link with the key, which dudo serve printed",
            )
        return HOST

    async def analyse(self, visitor: Visitor, work: Callable[[], Result]) -> Result:
        """Guests' hints and reviews take turns, so that they never hold up a move."""
        if visitor.is_host:
            return await run_in_threadpool(work)
        if self._analyses[visitor.name] >= limits.GUEST_ANALYSES:
            raise Refusal(429, "the server is still at work on your earlier hints or reviews")
        self._analyses[visitor.name] += 1
        try:
            return await asyncio.wrap_future(self._guests_worker.submit(work))
        finally:
            self._analyses[visitor.name] -= 1

    def _count_request(self, name: str) -> None:
        if (period := time.monotonic() // limits.GUEST_SECONDS) != self._period:
            self._period = period
            self._requests.clear()
        self._requests[name] += 1
        if self._requests[name] > limits.GUEST_REQUESTS:
            raise Refusal(429, f"too many requests: try again in {limits.GUEST_SECONDS} seconds")


async def _access(request: Request) -> Access:
    access: Access = request.app.state.access
    return access


TheAccess = Annotated[Access, Depends(_access)]


async def _visitor(request: Request, access: TheAccess) -> Visitor:
    visitor = request.state.visitor = access.identify(request)
    return visitor


Anyone = Annotated[Visitor, Depends(_visitor)]


async def _seat(match_id: str, visitor: Anyone, access: TheAccess) -> int:
    return access.seat(visitor, match_id)


OwnSeat = Annotated[int, Depends(_seat)]


async def _host(visitor: Anyone) -> None:
    if not visitor.is_host:
        raise Refusal(403, "only the host may do that, with the key that dudo serve printed")


async def _hosts_seat(seat: OwnSeat) -> None:
    if seat != HOST:
        raise Refusal(403, "only the table's host may do that")


HOST_ONLY = [Depends(_host)]
HOSTS_SEAT_ONLY = [Depends(_hosts_seat)]
