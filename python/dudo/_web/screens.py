"""The screens that are open on each table, and the server-sent events that keep them current."""

import asyncio
import contextlib
import dataclasses
import json
from collections.abc import AsyncIterator, Callable

from dudo._web import limits
from dudo._web.refusal import Refusal
from dudo._web.shown import Plain

_HEARTBEAT_SECONDS = 10  # A page that hears nothing for longer knows that its connection is dead.


@dataclasses.dataclass(eq=False)
class _Screen:
    match_id: str
    seat: int
    loop: asyncio.AbstractEventLoop
    stale: asyncio.Event = dataclasses.field(default_factory=asyncio.Event)


class Screens:
    """An event holds all that one seat may see, so a screen that misses some loses nothing."""

    def __init__(self) -> None:
        self._open: tuple[_Screen, ...] = ()

    def present(self, match_id: str) -> set[int]:
        """The seats that have a screen open."""
        return {screen.seat for screen in self._open if screen.match_id == match_id}

    def refresh(self, match_id: str) -> None:
        """Any thread may call it."""
        for screen in self._open:
            if screen.match_id == match_id:
                screen.loop.call_soon_threadsafe(screen.stale.set)

    def close_all(self) -> None:
        for screen in self._open:
            self._close(screen)

    async def events(
        self, match_id: str, seat: int, state: Callable[[], Plain]
    ) -> AsyncIterator[str]:
        """They end when `state` refuses, as it does once the seat or the match is gone."""
        screen = _Screen(match_id, seat, asyncio.get_running_loop())
        self._open += (screen,)
        # The oldest gives way, as it is likely to be left from before a phone slept.
        own = [each for each in self._open if (each.match_id, each.seat) == (match_id, seat)]
        for old in own[: -limits.SCREENS_A_SEAT]:
            self._close(old)
        self.refresh(match_id)
        try:
            while True:
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(screen.stale.wait(), _HEARTBEAT_SECONDS)
                if screen not in self._open:
                    return
                screen.stale.clear()
                yield f"data: {json.dumps(state())}\n\n"
        except Refusal:
            return
        finally:
            self._close(screen)
            self.refresh(match_id)

    def _close(self, screen: _Screen) -> None:
        self._open = tuple(each for each in self._open if each is not screen)
        screen.stale.set()
