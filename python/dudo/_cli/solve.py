"""`dudo solve`: solve a round of two to six players, or a two-player match."""

import argparse
import contextlib
import os
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import dudo
from dudo._cli import describe, options, typed
from dudo._cli.executor import add_scheduler, open_executor
from dudo._cli.watcher import Watcher

_NOT_ALL_WRITTEN = 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_dice(parser)
    parser.add_argument("--match", action="store_true", help="the whole match, not one round")
    parser.add_argument("--method", default="auto", help="auto, lp or cfr (default: auto)")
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
    _check_outputs(arguments)

    names = ("method", "target", "time_limit", "memory_limit", "iterations", "threads", "floor")
    settings = {name: getattr(arguments, name) for name in (*names, "checkpoint", "cache")}
    watcher, history = Watcher(_status), list[dudo.Progress]()

    def progress(report: dudo.Progress) -> None:
        if not history or report.exploitability != history[-1].exploitability:
            history.append(report)
        watcher(report)

    unwritten: list[object] = []

    def complain(problem: object, category: type[Warning] = dudo.SaveWarning, *_: object) -> None:
        print(f"dudo solve: {problem}", file=sys.stderr)
        if category is dudo.SaveWarning:
            unwritten.append(problem)

    with (
        _own_output(arguments.out),
        open_executor(arguments) as executor,
        watcher.watching(),
        warnings.catch_warnings(),
    ):
        warnings.simplefilter("always", dudo.SaveWarning)
        warnings.showwarning = complain  # type: ignore[assignment]
        solution = dudo.solve(game, **settings, start=start, executor=executor, progress=progress)
        saved = arguments.out and _save(solution, arguments.out, complain)
    if arguments.plot:
        try:
            dudo.plot.convergence(history).savefig(os.path.expanduser(arguments.plot))
        except OSError as error:
            complain(f"cannot write {arguments.plot}: {error.strerror}")

    if arguments.json:
        ending = {"converged": solution.converged, "stopped_by": solution.stopped_by}
        options.print_json(describe.summary(solution) | ending)
    else:
        print(describe.game_text(game), describe.value_text(solution), sep="\n")
        if not solution.converged:
            print(
                f"Stopped short of the target, {describe.REASONS[str(solution.stopped_by)]}. "
                "The bounds above are proved all the same."
            )
        if saved:
            print(f"Saved to {saved}")
        if arguments.cache and not unwritten:
            print(_cache_text(rules))
    return _NOT_ALL_WRITTEN if unwritten else 0


def _status(progress: dudo.Progress) -> str:
    bounds = f"value from {progress.lower:.6f} to {progress.upper:.6f}, "
    return (
        f"{progress.seconds:.0f} s: {'' if hasattr(progress, 'gains') else bounds}"
        f"exploitability {progress.exploitability:.2e} (Ctrl-C stops and keeps this)"
    )


@contextlib.contextmanager
def _own_output(out: str | None) -> Iterator[None]:
    """Another solve or a match in play would write over the solution, or lose its own file."""
    with contextlib.ExitStack() as stack:
        if out and ((path := typed.path(out)).is_file() or not path.exists()):
            with contextlib.suppress(OSError):  # A file system without locks can still be written.
                stack.enter_context(dudo.locked(path, "dudo command"))
        yield


def _save(solution: Any, out: str, complain: Callable[[str], None]) -> str | None:
    """Where the solution went: to `out`, or failing that to a temporary folder."""
    flat = out.lower().endswith(".flat")
    try:
        solution.save(out, flat=flat)
        return out
    except OSError as error:
        problem = f"cannot write {out}: {error.strerror}"
    except MemoryError:
        complain(f"cannot write {out}: out of memory")
        return None
    try:
        spare = os.path.join(tempfile.mkdtemp(prefix="dudo-"), os.path.basename(out))
        solution.save(spare, flat=flat)
    except OSError:
        complain(problem)
        return None
    complain(f"{problem}; the solution is in {spare} instead")
    return spare


def _cache_text(rules: dudo.Rules) -> str:
    try:
        found = dudo.presolved(rules)
    except dudo.NoSolutionError:
        return "Nothing is cached, as no state was solved."
    return (
        f"These rules are played from a solution for dice {found.match.dice[0]} and "
        f"{found.match.dice[1]}, with exploitability {found.exploitability:.3g}."
    )


def _check_outputs(arguments: argparse.Namespace) -> None:
    """Fail before a long solve, not after it."""
    flags: dict[str, str] = {}
    for flag in ("checkpoint", "out", "plot"):
        if (given := getattr(arguments, flag)) is None:
            continue
        path = Path(os.path.expanduser(given))
        if (first := flags.setdefault(os.path.normcase(os.path.realpath(path)), flag)) != flag:
            raise dudo.InputError(f"--{flag} would overwrite the file of --{first}, {given}")
        if path.is_dir():
            raise dudo.InputError(f"cannot write {given}: it is a folder")
        try:
            with contextlib.suppress(FileNotFoundError):
                path.stat()  # A loop of links fails here.
            if not path.exists():
                tempfile.TemporaryFile(dir=os.path.dirname(os.path.realpath(path))).close()
        except OSError as error:
            raise dudo.InputError(f"cannot write {given}: {error.strerror}") from None
    if arguments.plot:
        dudo.plot.check_image_path(arguments.plot)
