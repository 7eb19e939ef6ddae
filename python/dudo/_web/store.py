"""The saved matches, one record to a file."""

import hashlib
import logging
import os
import secrets
import threading
from pathlib import Path
from typing import Any

import dudo
from dudo._front.sitting import PERSON, Sitting, moves_made, saved_sittings
from dudo._web import limits
from dudo._web.refusal import Refusal
from dudo._web.requests import Move, NewMatch
from dudo._web.solutions import Solutions


class Store:
    """A move replaces its sitting's table whole, so reading a match takes no lock."""

    def __init__(self, folder: Path, solutions: Solutions) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._folder = folder
        self._changing = threading.Lock()
        self._sittings: dict[str, Sitting] = {}
        warn = logging.getLogger(__name__).warning
        for sitting in reversed(list(saved_sittings(folder, "*.txt", warn))):
            self._sittings[_id_of(sitting.path)] = sitting
            if sitting.lost_solution and not sitting.table.over:
                try:
                    warn(sitting.replace_solution(solutions.file(sitting.table.match.rules)))
                except dudo.InputError as error:
                    warn("%s", error)

    def all(self) -> dict[str, Sitting]:
        """The latest last."""
        return self._sittings.copy()

    def get(self, match_id: str) -> Sitting:
        if (sitting := self._sittings.get(match_id)) is None:
            raise Refusal(404, "there is no such match")
        return sitting

    def start(self, asked: NewMatch, solutions: Solutions) -> str:
        match = asked.match(len(asked.bots) + 1)
        bots = asked.seated_bots(match.rules, solutions)
        with self._changing:
            if sum(not kept.table.over for kept in self._sittings.values()) >= limits.OPEN_MATCHES:
                raise Refusal(
                    429, f"{limits.OPEN_MATCHES} matches are open already: finish or discard one"
                )
            match_id = secrets.token_hex(8)
            path = self._folder / f"{match_id}.txt"
            sitting = Sitting.start(path, match, asked.name, bots, opener=asked.opener)
            self._sittings[match_id] = sitting
        return match_id

    def move(self, match_id: str, move: Move) -> None:
        with self._changing:
            sitting = self.get(match_id)
            if sitting.table.over:
                raise Refusal(409, "the match is over")
            if move.turn != (turn := moves_made(sitting.table)):
                raise Refusal(409, f"that move was for turn {move.turn}, and it is {turn}")
            if sitting.persons_turn != (move.action is not None):
                raise Refusal(409, f"it is {'' if sitting.persons_turn else 'not '}your turn")
            if sitting.table.dice[PERSON]:
                sitting.move(sitting.bots_choice() if move.action is None else move.action)
            else:
                sitting.play_out()

    def discard(self, match_id: str) -> None:
        with self._changing:
            sitting = self.get(match_id)
            if sitting.table.over:
                raise Refusal(409, "a finished match stays, as it is part of the score")
            sitting.path.unlink(missing_ok=True)
            del self._sittings[match_id]

    def score(self) -> list[dict[str, Any]]:
        """For each bot, how often the person outlasted it, and it the person."""
        score: dict[str, dict[str, Any]] = {}
        for sitting in self.all().values():
            table = sitting.table
            # Whoever still has dice when a match is cut short is level at the top.
            places = [place or 1 for place in table.places]
            for seat, bot in sitting.bots.items():
                line = score.setdefault(str(bot), {"bot": str(bot), "won": 0, "lost": 0})
                if table.over:
                    line["won"] += places[PERSON] < places[seat]
                    line["lost"] += places[PERSON] > places[seat]
        return [score[name] for name in sorted(score)]


def _id_of(path: Path) -> str:
    """The file's name, unless that is no text, as a name in Latin-1 is not."""
    return path.stem if path.stem.isprintable() else hashlib.sha256(os.fsencode(path)).hexdigest()
