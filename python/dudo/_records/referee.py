"""Playing one round of a record at a table, which holds it to the rules."""

import contextlib

from dudo._base.errors import IllegalMoveError, InputError
from dudo._game.claim import CALZA, Claim
from dudo._game.names import does, whose
from dudo._game.table import BareTable
from dudo._records.deals import Deal
from dudo._records.faults import Fault, Unsaid
from dudo._records.grammar import FORGOTTEN, Fate, Move
from dudo._records.lines import Line
from dudo._records.memory import UNKNOWN, Hands, any_endings, endings, opened_with
from dudo._records.outcomes import Outcome
from dudo._records.rounds import ToldRound
from dudo._records.starts import Start
from dudo._records.transcript import RecordedRound, place_of


class Referee:
    """One reading of a round, played from `start`.

    After a fault or a forgotten claim it goes on at a table that knows only the latest claims, to
    find any further faults, and how the round ended.
    """

    def __init__(
        self, told: ToldRound, deal: Deal, start: Start, number: int, seed: int | None
    ) -> None:
        self.told, self.deal, self.start = told, deal, start
        self.faults = [*told.unread, *deal.faults, *start.faults]
        self.outcome: Outcome | None = None
        self.winner: int | None = None  # By hearsay, of a match that the record leaves early.
        self.hands: Hands = ((),) * start.match.players
        self._number = number
        self._actions: list[str] = []  # As far as they are all known.
        self._caller: int | None = None
        self._gap: str | None = None  # Why the later moves are not known.
        if start.table:
            self.hands = self._hands(start.table, seed)
            self._hear(start.table, self._play(start.table))

    @property
    def is_whole(self) -> bool:
        return self.skipped is None

    @property
    def skipped(self) -> str | None:
        """Why some or all of the round's moves are lost."""
        if spoilers := [fault for fault in self.faults if fault.spoils]:
            return "\n".join(map(str, sorted(spoilers, key=lambda fault: fault.line.number)))
        if self.start.table is None:
            return (
                f"{self.told.lines[0]}: it is not known how many dice each player has. Say what "
                "came of the round before, or give them here, as in 'Bob has 4 dice'"
            )
        return self._gap

    def recorded(self) -> RecordedRound:
        """The round, without its outcome, which the next one may settle."""
        table, is_spoiled = self.start.table, any(fault.spoils for fault in self.faults)
        return RecordedRound(
            hands=self.hands,
            opener=table.opener if table else 0,
            palifico=table.palifico if table else False,
            actions=() if is_spoiled else tuple(self._actions),
            caller=self._caller if self.is_whole else None,
            skipped=self.skipped,
            picked_up=self.start.picked_up,
        )

    def stop_short(self, line: Line) -> None:
        """The record goes on at `line`, though this round has no call."""
        if self.start.table and not self.outcome:
            self._hear(self.start.table, self._lost_call(self.start.table, line))

    def _hands(self, table: BareTable, seed: int | None) -> Hands:
        """Those that are not written are the seed's, if it agrees with those that are."""
        hands = self.deal.hands_of(table.dice)
        unknown = [seat for seat, hand in enumerate(hands) if UNKNOWN in hand]
        if table.seed != seed or not unknown or self.faults:
            return hands
        if all(
            hand == rolled or not any(hand) for hand, rolled in zip(hands, table.hands, strict=True)
        ):
            return table.hands
        has = does(table.names[unknown[0]], "has")
        error = Unsaid(f"{has} no hand, or not all of it. A record from memory has no seed")
        self.faults.append(Fault(self.told.rolls[0][0], error))
        return hands

    def _play(self, start: BareTable) -> Outcome | None:
        """What may have come of the call, if there is one."""
        table: BareTable | None = start.copy()
        unread = [fault.line.number for fault in self.told.unread if fault.spoils]
        for number, (line, move) in enumerate(self.told.moves, 1):
            while unread and unread[0] < line.number:
                table, unread = None, unread[1:]
            if move.action == FORGOTTEN:
                self._gap = self._gap or f"{line}: this claim is not remembered"
            seat = table.player if table and move.seat is None else move.seat
            try:
                if table and move.is_call:
                    return self._call(start, table, line, move)
                if table:
                    self._claim(table, move)
            except IllegalMoveError as error:
                place = place_of(self._number, move=number)
                self.faults.append(Fault(line, IllegalMoveError(f"{place}: {error}")))
                if move.is_call:
                    return Outcome(list(any_endings(start)), line, knows_claim=False)
                table = None
            if move.is_call:
                return self._call_on_a_lost_claim(start, line, move)
            if table is None or move.action == FORGOTTEN:
                table = None
                with contextlib.suppress(InputError):
                    table = None if seat is None else opened_with(start, seat, move.action)
        return self._lost_call(start, self.told.outcome[0][0]) if self.told.outcome else None

    def _claim(self, table: BareTable, move: Move) -> None:
        _check_turn(table, move)
        if move.action != FORGOTTEN:
            table.apply(move.action)
            self._actions += [move.action] * (self._gap is None)

    def _call(self, start: BareTable, table: BareTable, line: Line, move: Move) -> Outcome:
        _check_turn(table, move)
        tables = list(endings(table, self.hands, move.action, move.seat))
        claims = [said.action for _, said in self.told.moves if isinstance(said.action, Claim)]
        wild = start.view().wild
        if (
            start.match.rules.wild_claims == "cancel"
            and table.view().wild
            and any(claim.face == wild for claim in claims)
        ):
            return self._call_on_a_lost_claim(start, line, move)  # This table missed that claim.
        self._actions += [move.action] * (self._gap is None)
        self._caller = None if move.seat == table.player else move.seat
        return Outcome(tables, line, knows_claim=True)

    def _call_on_a_lost_claim(self, start: BareTable, line: Line, move: Move) -> Outcome:
        outcome = Outcome(list(any_endings(start)), line, knows_claim=False)
        outcome.narrow(lambda table: table.results[-1].call == move.action)
        outcome.narrow(lambda table: table.results[-1].caller == move.seat)
        return outcome

    def _lost_call(self, start: BareTable, line: Line) -> Outcome:
        error = Unsaid(f"round {self._number} has not ended: its last move must be dudo or calza")
        if self._gap is None and not any(fault.spoils for fault in self.told.unread):
            self.faults.append(fault := Fault(line, error, spoils=False))
            self._gap = str(fault)
        return Outcome(list(any_endings(start)), line, knows_claim=False)

    def _hear(self, start: BareTable, outcome: Outcome | None) -> None:
        """Hold what is said to have come of the call to the rules."""
        if outcome is None:
            return
        self.outcome, faults = outcome, self._contradictions(outcome)
        self.faults += faults * self.is_whole
        if faults:  # The table went by what is said, whatever the dice were.
            self.outcome = Outcome(list(any_endings(start)), faults[0].line, knows_claim=False)
            if self._contradictions(self.outcome):
                self.outcome = None
                self.faults += faults * (not self.faults)

    def _contradictions(self, outcome: Outcome) -> list[Fault]:
        faults = []
        for line, said in self.told.outcome:
            try:
                if isinstance(said, Fate) and self._is_hearsay(said, outcome):
                    self.winner = said.seat
                else:
                    outcome.hear(said)
            except InputError as error:
                faults.append(Fault(line, error))
        return faults

    def _is_hearsay(self, said: Fate, outcome: Outcome) -> bool:
        """Whether it names the winner of a match that went on without whoever remembers it."""
        if said.kind not in ("wins", "wins the match"):
            return False
        known = [seat for seat, hand in enumerate(self.hands) if UNKNOWN not in hand]
        return (
            self.winner in (None, said.seat)
            and not outcome.allows(said)
            and all(
                table.dice[said.seat] and not any(table.dice[seat] for seat in known)
                for table in outcome.tables
            )
        )


def _check_turn(table: BareTable, move: Move) -> None:
    """The table would refuse these too, but by seat and not by name."""
    names = table.names
    if table.history and move.against not in (None, table.claimants[-1]):
        raise IllegalMoveError(f"the last claim is {whose(names[table.claimants[-1]], alone=True)}")
    if move.seat is None or move.seat == table.player:
        return
    if move.action != CALZA or not table.match.rules.calza_anyone:
        raise IllegalMoveError(f"it is {whose(names[table.player])} turn")
    if not table.dice[move.seat]:
        raise IllegalMoveError(f"{does(names[move.seat], 'is')} out")
    if move.seat in table.claimants[-1:]:
        raise IllegalMoveError(f"{names[move.seat]} may not call calza on a claim of their own")
