"""What the lines after a record's header can say. The words are those of `_game/words.py`.

    line      = heading | statement, ...
    statement = [name] move | name roll | name fate | fate name | count
    move      = [says] (claim | call)
    roll      = [holds] hand, in which ? is a die that is not remembered
    fate      = loses [dice] | gains dice | sheds dice | holds dice | wins [the match] | is out

This knows no rules and no position, so `Ann: 3 4` comes back as both a roll and a claim.
"""

import dataclasses
import re
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from dudo._base.errors import InputError
from dudo._game import words
from dudo._game.claim import Claim
from dudo._game.names import name_key
from dudo._game.text import CALL, CLAIM, HAND, SAYS, claim_of, normalised, number_of
from dudo._game.words import any_of
from dudo._records.lines import QUOTED, unquoted


@dataclasses.dataclass(frozen=True)
class Heading:
    palifico: bool


@dataclasses.dataclass(frozen=True)
class Move:
    seat: int | None
    action: str
    against: int | None = None


@dataclasses.dataclass(frozen=True)
class Roll:
    seat: int
    faces: str
    or_move: Move | None


@dataclasses.dataclass(frozen=True)
class Fate:
    """What is said to have come of a call. `kind` is a key of `_FATES`."""

    seat: int
    kind: str
    dice: int


@dataclasses.dataclass(frozen=True)
class Count:
    count: int | None
    face: int | None


Statement: TypeAlias = Heading | Move | Roll | Fate | Count

DICE = any_of(words.DICE)
HOLDS = rf"\b{any_of(words.HOLDS)}\b"
ROLL = HAND.replace("[0-9]", "[0-9?]")
NUMBERING = r"(?:move )?[0-9]+[ :–-]++(?![0-9])"

_MARKS = r"[-=*_ ,:().!¡]*+"
_NUMBER = f"(?:[0-9]++|{any_of(words.NUMBERS)})"
_HEADING_PART = f"(?:{any_of(words.ROUND, words.TITLES)}:?+ ?+{_NUMBER}?|pal[ií]fico)"
_HEADING = re.compile(rf"{_MARKS}(?:{_HEADING_PART}{_MARKS}){{1,4}}")
_AMOUNT = rf"(?P<dice>[0-9]{{1,4}}|{any_of(words.QUANTITIES)})(?: {DICE})?(?: back)?"
_FATES = {
    "loses dice": rf"{any_of(words.LOSES)} {_AMOUNT}",
    "sheds dice": rf"{any_of(words.SHEDS)} {_AMOUNT}",
    "gains dice": rf"{any_of(words.GAINS, words.WINS)} {_AMOUNT}",
    "has dice": rf"{HOLDS}:? ?(?P<dice>[0-9]{{1,4}}|{any_of(words.QUANTITIES)}) {DICE}(?: left)?",
    "wins the match": rf"{any_of(words.WINS)} {any_of(words.THE_MATCH)}",
    "wins the round": rf"{any_of(words.WINS)} {any_of(words.THE_ROUND)}",
    "wins": rf"{any_of(words.WINS)}(?: the game)?",
    "loses": rf"{any_of(words.LOSES)}(?: {any_of(words.THE_ROUND, words.THE_MATCH)}| the game)?",
    "is out": any_of(words.IS_OUT),
}
_COUNT = (
    rf"{any_of(words.COUNT_IS)}[ :=]+(?P<count>[0-9]{{1,4}}|{any_of(words.COUNTS)}|\?)"
    rf"(?:[ x×](?P<face>[0-9]{{1,4}}|{any_of(words.FACES)})(?:'?s|es)?)?"
)
_END = r"['\"]?(?:[ ,;:|.!]+(?:(?:and|y) )?|$)"


def is_heading(line: str) -> bool:
    return _HEADING.fullmatch(normalised(line)) is not None


def is_numbered_play(comment: str) -> bool:
    """Whether a comment is like `#1 Ann: 3x4`, where the mark was meant to say "number"."""
    play = rf"(?:.{{1,200}}?[ :]+)?{SAYS}(?:{CLAIM}|{CALL})|.{{1,200}}?(?::|{HOLDS}:?) ?{HAND}"
    return re.fullmatch(rf"# ?[0-9]++[.): -]*+(?:{play})[.!]*", normalised(comment)) is not None


