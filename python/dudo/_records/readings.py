"""Whether `Bob: 3 4`, before a round's first clear move, is a hand or a claim."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from dudo._records.faults import Fault, Unsaid
from dudo._records.header import Header
from dudo._records.memory import unknown_dice
from dudo._records.referee import Referee
from dudo._records.rounds import ToldRound
from dudo._records.transcript import RecordedRound


class Clues:
    """What a record says toward settling that: its header, its habits and its other rounds."""

    def __init__(self, told: Sequence[ToldRound], header: Header, names: Sequence[str]) -> None:
        self._header, self._names = header, names
        hands = [roll for each in told for _, roll in each.rolls if roll.or_move is None]
        self._hands_have_verbs = bool(hands) and all(roll.verb for roll in hands)
        self._claims_are_bare = any(each.has_bare_claim for each in told)

    def likeliest(
        self, readings: list[Referee], before: RecordedRound | None, next_sizes: Mapping[int, int]
    ) -> Referee:
        """Each clue in turn rules some readings out. If several are left, that is a fault."""
        for clue in self._in_order(before, next_sizes):
            if len(readings) > 1:
                best = min(map(clue, readings))
                readings = [each for each in readings if clue(each) == best]
        played = readings[0]
        if readings[1:] and not played.faults:
            line, roll = [said for said in played.told.rolls if said[1].or_move][-1]
            name = self._names[roll.seat]
            ways = f"'{name}: rolls 3 4' or '{name}: 3x4'"
            error = Unsaid(f"this could be a hand or a claim: write it like {ways}")
            played.faults.append(Fault(line, error))
        return played

    def _in_order(
        self, before: RecordedRound | None, next_sizes: Mapping[int, int]
    ) -> Iterator[Callable[[Referee], int]]:
        """From the surest on. Each is lower for a likelier reading."""
        verbs, bare, has_dice = self._hands_have_verbs, self._claims_are_bare, self._header.dice
        from_memory = before is not None and unknown_dice(before.hands) > 0

        # A slip in the right reading must not make a wrong one look better, so these come first.
        if before is None and bare and (verbs or has_dice):
            yield lambda it: _starts_late(it) or bool(it.start.faults) or not it.told.rolls
        if before is not None and not from_memory:
            yield lambda it: _lacks_a_hand(it) or bool(it.start.misfits)
        if self._header.seed is None and not from_memory:
            yield lambda it: not it.told.rolls

        yield lambda it: len(it.faults) + len(it.start.misfits)
        yield lambda it: it.outcome is not None and not it.outcome.fits(next_sizes)
        if before is None and has_dice:
            yield _starts_late
        yield lambda it: -sum("?" in roll.faces for _, roll in it.told.rolls)
        if bare and (verbs or from_memory):
            yield _bare_hands
        elif not (bare or verbs):
            yield lambda it: -_bare_hands(it)
        if before is None:
            yield _starts_late
        if not from_memory:
            yield _lacks_a_hand


def _bare_hands(played: Referee) -> int:
    return sum(bool(roll.or_move) and "?" not in roll.faces for _, roll in played.told.rolls)


def _lacks_a_hand(played: Referee) -> bool:
    return unknown_dice(played.hands) > 0 or not any(played.hands)


def _starts_late(played: Referee) -> bool:
    """Whether it takes two numbers for the hand of a player who starts with other than two dice."""
    full, sizes = played.start.match.dice, played.deal.sizes
    seats = (roll.seat for _, roll in played.told.rolls if roll.or_move)
    return any(sizes.get(seat, full[seat]) != full[seat] for seat in seats)
