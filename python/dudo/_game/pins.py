"""Choices that `fixed=` makes part of the game."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from dudo import _core
from dudo._base.errors import IllegalMoveError, InputError
from dudo._base.rationals import simple_fraction
from dudo._game.claim import CHALLENGE
from dudo._game.round import Round
from dudo._game.subgame import Subgame, as_subgame
from dudo._game.text import HandLike, HistoryLike, parse_action, parse_history

# A sorted hand, or None for every hand that has no pin of its own, and a history.
PinKey: TypeAlias = tuple[tuple[int, ...] | None, tuple[str, ...]]
Pins: TypeAlias = Mapping[PinKey, Mapping[str, Fraction]]
NativePin: TypeAlias = tuple[tuple[int, ...], int, list[tuple[int, float]]]

_ROUNDING = 1e-9
_SHAPE = 'such as {((2,), ()): {"1x4": 0.5, "1x5": 0.5}}'


class Pin(NamedTuple):
    """A pin in the core's numbers: rungs, a hand's index, and a mix by rung or CHALLENGE."""

    history: tuple[int, ...]
    hand: int
    mix: dict[int, Fraction]


def read_pins(played: Round | Subgame, fixed: object) -> Pins:
    """Check `fixed`, and spell it one way: sorted hands, claims, and fractions above 0."""
    if fixed is None:
        return {}
    if not isinstance(fixed, Mapping):
        raise TypeError(f"fixed must be a mapping, {_SHAPE}, not {type(fixed).__name__}")
    scope = as_subgame(played)
    pins: dict[PinKey, dict[str, Fraction]] = {}
    for key, mix in fixed.items():
        if not (isinstance(key, tuple) and len(key) == 2 and isinstance(mix, Mapping)):
            raise TypeError(f"fixed maps (hand, history) to a mix, {_SHAPE}, not {key!r}: {mix!r}")
        try:
            hand, history = read_key(scope, *key)
            if (hand, history) in pins:
                raise InputError("this hand and history are pinned twice")
            pins[hand, history] = _read_mix(mix, scope.game.legal_actions(history))
        except (InputError, TypeError) as error:
            raise type(error)(f"fixed[{key!r}]: {error}") from None
    return pins


def read_key(scope: Subgame, hand: HandLike | None, history: HistoryLike) -> PinKey:
    faces, claims = None if hand is None else scope.game._faces(hand), parse_history(history)
    if faces is not None:
        scope.game.hand_index(len(claims) % 2, faces)
    scope._native.check_reaches(scope.game._rungs(claims))
    return faces, claims


def _read_mix(given: Mapping[str, object], legal: tuple[str, ...]) -> dict[str, Fraction]:
    mix: dict[str, Fraction] = {}
    for text, chance in given.items():
        action = parse_action(text)
        if action not in legal:
            raise IllegalMoveError(f"{action} is not legal there; these are: {' '.join(legal)}")
        if action in mix:
            raise InputError(f"{action} is given twice")
        mix[action] = simple_fraction(f"the probability of {action}", chance)
        if not 0 <= mix[action] <= 1 + _ROUNDING:
            raise InputError(f"the probability of {action} must be from 0 to 1, not {chance}")
    total = sum(mix.values(), Fraction(0))
    if abs(float(total) - 1) > _ROUNDING:
        raise InputError(f"the probabilities must add up to 1, not {float(total):.10g}")
    return {action: mix[action] / total for action in legal if mix.get(action)}


def numbered(game: Round, fixed: Pins) -> list[Pin]:
    """A pin for each hand that is bound."""
    rungs = {CHALLENGE: _core.CHALLENGE} | {move: rung for rung, move in enumerate(game._actions)}
    pins = []
    for (hand, history), mix in fixed.items():
        player = len(history) % 2
        if hand is None:
            everyone = enumerate(game._hands[player].tolist())
            hands = [at for at, faces in everyone if (tuple(faces), history) not in fixed]
        else:
            hands = [game.hand_index(player, hand)]
        claims = tuple(game._rungs(history))
        by_rung = {rungs[action]: chance for action, chance in mix.items()}
        pins += [Pin(claims, at, by_rung) for at in hands]
    return pins


def native_pins(game: Round, fixed: Pins) -> list[NativePin]:
    """Pins as the core takes them."""
    return [
        (history, hand, [(rung, float(chance)) for rung, chance in mix.items()])
        for history, hand, mix in numbered(game, fixed)
    ]
