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
# Two bare numbers are a claim only with no number beside them: "3 4 5 6" could be a hand.
_BARE = rf"{_DIGITS} {_DIGITS}(?![0-9]|'?s\b)"
# Chinese is written without spaces. A class of just its letters would be slow to compile.
_BESIDE_CHINESE = r"(?<=[^\x00-\xff])|(?=[^\x00-\xff])"

# The patterns of the grammar, for text that has been through `normalised`.
EDGE = rf"(?:\b|{_BESIDE_CHINESE})"
GAP = f"(?: |{_BESIDE_CHINESE})"
FACE = rf"(?P<face>{_FACE})(?:'?s|es|点|點)?{EDGE}"
CLAIM = (
    rf"(?:(?!{_BARE})|(?<![0-9] )(?={_BARE}(?! ?[0-9x×*\-–—])))"
    rf"(?P<quantity>{_QUANTITY})(?: ?{words.any_of(words.TIMES)} ?| ){FACE}"
)
CALL = rf"(?P<call>{words.any_of(words.CALLS)}){EDGE}"
SAYS = rf"\[?(?:{words.any_of(words.SAYS)}{EDGE}:? ?){{0,2}}['\"¡\[]*"
HAND = r"[\[(]? ?[0-9]++(?:(?: ?[-–/] ?[0-9]++)++|(?:[ ,;]++[0-9]++)*+)(?:[ ,;]*[\])])?"

_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u00b4\u02bc", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\u2010\u2011\u2212", "-")
    | {"\u3001": ",", "\u3002": "."}
    | {glyph: f" {face} " for face, glyph in enumerate("⚀⚁⚂⚃⚄⚅", 1)}
)
_EMOJI_STYLES = "\ufe0e\ufe0f\u20e3"
_BID_WITH_A_COMMA = re.compile(r"\b(bids?) ?:? ?([0-9]+) ?, ?([0-9]+)\b(?![ ,]*[0-9x×])")


def visible(text: str) -> str:
    """Without the characters that take no room, such as a chat's marks of direction."""
    if text.isascii():
        return text
    return "".join(c for c in text if unicodedata.category(c) != "Cf" and c not in _EMOJI_STYLES)


def plain(text: str) -> str:
    """With ordinary digits, punctuation and spaces, and one space at a time."""
    return " ".join(unicodedata.normalize("NFKC", visible(text).translate(_PLAIN)).split())


def normalised(text: str) -> str:
    """`plain`, in lower case. Two numbers with a comma are a claim only in "bid: 3, 4"."""
    return _BID_WITH_A_COMMA.sub(r"\1 \2x\3", plain(text).casefold())


def number_of(word: str, table: Mapping[str, int]) -> int:
    """What digits, or a word of the table, stand for."""
    return table[word] if word in table else int(word)


def claim_of(found: re.Match[str]) -> Claim:
    """The claim that `CLAIM` found."""
    return Claim(
        number_of(found["quantity"], words.QUANTITIES), number_of(found["face"], words.FACES)
    )


def parse_action(text: str) -> str:
    """A `Claim`, "dudo" or "calza", from what a player types.

    Args:
        text: Such as "3x4", "three fours", "[Bid: 3, 4]", "3个4" or "Liar!".
    """
    if isinstance(text, Claim):
        return text
    typed = normalised(checks.instance("an action", text, str)).strip("¡!. ")
    speaker = f"(?:{words.any_of(words.FIRST_PERSON)}{GAP})?"
    if found := re.fullmatch(rf"{speaker}{SAYS}(?:{CLAIM}|{CALL})['\"!.\]]*", typed):
        return words.CALLS[found["call"]] if found["call"] else claim_of(found)
    raise InputError(
        f"cannot read {text!r} as an action: write a claim like 3x4 or 'three fours', or dudo"
    )


def parse_history(history: HistoryLike) -> tuple[Claim, ...]:
    """The claims of a round, in the order in which they were made.

    Args:
        history: A sequence of claims, or one string with spaces or commas between them.
    """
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
    """The faces of a hand, sorted.

    Args:
        hand: A sequence of faces, or text such as "1,3,3", "1 3 3" or "133".
        faces: The sides of a die. With more than nine, digits do not run together.
    """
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
