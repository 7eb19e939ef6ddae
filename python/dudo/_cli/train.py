"""`dudo train`: train a network for the master bot."""

import argparse
import contextlib
import dataclasses
import sys
from collections.abc import Callable, Iterator

import dudo
from dudo._cli import options, runs

_LOG_SECONDS = 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Without --players, --dice or rules, it plays a mix of tables and rules."
    parser.add_argument("--out", metavar="FILE", required=True, help="save the network")
    parser.add_argument("--players", type=int, nargs="+", metavar="N", help="one size or several")
    options.add_dice(parser, default=5)
    parser.set_defaults(dice=None)
    parser.add_argument("--against", metavar="BOT", help="learn in one seat against this bot")
    parser.add_argument("--start", metavar="FILE", help="a network to go on from, or master")
    parser.add_argument("--width", type=int, metavar="N", help="16, 32, up to 128 (default: 64)")
    parser.add_argument("--iterations", type=int, metavar="N", help="of about 1,000 rounds each")
    parser.add_argument("--time-limit", type=float, metavar="S", help="stop after S seconds")
    parser.add_argument("--seed", type=int, default=0, help="default: 0")
    runs.add_threads(parser)
    parser.add_argument("--device", default="auto", help="auto, cpu, gpu or jax (default: auto)")
    parser.add_argument("--checkpoint", metavar="FILE", help="save work here, and resume from it")
    parser.add_argument("--plot", metavar="IMAGE", help="draw the learning curves")
    options.add_json(parser)
    options.add_rules(parser)


def run(arguments: argparse.Namespace) -> None:
    names = ("against", "start", "width", "iterations", "time_limit", "seed", "threads")
    settings = {name: getattr(arguments, name) for name in (*names, "device", "checkpoint", "out")}
    matches = _read_matches(arguments)
    with contextlib.ExitStack() as stack:
        if arguments.plot:
            with dudo.MissingExtraError.unless_installed("train"):
                import matplotlib  # noqa: F401
            dudo.plot.check_image_path(arguments.plot)
            stack.enter_context(dudo.locked(arguments.plot, "training"))
        training = dudo.train(matches, **settings, progress=stack.enter_context(_watching()))
        if not training.history:
            raise dudo.InputError("--time-limit was too short for one iteration")
        if arguments.plot:
            dudo.plot.learning_curves(training.history).savefig(arguments.plot)

    last = training.history[-1]
    if arguments.json:
        options.print_json(dataclasses.asdict(last) | {"stopped_by": training.stopped_by})
    else:
        print(_describe(last), f"Saved. Play it as master:network={arguments.out}", sep="\n")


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


@contextlib.contextmanager
def _watching() -> Iterator[Callable[[dudo.TrainingProgress], None]]:
    """A `progress` function: a live line on a terminal, and a line a minute in a log."""
    if sys.stderr.isatty():
        from rich.console import Console

        with Console(stderr=True).status("Training") as status:
            yield lambda report: status.update(f"{_describe(report)} (Ctrl-C stops and saves)")
        return
    logged = 0.0

    def log(report: dudo.TrainingProgress) -> None:
        nonlocal logged
        if report.seconds - logged >= _LOG_SECONDS:
            print(_describe(report), file=sys.stderr, flush=True)
            logged = report.seconds

    yield log
