"""What the commands that play many matches share: flags, a progress bar and output."""

import argparse
import contextlib
import dataclasses
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

import dudo
from dudo._cli import options, typed
from dudo._cli.executor import add_scheduler, open_executor
from dudo._percent import percent_interval

Result = TypeVar("Result", dudo.SimulationResult, dudo.TournamentResult, dudo.Comparison)


def add_arguments(
    parser: argparse.ArgumentParser, matches_help: str, bots: int | str = "+"
) -> None:
    parser.add_argument("bots", nargs=bots, metavar="BOT", help=agent_help())
    parser.add_argument(
        "--matches", type=int, default=10_000, metavar="N", help=f"{matches_help} (default: 10000)"
    )
    options.add_dice(parser, default=5)
    parser.add_argument("--seating", default="random", help="fixed or random (default: random)")
    parser.add_argument("--seed", type=int, help="the same seed gives the same result")
    add_threads(parser)
    add_scheduler(parser)
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print one JSON object")
    output.add_argument("--csv", action="store_true", help="print comma-separated rows")
    options.add_rules(parser)


def add_threads(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--threads", type=int, metavar="N", help="default: every core")


def agent_help() -> str:
    return (
        f"{', '.join(dudo.bot_names())}; with parameters, basic:tolerance=1,jump=0; "
        "or the file of a trained network or of a solution"
    )


def read_agent(text: str) -> Any:
    """A bot by its name, `master` with a trained network, or a saved solution."""
    name, path = text.partition(":")[0].strip().lower(), typed.path(text)
    if name in dudo.bot_names() or not (path.exists() or "." in name):
        return dudo.bot(text)
    if dudo.file_kind(path) == "a network":
        return dudo.bot("master", network=path)
    return dudo.load(path)


@dataclasses.dataclass(frozen=True)
class _SavedAgent:
    """A solution that goes by the name of its file."""

    name: str
    strategy: Any


def read_entrant(text: str) -> Any:
    agent = read_agent(text)
    if isinstance(agent, dudo.BuiltinBot):
        return agent
    return _SavedAgent(text, getattr(agent, "strategy", agent))


def run(
    arguments: argparse.Namespace, play: Callable[..., Result], show: Callable[[Result], None]
) -> None:
    bots = list(map(read_entrant, arguments.bots))
    settings: dict[str, Any] = {
        name: getattr(arguments, name) for name in ("matches", "seating", "seed", "threads")
    }
    settings |= {"rules": options.read_rules(arguments), "dice": options.read_dice(arguments)}
    with open_executor(arguments) as executor, progress_bar() as progress:
        result = play(bots, **settings, executor=executor, progress=progress)
    if arguments.json:
        options.print_json(result.to_dict())
    elif arguments.csv:
        sys.stdout.write(result.to_csv())
    else:
        print(
            f"Rules: {result.match.rules}. Dice: {' '.join(map(str, result.match.dice))}. "
            f"Seating: {result.seating}. Seed: {result.seed}."
        )
        show(result)


@contextlib.contextmanager
def progress_bar(doing: str = "Playing") -> Iterator[Callable[[int, int], None] | None]:
    """A `progress` function that draws on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(doing, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def print_table(title: str, rows: Sequence[Sequence[str]]) -> None:
    """The first row heads the columns. Nothing is wrapped or cut, so no figure is lost."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    print(f"\n{title}")
    for label, *cells in rows:
        aligned = (cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=True))
        print("  ".join(("", label.ljust(widths[0]), *aligned)))


def print_players(title: str, players: Sequence[dudo.PlayerResult]) -> None:
    wins = [("bot", "wins", "win rate", "mean place")]
    calls = [["bot", "won", "lost", "success"]]
    with_calza = any(player.calzas_won + player.calzas_lost for player in players)
    calls[0] += ["calzas won", "calzas lost"] * with_calza
    for player in players:
        place = "{:.2f} ({:.2f}-{:.2f})".format(*player.mean_place) if player.mean_place else "-"
        wins.append((player.name, f"{player.wins:,}", percent_interval(player.win_rate), place))
        made = [f"{player.challenges_won:,}", f"{player.challenges_lost:,}"]
        calzas = [f"{player.calzas_won:,}", f"{player.calzas_lost:,}"] * with_calza
        calls.append([player.name, *made, percent_interval(player.challenge_success), *calzas])
    print_table(f"{title}, with 95% intervals", wins)
    print_table("Challenges that each bot made", calls)
