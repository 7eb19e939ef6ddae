"""Bots against each other, on a thread of their own so that play goes on."""

import dataclasses
import datetime
import secrets
import threading
import time

from fastapi import APIRouter, Response

import dudo
from dudo._web import limits, shown
from dudo._web.downloads import download
from dudo._web.refusal import Refusal
from dudo._web.requests import NewDuel
from dudo._web.shown import Plain
from dudo._web.solutions import Solutions


class Duel:
    """`result` is that of the matches played so far."""

    def __init__(self, asked: NewDuel, solutions: Solutions) -> None:
        self._asked = asked
        self._match = asked.match(len(asked.bots))
        self._bots = asked.seated_bots(self._match.rules, solutions)
        for bot in self._bots:
            bot.probabilities(dudo.Table(self._match).view())  # Refused now, if it cannot play.
        self._seed = secrets.randbits(32) if asked.seed is None else asked.seed
        self._deadline = time.monotonic() + limits.DUEL_SECONDS
        self._stopping = False
        self._done = 0
        self._problem = "The duel failed: see the server's log."
        self.started = datetime.datetime.now().astimezone()
        self.result: dudo.SimulationResult | None = None
        self._thread = threading.Thread(target=self._run)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def stop(self) -> None:
        self._stopping = True
        self._thread.join()

    def describe(self) -> Plain:
        running, result = self.running, self.result
        state = {
            "running": running,
            "done": self._done,
            "matches": self._asked.matches,
            "rules": str(self._match.rules),
            "rules_name": shown.rules_name(self._match.rules),
            "seed": self._seed,
            "asked": self._asked.model_dump() | {"rules": dataclasses.asdict(self._match.rules)},
        }
        if result is not None:
            state["players"] = [player.to_dict() for player in result.players]
        if not running and (result is None or result.matches < self._asked.matches):
            state["problem"] = self._problem
        return state

    def _run(self) -> None:
        try:
            dudo.simulate(
                self._bots,
                rules=self._match.rules,
                dice=self._match.dice,
                matches=self._asked.matches,
                seating=self._asked.seating,
                seed=self._seed,
                threads=1,
                until=self._must_end,
            )
        except dudo.DudoError as error:
            self._problem = str(error)

    def _must_end(self, so_far: dudo.SimulationResult) -> bool:
        self.result, self._done = _with_distinct_names(so_far), so_far.matches
        played = f"{so_far.matches:,} of {self._asked.matches:,} matches"
        if self._stopping:
            self._problem = f"Stopped after {played}."
        elif time.monotonic() > self._deadline:
            self._problem = (
                f"Stopped after {played}: a duel may take {limits.DUEL_SECONDS} seconds."
            )
        else:
            return False
        return True


def _with_distinct_names(result: dudo.SimulationResult) -> dudo.SimulationResult:
    """Alike bots get their place in the list, which with fixed seating is their seat."""
    names = [player.name for player in result.players]
    word = "seat" if result.seating == "fixed" else "bot"
    players = [
        dataclasses.replace(player, name=f"{player.name} ({word} {number})")
        if names.count(player.name) > 1
        else player
        for number, player in enumerate(result.players, 1)
    ]
    return dataclasses.replace(result, players=tuple(players))


class Duels:
    """The latest duels. Only the last of them can be running."""

    def __init__(self, solutions: Solutions) -> None:
        self._solutions = solutions
        self._starting = threading.Lock()
        self._duels: dict[str, Duel] = {}

    def running(self) -> str | None:
        return next((key for key, duel in self._duels.copy().items() if duel.running), None)

    def latest(self) -> str | None:
        return next(reversed(self._duels.copy()), None)

    def get(self, duel_id: str) -> Duel:
        if (duel := self._duels.get(duel_id)) is None:
            raise Refusal(
                404, f"there is no such duel: the server keeps its last {limits.KEPT_DUELS}"
            )
        return duel

    def start(self, asked: NewDuel) -> str:
        with self._starting:
            if self.running():
                raise Refusal(429, "one duel runs at a time: wait for it, or stop it")
            duel_id = secrets.token_hex(8)
            self._duels[duel_id] = Duel(asked, self._solutions)
            for old in list(self._duels)[: -limits.KEPT_DUELS]:
                del self._duels[old]
        return duel_id

    def stop(self) -> None:
        if duel_id := self.running():
            self.get(duel_id).stop()


def duel_routes(duels: Duels) -> APIRouter:
    routes = APIRouter(prefix="/duels")

    @routes.get("")
    def running() -> Plain:
        return {"running": duels.running(), "latest": duels.latest()}

    @routes.post("", status_code=201)
    def start(asked: NewDuel) -> Plain:
        return {"id": duels.start(asked)}

    @routes.get("/{duel_id}")
    def describe(duel_id: str) -> Plain:
        return duels.get(duel_id).describe()

    @routes.delete("/{duel_id}")
    def stop(duel_id: str) -> Plain:
        duels.get(duel_id).stop()
        return {}

    @routes.get("/{duel_id}/results.csv")
    def results(duel_id: str) -> Response:
        duel = duels.get(duel_id)
        if duel.result is None:
            raise Refusal(409, "this duel has no results")
        return download("duel.csv", duel_id, duel.started, duel.result.to_csv())

    return routes