class Grammar:
    """The grammar for these players."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self._seats = {name_key(name): seat for seat, name in enumerate(names)}
        self._speakers = [
            re.compile(rf"({pattern})(?!\w)(?:'s)?[ :;=,>–—-]*")
            for pattern in (QUOTED, *map(re.escape, sorted(self._seats, key=len, reverse=True)))
        ]
        name = rf"(?:{QUOTED}|{any_of(self._seats)})"
        self._roll = re.compile(
            rf"(?P<holds>{HOLDS}:? ?)?(?P<faces>{ROLL})(?:[ ,;.]*$| ?[,;|.] ?(?={name}))"
        )
        self._move = re.compile(
            rf"{SAYS}(?:{CLAIM}|(?:(?<= )(?P<before>{name})(?:'s)? )?{CALL}"
            rf"(?: (?:on )?(?P<after>{name})(?=[.!]*$))?){_END}"
        )
        self._fates = {kind: re.compile(said + _END) for kind, said in _FATES.items()}
        self._fates_first = {
            kind: re.compile(rf"{said}[ :=]+(?P<name>{name}){_END}")
            for kind, said in _FATES.items()
        }
        self._count = re.compile(_COUNT + _END)

    def seat(self, name: str) -> int:
        if name_key(name) not in self._seats:
            raise InputError(f"{name!r} is not one of the players, {', '.join(self.names)}")
        return self._seats[name_key(name)]

    def read(self, line: str) -> list[Statement]:
        rest = re.sub(rf'({QUOTED})|[^"]+', _plain, line)
        # A player may be called Game, or even Round.
        if is_heading(line) and (re.match("round ?[0-9]", rest) or not self._is_named(rest)):
            return [Heading(re.search("pal[ií]fico", rest) is not None)]
        numbering = re.match(NUMBERING, rest)
        if numbering and not self._is_named(rest) and self._is_named(rest[numbering.end() :]):
            rest = rest[numbering.end() :]
        statements: list[Statement] = []
        while rest:
            last = statements[-1] if statements else None
            if (reading := next(self._readings(rest, last), None)) is None:
                if last is None and ":" in line and not self._is_named(rest):
                    self.seat(unquoted(line.partition(":")[0].strip()))
                raise InputError(
                    f"cannot read {repr(rest[:40]) if last else 'it'} as a hand "
                    "('Ann: rolls 1 3 3'), a move ('Ann: 3x4', 'Bob: dudo') or an outcome "
                    "('Bob loses a die'); start a comment with #"
                )
            statement, rest = reading
            if _is_an_afterword(statement, last):
                raise InputError("a name needs one move after it, and nothing follows a call")
            statements.append(statement)
        return statements

    def _is_named(self, text: str) -> bool:
        return any(speaker.match(text) for speaker in self._speakers)

    def _readings(self, text: str, last: Statement | None) -> Iterator[tuple[Statement, str]]:
        """The statements that `text` may start with, the likeliest first, and what each leaves."""
        for speaker in self._speakers:
            if named := speaker.match(text):
                seat, said = self.seat(unquoted(named[1])), text[named.end() :]
                if found := self._roll.match(said):
                    move = self._move.fullmatch(found[0])
                    yield (
                        Roll(seat, found["faces"], move and self._moved(seat, move)),
                        _after(found),
                    )
                if found := self._move.match(said):
                    yield self._moved(seat, found), _after(found)
                yield from self._fates_of(seat, said)
        if found := self._move.match(text):
            yield self._moved(None, found), _after(found)
        if found := self._count.match(text):
            face = number_of(found["face"], words.FACES) if found["face"] else None
            count = None if found["count"] == "?" else number_of(found["count"], words.COUNTS)
            yield Count(count, face), _after(found)
        for kind, pattern in self._fates_first.items():
            if found := pattern.match(text):
                yield _fate(self.seat(unquoted(found["name"])), kind, found), _after(found)
        if isinstance(last, Move | Fate) and last.seat is not None:
            yield from self._fates_of(last.seat, text)

    def _fates_of(self, seat: int, said: str) -> Iterator[tuple[Statement, str]]:
        for kind, pattern in self._fates.items():
            if found := pattern.match(said):
                yield _fate(seat, kind, found), _after(found)

    def _moved(self, seat: int | None, found: re.Match[str]) -> Move:
        if not found["call"]:
            return Move(seat, claim_of(found))
        against = found["before"] or found["after"]
        claimant = self.seat(unquoted(against)) if against else None
        return Move(seat, words.CALLS[found["call"]], claimant)


def _plain(piece: re.Match[str]) -> str:
    """Normalised outside quotes, with the spaces beside them kept."""
    return piece[1] or normalised(f"|{piece[0]}|")[1:-1]


def _after(found: re.Match[str]) -> str:
    return found.string[found.end() :]


def _fate(seat: int, kind: str, found: re.Match[str]) -> Fate:
    return Fate(seat, kind, number_of(found.groupdict().get("dice", "0"), words.QUANTITIES))


def _is_an_afterword(statement: Statement, last: Statement | None) -> bool:
    """In `Ann: 3x4 bluff`, the last word is as likely a remark as the next player's move."""
    if not (isinstance(statement, Move) and isinstance(last, Move)) or statement.seat is not None:
        return False
    return last.seat is not None or not isinstance(last.action, Claim)
