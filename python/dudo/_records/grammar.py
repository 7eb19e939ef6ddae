"""What the lines after a record's header can say. The words are those of `_game/words.py`.

    line      = heading | statement, ...
    statement = [name] move | name roll | name fate | fate name | count | "dice:" number, ...
    move      = [says] (claim | call | forgotten)
    roll      = [holds] hand, in which ? is a die that is not remembered
    fate      = loses [dice] | gains dice | sheds dice | holds dice | wins [the match] | is out

This knows no rules and no position, so `Ann: 3 4` comes back as both a roll and a claim.
"""

import contextlib
import dataclasses
import re
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from dudo._base.errors import InputError
from dudo._game import words
from dudo._game.claim import Claim
from dudo._game.names import name_key
from dudo._game.text import (
    CALL,
    CLAIM,
    EDGE,
    FACE,
    GAP,
    HAND,
    SAYS,
    claim_of,
    normalised,
    number_of,
)
from dudo._game.words import any_of
from dudo._records.lines import HOLDS, QUOTED, Line, unquoted

FORGOTTEN = "?"  # In place of a claim.


@dataclasses.dataclass(frozen=True)
class Heading:
    palifico: bool
    round: str | None  # Its number, as written.
    afresh_from: int | None = None  # The opener, if the round need not follow from the last.


@dataclasses.dataclass(frozen=True)
class Move:
    seat: int | None
    action: str
    against: int | None = None

    @property
    def is_call(self) -> bool:
        return self.action in words.CALLS


@dataclasses.dataclass(frozen=True)
class Roll:
    """`or_move` is what it may be instead."""

    seat: int
    faces: str
    verb: str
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
ROLL = HAND.replace("[0-9]", "[0-9?]").replace("[ ,;]++", "[ ,;]++(?:(?:and|y|&) )?")

_MARKS = r"[-–—=*_ ,:().!¡]*+"
_NUMBER = f"(?:[0-9]++|{any_of(words.NUMBERS)})"
_HEADING_PART = (
    f"(?:(?:new |next )?{any_of(words.ROUND, words.TITLES)}:?+ ?+{_NUMBER}?|pal[ií]fico"
    f"|[0-9]++(?:st|nd|rd|th) round|r[0-9]++|第 ?{_NUMBER} ?{any_of(words.CHINESE_ROUND)})"
)
_HEADING = re.compile(rf"{_MARKS}(?:{_HEADING_PART}{_MARKS}){{1,4}}")
_HOW_MANY = rf"(?P<dice>[0-9]{{1,4}}|{any_of(words.QUANTITIES)})"
_AMOUNT = rf"{_HOW_MANY}(?:{GAP}{DICE})?(?: back| each)?"
_FATES = {
    "loses dice": rf"(?:{any_of(words.LOSES)}{GAP}|-){_AMOUNT}",
    "sheds dice": rf"{any_of(words.SHEDS)}{GAP}{_AMOUNT}",
    "gains dice": rf"(?:{any_of(words.GAINS, words.WINS)}{GAP}|\+){_AMOUNT}",
    "has dice": rf"(?:(?:now )?{HOLDS}:? ?|(?:is )?down to )?{_HOW_MANY}"
    rf"(?:{GAP}{DICE}(?: left)?| left)",
    "wins the match": rf"{any_of(words.WINS)} {any_of(words.THE_MATCH)}",
    "wins the round": rf"{any_of(words.WINS)} {any_of(words.THE_ROUND)}",
    "wins": rf"{any_of(words.WINS)}(?: the game)?",
    "loses": rf"{any_of(words.LOSES)}(?: {any_of(words.THE_ROUND, words.THE_MATCH)}| the game)?",
    "is out": any_of(words.IS_OUT),
}
_COUNTED = rf"(?P<count>[0-9]{{1,4}}|{any_of(words.COUNTS)}|\?)"
_ONLY = f"(?:{any_of(words.ONLY)} )?"
_COUNTS = (
    rf"{any_of(words.COUNT_IS, ['only'])}(?:[ :=,]+|{GAP}){_ONLY}{_COUNTED}"
    rf"(?:(?: ?{any_of(words.TIMES)} ?| ){FACE}|{GAP}{DICE}| of them)?",
    rf"the actual count of face {FACE} is {_COUNTED}(?:, which is (?:less than|>=) [0-9]+)?",
)
_FORGOTTEN = rf"(?:\?++(?:x(?:\?|[0-9]++))?|[0-9]++ ?x ?\?|{any_of(words.FORGOTTEN)})"
EMOJI = "\u2190-\u2bff\U0001f000-\U0001faff"
_END = rf"['\"\]]?(?:[ ,;:|.!()>–—{EMOJI}]+(?:- |-> ?)?(?:(?:and|so|y|then) )?|$)"
_LINK = (
    rf"(?P<link>(?:(?!(?<= )-[0-9](?: {DICE})?$)[ :;=,>–—{EMOJI}-])*)"  # But `Bob -1` is a loss.
)
_FATES_AFTER_A_NAME = {kind: re.compile(said + _END) for kind, said in _FATES.items()}
_FATES_BEFORE_A_NAME = {kind: re.compile(f"{said}[ :=,]+") for kind, said in _FATES.items()}
_COUNTS_SAID = [re.compile(said + _END) for said in _COUNTS]
_SIZES = re.compile(rf"{DICE}(?: left)? ?[:=,] ?([0-9]{{1,2}}(?:[ ,;]+[0-9]{{1,2}})*)(?: each)?")
LEADING_ROUND = re.compile(rf"(?:{any_of(words.ROUND)} ?|r)([0-9]++)[ :,;.–—-]++", re.IGNORECASE)
_ASIDE = re.compile(r" ?\([^()]*\)| <[^<>]*>$")
_UNSUPPORTED = re.compile(rf"{EDGE}{any_of(words.UNSUPPORTED)}{EDGE}")


