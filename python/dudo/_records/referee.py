"""Playing a record's statements at a table, which holds them to the rules."""

import dataclasses
import re

from dudo._errors import IllegalMoveError, InputError
from dudo._game.claim import CALZA
from dudo._game.match import Match
from dudo._game.rules import Rules
from dudo._game.table import BareTable
from dudo._game.text import parse_hand
from dudo._records.grammar import Count, Fate, Grammar, Heading, Move, Roll, Statement
from dudo._records.header import Header
from dudo._records.outcomes import check_outcome
from dudo._records.transcript import Transcript, place_of

_USUAL_DICE = 5


class Referee:
    """A round is dealt at its first move. `place` is where in the record it has got to."""

    def __init__(self, header: Header, rules: Rules, grammar: Grammar) -> None:
        self.place = ""
        self._header = header
        self._rules = rules
        self._grammar = grammar
        self._names = grammar.names
        self._table: BareTable | None = None
        self._hands: dict[int, tuple[int, ...]] = {}
        self._palifico = False
        self._dealt = False

    def take(self, statement: Statement) -> None:
        match statement:
            case Fate(kind="is out") if self._table is None:
                self._give_hand(statement.seat, ())
            case Fate() | Count():
                if self._table is None or self._dealt:
                    raise InputError("the round has not ended: its last move must be dudo or calza")
                check_outcome(statement, self._table)
            case _ if self._table and self._table.over:
                raise IllegalMoveError("the match is already over")
            case Heading():
                self._check_round_ended()
                self._palifico |= statement.palifico
                self.place = place_of(self._round)
            case Roll(or_move=Move() as move) if self._is_a_claim(statement):
                self._move(move)
            case Roll():
                self._give_hand(
                    statement.seat, parse_hand(statement.faces, faces=self._rules.faces)
                )
            case Move():
                self._move(statement)

    def finish(self) -> Transcript:
        table = self._deal(None) if self._hands or self._table is None else self._table
        record = Transcript._of(table)
        made_up = self._header.seed is None and not self._dealt and not table.over
        rounds = record.rounds[:-1] if made_up else record.rounds
        return dataclasses.replace(record, seed=self._header.seed, rounds=rounds)

    @property
    def _round(self) -> int:
        return len(self._table.results) + 1 if self._table else 1

    def _is_a_claim(self, roll: Roll) -> bool:
        """`3 4` and `3-4` are a hand until the player has one. A seed can stand in for hands."""
        from_the_seed = self._header.seed is not None and not self._hands
        has_a_dash = re.search("[-–]", roll.faces) is not None
        return self._dealt or roll.seat in self._hands or (from_the_seed and has_a_dash)

    def _check_round_ended(self) -> None:
        if self._dealt:
            raise InputError("the round before has not ended: its last move must be dudo or calza")

    def _give_hand(self, seat: int, hand: tuple[int, ...]) -> None:
        self._check_round_ended()
        if seat in self._hands:
            raise InputError(
                f"{self._names[seat]} already has a hand in this round; write a claim like 3x4"
            )
        self._hands[seat] = hand
        self.place = place_of(self._round, hand=seat)

    def _move(self, move: Move) -> None:
        table = self._deal(move.seat)
        self.place = place_of(self._round, move=len(table.history) + 1)
        try:
            if table.history and move.against not in (None, table.claimants[-1]):
                raise IllegalMoveError(f"the last claim is {self._names[table.claimants[-1]]}'s")
            if move.seat is not None and move.seat != table.player:
                self._check_out_of_turn(table, move.seat, move.action)
            self._dealt = table.apply(move.action, seat=move.seat) is None
        except IllegalMoveError as error:
            raise IllegalMoveError(f"{self.place}: {error}") from None

    def _check_out_of_turn(self, table: BareTable, seat: int, action: str) -> None:
        """The table would refuse these too, but by seat and not by name."""
        if action != CALZA or not self._rules.calza_anyone:
            raise IllegalMoveError(f"it is {self._names[table.player]}'s turn")
        if not table.dice[seat]:
            raise IllegalMoveError(f"{self._names[seat]} is out")
        if seat in table.claimants[-1:]:
            raise IllegalMoveError(f"{self._names[seat]} may not call calza on their own claim")

    def _deal(self, mover: int | None) -> BareTable:
        if self._table and self._dealt:
            return self._table
        hands = [self._hands.get(seat, ()) for seat in range(len(self._names))]
        if not self._hands and self._header.seed is None:
            raise InputError("the round has no hands: write each like 'Ann: rolls 1 3 3 5 6'")
        if self._table is None:
            self._table = self._set_up(hands, mover)
        elif self._palifico and not self._table.palifico:
            raise InputError("by the rules, this is not a palifico round")
        elif self._hands:
            try:
                self._table.deal(hands)
            except InputError as error:
                raise InputError(
                    f"the hands of round {self._round} do not fit the rules: {error}"
                ) from None
        self._hands, self._palifico, self._dealt = {}, False, True
        return self._table

    def _set_up(self, hands: list[tuple[int, ...]], mover: int | None) -> BareTable:
        header, seat_of = self._header, self._grammar.seat
        for seat, name in enumerate(self._names):
            if self._hands and seat not in self._hands:
                raise InputError(f"{name} has no hand; if they are out, write '{name}: is out'")
        dice = header.dice or [max(map(len, hands)) or _USUAL_DICE]
        return BareTable(
            Match(dice[0] if len(dice) == 1 else dice, len(self._names), self._rules),
            header.seed,
            hands=hands if self._hands else None,
            opener=(mover or 0) if header.opener is None else seat_of(header.opener),
            palifico=self._palifico,
            had_palifico=map(seat_of, header.had_palifico),
            names=self._names,
            notes=header.notes,
        )
