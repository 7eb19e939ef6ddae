"""The table at which a round starts: from the header, from the round before, or afresh."""

import copy
import dataclasses
from collections.abc import Mapping, Sequence

from dudo._base.errors import IllegalMoveError, InputError
from dudo._game.claim import CALZA
from dudo._game.match import Match
from dudo._game.names import does, whose
from dudo._game.rules import Rules
from dudo._game.table import BareTable, dice_word
from dudo._records.deals import Deal
from dudo._records.faults import Fault, Unsaid
from dudo._records.grammar import Grammar
from dudo._records.header import Header
from dudo._records.memory import unknown_dice
from dudo._records.outcomes import Outcome
from dudo._records.rounds import ToldRound
from dudo._records.transcript import RecordedRound, had_palifico_after

USUAL_DICE = 5


@dataclasses.dataclass
class Start:
    """There is no `table` where the numbers of dice are not known.

    `before` is the outcome of the round before, as this one settles it. `misfits` are the hands
    that it does not allow, if the round is played with them all the same.
    """

    match: Match
    table: BareTable | None = None
    picked_up: bool = False
    before: Outcome | None = None
    faults: list[Fault] = dataclasses.field(default_factory=list)
    misfits: list[Fault] = dataclasses.field(default_factory=list)


@dataclasses.dataclass(frozen=True)
class SoFar:
    """The rounds that have been played. The last `is_whole` if its outcome's tables played it."""

    match: Match
    rounds: Sequence[RecordedRound]
    outcome: Outcome | None
    is_whole: bool
    is_faulty: bool