def is_heading(line: str) -> bool:
    """Whether it is like `round 2` or `Game 1`."""
    return _HEADING.fullmatch(normalised(line)) is not None


class Grammar:
    """The grammar for these players. `writer` is the seat that "I" is, if the names do not tell."""

    def __init__(self, names: Sequence[str], writer: int | None = None) -> None:
        self.names = names
        self._seats = {name_key(name): seat for seat, name in enumerate(names)}
        selves = [self._seats[word] for word in (*words.FIRST_PERSON, "you") if word in self._seats]
        self._writer = selves[0] if selves else writer
        called = {*self._seats, *words.FIRST_PERSON, *["your"] * ("you" in self._seats)}
        self._speakers = [
            re.compile(rf"({pattern})(?:(?!\w)|(?<=\w){EDGE})(?:'s|的)?{_LINK}")
            for pattern in (QUOTED, *map(re.escape, sorted(called, key=len, reverse=True)))
        ]
        name = rf"(?:{QUOTED}|{any_of(called)})"
        self._roll = re.compile(
            rf"(?:(?P<verb>{HOLDS}|{DICE})(?: (?:is|was|are|were))?[:,;]? ?)?(?P<faces>{ROLL})"
            rf"(?:[ ,;.!{EMOJI}]*$| ?[,;|.] ?(?={name}))"
        )
        self._move = re.compile(
            rf"{SAYS}(?:{CLAIM}|(?P<forgotten>{_FORGOTTEN})|(?:(?<= )(?P<before>{name})(?:'s)? )?"
            rf"{CALL}(?: (?:on )?(?P<after>{name})(?=[.!]*$))?\?*){_END}"
        )
        self._afresh = re.compile(rf"(?P<heading>.+?),? afresh from (?P<name>{name})[.:]?")
        self._last_name = re.compile(rf"(?P<name>{name}){_END}")
        self._any_player = re.compile(f"{QUOTED}|{any_of(self._seats)}(?![a-z])")

    def seat(self, name: str, sender: int | None = None) -> int:
        """That of a name as a line has it, perhaps in quotes."""
        return self.seat_of(unquoted(name), sender)

    def seat_of(self, name: str, sender: int | None = None) -> int:
        """That of a name. "I" is the `sender` of a message, or else whoever wrote the record."""
        key = name_key(name)
        if key in words.FIRST_PERSON and key not in self._seats and sender is not None:
            return sender
        if key in self._seats or key == "your":
            return self._seats.get(key, self._seats.get("you", 0))
        if key not in words.FIRST_PERSON:
            raise InputError(f"{name!r} is not one of the players, {', '.join(self.names)}")
        if self._writer is None:
            raise InputError(
                "it does not say who 'I' is: write your name, or list yourself among the players "
                "as 'Me'"
            )
        return self._writer

    def read(self, line: Line) -> list[Statement]:
        """The statements of the first wording that has any: as typed, tidied, or with less."""
        if unsupported := _UNSUPPORTED.search(self._any_player.sub("", _lowered(line.text))):
            raise InputError(f"the rules have no option for {words.UNSUPPORTED[unsupported[0]]}")
        wordings = [line.typed] * self._is_named(_lowered(line.typed))
        for text in dict.fromkeys([*wordings, line.text, _ASIDE.sub("", line.text)]):
            with contextlib.suppress(InputError):
                return self.statements(text)
        with contextlib.suppress(InputError):
            relayed = self.statements(_ASIDE.sub("", line.relayed))
            # A move with no name would be its sender's, who is no player.
            if relayed and not any(
                isinstance(said, Move) and said.seat is None for said in relayed
            ):
                return relayed
        return self.statements(line.text)

    def statements(self, text: str) -> list[Statement]:
        """Those of one tidy line."""
        rest = _lowered(text)
        if (afresh := self._afresh.fullmatch(rest)) and is_heading(afresh["heading"]):
            return [_heading(afresh["heading"], self.seat(afresh["name"]))]
        # A player may be called Game, or even Round.
        if is_heading(text) and (re.match("round ?[0-9]", rest) or not self._is_named(rest)):
            return [_heading(rest)]
        if (sizes := _SIZES.fullmatch(rest)) and not self._is_named(rest):
            return self._sizes(list(map(int, re.findall("[0-9]+", sizes[1]))))
        statements: list[Statement] = []
        if (heading := LEADING_ROUND.match(rest)) and not self._is_named(rest):
            statements, rest = [Heading(False, heading[1])], _after(heading)
        while rest:
            last = statements[-1] if statements else None
            if (reading := next(self._readings(rest, last), None)) is None:
                if last is None and ":" in text and not self._is_named(rest):
                    self.seat(text.partition(":")[0].strip())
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

    def _sizes(self, dice: list[int]) -> list[Statement]:
        if len(dice) not in (1, len(self.names)):
            raise InputError(f"give one number of dice, or one for each of {', '.join(self.names)}")
        return [Fate(seat, "has dice", dice[seat % len(dice)]) for seat in range(len(self.names))]

    def _readings(
        self, text: str, last: Statement | None, sender: int | None = None
    ) -> Iterator[tuple[Statement, str]]:
        """The statements that `text` may start with, the likeliest first, and what each leaves."""
        for speaker in self._speakers:
            if named := speaker.match(text):
                seat, said = self.seat(named[1], sender), _after(named)
                yield from self._said_of(seat, said)
                if (both := re.match("(?:and|&|y) ", said)) or "," in named["link"]:
                    others = _after(both) if both else said  # As in `Ann and Bob lose a die`.
                    for fate, _ in self._readings(others, None, sender):
                        if isinstance(fate, Fate) and self._is_named(others):
                            yield dataclasses.replace(fate, seat=seat), others
                if sender is None and ":" in named["link"]:  # As in `Ann: Bob loses a die`.
                    yield from self._readings(said, None, seat)
        if sender is None and (found := self._move.match(text)):
            yield self._moved(None, found), _after(found)
        yield from _counts(text)
        for kind, pattern in _FATES_BEFORE_A_NAME.items():
            if (found := pattern.match(text)) and (who := self._last_name.match(_after(found))):
                yield _fate(self.seat(who["name"], sender), kind, found), _after(who)
        if isinstance(last, Move | Fate) and last.seat is not None:
            yield from self._fates_of(last.seat, text)

    def _said_of(self, seat: int, said: str) -> Iterator[tuple[Statement, str]]:
        if found := self._roll.match(said):
            faces, verb = re.sub("(?:and|y|&) ", "", found["faces"]), found["verb"] or ""
            # Two digits are a claim whatever stands between them.
            pair = re.sub(r"^([1-9])[,;/]? ?([1-9])\b(?![ ,;/–-]*[0-9?])", r"\1x\2", found[0])
            move = None if faces.count("?") > 1 and " " in faces else self._move.fullmatch(pair)
            yield Roll(seat, faces, verb, move and self._moved(seat, move)), _after(found)
        if found := self._move.match(said):
            yield self._moved(seat, found), _after(found)
        yield from self._fates_of(seat, said)
        yield from _counts(said)

    def _fates_of(self, seat: int, said: str) -> Iterator[tuple[Statement, str]]:
        for kind, pattern in _FATES_AFTER_A_NAME.items():
            if found := pattern.match(said):
                yield _fate(seat, kind, found), _after(found)

    def _moved(self, seat: int | None, found: re.Match[str]) -> Move:
        if not found["call"]:
            return Move(seat, FORGOTTEN if found["forgotten"] else claim_of(found))
        against = found["before"] or found["after"]
        return Move(seat, words.CALLS[found["call"]], self.seat(against) if against else None)


