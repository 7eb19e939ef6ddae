"""The step that tidies a line: what a phone, a chat or a list has added to it is set apart."""

import contextlib
import dataclasses
import itertools
import json
import re
from collections.abc import Iterator, Sequence

from dudo._base.errors import InputError
from dudo._game import words
from dudo._game.text import CLAIM, EDGE, normalised, plain
from dudo._game.words import any_of
from dudo._records.sheets import rows_as_lines

QUOTED = r'(?<!\\)"(?:\\.|[^"\\])*+"'
HOLDS = rf"{EDGE}{any_of(words.HOLDS, words.HAD, words.SHOWS)}{EDGE}"

_LONGEST_LINE = 20_000
_PIECES = re.compile(
    rf'({QUOTED})|\u201c([^"\u201c\u201d]*)\u201d|((?:#|//).*)|([^"\u201c#/]+)|\u201c'
)
_RULED = re.compile(r"[-–—=_*~,;:|. ]*")
_EMPHASIS = re.compile(r"\*\*|`|(?<![\w*])(?:\*|__?)(?=[^\W_])([^*_]+)(?<! )(?:\*|__?)(?![\w*])")
_HASH_NUMBER = re.compile(r"# ?[0-9]++(?:[.):-] ?| )(?=.)")
_MARKS = re.compile(
    r"(?:(?:(?i:move |turn )?\(?[0-9]++"  # 1.  (1)  1 -  Move 1:
    r"(?:[.)](?![0-9]{3})|[ :,;–-]++(?=[^\W\d]|[\"\[]|[0-9]+[x×d]))"
    r"|\[(?:[0-9]+|\W?|[xX])\]|\(\W?\)"  # [1]  [x]  ( )
    r"|(?:\(?[a-zA-Z]\)|(?:[a-z]|[ivx]+)\.) "  # a)  iv.
    r"|(?!<\w)[^\w\s\"'?:¡(\[]++(?= ?[^:])"  # Any bullet, tick box, arrow or emoji.
    r") ?)++"
)
# Without these, the number before a word is a quantity and not a place in a list.
_AFTER_A_QUANTITY = rf"{any_of(words.TIMES, words.FACES, words.DICE)}(?:'?s|es)?(?![a-z])"

_MONTH = rf"{any_of(words.MONTHS)}\.?"
_DAY = r"[0-9]{1,2}(?:st|nd|rd|th|\.)?"
_DATE = (
    rf"(?:{any_of(words.DAYS)},? )?(?:[0-9]{{4}}[-/.年][0-9]{{1,2}}[-/.月][0-9]{{1,2}}日?"
    r"|[0-9]{1,2}[-/.][0-9]{1,2}[-/.](?:[0-9]{4}|[2-9][0-9]|1[3-9])"
    rf"|(?:{_DAY}(?: de | of |[ -]){_MONTH}|{_MONTH} {_DAY})(?:,? | de |-)[0-9]{{4}}"
    rf"|{_DAY}-{_MONTH}-[0-9]{{2}})"
)
_TIME = (
    r"(?:[上下]午 ?)?(?:[0-9]{1,2}:[0-5][0-9](?::[0-9]{2}(?:\.[0-9]+)?)?"
    r"(?: ?[ap]\.? ?m\b\.?|z\b|\+[0-9:]{4,5})?)"
)
_DAY_OF_A_TIME = (
    rf"{_DATE}|{any_of(words.DAYS)}|{_DAY} {_MONTH}|{_MONTH} {_DAY}|[0-9]{{1,2}}/[0-9]{{1,2}}"
)
_STAMP = re.compile(
    rf"[\[(]?(?<![\w:])(?:(?:(?:{_DAY_OF_A_TIME})(?:,? (?:at |a las |- )?|t|,))?(?P<time>{_TIME})"
    rf"(?:,? {_DATE})?|{_DATE})(?![\w])[\])]?",
    re.IGNORECASE,
)
_BARE_DAY = re.compile(rf"(?:{any_of(words.DAYS)},? )?(?:{_DAY_OF_A_TIME})", re.IGNORECASE)
_AROUND_A_STAMP = " ,;:|~-–—"
_SENDER = re.compile(r"(?:\[([^\]:]+)\]|<([^>]+)>):? (?=.)|From (.+?) to Everyone ?: ?", re.I)
_PLAY = re.compile(rf"(?<!\w){CLAIM}|{HOLDS}:? ?[\[(]?[0-9]")


@dataclasses.dataclass(frozen=True)
class Line:
    """`typed` lacks only the comment, and `text` also any time stamp or list mark.

    A message in a chat starts with its sender, as in "Ann: 3x4". Like what follows `#1`, it
    `may_be_a_remark` that is no part of the game.
    """

    number: int
    typed: str
    text: str
    comment: str = ""
    follows_a_gap: bool = False
    is_message: bool = False
    may_be_a_remark: bool = False

    @property
    def relayed(self) -> str:
        """A message without its sender, who may be keeping the record for everyone."""
        return self.text.partition(":")[2].strip() if self.is_message else ""

    @property
    def hides_play(self) -> bool:
        """Whether its comment is like `#2 Bob: 3x4`, where # may have meant "number"."""
        is_numbered = not self.may_be_a_remark and _HASH_NUMBER.match(self.comment)
        return bool(is_numbered) and _looks_like_play(self.comment)

    def __str__(self) -> str:
        return f"line {self.number}, {(self.text or self.comment)[:80]!r}"

    @contextlib.contextmanager
    def blamed(self) -> Iterator[None]:
        """Put this line before the message of any InputError."""
        try:
            yield
        except InputError as error:
            raise type(error)(f"{self}: {error}") from None


