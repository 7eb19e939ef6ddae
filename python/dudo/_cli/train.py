"""`dudo train`: train a network for the master bot."""

import argparse
import dataclasses
import sys

import dudo
from dudo._cli import options, runs
from dudo._cli.saving import Saving, say
from dudo._cli.watcher import Watcher

_LOG_SECONDS = 60
_INTERRUPTED = 130


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Without --players, --dice or rules, it plays a mix of tables and rules."
    parser.add_argument("--out", metavar="FILE", required=True, help="save the network")
    parser.add_argument("--players", type=int, nargs="+", metavar="N", help="one size or several")
    options.add_dice(parser, default=5)
    parser.set_defaults(dice=None)
    parser.add_argument("--against", metavar="BOT", help="learn in one seat against this bot")
    parser.add_argument("--start", metavar="FILE", help="a network to go on from, or master")
    parser.add_argument("--kind", help="ranges or deals (default: ranges wherever that is quick)")
    parser.add_argument(
        "--disguise", type=float, default=0.0, metavar="X", help="pay for seeming naive to master"
    )
    parser.add_argument("--width", type=int, metavar="N", help="16, 32, up to 128")
    parser.add_argument("--iterations", type=int, metavar="N", help="the number of updates")
    parser.add_argument("--time-limit", type=float, metavar="S", help="stop after S seconds")
    parser.add_argument("--seed", type=int, default=0, help="default: 0")
    runs.add_threads(parser)
    parser.add_argument("--device", default="auto", help="auto, cpu, gpu or jax (default: auto)")
    parser.add_argument("--checkpoint", metavar="FILE", help="save work here, and resume from it")
    parser.add_argument("--plot", metavar="IMAGE", help="draw the learning curves")
    options.add_force(parser)
    options.add_json(parser)
    options.add_rules(parser)


def run(arguments: argparse.Namespace) -> int:
    names = ("against", "start", "width", "iterations", "time_limit", "seed", "threads", "device")
    settings = {
        name: getattr(arguments, name)
        for name in (*names, "checkpoint", "out", "force", "kind", "disguise")
    }
    matches = _read_matches(arguments)
    if arguments.plot:
        with dudo.MissingExtraError.unless_installed("train"):
            import matplotlib  # noqa: F401
    watcher = Watcher(lambda report: f"{_describe(report)} (Ctrl-C stops and saves)")
    logged = 0.0

    def progress(report: dudo.TrainingProgress) -> None:
        nonlocal logged
        if not sys.stderr.isatty() and report.seconds - logged >= _LOG_SECONDS:
            say(_describe(report))
            logged = report.seconds
        watcher(report)

    with Saving("train", arguments) as saving, watcher.watching("Training"):
        training = dudo.train(matches, **settings, progress=progress)
        if not training.history:
            raise dudo.InputError("--time-limit was too short for one iteration")
        saving.plot(lambda: dudo.plot.learning_curves(training.history))

    last = training.history[-1]
    if arguments.json:
        ending = {"stopped_by": training.stopped_by, "out": saving.out}
        options.print_json(dataclasses.asdict(last) | ending)
    else:
        print(_describe(last))
        if saving.out:
            print(f"Saved. Play it as master:network={saving.out}")
        if last.fraction_done < 1:
            saving.tell_of_checkpoint()
    return saving.status or (_INTERRUPTED if training.stopped_by == "interrupt" else 0)


def _read_matches(arguments: argparse.Namespace) -> list[dudo.Match] | None:
    if not (
        arguments.players or arguments.dice or arguments.against or options.has_rules(arguments)
    ):
        return None
    dice, rules = (
        options.read_dice(arguments) if arguments.dice else 5,
        options.read_rules(arguments),
    )
    return [dudo.Match(dice, players, rules) for players in arguments.players or [None]]


def _describe(report: dudo.TrainingProgress) -> str:
    gain = "" if report.gain is None else f", about {100 * report.gain:+.0f} points of matches"
    return (
        f"{report.fraction_done:.0%} in {report.seconds:.0f} s: {report.iterations:,} iterations, "
        f"{report.decisions:,} decisions, entropy {report.entropy:.2f}{gain}"
    )
