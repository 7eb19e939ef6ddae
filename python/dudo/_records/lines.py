"""A record's lines, with their comments set apart, and the quoting and wording that they share."""

import contextlib
import dataclasses
import json
import re
from collections.abc import Iterator

from dudo._base.errors import InputError

QUOTED = r'(?<!\\)"(?:\\.|[^"\\])*+"'

_LONGEST_LINE = 20_000
_PIECES = re.compile(rf'({QUOTED})|\u201c([^"\u201c\u201d]*)\u201d|((?:#|//).*)|(\s+)')
_LIST_MARK = re.compile(r"^(?:(?:\(?\d+[.)])+|[-*•>–]) ?")
_RULED = re.compile(r"[-=_*~,; ]*")


@dataclasses.dataclass(frozen=True)
class Line:
    """`text` has no comment, list mark or repeated space, and may be empty."""

    number: int
    text: str
    comment: str
    follows_a_gap: bool

    def __str__(self) -> str:
        return f"line {self.number}, {(self.text or self.comment)[:80]!r}"

    @contextlib.contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise type(error)(f"{self}: {error}") from None


def split_lines(text: str) -> Iterator[Line]:
    """Those that are not blank."""
    gap = False
    for number, typed in enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), 1):
        if len(typed) > _LONGEST_LINE:
            raise InputError(f"line {number} is over {_LONGEST_LINE:,} letters long")
        comment = "".join(piece[3] or "" for piece in _PIECES.finditer(typed)).rstrip()
        tidy = _PIECES.sub(_tidied, typed).strip()
        tidy = "" if _RULED.fullmatch(tidy) else _LIST_MARK.sub("", tidy)
        if tidy or comment:
            yield Line(number, tidy, comment, gap)
        gap = not (tidy or comment)


def _tidied(piece: re.Match[str]) -> str:
    quoted, curly, _, space = piece.groups()
    return quoted or (f'"{curly}"' if curly else " " * bool(space))


def unquoted(text: str) -> str:
    if not re.fullmatch(QUOTED, text):
        return text
    try:
        return str(json.loads(text))
    except ValueError:
        raise InputError(f"cannot read {text}: inside quotes, write a backslash twice") from None


def does(name: str, verb: str) -> str:
    """Such as "Ann loses", but "You lose": that is a person's name until they give another."""
    if name.casefold() == "you":
        verb = {"has": "have", "is": "are"}.get(verb, verb.removesuffix("s"))
    return f"{name} {verb}"


def whose(name: str) -> str:
    return "your" if name.casefold() == "you" else f"{name}'s"
