"""Claims, histories and hands, read as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import TypeAlias

from dudo import _core
from dudo._base import checks
from dudo._base.errors import InputError
from dudo._game import words
from dudo._game.claim import Claim

HandLike: TypeAlias = str | Iterable[int]
HistoryLike: TypeAlias = str | Iterable[str]

_DIGITS = "[0-9]{1,4}"
_QUANTITY = f"{_DIGITS}|{words.any_of(words.QUANTITIES)}"
_FACE = f"{_DIGITS}|{words.any_of(words.FACES)}"
_TIMES = r" ?[x×*\-–—] ?"
# Two bare numbers are a claim only with no number beside them: "3 4 5 6" could be a hand.
_BARE = rf"{_DIGITS} {_DIGITS}(?![0-9]|'?s\b)"

# The patterns of the grammar, for text that has been through `normalised`.
CLAIM = (
    rf"(?:(?!{_BARE})|(?<![0-9] )(?={_BARE}(?! ?[0-9x×*\-–—])))"
    rf"(?P<quantity>{_QUANTITY})(?:{_TIMES}| )(?P<face>{_FACE})(?:'?s|es)?\b"
)
CALL = rf"(?P<call>{words.any_of(words.CALLS)})\b"
SAYS = rf"(?:(?:i|yo) )?(?:{words.any_of(words.SAYS)}\b:? ?){{0,2}}['\"¡]*"
HAND = r"[\[(]? ?[0-9]++(?:(?: ?[-–] ?[0-9]++)++|(?:[ ,;]++[0-9]++)*+)(?:[ ,;]*[\])])?"

_PLAIN_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


def normalised(text: str) -> str:
    """In lower case, with single spaces and plain quotes."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().translate(_PLAIN_QUOTES).split())


def number_of(word: str, table: Mapping[str, int]) -> int:
    return table[word] if word in table else int(word)


def claim_of(found: re.Match[str]) -> Claim:
    """The claim that `CLAIM` found."""
    return Claim(
        number_of(found["quantity"], words.QUANTITIES), number_of(found["face"], words.FACES)
    )


def parse_action(text: str) -> str:
    """A `Claim`, "dudo" or "calza", from text such as "3x4", "three fours" or "Liar!"."""
    if isinstance(text, Claim):
        return text
    typed = normalised(checks.instance("an action", text, str)).strip("¡!. ")
    if found := re.fullmatch(rf"{SAYS}(?:{CLAIM}|{CALL})['\"!.]*", typed):
        return words.CALLS[found["call"]] if found["call"] else claim_of(found)
    raise InputError(
        f"cannot read {text!r} as an action: write a claim like 3x4 or 'three fours', or dudo"
    )


def parse_history(history: HistoryLike) -> tuple[Claim, ...]:
    """Claims, from a sequence of them or from one string with spaces or commas between them."""
    if not isinstance(history, Iterable):
        raise TypeError(f"a history must be a sequence of claims or a string, not {history!r}")
    claims = []
    if isinstance(history, str):
        typed, start = normalised(history), 0
        while found := re.compile(f"[ ,;]*{CLAIM}").match(typed, start):
            claims.append(claim_of(found))
            start = found.end()
        if rest := typed[start:].strip(" ,;"):
            raise InputError(
                f"cannot read {rest!r} in the history {history!r}: "
                "write claims like 3x4, with spaces or commas between them"
            )
        return tuple(claims)
    for text in history:
        action = parse_action(text)
        if not isinstance(action, Claim):
            raise InputError(f"a history holds only claims, not {text!r}")
        claims.append(action)
    return tuple(claims)


def parse_hand(hand: HandLike, *, faces: int = 6) -> tuple[int, ...]:
    """Sorted faces, from a sequence of them or from text such as "1,3,3", "1 3 3" or "133"."""
    faces = checks.integer("faces", faces, 2, _core.MAX_FACES)
    if isinstance(hand, str):
        typed = normalised(hand).strip("()[] ,;")
        dice = re.findall("[0-9]+", typed) if re.fullmatch(HAND, typed) else []
        if faces <= 9:
            dice = list("".join(dice)) if len(dice) == 1 else dice
        if not dice or any(len(die) > 10 for die in dice):
            raise InputError(f"cannot read {hand!r} as a hand: write its faces like 1,3,3")
        hand = map(int, dice)
    elif not isinstance(hand, Iterable):
        raise TypeError(f"a hand must be a sequence of faces, such as (3,), not {hand!r}")
    return tuple(sorted(checks.integer("a die's face", die, 1, faces) for die in hand))


def native_history(history: HistoryLike) -> list[tuple[int, int]]:
    """A history as the core takes it."""
    return [(claim.quantity, claim.face) for claim in parse_history(history)]
