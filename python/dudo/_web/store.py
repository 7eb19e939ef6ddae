"""The saved matches, one record to a file."""

import collections
import contextlib
import dataclasses
import datetime
import hashlib
import logging
import os
import secrets
import threading
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path

import dudo
from dudo._front.seats import Seat, is_shared, seats_of
from dudo._front.sitting import OPENERS, Sitting, moves_made, saved_sittings
from dudo._web import limits, party
from dudo._web.party import HOST
from dudo._web.refusal import Refusal
from dudo._web.requests import Move
from dudo._web.secret import digest, new_secret
from dudo._web.solutions import Solutions
from dudo._web.standing import is_decided


class Store:
    """A change replaces its sitting's table whole, so reading a match takes no lock.

    `on_change` is told of each match that may look different.
    """

    def __init__(
        self, folder: Path, solutions: Solutions, on_change: Callable[[str], None]
    ) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._folder = folder
        self._solutions = solutions
        self._on_change = on_change
        self._starting = threading.RLock()
        self._sittings: dict[str, Sitting] = {}
        self._locks: dict[str, threading.Lock] = {}
        # Where the digest of a seat's secret or of an invitation is, or has been.
        self._matches_by_digest: dict[str, set[str]] = collections.defaultdict(set)
        warn = logging.getLogger(__name__).warning
        for sitting in reversed(list(saved_sittings(folder, "*.txt", warn))):
            self._add(_id_of(sitting.path), sitting)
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

    def seats_held(self, digests: Collection[str]) -> dict[str, int]:
        """By match, the seat that these secrets open."""
        return {
            match_id: number
            for match_id, table in self._tables_known_by(digests)
            for number, seat in enumerate(seats_of(table))
            if seat.digest in digests
        }

    def invited_to(self, invitation: str) -> str:
        """A rematch keeps the link, which then leads to the match that is still on."""
        known = self._tables_known_by([digest(invitation)])
        for match_id, table in sorted(known, key=lambda pair: is_decided(pair[1])):
            if party.invitation(table) == invitation:
                return match_id
        raise Refusal(404, "this link does not work, or not any more: ask the host for a new one")

    def rematch_of(self, match_id: str, seat: int) -> str | None:
        """The open match at which the same secret has a seat."""
        own = seats_of(self.get(match_id).table)[seat].digest
        for key, table in self._tables_known_by([own] if own else []):
            if key != match_id and not is_decided(table) and seats_of(table)[seat].digest == own:
                return key
        return None

    def start(
        self,
        match: dudo.Match,
        seats: Sequence[Seat],
        opener: str,
        hints: bool,
        invitation: str | None = None,
    ) -> str:
        now = datetime.datetime.now().astimezone().isoformat(timespec="seconds")
        notes = {"started": now, "first opener": opener}
        if seats[HOST].digest:
            notes |= {"invitation": invitation or new_secret(), "hints": "on" if hints else "off"}
        with self._starting:
            open_now = sum(not is_decided(kept.table) for kept in self._sittings.values())
            if open_now >= limits.OPEN_MATCHES:
                raise Refusal(
                    429, f"{limits.OPEN_MATCHES} matches are open already: finish or discard one"
                )
            match_id = secrets.token_hex(8)
            path = self._folder / f"{match_id}.txt"
            self._add(match_id, Sitting.start(path, match, seats, opener=opener, notes=notes))
        self._tell_earlier_tables(seats[HOST])
        return match_id

    def rematch(self, match_id: str, seat: int) -> str:
        """Friends keep their seats. They have one rematch at a time, which the host starts."""
        sitting = self.get(match_id)
        table = sitting.table
        if is_shared(table) and not is_decided(table):
            raise Refusal(409, "this match is still on")
        if (opener := table.notes.get("first opener", "")) not in OPENERS:
            opener = "you" if table.record.rounds[0].opener == HOST else "bot"
        seats = [dataclasses.replace(each, stand_in_moves=()) for each in seats_of(table)]
        for number, bot in sitting.bots.items():
            # The solution that it played from may have moved since.
            if bot.name == "equilibrium" and sitting.lost_solution:
                bot = self._solutions.equip(dudo.bot(bot.name), table.match.rules)
            seats[number] = Seat.of(bot)
        with self._starting:
            if started := self.rematch_of(match_id, seat):
                return started
            if seat != HOST:
                raise Refusal(409, "the host has not started a rematch yet")
            hints = party.hints(table) == "on"
            return self.start(table.match, seats, opener, hints, party.invitation(table))

    def move(self, match_id: str, seat: int, move: Move) -> None:
        with self._changing(match_id) as sitting:
            table = sitting.table
            if table.over:
                raise Refusal(409, "the match is over")
            if move.turn != (turn := moves_made(table)):
                raise Refusal(409, f"that move was for turn {move.turn}, and it is {turn}")
            if move.action is None:
                if not party.bot_to_move(table):
                    raise Refusal(409, "it is no bot's turn")
                waited = abs(time.time() - sitting.saved_at)
                if party.awaits_calza(table) and waited < limits.CALZA_SECONDS:
                    raise Refusal(409, "somebody may still call calza")
                sitting.let_bot_move()
            elif party.may_move(table, seat) or (
                move.action == "calza" and party.may_cut_in(table, seat)
            ):
                sitting.move(move.action, seat)
            else:
                raise Refusal(409, "it is not your turn")

    def change(self, match_id: str, changed: Callable[[dudo.Table], dudo.Table]) -> None:
        """For what is no move, such as who has a seat."""
        with self._changing(match_id) as sitting:
            if (table := changed(sitting.table)).notes != sitting.table.notes:
                sitting.keep(table)
                self._index(match_id, table)

    def discard(self, match_id: str) -> None:
        with self._starting, self._changing(match_id) as sitting:
            if is_decided(sitting.table):
                raise Refusal(409, "a finished match stays, as it is part of the score")
            sitting.path.unlink(missing_ok=True)
            del self._sittings[match_id]
        self._tell_earlier_tables(seats_of(sitting.table)[HOST])

    @contextlib.contextmanager
    def _changing(self, match_id: str) -> Iterator[Sitting]:
        """Each match has its own lock, so that one table never waits for another's bot."""
        self.get(match_id)
        with self._locks[match_id]:
            sitting = self.get(match_id)
            before = sitting.table
            try:
                yield sitting
            finally:
                if sitting.table is not before or match_id not in self._sittings:
                    self._on_change(match_id)

    def _add(self, match_id: str, sitting: Sitting) -> None:
        self._locks[match_id] = threading.Lock()
        self._sittings[match_id] = sitting
        self._index(match_id, sitting.table)

    def _index(self, match_id: str, table: dudo.Table) -> None:
        invitation = party.invitation(table)
        for each in (invitation and digest(invitation), *(s.digest for s in seats_of(table))):
            if each:
                self._matches_by_digest[each].add(match_id)

    def _tables_known_by(self, digests: Collection[str]) -> list[tuple[str, dudo.Table]]:
        keys = {key for each in digests for key in self._matches_by_digest.get(each, set()).copy()}
        return [(key, sitting.table) for key in keys if (sitting := self._sittings.get(key))]

    def _tell_earlier_tables(self, host: Seat) -> None:
        """Their screens offer the rematch."""
        for match_id, _ in self._tables_known_by([host.digest] if host.digest else []):
            self._on_change(match_id)


def _id_of(path: Path) -> str:
    """The file's name, unless that is no text, as a name in Latin-1 is not."""
    return path.stem if path.stem.isprintable() else hashlib.sha256(os.fsencode(path)).hexdigest()