def _lowered(text: str) -> str:
    """Normalised outside quotes, with the spaces beside them kept."""
    return re.sub(
        rf'({QUOTED})|[^"]+', lambda piece: piece[1] or normalised(f"|{piece[0]}|")[1:-1], text
    )


def _heading(text: str, afresh_from: int | None = None) -> Heading:
    number = LEADING_ROUND.match(f"{text} ")
    return Heading(re.search("pal[ií]fico", text) is not None, number and number[1], afresh_from)


def _after(found: re.Match[str]) -> str:
    return found.string[found.end() :]


def _counts(text: str) -> Iterator[tuple[Statement, str]]:
    for found in filter(None, (pattern.match(text) for pattern in _COUNTS_SAID)):
        face = number_of(found["face"], words.FACES) if found["face"] else None
        count = None if found["count"] == "?" else number_of(found["count"], words.COUNTS)
        yield Count(count, face), _after(found)


def _fate(seat: int, kind: str, found: re.Match[str]) -> Fate:
    return Fate(seat, kind, number_of(found.groupdict().get("dice", "0"), words.QUANTITIES))


def _is_an_afterword(statement: Statement, last: Statement | None) -> bool:
    """In `Ann: 3x4 bluff`, the last word is as likely a remark as the next player's move."""
    if not (isinstance(statement, Move) and isinstance(last, Move)) or statement.seat is not None:
        return False
    return last.seat is not None or not isinstance(last.action, Claim)
