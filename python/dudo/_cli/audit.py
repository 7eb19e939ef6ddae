"""`dudo audit`: bound how far a bot or a solution can be exploited."""

import argparse
import shlex
import statistics
from typing import Any

import dudo
from dudo._cli import describe, options, runs, typed
from dudo._cli.watcher import Watcher

_DEFAULT_DICE = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "agent",
        metavar="AGENT",
        help=f"{runs.agent_help()}, which is audited in its own game unless you name another",
    )
    options.add_dice(parser, default=_DEFAULT_DICE)
    parser.set_defaults(dice=None)
    parser.add_argument("--match", action="store_true", help="the whole match, not one round")
    parser.add_argument(
        "--time-limit", type=float, default=60, metavar="S", help="seconds of search (default: 60)"
    )
    parser.add_argument(
        "--tolerance",
        type=float,
        default=0,
        metavar="E",
        help="stop when the bounds are this close",
    )
    parser.add_argument(
        "--memory-limit", type=typed.size, default=2**31, metavar="SIZE", help="default: 2GiB"
    )
    runs.add_threads(parser)
    parser.add_argument(
        "--sample-time", type=float, default=0, metavar="S", help="more seconds, for an estimate"
    )
    parser.add_argument("--seed", type=int, help="for the estimate's games")
    options.add_json(parser)
    options.add_rules(parser)


def run(arguments: argparse.Namespace) -> None:
    game, agent = _read_game_and_agent(arguments)
    names = ("time_limit", "tolerance", "memory_limit", "threads", "sample_time", "seed")
    watcher = Watcher(_status)
    with watcher.watching():
        result = dudo.audit(
            game,
            agent,
            **{name: getattr(arguments, name) for name in names},
            progress=lambda at: watcher(dudo.Progress(at.seconds, at.lower, at.upper)),
        )
    is_out_of_place = isinstance(agent, dudo.BuiltinBot) and isinstance(game, dudo.Round)
    note = _lone_round_note(arguments, game) if is_out_of_place else None
    if arguments.json:
        options.print_json(_summary(arguments.agent, game, result) | {"note": note})
    else:
        print(f"{describe.game_text(game)}\nAgent: {arguments.agent}")
        _show(game, result, arguments.tolerance, note)


def _lone_round_note(arguments: argparse.Namespace, game: dudo.Round | dudo.Match) -> str:
    caveat = (
        "This bot plays for the match, and a lone round counts only who loses the call, "
        "so these figures do not measure its play for the match."
    )
    if game.players > 2:
        return f"{caveat} Only a match of two can be audited."
    command = ["dudo", "audit", arguments.agent, "--match", "--dice", *map(str, game.dice)]
    return f"{caveat} To audit the match:\n  {shlex.join(command + _rule_flags(arguments))}"


def _rule_flags(arguments: argparse.Namespace) -> list[str]:
    """As they were given."""
    flags = [] if arguments.rules is None else ["--rules", arguments.rules]
    for option in dudo.Rules.options():
        name, given = option.name.replace("_", "-"), getattr(arguments, option.name)
        if isinstance(given, bool):
            flags.append(f"--{name}" if given else f"--no-{name}")
        elif given is not None:
            flags += [f"--{name}", given]
    return flags


def _read_game_and_agent(arguments: argparse.Namespace) -> tuple[dudo.Round | dudo.Match, Any]:
    agent = runs.read_agent(arguments.agent)
    dice: int | tuple[int, ...] = _DEFAULT_DICE
    rules, whole_match = options.read_rules(arguments), arguments.match
    if not isinstance(agent, dudo.BuiltinBot):
        if not (arguments.dice or arguments.match or options.has_rules(arguments)):
            return agent.game, agent
        dice, whole_match = agent.game.dice, whole_match or isinstance(agent.game, dudo.Match)
        rules = rules if options.has_rules(arguments) else agent.game.rules
    dice = options.read_dice(arguments) if arguments.dice else dice
    return dudo.Match(dice, rules=rules) if whole_match else dudo.Round(dice, rules), agent


def _status(progress: dudo.Progress) -> str:
    return (
        f"{progress.seconds:.0f} s: exploitability from {progress.lower:.4f} to "
        f"{progress.upper:.4f} (Ctrl-C stops and keeps this)"
    )


def _summary(agent: str, game: dudo.Round | dudo.Match, result: dudo.AuditResult) -> dict[str, Any]:
    names = ("lower", "upper", "exact", "best_responses", "gains", "samples", "queries", "seconds")
    return {
        "agent": agent,
        "match": isinstance(game, dudo.Match),
        "dice": game.dice,
        "rules": str(game.rules),
        **{name: getattr(result, name) for name in names},
        "estimate": result.estimate and result.estimate._asdict(),
        "stopped_by": result.stopped_by,
    }


def _between(lower: float, upper: float) -> str:
    return f"{describe.bound_text(lower, upper=False)} to {describe.bound_text(upper, upper=True)}"


def _show(
    game: dudo.Round | dudo.Match, result: dudo.AuditResult, tolerance: float, note: str | None
) -> None:
    print(f"Exploitability: from {_between(result.lower, result.upper)}, proved")
    if note:
        print(note)
    # With calza a match may be cut off, and then nobody wins.
    if isinstance(game, dudo.Match) and not (game.rules.calza and game.rules.calza_players == 2):
        # Not `result.lower`, which is raised to 0 when the exploiter is still behind.
        wins = (1 + statistics.fmean(lower for lower, _ in result.best_responses)) / 2
        print(f"The exploiter wins at least {int(1000 * wins) / 10}% of matches, over both seats.")
    if result.estimate is not None:
        print(
            "Estimate, not proved: an exploiter that searches as it plays earns {:.3f} "
            "({:.3f} to {:.3f} at 95%, from {:,} samples)".format(*result.estimate, result.samples)
        )
    rows = [["seat", "a best response earns", *(["gain"] if result.gains else [])]]
    for seat, response in enumerate(result.best_responses):
        gain = [_between(*result.gains[seat])] if result.gains else []
        rows.append([str(seat), _between(*response), *gain])
    runs.print_table("By seat, from the opener", rows)
    close = result.upper - result.lower <= tolerance
    reasons = describe.REASONS | {"target": "at the tolerance" if close else "with no more to ask"}
    ending = "Exact" if result.exact else f"Stopped {reasons[str(result.stopped_by)]}"
    print(f"\n{ending}, after {result.queries:,} questions to the agent in {result.seconds:.1f} s.")
