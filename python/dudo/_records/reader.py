"""Records, read as people type them. Each line is played as it is read, so errors name a line."""

import contextlib
import dataclasses
import re
from collections.abc import Iterator, Sequence

from dudo._errors import IllegalMoveError, InputError
from dudo._game.match import Match
from dudo._game.names import name_key, seat_names
from dudo._game.rules import Rules
from dudo._game.table import BareTable
from dudo._game.text import parse_action, parse_hand, parse_history
from dudo._records.header import HAND_VERB, QUOTED, Header, unquoted
from dudo._records.transcript import Transcript

_LONGEST_LINE = 20_000
_ROUND = re.compile(r"[-= ]*round ?\d*[ ,:(-]*+(palifico)?[-=):. ]*", re.I)
_HAND = rf"(?:{HAND_VERB}:? ?)?([\[(]?\d[\d ,;]*[\])]?)\.?"
_CLAIM_VERB = re.compile(
    r"^(?:claims?|claimed|bids?|says|said|opens(?: with)?|raises(?: to)?) ", re.I
)
_CALL = re.compile(
    r"(?<![^ ,;])(?:call(?:s|ed) )?¡?(dudo|liar|calza|exact|call|challenge)[ds]?[!. ]*$", re.I
)


def read_record(text: str) -> Transcript:
    lines = list(_lines(text))
    header = Header()
    body = 0
    for number, line in lines:
        with _blame(number, line):
            if not header.read(line):
                break
        body += 1
    names = header.names or _names_of_first_hands([line for _, line in lines[body:]])
    if not names and header.players is None:
        with _blame(*lines[body]) if body < len(lines) else contextlib.nullcontext():
            raise InputError(
                "a record starts with settings such as 'rules: perudo' and 'players: Ann, Bob', "
                "and goes on with hands such as 'Ann: rolls 1 3 3 5 6'; start a comment with #"
            )
    reader = _Reader(header, names)
    for number, line in lines[body:]:
        with _blame(number, line):
            reader.read(line)
    return reader.finish()


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that say something, without comments, list marks or repeated spaces."""
    for number, line in enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), 1):
        if len(line) > _LONGEST_LINE:
            raise InputError(f"line {number} is over {_LONGEST_LINE:,} letters long")
        tidy = re.sub(
            rf"({QUOTED})|(?:#|//).*|(\s+)", lambda found: found[1] or " " * bool(found[2]), line
        )
        tidy = re.sub(r"^(?:\d+[.)]|[-*•]) |^[-=_]+$", "", tidy.strip())
        if tidy:
            yield number, tidy


@contextlib.contextmanager
def _blame(number: int, line: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(f"line {number}, {line[:80]!r}: {error}") from None


def _names_of_first_hands(lines: Sequence[str]) -> list[str]:
    names = []
    for line in lines[1:] if lines and _ROUND.fullmatch(lines[0]) else lines:
        if not (found := re.fullmatch(rf"({QUOTED}|.{{1,200}}?)[ :]+{_HAND}", line, re.I)):
            break
        names.append(unquoted(found[1]))
    return names


class _Reader:
    """Takes the lines after the header. A round is dealt at its first move."""

    def __init__(self, header: Header, names: list[str]) -> None:
        self.header = header
        self.rules = Rules.preset(header.rules, **header.options)
        dice = header.dice[0] if len(header.dice) == 1 else header.dice or 1
        self.match = Match(dice, header.players or len(names), self.rules)
        self.names = seat_names(names or None, self.match.players)
        if len(set(map(name_key, names))) < len(names):
            raise InputError(f"the players need different names, not {', '.join(names)}")
        self.seats = {name_key(name): seat for seat, name in enumerate(self.names)}
        self.table: BareTable | None = None
        self.hands: dict[int, tuple[int, ...]] = {}
        self.palifico = False
        self.dealt = False

    def read(self, line: str) -> None:
        if self.table and self.table.over:
            raise IllegalMoveError("the match is already over")
        if found := _ROUND.fullmatch(line):
            self._check_round_ended()
            self.palifico = found[1] is not None
            return
        seat, said = self._speaker(line)
        if seat is not None and (found := re.fullmatch(_HAND, said, re.I)):
            self._check_round_ended()
            if seat in self.hands:
                raise InputError(f"{self.names[seat]} already has a hand in this round")
            self.hands[seat] = parse_hand(found[1], faces=self.rules.faces)
            return
        if seat is not None and re.fullmatch(r"(?:is )?out[.!]?", said, re.I):
            self._check_round_ended()
            if self.table and self.table.dice[seat]:
                raise InputError(f"by the rules, {self.names[seat]} still has dice")
            if self.table is None:
                self.hands[seat] = ()
            return
        moves = _actions(said)
        if seat is not None and len(moves) != 1:
            raise InputError("a name needs one move after it, such as 3x4 or dudo")
        table = self._deal(seat)
        for action in moves:
            place = f"round {len(table.results) + 1}, move {len(table.history) + 1}"
            if seat not in (None, table.player):
                raise IllegalMoveError(f"{place}: it is {self.names[table.player]}'s turn")
            try:
                self.dealt = table.apply(action) is None
            except IllegalMoveError as error:
                raise IllegalMoveError(f"{place}: {error}") from None

    def finish(self) -> Transcript:
        table = self._deal(None) if self.hands or self.table is None else self.table
        record = Transcript._of(table)
        made_up = self.header.seed is None and not self.dealt and not table.over
        rounds = record.rounds[:-1] if made_up else record.rounds
        return dataclasses.replace(record, seed=self.header.seed, rounds=rounds)

    def _check_round_ended(self) -> None:
        if self.dealt:
            raise InputError("the round before has not ended: its last move must be dudo or calza")

    def _seat(self, name: str) -> int:
        if name_key(name) not in self.seats:
            raise InputError(f"{name!r} is not one of the players, {', '.join(self.names)}")
        return self.seats[name_key(name)]

    def _speaker(self, line: str) -> tuple[int | None, str]:
        """The seat that a line names, if any, and the rest of the line."""
        if found := re.fullmatch(rf"({QUOTED})[ :]*(.*)", line):
            return self._seat(unquoted(found[1])), found[2]
        name, colon, rest = line.partition(":")
        if name_key(name) in self.seats:
            return self._seat(name), rest.strip()
        for key in sorted(self.seats, key=len, reverse=True):
            if found := re.fullmatch(rf"{re.escape(key)}\b(?:'s)?[ :=,–-]*(.*)", name_key(line)):
                return self.seats[key], found[1]
        return (self._seat(name), rest) if colon else (None, line)

    def _deal(self, mover: int | None) -> BareTable:
        if self.table and self.dealt:
            return self.table
        hands = [self.hands.get(seat, ()) for seat in range(self.match.players)]
        if not self.hands and self.header.seed is None:
            raise InputError("the round has no hands: write each like 'Ann: rolls 1 3 3 5 6'")
        if self.table is None:
            self.table = self._set_up(hands, mover)
        elif self.palifico and not self.table.palifico:
            raise InputError("by the rules, this is not a palifico round")
        elif self.hands:
            try:
                self.table.deal(hands)
            except InputError as error:
                raise InputError(
                    f"the hands of round {len(self.table.results) + 1} do not fit the rules "
                    f"({self.rules}): {error}"
                ) from None
        self.hands, self.palifico, self.dealt = {}, False, True
        return self.table

    def _set_up(self, hands: list[tuple[int, ...]], mover: int | None) -> BareTable:
        header, match = self.header, self.match
        if self.hands and len(self.hands) < match.players:
            missing = next(name for seat, name in enumerate(self.names) if seat not in self.hands)
            raise InputError(f"{missing} has no hand; if they are out, write '{missing}: is out'")
        if not header.dice:
            match = Match(max(map(len, hands)) or 5, match.players, self.rules)
        return BareTable(
            match,
            header.seed,
            hands=hands if self.hands else None,
            opener=(mover or 0) if header.opener is None else self._seat(header.opener),
            palifico=self.palifico,
            had_palifico=map(self._seat, header.had_palifico),
            names=self.names,
            notes=header.notes,
        )


def _actions(said: str) -> list[str]:
    """Any claims, and then perhaps a call."""
    said = _CLAIM_VERB.sub("", said)
    call = _CALL.search(said)
    claims = said[: call.start()] if call else said.rstrip("!. ")
    try:
        return [*parse_history(claims), *([parse_action(call[1])] if call else [])]
    except InputError:
        raise InputError(
            "cannot read it as a hand ('Ann: rolls 1 3 3') or a move ('Ann: 3x4', 'Bob: dudo'); "
            "start a comment with #"
        ) from None
