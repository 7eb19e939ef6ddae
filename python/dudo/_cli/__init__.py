"""The `dudo` command. Each subcommand is a module here, with `add_arguments` and `run`."""

import argparse
import importlib
import io
import os
import sys
import warnings
from collections.abc import Sequence
from typing import NoReturn

import dudo
from dudo._cli.saving import say

_COMMANDS = {
    "claims": "list the claims of a game in rising order",
    "solve": "solve a round of two to six players, or a two-player match",
    "verify": "recompute a solution's bounds from its strategy",
    "show": "print a strategy as a table to play from",
    "values": "print a match's win probabilities by dice",
    "export": "write a game or a strategy for another tool",
    "simulate": "play matches between bots at one table",
    "tournament": "play every pair of bots against each other",
    "compare": "measure which of two bots is better, on the same dice",
    "exploit": "earn the most from a known opponent, for a stated risk",
    "audit": "bound how far a bot or a solution can be exploited",
    "train": "train a network for the master bot",
    "reproduce": "rerun the published results beside ours",
    "odds": "say how likely a claim is",
    "advise": "say what to do with a hand",
    "play": "play a match in the terminal",
    "review": "grade the decisions of a match, or of a season",
    "profile": "say how each person plays, and how to play against them",
    "serve": "play, run duels and explore in the browser",
}
_BAD_INPUT = 2
_INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(_BAD_INPUT, f"{self.prog}: {message} (see {self.prog} --help)\n")


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = _Parser(prog="dudo", description=dudo.__doc__)
    parser.add_argument("--version", action="version", version=f"dudo {dudo.__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name == chosen:  # Importing only that one keeps start-up short.
            module = importlib.import_module(f"dudo._cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


def _tolerate_any_text() -> None:
    """A name that the terminal cannot show, or a stray byte typed at it, must not be fatal."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def _run(command: str, arguments: argparse.Namespace) -> int | None:
    def show(message: Warning | str, *_: object, **__: object) -> None:
        say(f"dudo {command}: warning: {message}")

    with warnings.catch_warnings(action="default", category=dudo.RecordWarning):
        warnings.showwarning = show
        try:
            status: int | None = arguments.run(arguments)
        except SystemExit as stop:
            if isinstance(stop.__context__, BrokenPipeError):  # rich turns it into a failure.
                raise stop.__context__ from None
            raise
    sys.stdout.flush()
    return status


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    _tolerate_any_text()
    words = sys.argv[1:] if argv is None else list(argv)
    arguments = _parser(words[0] if words else None).parse_args(words or ["--help"])
    try:
        status = _run(words[0], arguments)
    except BrokenPipeError:
        # The reader has what it wanted; keep the flush at exit quiet too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (dudo.DudoError, OSError) as error:
        say(f"dudo {words[0]}: {error}")
        return _BAD_INPUT
    except KeyboardInterrupt:
        say(f"dudo {words[0]}: interrupted")
        return _INTERRUPTED
    return status or 0
