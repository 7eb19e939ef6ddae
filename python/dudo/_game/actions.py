"""Actions to and from the pairs that the core takes."""

import functools

from dudo._base import checks
from dudo._game.claim import CALZA, CHALLENGE, Claim
from dudo._game.text import parse_action

_CALLS = {CHALLENGE: (0, 0), CALZA: (0, 1)}


def to_native(action: str) -> tuple[int, int]:
    return _parse(checks.instance("an action", action, str))


@functools.lru_cache(maxsize=4096)
def _parse(text: str) -> tuple[int, int]:
    action = parse_action(text)
    return (action.quantity, action.face) if isinstance(action, Claim) else _CALLS[action]


@functools.cache
def claim_of(pair: tuple[int, int]) -> Claim:
    return Claim(*pair)


@functools.cache
def from_native(pair: tuple[int, int]) -> str:
    return claim_of(pair) if pair[0] else (CHALLENGE, CALZA)[pair[1]]
