"""The players of a record that does not list them: those who have the first hands."""

import dataclasses
import difflib
import itertools
import re
from collections.abc import Callable, Iterator, Sequence

from dudo._base.errors import InputError
from dudo._game.names import name_key
from dudo._game.text import CALL, CLAIM, normalised
from dudo._game.words import FIRST_PERSON, NUMBERS, ROUND, TITLES, VERSUS, any_of
from dudo._records.grammar import DICE, EMOJI, LEADING_ROUND, ROLL, Grammar, Heading, is_heading
from dudo._records.header import KEYS
from dudo._records.lines import HOLDS, QUOTED, Line, unquoted

_NAMED_HAND = re.compile(
    rf"(?P<name>{QUOTED}|.{{1,200}}?)(?P<link>(?:'s(?= {HOLDS}| {DICE}))?"
    rf"(?: [{EMOJI}]+(?=:))?(?: [-–—] |[ :=,;]+|(?={HOLDS}))"
    rf"(?P<holds>(?:I )?(?:{HOLDS}|(?<='s ){DICE})[:,;]? ?)?)"
    rf"(?P<faces>{ROLL})(?(holds)(?: {DICE})?)(?: \([^()]*\)| <[^<>]*>)?"
    rf"(?:[ ,;.!{EMOJI}]*$| ?[,;|.] ?(?=[^\W\d]|\"))",
    re.IGNORECASE,
)
_NUMBERED_TITLE = re.compile(rf"{any_of(TITLES)} ?(?:[0-9]+|{any_of(NUMBERS)}) ?[:.,–—-] ?(.+)")
_VERSUS = f" {any_of(VERSUS)} "
_MOST_LINES = 40  # Of hands and headings, before the first move.
_IF_A_PLAYER = "if it is a hand, list the players first, as in 'players: Ann, Bob'"


@dataclasses.dataclass(frozen=True)
class _Hand:
    line: Line
    name: str
    link: str  # What stands between the name and the faces.
    faces: str
    has_verb: bool

    @property
    def form(self) -> tuple[str, str]:
        return self.link, re.sub("[0-9]", "0", self.faces)


def could_be_a_title(line: Line) -> bool:
    """Whether it is free text, which is nothing like a setting or a hand."""
    text = _without_its_number(line)
    if is_heading(line.text) or re.search(HOLDS, text):
        return False
    if text != normalised(line.text):
        # After `Game 1:` may also come the hand or the move of a player of that name.
        is_play = re.fullmatch(CLAIM, text) or _NAMED_HAND.match(line.text)
        return bool(re.search(_VERSUS, text) or not (is_play or re.search("[:=]", text)))
    is_free = re.search(_VERSUS, text) or not re.search("[:=]", text)
    return bool(is_free and not _NAMED_HAND.match(line.text))


def only_names(title: Line, names: Sequence[str]) -> bool:
    """Whether it is like `Game 1: Ann vs Bob`, and so says nothing that could be missed."""
    billed = re.split(_VERSUS, _without_its_number(title))
    return sorted(map(name_key, billed)) == sorted(map(name_key, names))


def _without_its_number(line: Line) -> str:
    text = normalised(line.text)
    return found[1] if (found := _NUMBERED_TITLE.fullmatch(text)) else text


def first_names(lines: Sequence[Line], warn: Callable[[str], None]) -> list[str]:
    """In the order of their hands."""
    seated, headings = _first_hands(lines)
    for hand in headings:
        if hand.faces != "1" and any(hand.form == other.form for other in seated):
            warn(f"{hand.line}: this was taken for a title; {_IF_A_PLAYER}")
    for hand in seated:
        if not hand.has_verb and not _is_named_again(hand, lines):
            _question(hand, seated, lines, warn)
    names = {name_key(hand.name): hand.name for hand in seated}
    for line in itertools.takewhile(lambda line: not _has_a_call(line), lines[:_MOST_LINES]):
        for hand in _hands_on(line):  # A sheet may give each hand beside its player's first move.
            if hand.has_verb and not is_heading(line.text):
                names.setdefault(name_key(hand.name), hand.name)
    return list(names.values())


def unread_hands(lines: Sequence[Line]) -> list[Line]:
    """The lines that start like a hand, and are none."""
    like = (line for line in lines if re.search(rf"{HOLDS}:? ?[0-9]", normalised(line.text)))
    return [line for line in like if not (any(_hands_on(line)) or is_heading(line.text))]


def _has_a_call(line: Line) -> bool:
    return re.search(rf"(?:^|\W){CALL}\W*$", normalised(line.text)) is not None


