"""`dudo export`: write a game or a strategy for another tool."""

import argparse
from pathlib import Path
from typing import TypeAlias

import dudo
from dudo._cli import options, typed

_AnySolution: TypeAlias = "dudo.Solution | dudo.MultiwaySolution | dudo.MatchSolution"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "solution",
        nargs="?",
        metavar="SOLUTION",
        help="a file from dudo solve --out, to export as csv; without one, csv solves the game",
    )
    parser.add_argument("--out", required=True, metavar="FILE", help="the file to write")
    parser.add_argument(
        "--format",
        type=str.lower,
        choices=("mps", "mps-min", "efg", "npz", "csv", "flat"),
        help="a game as mps, mps-min (for GLPK and CBC), efg or npz, or a strategy as csv, "
        "or a SOLUTION as flat (for C and C++) (default: the suffix of FILE)",
    )
    parser.add_argument(
        "--player", type=int, help="whose LP an mps file holds: 0 (the opener, the default) or 1"
    )
    options.add_dice(parser)
    parser.set_defaults(dice=None)
    options.add_rules(parser)
    options.add_force(parser)
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    out = typed.path(arguments.out)
    source: dudo.Round | dudo.Solution | dudo.MultiwaySolution
    form = arguments.format or out.suffix.lower().removeprefix(".")
    if form == "flat":
        _flatten(arguments, out)
        return
    if arguments.solution is not None:
        source = _load(arguments, out)
    else:
        dice = 1 if arguments.dice is None else options.read_dice(arguments)
        source = dudo.Round(dice, options.read_rules(arguments))
        if form == "csv":
            with dudo.Output(out, "a CSV export", force=arguments.force):  # Refuse before the work.
                source = dudo.solve(source)
    dudo.export(
        source, out, format=arguments.format, player=arguments.player, force=arguments.force
    )
    _report(arguments, out)


def _report(arguments: argparse.Namespace, out: Path) -> None:
    if arguments.json:
        options.print_json({"out": str(out), "bytes": out.stat().st_size})


def _flatten(arguments: argparse.Namespace, out: Path) -> None:
    if arguments.solution is None or arguments.player is not None:
        raise dudo.InputError("the flat form needs a SOLUTION, and holds every player")
    whole = arguments.dice is None
    solution = _open(arguments, out) if whole else _load(arguments, out)
    _report(arguments, solution.save(out, flat=True, force=arguments.force))


def _open(arguments: argparse.Namespace, out: Path) -> _AnySolution:
    if options.has_rules(arguments):
        raise dudo.InputError("a solution file has its own rules, so leave out the rule flags")
    solution: _AnySolution = dudo.load(arguments.solution)
    if out.exists() and out.samefile(typed.path(arguments.solution)):
        raise dudo.InputError(f"--out would overwrite the solution {arguments.solution}")
    return solution


def _load(arguments: argparse.Namespace, out: Path) -> dudo.Solution | dudo.MultiwaySolution:
    solution = _open(arguments, out)
    if not isinstance(solution, dudo.MatchSolution):
        if arguments.dice is not None:
            raise dudo.InputError("a round's solution has its own dice, so leave out --dice")
        return solution
    if arguments.dice is None:
        raise dudo.InputError("this solution is of a match, so choose a round with --dice")
    return solution.round(dudo.Round(options.read_dice(arguments)).dice)
