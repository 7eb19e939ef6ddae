"""What a record says of a round's dice before its first move."""

import dataclasses
from collections.abc import Sequence

from dudo._base.errors import InputError
from dudo._game.table import dice_word
from dudo._records.lines import Line, does
from dudo._records.memory import UNKNOWN, Hands
from dudo._records.outcomes import Unsaid

USUAL_DICE = 5


@dataclasses.dataclass
class Deal:
    """By seat. `pairs` are the lines like `Bob: 3 4` that were taken for hands."""

    names: Sequence[str]
    hands: dict[int, tuple[int, ...]] = dataclasses.field(default_factory=dict)
    sizes: dict[int, int] = dataclasses.field(default_factory=dict)
    pairs: dict[int, Line] = dataclasses.field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.hands or self.sizes)

    def give_hand(self, seat: int, hand: tuple[int, ...]) -> None:
        if seat in self.hands:
            raise InputError(
                f"{does(self.names[seat], 'has')} a hand in this round already; write a claim "
                "like 3x4"
            )
        self.hands[seat] = hand
        if hand != (UNKNOWN,):  # A lone `?` may stand for a whole hand.
            self.give_size(seat, len(hand))

    def give_size(self, seat: int, size: int) -> None:
        if (before := self.sizes.setdefault(seat, size)) != size:
            has = does(self.names[seat], "has")
            raise InputError(f"{has} {before} {dice_word(before)}, not {size}")

    def first_dice(self, starting_dice: Sequence[int]) -> list[int]:
        """Every seat's count in the first round. One left out is that of the start of the match."""
        seats = range(len(self.names))
        missing = [seat for seat in seats if seat not in self.sizes]
        if not missing:
            return [self.sizes[seat] for seat in seats]
        for seat in list(self.hands)[1:]:
            if seat in self.pairs and missing[0] not in self.hands:
                raise hand_or_claim(self.pairs[seat], self.names[seat])
        if any(size != starting_dice[seat] for seat, size in self.sizes.items()):
            name = self.names[missing[0]]
            raise InputError(
                f"{does(name, 'has')} no hand, so say how many dice: '{name}: has 2 dice' or "
                f"'{name}: is out'. At the start of a match, a setting such as 'dice: 3' will do"
            )
        return list(starting_dice)

    def hands_of(self, dice: Sequence[int]) -> Hands:
        """Every seat's. What is not written is unknown."""
        written = {seat: hand for seat, hand in self.hands.items() if hand != (UNKNOWN,)}
        return tuple(written.get(seat, (UNKNOWN,) * count) for seat, count in enumerate(dice))


def hand_or_claim(line: Line, name: str) -> Unsaid:
    return Unsaid(
        f"{line}: this could be a hand or a claim: write it like '{name}: rolls 3 4' or "
        f"'{name}: 3x4'"
    )