class Starter:
    """Sets the table for each round of one record."""

    def __init__(self, header: Header, rules: Rules, grammar: Grammar) -> None:
        self._header, self._rules, self._names = header, rules, grammar.names
        self._opener = None if header.opener is None else grammar.seat_of(header.opener)
        self.had_palifico = tuple(sorted(set(map(grammar.seat_of, header.had_palifico))))

    def first(self, told: ToldRound, deal: Deal, next_sizes: Mapping[int, int]) -> Start:
        """Unless each seat's dice are given, this is the start of the match."""
        dice = self._header.dice or [self._starting_dice(told, deal)]
        start = Start(Match(dice[0] if len(dice) == 1 else dice, len(self._names), self._rules))
        for seat, size in deal.sizes.items():
            full = start.match.dice[seat]
            grows = next_sizes.get(seat, 0) > size + self._rules.calza
            if size > full or (size < full and (deal.dice is None or grows)):
                start.faults.append(Fault(deal.lines[seat], self._wrong_size(deal, seat, full)))
        if start.faults and not (self._header.dice or deal.dice):
            return start
        counts = start.match.dice if start.faults or deal.dice is None else deal.dice
        openers = (
            told.afresh_from,
            self._opener,
            _named_opener(told, counts),
            *_seats_from(0, counts),
            0,
        )
        try:
            start.table = BareTable(
                start.match,
                self._header.seed,
                dice=counts,
                opener=next(seat for seat in openers if seat is not None),
                palifico=told.palifico,
                had_palifico=self.had_palifico,
                names=self._names,
            )
        except InputError as error:
            start.faults.append(Fault(told.lines[0], error))
        return start

    def next(self, told: ToldRound, deal: Deal, so_far: SoFar) -> Start:
        """As the round before ended, or else as this round's own hands say."""
        start = Start(so_far.match, before=copy.copy(so_far.outcome))
        if told.afresh_from is not None:
            return self._as_written(told, told.afresh_from, deal, so_far, start)
        ending = self._ending(told, deal, so_far, start)
        written = self._dice_as_written(deal, so_far)
        if written and (start.misfits or ending is None):
            ending = None
        elif start.misfits:
            start.faults, start.misfits = [*start.faults, *start.misfits], []
        if ending and so_far.is_whole and self._follows(told, ending, start):
            start.table = ending.copy()
        elif dice := ending.dice if ending else written:
            try:
                start.table, start.picked_up = self._afresh(told, dice, so_far, ending, start), True
            except InputError as error:
                start.faults += [Fault(line, error) for line in told.lines[:1] if told.moves]
        return start

    def _as_written(
        self, told: ToldRound, opener: int, deal: Deal, so_far: SoFar, start: Start
    ) -> Start:
        """For a round that says that it starts afresh, as when somebody has gone home."""
        if start.before and (left_open := start.before.settle(None)) and not so_far.is_faulty:
            start.faults.append(left_open)
        try:
            if (dice := self._dice_as_written(deal, so_far)) is None:
                raise Unsaid("say what each player has, as in 'Ann has 2 dice' or 'Bob is out'")
            start.table, start.picked_up = self._table(so_far, dice, opener, told.palifico), True
        except InputError as error:
            start.faults.append(Fault(told.lines[0], error))
        return start

    def _starting_dice(self, told: ToldRound, deal: Deal) -> int:
        """The largest hand. In mid-match that may be too few, which limits what calza wins back."""
        if deal.dice is None or not any(deal.dice):
            return USUAL_DICE
        in_mid_match = told.palifico or len(set(deal.dice)) > 1
        least = USUAL_DICE if self._rules.calza and in_mid_match else 1
        return min(max(least, *deal.dice), Match.MAX_DICE)

    def _wrong_size(self, deal: Deal, seat: int, full: int) -> InputError:
        size = deal.sizes[seat]
        has = f"this hand has {size} {dice_word(size)}"
        if seat not in deal.hands:
            has = f"{does(self._names[seat], 'has')} {size} {dice_word(size)}"
        if deal.dice or (self._header.dice and size > full):
            return Unsaid(f"{has}, not {full}")
        other = next(name for each, name in enumerate(self._names) if each not in deal.sizes)
        how = f"'{other}: has 2 dice' or '{other}: is out'"
        if self._header.dice:
            return Unsaid(f"{has}, not {full}. Only in mid-match, say what the others have: {how}")
        return Unsaid(
            f"{has}, not the usual {full}, and {does(other, 'has')} no hand, so say how many dice: "
            f"{how}. At the start of a match, a setting such as 'dice: {size or 3}' will do"
        )

    def _ending(self, told: ToldRound, deal: Deal, so_far: SoFar, start: Start) -> BareTable | None:
        """A table as the round before left it, if that is settled."""
        if start.before is None:
            return None
        for seat, size in deal.sizes.items():
            try:
                start.before.hear_of_hand(seat, size)
            except InputError as error:
                number = len(so_far.rounds) + 1
                unfit = f"the hands of round {number} do not fit the rules: {error}"
                start.misfits.append(Fault(deal.lines[seat], InputError(unfit)))
        if (
            len(deal.hands) > 1
            and not so_far.is_whole
            and not unknown_dice(so_far.rounds[-1].hands)
        ):
            # A record that gives every hand has none for a player who has gone out.
            start.before.narrow(lambda table: sum(table.dice) == sum(deal.sizes.values()))
        opener = told.moves[0][1].seat if told.moves and so_far.is_whole else None
        if left_open := start.before.settle(opener):
            start.faults += [left_open] * (not so_far.is_faulty and not start.misfits)
            return None
        return start.before.tables[0]

    def _dice_as_written(self, deal: Deal, so_far: SoFar) -> tuple[int, ...] | None:
        """Whoever was out already needs no hand."""
        hands = so_far.rounds[-1].hands
        out = {seat: 0 for seat, hand in enumerate(hands) if not hand and any(hands)}
        sizes = out | deal.sizes
        return tuple(map(sizes.__getitem__, sorted(sizes))) if len(sizes) == len(hands) else None

    def _follows(self, told: ToldRound, ending: BareTable, start: Start) -> bool:
        """Whether the round is opened as the rules say. It can be graded even if it is not."""
        if told.palifico and not ending.palifico:
            error = InputError("by the rules, this is not a palifico round")
            start.faults.append(Fault(told.headings[-1][0], error))
        for line, move in told.moves[:1]:
            if move.seat not in (None, ending.opener) and not move.is_call:
                error = IllegalMoveError(f"it is {whose(self._names[ending.opener])} turn to open")
                start.faults += [Fault(line, error, spoils=False)] * (not told.unread)
                return False
        return True

    def _afresh(
        self,
        told: ToldRound,
        dice: tuple[int, ...],
        so_far: SoFar,
        ending: BareTable | None,
        start: Start,
    ) -> BareTable:
        had = had_palifico_after(so_far.match, self.had_palifico, so_far.rounds)
        opener = _named_opener(told, dice)
        if opener is None:
            opener = self._due_opener(dice, so_far, start.before if ending else None)
        is_first_drop = dice[opener] == 1 < so_far.match.dice[opener] and opener not in had
        is_due = self._rules.palifico and is_first_drop and sum(map(bool, dice)) > 2
        return self._table(so_far, dice, opener, told.palifico or is_due)

    def _table(self, so_far: SoFar, dice: Sequence[int], opener: int, palifico: bool) -> BareTable:
        return BareTable(
            so_far.match,
            dice=dice,
            opener=opener,
            palifico=palifico,
            had_palifico=had_palifico_after(so_far.match, self.had_palifico, so_far.rounds),
            names=self._names,
        )

    def _due_opener(self, dice: Sequence[int], so_far: SoFar, before: Outcome | None) -> int:
        tables = before.tables if before else ()
        if tables and self._rules.next_opener == "rotate" and not tables[0].palifico:
            # Those tables may not know who opened the round before.
            return _seats_from(so_far.rounds[-1].opener + 1, dice)[0]
        if len({table.opener for table in tables}) != 1:
            raise Unsaid("after the round before, it is not known who opens: name the first claim")
        return tables[0].opener


def _seats_from(first: int, dice: Sequence[int]) -> list[int]:
    """Those that have dice, in turn."""
    return [seat % len(dice) for seat in range(first, first + len(dice)) if dice[seat % len(dice)]]


def _named_opener(told: ToldRound, dice: Sequence[int]) -> int | None:
    """Counted back from the first move that has a name. Calza may be out of turn."""
    for index, (_, move) in enumerate(told.moves):
        if move.seat is not None and move.action != CALZA and dice[move.seat]:
            seats = _seats_from(move.seat, dice)
            return seats[-index % len(seats)]
    return None
