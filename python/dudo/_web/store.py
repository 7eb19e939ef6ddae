"""The saved matches, one record to a file."""

import contextlib
import datetime
import hashlib
import logging
import os
import secrets
import threading
from collections.abc import Sequence
from pathlib import Path

import dudo
from dudo._front.sitting import OPENERS, PERSON, Sitting, moves_made, saved_sittings
from dudo._web import limits
from dudo._web.refusal import Refusal
from dudo._web.requests import Move
from dudo._web.solutions import Solutions
from dudo._web.standing import is_decided


class Store:
    """A move replaces its sitting's table whole, so reading a match takes no lock."""

    def __init__(self, folder: Path, solutions: Solutions) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._folder = folder
        self._solutions = solutions
        self._changing = threading.Lock()
        self._sittings: dict[str, Sitting] = {}
        warn = logging.getLogger(__name__).warning
        for sitting in reversed(list(saved_sittings(folder, "*.txt", warn))):
            self._sittings[_id_of(sitting.path)] = sitting
            with contextlib.suppress(OSError):  # The match's next move says so, if it lasts.
                sitting.save_afresh()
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

    def start(
        self, match: dudo.Match, name: str, bots: Sequence[dudo.BuiltinBot], opener: str
    ) -> str:
        with self._changing:
            open_now = sum(not is_decided(kept.table) for kept in self._sittings.values())
            if open_now >= limits.OPEN_MATCHES:
                raise Refusal(
                    429, f"{limits.OPEN_MATCHES} matches are open already: finish or discard one"
                )
            match_id = secrets.token_hex(8)
            now = datetime.datetime.now().astimezone().isoformat(timespec="seconds")
            self._sittings[match_id] = Sitting.start(
                self._folder / f"{match_id}.txt",
                match,
                name,
                bots,
                opener=opener,
                notes={"started": now, "first opener": opener},
            )
        return match_id

    def rematch(self, match_id: str) -> str:
        sitting = self.get(match_id)
        table = sitting.table
        if (opener := table.notes.get("first opener", "")) not in OPENERS:
            opener = "you" if table.record.rounds[0].opener == PERSON else "bot"
        bots = [
            # The solution that it played from may have moved since.
            self._solutions.equip(dudo.bot(bot.name), table.match.rules)
            if bot.name == "equilibrium" and sitting.lost_solution
            else bot
            for bot in sitting.bots.values()
        ]
        return self.start(table.match, table.names[PERSON], bots, opener)

    def move(self, match_id: str, move: Move) -> None:
        with self._changing:
            sitting = self.get(match_id)
            if sitting.table.over:
                raise Refusal(409, "the match is over")
            if move.turn != (turn := moves_made(sitting.table)):
                raise Refusal(409, f"that move was for turn {move.turn}, and it is {turn}")
            if move.action == "calza" and sitting.may_cut_in:
                sitting.move(move.action, PERSON)
            elif sitting.persons_turn != (move.action is not None):
                raise Refusal(409, f"it is {'' if sitting.persons_turn else 'not '}your turn")
            elif sitting.table.dice[PERSON]:
                sitting.move(sitting.bots_choice() if move.action is None else move.action)
            else:
                sitting.play_out()

    def discard(self, match_id: str) -> None:
        with self._changing:
            sitting = self.get(match_id)
            if is_decided(sitting.table):
                raise Refusal(409, "a finished match stays, as it is part of the score")
            sitting.path.unlink(missing_ok=True)
            del self._sittings[match_id]


def _id_of(path: Path) -> str:
    """The file's name, unless that is no text, as a name in Latin-1 is not."""
    return path.stem if path.stem.isprintable() else hashlib.sha256(os.fsencode(path)).hexdigest()
