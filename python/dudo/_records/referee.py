"""Playing a record's statements at a table, which holds them to the rules."""

import dataclasses
import re

from dudo._base.errors import IllegalMoveError, InputError
from dudo._game.claim import CALZA, Claim
from dudo._game.match import Match
from dudo._game.rules import Rules
from dudo._game.table import BareTable
from dudo._records.deals import USUAL_DICE, Deal, hand_or_claim
from dudo._records.grammar import Count, Fate, Grammar, Heading, Move, Roll, Statement
from dudo._records.header import Header
from dudo._records.lines import Line, does, whose
from dudo._records.memory import UNKNOWN, Hands, endings, filled, parse_roll, unknown_dice
from dudo._records.outcomes import Outcome
from dudo._records.transcript import Transcript, place_of


class Referee:
    """A round is dealt at its first move. `place` is where in the record it has got to."""

    def __init__(self, header: Header, rules: Rules, grammar: Grammar) -> None:
        self.place = ""
        self.recounts = 0
        self._header = header
        self._rules = rules
        self._grammar = grammar
        self._names = grammar.names
        self._table: BareTable | None = None
        self._deal = Deal(self._names)
        self._palifico = False
        self._dealt = False
        self._hands: list[Hands] = []  # By round, as they are written.
        self._outcomes: list[Outcome] = []
        self._heard: dict[str, str] = {}  # A note of the winner, if the record stops short.

    def take(self, statement: Statement, line: Line) -> None:
        match statement:
            case Fate(kind="is out") if self._table is None:
                self._give_hand(statement.seat, ())
            case Fate(kind="has dice") if self._table is None:
                self._deal.give_size(statement.seat, statement.dice)
                self.place = place_of(1, hand=statement.seat)
            case Fate() | Count():
                self._hear(statement)
            case _ if self._is_over():
                raise IllegalMoveError("the match is already over")
            case Heading():
                self._check_round_ended()
                self._palifico |= statement.palifico
                self.place = place_of(self._round)
            case Roll(or_move=Move() as move) if self._is_a_claim(statement, line):
                self._move(move, line)
            case Roll():
                self._give_hand(statement.seat, parse_roll(statement.faces, self._rules.faces))
                if statement.or_move:
                    self._deal.pairs[statement.seat] = line
            case Move():
                self._move(statement, line)

    def finish(self) -> Transcript:
        if self._deal or self._dealt or self._table is None:
            table = self._dealt_table(None)
        else:
            table = self._outcomes[-1].settle()
        record = Transcript._of(table)
        made_up = self._header.seed is None and not self._dealt and not table.over
        rounds = list(record.rounds[:-1] if made_up else record.rounds)
        for index, hands in enumerate(self._hands):
            if unknown_dice(hands):
                rounds[index] = dataclasses.replace(rounds[index], hands=hands)
            if unknown_dice(hands) and index < len(self._outcomes):
                count, change = self._outcomes[index].count, table.results[index].dice_change
                rounds[index] = dataclasses.replace(rounds[index], count=count, dice_change=change)
        notes = {**self._heard, **record.notes}
        return dataclasses.replace(
            record, seed=self._header.seed, rounds=tuple(rounds), notes=notes
        )

    @property
    def _round(self) -> int:
        return len(self._outcomes) + 1

    def _is_over(self) -> bool:
        if self._dealt or not self._outcomes:
            return False
        return bool(self._heard) or not self._outcomes[-1].narrow(lambda table: not table.over)

    def _hear(self, said: Fate | Count) -> None:
        if self._table is None or self._dealt:
            raise InputError("the round has not ended: its last move must be dudo or calza")
        if isinstance(said, Fate) and self._is_hearsay(said):
            self._heard = {"winner": self._names[said.seat]}
        else:
            self._outcomes[-1].hear(said)

    def _is_hearsay(self, said: Fate) -> bool:
        """Whether it names the winner of a match that went on without whoever remembers it."""
        outcome = self._outcomes[-1]
        if said.kind not in ("wins", "wins the match") or self._heard or outcome.allows(said):
            return False
        known = [seat for seat, hand in enumerate(self._hands[-1]) if UNKNOWN not in hand]
        return all(
            table.dice[said.seat] and not any(table.dice[seat] for seat in known)
            for table in outcome.tables
        )

    def _is_a_claim(self, roll: Roll, line: Line) -> bool:
        """`3 4` and `3-4` are a hand until the player has one. A seed can stand in for hands."""
        if self._dealt or roll.seat in self._deal.hands:
            return True
        if self._outcomes and UNKNOWN in self._hands[-1][roll.seat]:
            if any(table.dice[roll.seat] == 2 for table in self._outcomes[-1].tables):
                raise hand_or_claim(line, self._names[roll.seat])
            return True
        from_the_seed = self._header.seed is not None and not self._deal
        return from_the_seed and re.search("[-–]", roll.faces) is not None

    def _check_round_ended(self) -> None:
        if self._dealt:
            raise InputError("the round before has not ended: its last move must be dudo or calza")

    def _give_hand(self, seat: int, hand: tuple[int, ...]) -> None:
        self._check_round_ended()
        self._deal.give_hand(seat, hand)
        if self._outcomes and seat in self._deal.sizes:
            self._outcomes[-1].hear_of_hand(seat, len(hand))
        self.place = place_of(self._round, hand=seat)

    def _move(self, move: Move, line: Line) -> None:
        table = self._dealt_table(move.seat)
        self.place = place_of(self._round, move=len(table.history) + 1)
        try:
            if table.history and move.against not in (None, table.claimants[-1]):
                raise IllegalMoveError(f"the last claim is {self._names[table.claimants[-1]]}'s")
            if move.seat is not None and move.seat != table.player:
                self._check_out_of_turn(table, move.seat, move.action)
            if isinstance(move.action, Claim):
                table.apply(move.action)
            else:
                tables = list(endings(table, self._hands[-1], move.action, move.seat))
                self.recounts += len(tables) - 1
                self._outcomes.append(Outcome(tables, line))
                self._dealt = False
        except IllegalMoveError as error:
            raise IllegalMoveError(f"{self.place}: {error}") from None

    def _check_out_of_turn(self, table: BareTable, seat: int, action: str) -> None:
        """The table would refuse these too, but by seat and not by name."""
        if action != CALZA or not self._rules.calza_anyone:
            raise IllegalMoveError(f"it is {whose(self._names[table.player])} turn")
        if not table.dice[seat]:
            raise IllegalMoveError(f"{does(self._names[seat], 'is')} out")
        if seat in table.claimants[-1:]:
            raise IllegalMoveError(f"{self._names[seat]} may not call calza on their own claim")

    def _dealt_table(self, mover: int | None) -> BareTable:
        if self._table and self._dealt:
            return self._table
        deal, seeded = self._deal, self._header.seed is not None
        if not (deal or seeded or any(map(unknown_dice, reversed(self._hands)))):
            raise InputError(
                "the round has no hands: write each like 'Ann: rolls 1 3 3 5 6', with ? for a die "
                "that is not remembered"
            )
        table = self._outcomes[-1].settle() if self._outcomes else self._set_up(mover)
        if self._palifico and not table.palifico:
            raise InputError("by the rules, this is not a palifico round")
        hands = table.hands if seeded and not deal else deal.hands_of(table.dice)
        for name, hand in zip(self._names, hands, strict=True):
            if seeded and UNKNOWN in hand:
                raise InputError(
                    f"{does(name, 'has')} no hand, or not all of it. A record from memory has no "
                    "seed"
                )
        table.deal(filled(hands))
        self._hands.append(hands)
        self._table, self._deal, self._palifico, self._dealt = table, Deal(self._names), False, True
        return table

    def _set_up(self, mover: int | None) -> BareTable:
        header, seat_of, players = self._header, self._grammar.seat, len(self._names)
        sizes = self._deal.sizes.values()
        dice = header.dice or [(len(sizes) == players and max(sizes)) or USUAL_DICE]
        match = Match(dice[0] if len(dice) == 1 else dice, players, self._rules)
        return BareTable(
            match,
            header.seed,
            dice=self._deal.first_dice(match.dice),
            opener=(mover or 0) if header.opener is None else seat_of(header.opener),
            palifico=self._palifico,
            had_palifico=map(seat_of, header.had_palifico),
            names=self._names,
            notes=header.notes,
        )
