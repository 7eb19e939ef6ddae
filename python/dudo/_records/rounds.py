"""A record's statements, sorted into rounds. This needs no rules."""

import dataclasses
from collections.abc import Iterable, Iterator

from dudo._game import words
from dudo._records.faults import Fault, Unsaid
from dudo._records.grammar import Count, Fate, Heading, Move, Roll, Statement
from dudo._records.lines import Line


@dataclasses.dataclass
class ToldRound:
    """What a record says of one round. `unread` has the lines of it that say nothing clear."""

    headings: list[tuple[Line, Heading]] = dataclasses.field(default_factory=list)
    rolls: list[tuple[Line, Roll]] = dataclasses.field(default_factory=list)
    sizes: list[tuple[Line, Fate]] = dataclasses.field(default_factory=list)
    moves: list[tuple[Line, Move]] = dataclasses.field(default_factory=list)
    outcome: list[tuple[Line, Fate | Count]] = dataclasses.field(default_factory=list)
    unread: list[Fault] = dataclasses.field(default_factory=list)
    has_bare_claim: bool = False  # Whether one is surely written like `3 4`.

    @property
    def lines(self) -> list[Line]:
        said = (*self.headings, *self.rolls, *self.sizes, *self.moves, *self.outcome)
        lines = [line for line, _ in said] + [fault.line for fault in self.unread]
        return sorted(lines, key=lambda line: line.number)

    @property
    def palifico(self) -> bool:
        return any(heading.palifico for _, heading in self.headings)

    @property
    def afresh_from(self) -> int | None:
        seats = (heading.afresh_from for _, heading in self.headings)
        return next((seat for seat in seats if seat is not None), None)

    @property
    def has_ended(self) -> bool:
        return bool(self.outcome or (self.moves and self.moves[-1][1].is_call))

    def readings(self) -> Iterator["ToldRound"]:
        """Before the first clear move, `Bob: 3 4` may be a hand or a claim. Most hands first."""
        pairs = [(line, roll) for line, roll in self.rolls if roll.or_move]
        seats = [roll.seat for _, roll in pairs]
        most = next((n for n, seat in enumerate(seats) if seat in seats[:n]), len(seats))
        for hands in range(most, -1, -1):
            claims = [(line, roll.or_move) for line, roll in pairs[hands:] if roll.or_move]
            moved = {id(roll) for _, roll in pairs[hands:]}
            rolls = [(line, roll) for line, roll in self.rolls if id(roll) not in moved]
            yield dataclasses.replace(self, rolls=rolls, moves=[*claims, *self.moves])

    def may_hold(self, roll: Roll) -> bool:
        """Whether it has no other hand for that player."""
        held = (each for _, each in self.rolls if each.seat == roll.seat and not each.or_move)
        return all(_digits(each) == _digits(roll) or "?" in each.faces for each in held)

    def _add_late(self, line: Line, roll: Roll) -> None:
        self.rolls.append((line, dataclasses.replace(roll, or_move=None)))


def told_rounds(script: Iterable[tuple[Line, Statement] | Fault]) -> list[ToldRound]:
    """The rounds, and last of all one that has not begun."""
    rounds = [ToldRound()]
    for entry in script:
        if isinstance(entry, Fault):
            entry.spoils = not rounds[-1].has_ended
            rounds[-1].unread.append(entry)
            continue
        line, said = entry
        if len(rounds) > 1 and _ends_a_reveal(said, rounds[-1], rounds[-2]):
            for shown in rounds[-1].rolls:
                rounds[-2]._add_late(*shown)
            rounds[-2].unread += rounds.pop().unread
        if _starts_a_round(said, rounds[-1]):
            rounds.append(_round_after(rounds[-1]))
        _add(line, said, rounds[-1])
    return [*rounds, _round_after(rounds[-1])]


def _digits(roll: Roll) -> list[str]:
    return sorted(filter(str.isdigit, roll.faces))


def _round_after(told: ToldRound) -> ToldRound:
    fates = [(line, said) for line, said in told.outcome if isinstance(said, Fate)]
    return ToldRound(sizes=[(line, fate) for line, fate in fates if _is_a_size(fate)])


def _is_a_size(said: Statement) -> bool:
    return isinstance(said, Fate) and said.kind in ("has dice", "is out")


def _ends_a_reveal(said: Statement, now: ToldRound, before: ToldRound) -> bool:
    """Whether the hands since the call were those that it showed, and not the next round's."""
    if now.moves or now.headings or not all(before.may_hold(roll) for _, roll in now.rolls):
        return False
    if isinstance(said, Roll):
        return not (said.or_move or now.may_hold(said))
    return not (isinstance(said, Move) or _is_a_size(said))


def _starts_a_round(said: Statement, now: ToldRound) -> bool:
    match said:
        case Heading() if said.round and any(said.round == one.round for _, one in now.headings):
            return False  # Each row of a sheet may start with its round.
        case Heading():
            return bool(now.moves or now.outcome or (now.headings and now.rolls[1:]))
        case Roll() if now.has_ended:
            had = said.verb in words.HAD and all(roll.seat != said.seat for _, roll in now.rolls)
            return not (had or said.verb in words.SHOWS)
        case Roll():
            return bool(now.moves) and not (said.or_move or now.may_hold(said))
        case Move():
            return now.has_ended and not said.is_call
    return False


def _add(line: Line, said: Statement, now: ToldRound) -> None:
    match said:
        case Heading():
            now.headings.append((line, said))
        case Roll(or_move=Move() as move) if now.moves and not now.has_ended:
            now.has_bare_claim |= "?" not in said.faces
            _add(line, move, now)
        case Roll() if now.moves:
            now._add_late(line, said)
        case Roll():
            again = any(roll.seat == said.seat for _, roll in now.rolls)
            now.has_bare_claim |= again and said.or_move is not None
            now.rolls.append((line, said))
        case Move() if now.moves and said.seat is not None and said == now.moves[-1][1]:
            pass  # A log echoes a move, and a chat may send it twice.
        case Move() if now.has_ended:
            error = Unsaid("the round has ended, so there is no claim to call")
            now.unread.append(Fault(line, error, spoils=False))
        case Move():
            now.moves.append((line, said))
        case Fate() if _is_a_size(said) and not now.has_ended:
            now.sizes.append((line, said))
        case Fate() | Count():
            now.outcome.append((line, said))
