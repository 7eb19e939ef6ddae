"""`dudo review`"""

import argparse
import collections
import dataclasses
import itertools
import sys
from collections.abc import Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

import dudo
from dudo._cli import coaching, options, season, typed
from dudo._cli.runs import progress_bar
from dudo._front import advice_wording, wording
from dudo._percent import percent

_LISTED_ACTIONS = 3
_COLOURS = {"sound": "green", "slip": "yellow", "mistake": "red", "blunder": "bold red"}
_LEGEND = """\
True: the chance that the last claim was true, going by the player's dice and
the claims. Advice: how often to play each move; = is certified, ~ an estimate.
Gave up: points of the chance to win the match, against the advice. It is the
smaller of two estimates: against experts, and against these opponents as they
had played so far. From {slip:.0f} it is a slip, from {mistake:.0f} a mistake, and from
{blunder:.0f} a blunder, as is any move that the player's own dice show to be wrong.\
""".format_map({grade: 100 * least for grade, least in dudo.Decision.GRADES.items()})


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "record",
        nargs="+",
        type=typed.path,
        help="a match saved by dudo play, typed, or exported from a chat or a sheet; "
        "or several, or a folder of them",
    )
    parser.add_argument(
        "--player", action="append", metavar="NAME", help="grade only this player; may be repeated"
    )
    parser.add_argument("--round", type=int, action="append", help="grade only this round")
    parser.add_argument("--seed", type=int, default=0, help="for the sampling (default: 0)")
    coaching.add_solution(parser)
    coaching.add_opponents(parser, "each seat")
    parser.add_argument(
        "--profiles",
        nargs="+",
        type=typed.path,
        metavar="RECORD",
        help="take everyone to play as they did in these records or folders",
    )
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="print one JSON object")
    formats.add_argument("--csv", action="store_true", help="print a row for each decision")


def run(arguments: argparse.Namespace) -> None:
    paths = arguments.record
    with progress_bar("Reviewing") as progress:
        review: dudo.Review | dudo.SeasonReview = dudo.review(
            paths[0] if len(paths) == 1 else paths,
            players=arguments.player,
            rounds=arguments.round,
            solution=coaching.read_solution(arguments),
            opponents=_opponents(arguments),
            seed=arguments.seed,
            progress=progress,
        )
    if arguments.csv:
        sys.stdout.buffer.write(review.to_csv().encode())
    elif isinstance(review, dudo.SeasonReview):
        season.show(review, as_json=arguments.json)
    elif arguments.json:
        options.print_json(
            {
                "decisions": list(map(_plain, review.decisions)),
                "given_up": review.given_up,
                "skipped": list(map(vars, review.skipped)),
                "rules": str(review.record.match.rules),
                "rules_assumed": review.record.rules_assumed,
            }
        )
    else:
        _print(review, Console(markup=False, emoji=False, highlight=False))


def _opponents(arguments: argparse.Namespace) -> str | list[str] | dict[str, dudo.Profile]:
    named = coaching.read_opponents(arguments)
    if not arguments.profiles:
        return named
    if named != "unknown":
        raise dudo.InputError("give --opponents or --profiles, not both")
    return dudo.profile(arguments.profiles)


def _plain(decision: dudo.Decision) -> dict[str, Any]:
    fields = vars(decision) | {"advice": dataclasses.asdict(decision.advice)}
    del fields["view"]
    view = decision.view
    seen = {"hand": view.hand, "dice": view.dice, "history": view.history}
    return fields | seen | {"grade": decision.grade}


def _print(review: dudo.Review, console: Console) -> None:
    record = review.record
    console.print(f"{', '.join(record.names)}: {record.match.rules}")
    for line in wording.rule_lines(record.match.rules) + wording.assumed_rules(record):
        console.print(line, style="dim")
    graded = {decision.round for decision in review.decisions}
    for number in sorted(graded | {skip.round for skip in review.skipped}):
        _print_round(review, number, console)
    console.print()
    if ending := wording.ending(record) or "The match is unfinished." * (
        not record.rounds[-1].skipped
    ):
        console.print(ending, style="bold")
    for name in review.given_up:
        console.print(_total(name, [made for made in review.decisions if made.player == name]))
    if review.skipped:
        numbers = ", ".join(str(skip.round) for skip in review.skipped)
        console.print(f"Skipped, in whole or in part: round{'s' * (',' in numbers)} {numbers}.")
    if review.in_play:
        console.print("The last round is still in play, so the bots' dice in it stay hidden.")
    elif record.from_memory:
        console.print("A move is graded only if all of its player's dice are remembered.")
    console.print(
        f"\n{_LEGEND}" if review.decisions else "There is no decision to grade.", style="dim"
    )


def _print_round(review: dudo.Review, number: int, console: Console) -> None:
    record = review.record
    played = record.rounds[number - 1]
    console.print()
    if decisions := [made for made in review.decisions if made.round == number]:
        console.print(f"Round {number}{', palifico' * played.palifico}", style="bold")
        hands = zip(record.names, played.hands, strict=True)
        console.print(
            "   ".join(f"{name}: {wording.hand_text(hand)}" for name, hand in hands if hand)
        )
        _print_decisions(decisions, console)
    if played.skipped:
        console.print(wording.skipped(record, number), style="yellow", soft_wrap=True)
    elif result := record.result_of(number):
        console.print(" ".join(wording.reveal(result, record)))


def _print_decisions(decisions: Sequence[dudo.Decision], console: Console) -> None:
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in ("Player", "After", "True", "Played", "Advice", "Gave up", "Grade"):
        grid.add_column(heading, justify="right" if heading in ("True", "Gave up") else "left")
    for decision in decisions:
        grid.add_row(*_cells(decision))
    console.print(grid)
    for decision in decisions:
        if decision.grade != "sound":
            fall = advice_wording.fall(decision, wording.whose(decision.player))
            console.print(f"{decision.action}: {fall} The advice: {decision.advice.reason}")


def _cells(decision: dudo.Decision) -> list[Text]:
    advice, colour = decision.advice, _COLOURS[decision.grade]
    likeliest = itertools.islice(advice.actions.items(), _LISTED_ACTIONS)
    mix = ", ".join(f"{action} {percent(share)}" for action, share in likeliest)
    odds = advice.informed_probability
    return [
        Text(decision.player),
        Text("".join(decision.view.history[-1:])),
        Text("" if odds is None else percent(odds)),
        Text(
            decision.action + " out of turn" * (decision.view.seat != decision.view.player), "bold"
        ),
        Text(f"{'=' if advice.source == 'equilibrium' else '~'} {mix}"),
        Text(f"{_points(decision):.1f}", colour),
        Text(decision.grade, colour),
    ]


def _points(decision: dudo.Decision) -> float:
    """As printed, so that a total is the sum of what the reader sees."""
    return round(decision.given_up * 100, 1)


def _total(name: str, decisions: Sequence[dudo.Decision]) -> str:
    counts = collections.Counter(decision.grade for decision in decisions)
    grades = ", ".join(
        f"{counts[grade]} {grade}{'s' * (counts[grade] > 1 and grade != 'sound')}"
        for grade in _COLOURS
        if counts[grade]
    )
    made = f"{len(decisions)} decision{'s' * (len(decisions) != 1)}"
    points = sum(map(_points, decisions))
    return f"{name} gave up an estimated {points:.1f} points in {made}: {grades}."
