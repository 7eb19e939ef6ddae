"""`dudo advise`"""

import argparse
import dataclasses
import sys
from collections.abc import Sequence

import dudo
from dudo._cli import coaching, options, typed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--hand",
        required=True,
        action=typed.Once,
        nargs="+",
        metavar="FACES",
        help="your dice, such as 1,3,3,5,6",
    )
    parser.add_argument(
        "--dice",
        action=typed.CountsOnce,
        nargs="+",
        metavar="N",
        help="every player's count, from the round's opener on (default: two, like your hand)",
    )
    parser.add_argument(
        "--history",
        nargs="*",
        action=typed.History,
        default="",
        metavar="CLAIMS",
        help='the claims of the round so far, such as "3x6 4x2"',
    )
    parser.add_argument(
        "--palifico-round", action="store_true", help="this round is a palifico round"
    )
    parser.add_argument(
        "--had-palifico",
        nargs="+",
        type=int,
        default=(),
        metavar="N",
        help="players, from 1 for the opener, who have had a palifico round and won dice back",
    )
    parser.add_argument(
        "--starting-dice",
        type=int,
        metavar="N",
        help="dice each at the start, beyond which calza wins none back "
        "(default: 5, or the most in --dice if that is more)",
    )
    coaching.add_opponents(parser, "each other player, from the one after you on")
    coaching.add_solution(parser)
    options.add_rules(parser)
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    solution = coaching.read_solution(arguments)
    rules = coaching.read_rules(arguments, solution)
    if arguments.palifico_round and arguments.palifico is None:
        rules = dataclasses.replace(rules, palifico=True)
    hand = dudo.parse_hand(" ".join(arguments.hand), faces=rules.faces)
    dice = arguments.dice or [len(hand)]
    dice = dice * 2 if len(dice) == 1 else dice
    history = dudo.parse_history(arguments.history)
    if not arguments.palifico_round and _could_be_palifico(hand, dice, history, rules):
        print(
            "The opener has one die, and this is taken for an ordinary round. --palifico only "
            "sets the rule: if this is their palifico round, add --palifico-round.",
            file=sys.stderr,
        )
    if not all(1 <= player <= len(dice) for player in arguments.had_palifico):
        raise dudo.InputError(f"--had-palifico takes players from 1, the opener, to {len(dice)}")
    view = dudo.View(
        hand,
        dice,
        history,
        rules,
        palifico=arguments.palifico_round,
        starting_dice=arguments.starting_dice,
        had_palifico=[player - 1 for player in arguments.had_palifico],
    )
    advice = dudo.advise(view, solution=solution, opponents=coaching.read_opponents(arguments))
    if arguments.json:
        options.print_json(dataclasses.asdict(advice))
    else:
        names = ["The opener", *(f"Player {number}" for number in range(2, len(dice) + 1))]
        names = ["Your opponent"] * 2 if len(dice) == 2 else names
        print("\n".join(coaching.advice_lines(advice, view, names)))


def _could_be_palifico(
    hand: Sequence[int], dice: Sequence[int], history: Sequence[str], rules: dudo.Rules
) -> bool:
    try:
        dudo.View(hand, dice, history, rules, palifico=True)
    except dudo.InputError:
        return False
    return dice[0] == 1
