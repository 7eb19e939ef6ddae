"""`dudo solve`: solve a round of two to six players, or a two-player match."""

import argparse
from typing import Any

import dudo
from dudo._cli import describe, options, typed
from dudo._cli.executor import add_scheduler, open_executor
from dudo._cli.saving import Saving
from dudo._cli.watcher import Watcher

_FILES = ("checkpoint", "out", "force", "cache")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_dice(parser)
    parser.add_argument("--match", action="store_true", help="the whole match, not one round")
    parser.add_argument(
        "--method",
        default="auto",
        help="auto, lp or cfr; or a baseline: vanilla-cfr, cfr+, dcfr or mccfr (default: auto)",
    )
    parser.add_argument("--seed", type=int, help="for the draws of mccfr (default: 0)")
    parser.add_argument("--target", type=float, metavar="E", help="stop at this exploitability")
    parser.add_argument("--time-limit", type=float, metavar="S", help="stop after S seconds")
    parser.add_argument(
        "--memory-limit", type=typed.size, metavar="SIZE", help="such as 500MB or 2GB"
    )
    parser.add_argument("--iterations", type=int, metavar="N", help="stop after N of CFR")
    parser.add_argument("--threads", type=int, metavar="N", help="default: every core")
    parser.add_argument("--floor", default="auto", metavar="CLAIM", help="auto, none or a claim")
    parser.add_argument("--checkpoint", metavar="FILE", help="save work here, and resume from it")
    parser.add_argument("--start", metavar="FILE", help="a saved solution to tighten")
    parser.add_argument("--out", metavar="FILE", help="save the solution; NAME.flat for C and C++")
    parser.add_argument("--cache", action="store_true", help="keep the match for other commands")
    parser.add_argument("--plot", metavar="IMAGE", help="draw the bounds over time")
    options.add_force(parser)
    add_scheduler(parser)
    options.add_json(parser)
    options.add_rules(parser)


def run(arguments: argparse.Namespace) -> int:
    dice, rules = options.read_dice(arguments), options.read_rules(arguments)
    game: Any = dudo.Match(dice, rules=rules) if arguments.match else dudo.Round(dice, rules)
    start = None if arguments.start is None else dudo.load(arguments.start)
    if start is not None and (
        type(start.game) is not type(game) or len(start.game.dice) != len(game.dice)
    ):
        raise dudo.InputError(f"{arguments.start} is a solution of {start.game!r}, not {game!r}")
    if arguments.cache and not arguments.match:
        raise dudo.InputError("only a whole match is cached, so --cache needs --match")

    names = ("method", "target", "time_limit", "memory_limit", "iterations", "threads", "floor")
    settings = {name: getattr(arguments, name) for name in (*names, "seed", *_FILES)}
    watcher, history = Watcher(_status), list[dudo.Progress]()

    def progress(report: dudo.Progress) -> None:
        if not history or report.exploitability != history[-1].exploitability:
            history.append(report)
        watcher(report)

    with (
        Saving("solve", arguments) as saving,
        open_executor(arguments) as executor,
        watcher.watching(),
    ):
        solution = dudo.solve(game, **settings, start=start, executor=executor, progress=progress)
        saving.plot(lambda: dudo.plot.convergence(history))

    if arguments.json:
        ending = {"converged": solution.converged, "stopped_by": solution.stopped_by}
        where = {"out": saving.out} if arguments.out else {}
        options.print_json(describe.summary(solution) | ending | where)
    else:
        print(describe.game_text(game), describe.value_text(solution), sep="\n")
        if not solution.converged:
            short = "" if arguments.target is None else "short of the target, "
            print(
                f"Stopped {short}{describe.REASONS[str(solution.stopped_by)]}. "
                "The bounds above are proved all the same."
            )
            saving.tell_of_checkpoint()
        if saving.out:
            print(f"Saved to {saving.out}")
        if arguments.cache and not saving.status:
            print(_cache_text(rules))
    return saving.status


def _status(progress: dudo.Progress) -> str:
    bounds = f"value from {progress.lower:.6f} to {progress.upper:.6f}, "
    return (
        f"{progress.seconds:.0f} s: {'' if hasattr(progress, 'gains') else bounds}"
        f"exploitability {progress.exploitability:.2e} (Ctrl-C stops and keeps this)"
    )


def _cache_text(rules: dudo.Rules) -> str:
    try:
        found = dudo.presolved(rules)
    except dudo.NoSolutionError:
        return "Nothing is cached, as no state was solved."
    text = (
        f"These rules are played from a solution for dice {found.match.dice[0]} and "
        f"{found.match.dice[1]}, with exploitability {found.exploitability:.3g}."
    )
    if rough := len(found.states) - len(found.playable_states):
        text += (
            f" Of its {len(found.states)} states, {rough} are too rough to use: master plays "
            "those, and advice is an estimate there, until you solve for longer."
        )
    return text
