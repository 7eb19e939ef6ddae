"""Holding what a record says came of a call to what the rules allow."""

from collections.abc import Callable, Mapping, Sequence

from dudo._base.errors import InputError
from dudo._game.names import does
from dudo._game.past import RoundResult
from dudo._game.rules import Rules
from dudo._game.table import BareTable, dice_word
from dudo._records.faults import Fault, Unsaid
from dudo._records.grammar import Count, Fate
from dudo._records.lines import Line
from dudo._records.memory import changes

_CHANGES_OF_DICE = ("loses dice", "sheds dice", "gains dice", "loses", "is out")
_MOST_LISTED = 4


class Outcome:
    """The tables that the call on `line` may have led to. With every die known, there is one.

    Where the last claim is not known, others stand in for it, and the count tells nothing.
    """

    def __init__(self, tables: Sequence[BareTable], line: Line, *, knows_claim: bool) -> None:
        self.tables = tables
        self._line = line
        self._knows_claim = knows_claim
        self._named: frozenset[int] = frozenset()

    @property
    def count(self) -> int | None:
        is_known = len(self.tables) == 1 and self._knows_claim
        return self.tables[0].results[-1].count if is_known else None

    @property
    def dice_change(self) -> tuple[int, ...] | None:
        """None while it is open."""
        first, *others = changes(self.tables)
        return None if others else first

    def allows(self, said: Fate) -> bool:
        return any(_befell(said, table) for table in self.tables)

    def fits(self, sizes: Mapping[int, int]) -> bool:
        """Whether it may leave these seats with so many dice."""
        possible = {table.dice for table in self.tables}
        return any(all(dice[seat] == size for seat, size in sizes.items()) for dice in possible)

    def hear(self, said: Fate | Count) -> None:
        """Keep the tables that fit what is said. If none does, raise InputError."""
        if isinstance(said, Count):
            if self._knows_claim:
                self._hear_count(said)
        elif not self.narrow(lambda table: _befell(said, table)):
            table = self.tables[0]
            if self.count is None:
                raise InputError(f"by the rules and the lines above, {self._choices()}")
            left = f"{does(table.names[said.seat], 'has')} {table.dice[said.seat]} left"
            outcome = outcome_text(table.results[-1], table.names, table.match.rules)
            raise InputError(f"by the rules, the count is {outcome}; {left}")
        elif said.kind in _CHANGES_OF_DICE:
            self._named |= {said.seat}

    def hear_of_hand(self, seat: int, size: int) -> None:
        """One of the next round, whose size shows what its player lost."""
        if not self.narrow(lambda table: table.dice[seat] == size):
            table, counts = self.tables[0], sorted({table.dice[seat] for table in self.tables})
            raise InputError(
                f"{does(table.names[seat], 'has')} "
                f"{' or '.join(map(str, counts))} {dice_word(counts[-1])} here, not {size}"
            )

    def narrow(self, fits: Callable[[BareTable], bool]) -> bool:
        """Keep the tables that fit, if any does."""
        fitting = list(filter(fits, self.tables))
        self.tables = fitting or self.tables
        return bool(fitting)

    def settle(self, opener: int | None) -> Fault | None:
        """Decide it, given who opens the next round if that is known, or say what is left open."""
        if self._named and self.dice_change is None:
            # Whoever says who lost dice is taken to name them all.
            self.narrow(lambda table: _changed_seats(table) == self._named)
        if self.dice_change is None:
            self.narrow(lambda table: table.opener == opener and not table.over)
        if self.dice_change is not None:
            return None
        unknown = "not every die is known" if self._knows_claim else "the last claim is not known"
        count = ", or give the count, as in 'count: 3'" * self._knows_claim
        error = f"{unknown}, so it may be that {self._choices()}. Say which on the next line{count}"
        return Fault(self._line, Unsaid(error), spoils=False)

    def _hear_count(self, said: Count) -> None:
        claim = self.tables[0].results[-1].claim
        if said.face not in (None, claim.face):
            raise InputError(f"the last claim was {claim}, so {said.face}s are not counted")
        if said.count is None or self.narrow(lambda table: said.count == table.results[-1].count):
            return
        if self.count is not None:
            raise InputError(f"by the rules, the count is {self.count}")
        lowest, *_, highest = (table.results[-1].count or 0 for table in self.tables)
        gap = f", and not {said.count}" * (lowest < said.count < highest)
        raise InputError(
            f"by the rules and the lines above, the count is from {lowest} to {highest}{gap}"
        )

    def _choices(self) -> str:
        names, rules = self.tables[0].names, self.tables[0].match.rules
        choices = [change_text(change, names, rules) for change in changes(self.tables)]
        if len(choices) > _MOST_LISTED:
            return f"{choices[0]}; or {choices[-1]}; or something in between"
        return "; or ".join(choices)


def outcome_text(result: RoundResult, names: Sequence[str], rules: Rules) -> str:
    """Such as "3: Bob loses 1 die"."""
    return f"{result.count}: {change_text(result.dice_change, names, rules)}"


def change_text(dice_change: Sequence[int], names: Sequence[str], rules: Rules) -> str:
    loses = "sheds" if rules.penalty == "shed" else "loses"
    said = [
        f"{does(name, 'gains' if change > 0 else loses)} {abs(change)} {dice_word(abs(change))}"
        for name, change in zip(names, dice_change, strict=True)
        if change
    ]
    return ", ".join(said) or "no dice change hands"


def _changed_seats(table: BareTable) -> set[int]:
    return {seat for seat, change in enumerate(table.results[-1].dice_change) if change}


def _befell(said: Fate, table: BareTable) -> bool:
    """`table` stands just after the call."""
    result = table.results[-1]
    seat, change = said.seat, result.dice_change[said.seat]
    sides = (result.caller, result.claimant)
    winner, loser = sides if result.caller_right else sides[::-1]
    shedding = table.match.rules.penalty == "shed"
    return {
        "loses dice": change == -said.dice,
        "sheds dice": change == -said.dice,
        "gains dice": change == said.dice,
        "has dice": table.dice[seat] == said.dice,
        "wins the match": seat == table.winner,
        "wins the round": seat == winner,
        "wins": seat in (winner, table.winner),
        "loses": seat == loser or (table.winner not in (None, seat) if shedding else change < 0),
        "is out": table.dice[seat] == 0,
    }[said.kind]
