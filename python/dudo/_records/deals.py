"""What a record says of a round's dice."""

from collections.abc import Sequence

from dudo._base.errors import InputError
from dudo._game.names import does
from dudo._game.table import dice_word
from dudo._records.faults import Fault, Unsaid
from dudo._records.lines import Line
from dudo._records.memory import UNKNOWN, Hands, parse_roll
from dudo._records.rounds import ToldRound


class Deal:
    """By seat: the hands that are written, the numbers of dice, and the line that gives each."""

    def __init__(self, told: ToldRound, names: Sequence[str], faces: int) -> None:
        self.hands: dict[int, tuple[int, ...]] = {}
        self.sizes: dict[int, int] = {}
        self.lines: dict[int, Line] = {}
        self.faults: list[Fault] = []
        self._names = names
        for line, fate in told.sizes:
            self._take_size(line, fate.seat, fate.dice)
        for line, roll in told.rolls:
            try:
                if roll.faces != "?":  # That may stand for a whole hand.
                    self._take_hand(line, roll.seat, parse_roll(roll.faces, faces))
            except InputError as error:
                self.faults.append(Fault(line, error))

    @property
    def dice(self) -> tuple[int, ...] | None:
        """Every seat's number, if each is given."""
        seats = range(len(self._names))
        return tuple(self.sizes[seat] for seat in seats) if len(self.sizes) == len(seats) else None

    def hands_of(self, dice: Sequence[int]) -> Hands:
        """Every seat's. One that is not written, or has another number of dice, is unknown."""
        fitting = {seat: hand for seat, hand in self.hands.items() if len(hand) == dice[seat]}
        return tuple(fitting.get(seat, (UNKNOWN,) * count) for seat, count in enumerate(dice))

    def _take_hand(self, line: Line, seat: int, hand: tuple[int, ...]) -> None:
        before = self.hands.get(seat, hand)
        if before != hand and UNKNOWN not in before:
            has = does(self._names[seat], "has")
            raise Unsaid(f"{has} a hand in this round already; write a claim like 3x4")
        self.hands[seat] = hand
        self._take_size(line, seat, len(hand))

    def _take_size(self, line: Line, seat: int, size: int) -> None:
        self.lines.setdefault(seat, line)
        if (before := self.sizes.setdefault(seat, size)) != size:
            has = does(self._names[seat], "has")
            self.faults.append(
                Fault(line, Unsaid(f"{has} {before} {dice_word(before)}, not {size}"))
            )
