"""Words and numbers for a solution, as `show` and `verify` print them."""

import decimal
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

import dudo

PLAYERS = ("opener", "responder")
REASONS = {
    "target": "as far as its arithmetic goes",
    "time": "at the time limit",
    "memory": "at the memory limit",
    "iterations": "at the limit on iterations",
    "interrupt": "by Ctrl-C or a signal",
}

# A fraction stands alone while it can be read at a glance, and is left out once it is too long.
_PLAIN_DENOMINATOR = 100
_LONGEST_DENOMINATOR = 10**12


def fraction_text(fraction: Fraction | None) -> str | None:
    """Unlike `str`, it takes terms of any length."""
    if fraction is None:
        return None
    numerator, denominator = map(decimal.Decimal, fraction.as_integer_ratio())
    return f"{numerator:f}" if denominator == 1 else f"{numerator:f}/{denominator:f}"


def bound_text(bound: float, *, upper: bool) -> str:
    """Rounded outward, so that the printed number is a bound too."""
    rounding = decimal.ROUND_CEILING if upper else decimal.ROUND_FLOOR
    return f"{decimal.Decimal(bound).quantize(decimal.Decimal('1e-9'), rounding):f}"


def hand_text(hand: Iterable[int]) -> str:
    return ",".join(map(str, hand))


def position_text(history: tuple[str, ...], players: int = 2) -> str:
    seat = len(history) % players
    mover = PLAYERS[seat] if players == 2 or seat == 0 else f"player in seat {seat}"
    return f"{mover}, " + (f"after {' '.join(history)}" if history else "to open")


def dice_text(dice: tuple[int, ...]) -> str:
    return f"{', '.join(map(str, dice[:-1]))} and {dice[-1]}"


def mix_text(mix: Mapping[str, Fraction] | Mapping[str, float]) -> str:
    if len(mix) == 1:
        return f"{next(iter(mix))} always"
    return ", ".join(f"{action} {_chance_text(chance)}" for action, chance in mix.items())


def _chance_text(chance: Fraction | float) -> str:
    percent = f"{100 * float(chance):.3g}%"
    if not isinstance(chance, Fraction) or chance.denominator > _LONGEST_DENOMINATOR:
        return percent
    return str(chance) if chance.denominator <= _PLAIN_DENOMINATOR else f"{chance} ({percent})"


def game_text(game: "dudo.Round | dudo.Match") -> str:
    kind = "Round" if isinstance(game, dudo.Round) else "Match"
    return f"{kind} with dice {dice_text(game.dice)}, under {game.rules}"


def value_text(solution: Any) -> str:
    if isinstance(solution, dudo.MultiwaySolution):
        seats = (
            f"Seat {seat}: value {value:+.9f}, and deviating alone gains at most "
            f"{bound_text(gain, upper=True)}\n"
            for seat, (value, gain) in enumerate(zip(solution.values, solution.gains, strict=True))
        )
        return f"{''.join(seats)}Exploitability: {solution.exploitability:.3g}"
    lower, upper = bound_text(solution.lower, upper=False), bound_text(solution.upper, upper=True)
    exact = fraction_text(getattr(solution, "exact_value", None))
    value = f"from {lower} to {upper}" if exact is None else f"exactly {exact} ({lower} to {upper})"
    return f"Value for the opener: {value}\nExploitability: {solution.exploitability:.3g}"


def pin_lines(solution: Any) -> list[str]:
    """What sets the solved game apart from the plain one: its subgame, and its pins."""
    lines = []
    if (subgame := getattr(solution, "subgame", None)) is not None:
        opener, responder = ((weights > 0).sum() for weights in subgame.ranges)
        lines.append(
            f"Subgame: the {position_text(subgame.history)}, "
            f"with ranges of {opener} and {responder} hands"
        )
    for (hand, history), mix in getattr(solution, "fixed", {}).items():
        hands = "any hand" if hand is None else hand_text(hand)
        lines.append(f"Pinned: {position_text(history)}, with {hands}: {mix_text(mix)}")
    return lines


def summary(solution: Any) -> dict[str, Any]:
    """The JSON keys that describe a solved round or match."""
    game = {"dice": solution.game.dice, "rules": str(solution.game.rules)}
    if isinstance(solution, dudo.MultiwaySolution):
        return game | {key: getattr(solution, key) for key in ("values", "gains", "exploitability")}
    return (
        game
        | {
            "value": solution.value,
            "lower": solution.lower,
            "upper": solution.upper,
            "exploitability": solution.exploitability,
            "exact_value": fraction_text(getattr(solution, "exact_value", None)),
            "fixed": [
                {
                    "hand": hand,
                    "history": history,
                    "mix": {a: fraction_text(p) for a, p in mix.items()},
                }
                for (hand, history), mix in getattr(solution, "fixed", {}).items()
            ],
        }
        | _subgame_keys(getattr(solution, "subgame", None))
    )


def _subgame_keys(subgame: "dudo.Subgame | None") -> dict[str, Any]:
    if subgame is None:
        return {}
    ranges = [weights.tolist() for weights in subgame.ranges]
    return {"subgame": {"history": subgame.history, "ranges": ranges}}
