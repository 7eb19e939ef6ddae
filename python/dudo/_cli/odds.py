"""`dudo odds`"""

import argparse
import dataclasses
import sys

import dudo
from dudo._cli import options, typed
from dudo._front import wording
from dudo._percent import percent

_RARE = 0.01
_UNHEARD_OF = 1e-9


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # After a flag with several values, the claim would be taken for one more.
    parser.usage = "%(prog)s CLAIM --dice N [--hand FACES] [options]"
    parser.add_argument("claim", nargs="+", help="such as 9x6, or nine sixes")
    parser.add_argument(
        "--dice",
        required=True,
        action=typed.CountsOnce,
        nargs="+",
        metavar="N",
        help="all the dice on the table, yours too: their total, or each player's count",
    )
    parser.add_argument(
        "--hand", action=typed.Once, nargs="+", metavar="FACES", help="your dice, such as 1,3,3,5,6"
    )
    parser.add_argument(
        "--palifico-round", action="store_true", help="this is a palifico round: no face is wild"
    )
    options.add_rules(parser)
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    odds = dudo.odds(
        " ".join(arguments.claim),
        arguments.dice[0] if len(arguments.dice) == 1 else arguments.dice,
        arguments.hand and " ".join(arguments.hand),
        options.read_rules(arguments),
        palifico=arguments.palifico_round,
    )
    if arguments.palifico and not arguments.palifico_round:
        print(
            "--palifico only sets the rule: if this is a palifico round, add --palifico-round.",
            file=sys.stderr,
        )
    if arguments.json:
        options.print_json(dataclasses.asdict(odds))
        return
    claim = odds.claim
    counted = f"only {claim.face}s count" if odds.wild is None else f"{odds.wild}s count too"
    print(f"{claim} with {wording.dice_count(odds.dice)} on the table in all; {counted}.")
    if odds.hand:
        print(_what_is_needed(odds))
    # Among many dice, a near certainty rounds to 1.
    certain = odds.held >= claim.quantity or odds.expected == odds.dice
    print(f"At least {claim.quantity}: {_chance(odds.at_least, certain)}")
    print(f"Exactly {claim.quantity}: {_chance(odds.exactly, certain)}")
    print(f"On average there are {odds.expected:.1f}.")


def _what_is_needed(odds: dudo.Odds) -> str:
    needed, unseen = odds.claim.quantity - odds.held, odds.dice - len(odds.hand)
    if needed <= 0:
        return f"You hold {odds.held}, which is enough."
    others = f"the other {wording.dice_count(unseen)}" if unseen else "no other dice"
    return f"You hold {odds.held or 'none'}, and need {needed} from {others}."


def _chance(chance: float, certain: bool) -> str:
    if chance == 0:
        return "impossible"
    if chance < _UNHEARD_OF:
        return "less than 1 in a billion"
    if chance < _RARE:
        return f"about 1 in {float(f'{1 / chance:.2g}'):,.0f}"
    return percent(chance if certain else min(chance, 1 - _RARE / 2))
