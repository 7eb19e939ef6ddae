"""`dudo verify`: prove a solution's bounds afresh. The status is 1 if it claimed more."""

import argparse
import sys
from typing import Any

import dudo
from dudo._cli import describe, options

_OVERSTATED = 1
_ROUNDING = 1e-8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        metavar="FILE",
        help="a solution; or give --rules for a shipped or cached one",
    )
    options.add_rules(parser)
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    if (arguments.file is None) != options.has_rules(arguments):
        raise dudo.InputError(
            "give either a FILE, which holds its own rules, "
            "or --rules for a shipped or cached solution"
        )
    if arguments.file is None:
        stated = dudo.presolved(options.read_rules(arguments))
    else:
        stated = dudo.load(arguments.file)
    proved = stated.verify()
    confirmed = _confirms(proved, stated)
    if arguments.json:
        keys = (
            ("values", "gains") if isinstance(stated, dudo.MultiwaySolution) else ("lower", "upper")
        )
        stored = {f"stated_{key}": getattr(stated, key) for key in keys}
        options.print_json(describe.summary(proved) | stored | {"confirmed": confirmed})
    else:
        print(describe.game_text(proved.game), *describe.pin_lines(proved), sep="\n")
        print(describe.value_text(proved))
        if confirmed:
            print("Verified: best responses to the stored strategy confirm what the file states.")
    if not confirmed:
        print(
            "dudo verify: the stored strategy does not prove what the file states:\n"
            + describe.value_text(stated),
            file=sys.stderr,
        )
    return 0 if confirmed else _OVERSTATED


def _confirms(proved: Any, stated: Any) -> bool:
    if isinstance(stated, dudo.MatchSolution):
        return all(_within(proved.states[at], bounds, 1) for at, bounds in stated.states.items())
    if isinstance(stated, dudo.MultiwaySolution):
        seats = zip(proved.values, stated.values, proved.gains, stated.gains, strict=True)
        return all(
            abs(value - said) <= _ROUNDING and gain <= most + _ROUNDING
            for value, said, gain, most in seats
        )
    rows = (*proved.game.payoffs, *(proved.game.calza_payoffs or ()))
    scale = max(abs(payoff) for row in rows for payoff in row)
    return _within(proved, stated, scale) and stated.exact_value in (None, proved.exact_value)


def _within(proved: Any, stated: Any, scale: float) -> bool:
    slack = _ROUNDING * scale
    return bool(proved.lower >= stated.lower - slack and proved.upper <= stated.upper + slack)
