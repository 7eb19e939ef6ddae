"""`python bench/party.py [seconds]`: how soon a move reaches every screen, at 20 tables of six.

The server is `dudo serve` on loopback, and its clients share the machine with it. Each table starts
somewhere in its match, as a longer record takes longer to save, and then moves about once a second.
"""

import asyncio
import contextlib
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from typing import Any

import httpx

from harness import report

TABLES = 20
SEATS = 6
DEEPEST_START = 150  # In moves.
TARGET_MS = 200


class Phone:
    """One person's cookies, and the states that their screen is sent."""

    def __init__(self, address: str) -> None:
        self.client = httpx.AsyncClient(base_url=address, trust_env=False, verify=False, timeout=60)
        self.state: dict[str, Any] = {"turn": -1}
        self._changed = asyncio.Condition()

    async def post(self, path: str, **body: object) -> Any:
        return (await self.client.post(path, json=body)).raise_for_status().json()

    async def watch(self, path: str) -> None:
        async with self.client.stream("GET", f"{path}/events") as events:
            async for line in events.aiter_lines():
                if line:
                    async with self._changed:
                        self.state = json.loads(line.removeprefix("data: "))
                        self._changed.notify_all()

    async def shows(self, turn: int) -> None:
        async with self._changed:
            await self._changed.wait_for(lambda: self.state["turn"] >= turn)


@contextlib.asynccontextmanager
async def table(address: str, bots: int) -> AsyncIterator[tuple[str, list[Phone]]]:
    host, *guests = phones = [Phone(address) for _ in range(SEATS - bots)]
    others = [None] * len(guests) + [{"name": "hardest"}] * bots
    path = (
        f"matches/{(await host.post('matches', name='Host', bots=others, preset='perudo'))['id']}"
    )
    invitation = (await host.post(f"{path}/invitation"))["link"].rpartition("/")[2]
    for number, guest in enumerate(guests):
        await guest.post(f"invitations/{invitation}", name=f"Guest {number}")
    screens = [asyncio.create_task(phone.watch(path)) for phone in phones]
    await asyncio.gather(*(phone.shows(0) for phone in phones))
    yield path, phones
    for screen, phone in zip(screens, phones, strict=True):
        screen.cancel()
        await phone.client.aclose()


async def move(path: str, phones: list[Phone]) -> float:
    """The milliseconds from sending it until the last screen has it."""
    state, action = phones[0].state, None
    mover = phones[0 if state["bot_to_move"] else state["player"]]
    if legal := mover.state["legal"]:
        action = "dudo" if len(state["moves"]) >= SEATS or legal == ["dudo"] else legal[0]
    start = time.perf_counter()
    await mover.post(f"{path}/moves", turn=state["turn"], action=action)
    await asyncio.gather(*(phone.shows(state["turn"] + 1) for phone in phones))
    return (time.perf_counter() - start) * 1000


async def play(address: str, bots: int, seconds: float) -> list[float]:
    chance, delays = random.Random(0), []

    async def keep_moving(path: str, phones: list[Phone], until: float) -> None:
        await asyncio.sleep(chance.random())
        while time.perf_counter() < until and not phones[0].state["decided"]:
            delays.append(await move(path, phones))
            await asyncio.sleep(chance.uniform(0.5, 1.5))

    async with contextlib.AsyncExitStack() as stack:
        tables = [await stack.enter_async_context(table(address, bots)) for _ in range(TABLES)]
        for number, (path, phones) in enumerate(tables):
            depth = DEEPEST_START * number // TABLES
            while phones[0].state["turn"] < depth and not phones[0].state["decided"]:
                await move(path, phones)
        until = time.perf_counter() + seconds
        await asyncio.gather(*(keep_moving(*each, until) for each in tables))
    return delays


def measure(bots: int, seconds: float) -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "dudo", "serve", "--port", "0", "--folder", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = re.search(r"http://\S+", server.stdout.readline())[0]
                delays = asyncio.run(play(f"{address}api/", bots, seconds))
            finally:
                server.terminate()
    median, high = (
        statistics.median(delays),
        statistics.quantiles(delays, n=100, method="inclusive")[-1],
    )
    report(
        f"{len(delays):,} moves at {TABLES} tables of {SEATS - bots} people and {bots} bots",
        f"median {median:.0f} ms, 99% within {high:.0f} ms, slowest {max(delays):.0f} ms",
        f"99% within {TARGET_MS} ms",
        high < TARGET_MS,
    )


if __name__ == "__main__":
    for seated_bots in (0, 2):
        measure(seated_bots, float(sys.argv[1]) if sys.argv[1:] else 30)