def _first_hands(lines: Sequence[Line]) -> tuple[list[_Hand], list[_Hand]]:
    """The players' hands, and the headings that could also be read as hands."""
    seated: list[_Hand] = []
    headings: list[_Hand] = []
    for line in lines[:_MOST_LINES]:
        hands = list(_hands_on(line))
        if line.may_be_a_remark and not hands:
            continue
        if is_heading(line.text) and not (hands and _is_a_player(hands[0], seated, lines)):
            headings += hands
            continue
        if not hands or _is_play(hands[0], seated):
            break
        seated += hands[:_MOST_LINES]
    return seated, headings


def _is_a_player(hand: _Hand, seated: Sequence[_Hand], lines: Sequence[Line]) -> bool:
    """Whether a heading such as `Game: 2` is rather the hand of somebody called Game."""
    if name_key(hand.name) in ROUND:
        return ":" in hand.link and _is_named_again(hand, lines)
    return bool(seated) or hand.has_verb or _is_named_again(hand, lines)


def _is_play(hand: _Hand, seated: Sequence[_Hand]) -> bool:
    """Whether it reads with no further player, as `Ann: 3 4` and `Ann bids 3-4` do."""
    is_new = not any(_starts_with(hand.line, other.name) for other in seated)
    if len(seated) < 2 or (is_new and hand.name.isalpha() and hand.line.text[0].isalpha()):
        return False  # In `Dos 5`, Dos is a player.
    try:
        statements = Grammar([other.name for other in seated]).read(hand.line)
    except InputError:
        return False
    return not isinstance(statements[0], Heading)


def _hands_on(line: Line) -> Iterator[_Hand]:
    """A message may give another's hand, as in `Ann: Bob rolls 1 2`."""
    relayed = _NAMED_HAND.match(line.relayed)
    is_another = relayed and (relayed["holds"] or ":" in relayed["link"])
    is_another = is_another and not re.match(rf"{HOLDS}|(?:I|my)\b", line.relayed, re.I)
    text, start = line.relayed if is_another else line.text, 0
    heading = LEADING_ROUND.match(text)
    if heading and re.match(rf"(?!{HOLDS})[^\W\d]{{2}}", text[heading.end() :], re.I):
        start = heading.end()
    while found := _NAMED_HAND.match(text, start):
        if line.is_message and ":" in found["name"]:
            return  # It is talk that ends in a number.
        with line.blamed():
            if start and re.fullmatch(HOLDS, found["name"]):
                raise InputError("give the sheet a heading, such as 'Player,Round,Move'")
            name = "Me" if name_key(found["name"]) in ("i", "my") else unquoted(found["name"])
        yield _Hand(line, name, found["link"], found["faces"], bool(found["holds"]))
        start = found.end()


def _starts_with(line: Line, name: str) -> bool:
    called = any_of(FIRST_PERSON) if name == "Me" else re.escape(name_key(name))
    texts = map(name_key, (line.text, line.relayed))
    return any(re.match(rf"\"?{called}(?![a-z0-9])", text) for text in texts)


def _is_named_again(hand: _Hand, lines: Sequence[Line]) -> bool:
    return any(
        line is not hand.line and _starts_with(line, hand.name) and not is_heading(line.text)
        for line in lines
    )


def _question(
    hand: _Hand, seated: Sequence[_Hand], lines: Sequence[Line], warn: Callable[[str], None]
) -> None:
    """A word and a number, whose word never moves, may be no player: `Friday 13`, `wilds: 6`."""
    others = [other for other in seated if other is not hand]
    if len(others) < 2:
        return
    movers = [other for other in others if _is_named_again(other, lines)]
    odd_link = hand.link == " " and all(other.link != " " for other in movers or others)
    if " " in hand.faces and not odd_link:
        # As in `Score: 3 2`, which is so like a hand that it is never refused.
        if hand is seated[0] and others[0] in movers:
            warn(_never_moves(hand))
        return
    with hand.line.blamed():
        settings = () if re.search("[0-9]", hand.name) else KEYS
        for key in difflib.get_close_matches(name_key(hand.name), settings, n=1, cutoff=0.8):
            raise InputError(
                f"if this is the setting '{key}', write it so, above the hands; {_IF_A_PLAYER}"
            )
        stands_out = all(hand.form != other.form for other in movers or others)
        doubtful = hand is seated[0] and (stands_out or others[0] in movers)
        if odd_link or (doubtful and hand.link == " "):
            raise InputError(f"if this is a title, start it with #; {_IF_A_PLAYER}")
    if doubtful:
        warn(_never_moves(hand))


def _never_moves(hand: _Hand) -> str:
    return (
        f"{hand.line}: this was read as the hand of a player who never moves. "
        f"If it is a title, start it with #; {_IF_A_PLAYER}"
    )