def split_lines(text: str) -> list[Line]:
    """Those that are not blank, tidied."""
    typed = text.splitlines()
    for number, each in enumerate(typed, 1):
        if len(each) > _LONGEST_LINE:
            raise InputError(f"line {number} is over {_LONGEST_LINE:,} letters long")
    lines: list[Line] = []
    gap, is_saved = False, any(each.startswith("dudo record ") for each in typed)
    for number, each in rows_as_lines(typed):
        line = _tidied(number, each, hash_numbers=not is_saved)
        if _BARE_DAY.fullmatch(line.typed) and not any(above.text for above in lines):
            line = dataclasses.replace(line, text="")  # Further down, `May 5` could be a hand.
        if line.typed or line.comment:
            lines.append(dataclasses.replace(line, follows_a_gap=gap))
        gap = not (line.typed or line.comment)
    return list(_with_senders(lines))


def _tidied(number: int, whole: str, *, hash_numbers: bool = False) -> Line:
    """With `hash_numbers`, `#1` may mark a move. A saved record keeps it for comments."""
    typed, comment = _without_comment(whole)
    if hash_numbers and not typed and (mark := _HASH_NUMBER.match(comment)):
        line = _tidied(number, comment[mark.end() :].replace("#", "//"))
        is_play = comment[1] != " " and _looks_like_play(line.text)
        return dataclasses.replace(
            line, comment=comment * (not is_play), may_be_a_remark=not is_play
        )
    text, is_message = _without_stamp(typed)
    text = _without_marks(text)
    if sender := _SENDER.match(text):
        name = (sender[1] or sender[2] or sender[3]).strip()
        text, is_message = f"{name}: {text[sender.end() :]}", True
    may_be_a_remark = is_message and not _looks_like_play(text)
    return Line(number, typed, text, comment, False, is_message, may_be_a_remark)


def _without_comment(whole: str) -> tuple[str, str]:
    """The line in plain characters, but for what it has in quotes; and its comment."""

    def tidied(piece: re.Match[str]) -> str:
        quoted, curly, _, other = piece.groups()
        if other:  # Circled numbers would become digits of what follows them.
            return _EMPHASIS.sub(r"\1", plain(f"|{re.sub('[①-⒛]', '•', other)}|")[1:-1])
        return quoted or (f'"{curly}"' if curly else "")

    comment = "".join(piece[3] or "" for piece in _PIECES.finditer(whole)).rstrip()
    typed = _PIECES.sub(tidied, whole).strip()
    return "" if _RULED.fullmatch(typed) else typed, comment


def _without_stamp(text: str) -> tuple[str, bool]:
    """Also whether the stamp had a time, as that of a message has."""
    stamp = _STAMP.search(text)
    if stamp is None or text.count('"', 0, stamp.start()) % 2:
        return text, False
    before = text[: stamp.start()].rstrip(_AROUND_A_STAMP)
    after = text[stamp.end() :].lstrip(_AROUND_A_STAMP)
    if stamp[0] == stamp["time"] and re.search(r"[^\W\d] [0-9]:[0-9]{2}$", text):
        return text, False  # As in `Player 1:25`, which is a hand.
    return ": ".join(filter(None, (_without_marks(before), after))), bool(stamp["time"])


def _without_marks(text: str) -> str:
    marks = _MARKS.match(text)
    if marks is None or text.count('"', 0, marks.end()):
        return text
    rest = text[marks.end() :]
    if (quantity := re.search(r"[0-9]+[ –-]+$", marks[0])) and re.match(
        _AFTER_A_QUANTITY + "(?! ?:)", rest.casefold()
    ):
        return quantity[0] + rest
    return rest


def _looks_like_play(text: str) -> bool:
    return _PLAY.search(normalised(text)) is not None


def _with_senders(lines: Sequence[Line]) -> Iterator[Line]:
    """Some chats give the sender and the time a line of their own, above the messages."""
    above = {
        line.number
        for line, below in itertools.pairwise(lines)
        if line.is_message and line.may_be_a_remark and not below.is_message
        if re.fullmatch(rf"(?!{any_of(words.ROUND, words.TITLES)}\b)[^:]{{1,40}}", line.text, re.I)
    }
    if len(above) < max(2, sum(line.is_message and ":" in line.text for line in lines)):
        yield from lines
        return
    sender = ""
    for line in lines:
        if line.number in above:
            sender = line.text
        elif sender and line.text and not line.is_message:
            text, is_remark = f"{sender}: {line.text}", not _looks_like_play(line.text)
            yield dataclasses.replace(
                line, typed=text, text=text, is_message=True, may_be_a_remark=is_remark
            )
        else:
            yield line


def unquoted(text: str) -> str:
    """What is inside double quotes, or the text itself if it has none."""
    if not re.fullmatch(QUOTED, text):
        return text
    try:
        return str(json.loads(text))
    except ValueError:
        raise InputError(f"cannot read {text}: inside quotes, write a backslash twice") from None
