"""`dudo review`"""

import argparse
import dataclasses
import itertools
import sys
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

import dudo
from dudo._cli import coaching, options, typed
from dudo._cli.runs import progress_bar
from dudo._front import wording

_LISTED_ACTIONS = 3
_SLIP, _MISTAKE = 0.01, 0.04
_LEGEND = """\
Odds: that the last claim was true, going by the player's own dice.
Mix: = marks the certified equilibrium, ? a guess by the belief bot.
Gave up: an estimate, in points of win probability, against the best action
found. It is measured against the solution or, where marked ~, by roll-outs."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "record", type=typed.path, help="a match saved by dudo play, or typed by hand"
    )
    parser.add_argument(
        "--player", action="append", metavar="NAME", help="grade only this player; may be repeated"
    )
    parser.add_argument("--round", type=int, action="append", help="grade only this round")
    parser.add_argument("--seed", type=int, default=0, help="for the roll-outs (default: 0)")
    coaching.add_solution(parser)
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="print one JSON object")
    formats.add_argument("--csv", action="store_true", help="print a row for each decision")


def run(arguments: argparse.Namespace) -> None:
    record = dudo.Record.load(arguments.record)
    with progress_bar("Reviewing") as progress:
        review = dudo.review(
            record,
            players=arguments.player,
            rounds=arguments.round,
            solution=coaching.read_solution(arguments),
            seed=arguments.seed,
            progress=progress,
        )
    if arguments.json:
        decisions = list(map(_plain, review.decisions))
        options.print_json({"decisions": decisions, "given_up": review.given_up})
    elif arguments.csv:
        sys.stdout.buffer.write(review.to_csv().encode())
    else:
        _print(review, Console(markup=False, emoji=False, highlight=False))


def _plain(decision: dudo.Decision) -> dict[str, Any]:
    fields = vars(decision) | {"advice": dataclasses.asdict(decision.advice)}
    del fields["view"]
    view = decision.view
    return fields | {"hand": view.hand, "dice": view.dice, "history": view.history}


def _print(review: dudo.Review, console: Console) -> None:
    record = review.record
    table = record.table()
    console.print(f"{', '.join(record.names)}: {record.match.rules}")
    for line in wording.rule_lines(record.match.rules):
        console.print(line, style="dim")
    for number, group in itertools.groupby(review.decisions, lambda decision: decision.round):
        played = record.rounds[number - 1]
        console.print(f"\nRound {number}{', palifico' * played.palifico}", style="bold")
        hands = zip(record.names, played.hands, strict=True)
        console.print(
            "   ".join(f"{name}: {' '.join(map(str, hand))}" for name, hand in hands if hand)
        )
        grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for heading in ("Player", "After", "Odds", "Played", "Mix", "Gave up", "Best"):
            grid.add_column(heading, justify="right" if heading in ("Odds", "Gave up") else "left")
        for decision in group:
            grid.add_row(*_cells(decision))
        console.print(grid)
        if number <= len(table.results):
            console.print(" ".join(wording.reveal(table.results[number - 1], table)))
    console.print(f"\n{wording.ending(table) or 'The match is unfinished.'}", style="bold")
    for name, total in review.given_up.items():
        count = sum(decision.player == name for decision in review.decisions)
        decisions = f"{count} decision{'s' * (count != 1)}"
        console.print(f"{name} gave up an estimated {total * 100:.1f} points in {decisions}.")
    console.print(
        f"\n{_LEGEND}" if review.decisions else "There is no decision to grade.", style="dim"
    )


def _cells(decision: dudo.Decision) -> list[Text]:
    advice, lost = decision.advice, decision.given_up
    likeliest = itertools.islice(advice.actions.items(), _LISTED_ACTIONS)
    mix = ", ".join(f"{action} {wording.percent(share)}" for action, share in likeliest)
    colour = "red" if lost >= _MISTAKE else "yellow" if lost >= _SLIP else "green"
    odds = advice.claim_probability
    return [
        Text(decision.player),
        Text("".join(decision.view.history[-1:])),
        Text("" if odds is None else wording.percent(odds)),
        Text(
            decision.action + " out of turn" * (decision.view.seat != decision.view.player), "bold"
        ),
        Text(f"{'=' if advice.source == 'equilibrium' else '?'} {mix}"),
        Text(f"{'~' * (decision.method == 'roll-outs')}{lost * 100:.1f}", colour),
        Text(decision.best if lost >= _SLIP else ""),
    ]
