"""What `advise`, `play`, `review` and `serve` share."""

import argparse
from collections.abc import Iterator, Sequence

import dudo
from dudo._cli import options, typed
from dudo._front import advice_wording
from dudo._percent import percent


def add_solution(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--solution",
        type=typed.path,
        metavar="FILE",
        help="a file from dudo solve --match, in place of a shipped or cached one",
    )


def add_opponents(parser: argparse.ArgumentParser, each: str) -> None:
    parser.add_argument(
        "--opponents",
        nargs="+",
        default=["unknown"],
        metavar="WHO",
        help=f"unknown (the default), perfect, or a bot's name: one for all, or one for {each}",
    )


def read_opponents(arguments: argparse.Namespace) -> str | list[str]:
    named: list[str] = arguments.opponents
    return named[0] if len(named) == 1 else named


def read_solution(arguments: argparse.Namespace) -> dudo.MatchSolution | dudo.Solution | None:
    solution: dudo.MatchSolution | dudo.Solution | dudo.MultiwaySolution | None
    solution = None if arguments.solution is None else dudo.load(arguments.solution)
    if isinstance(solution, dudo.MultiwaySolution):
        raise dudo.InputError(
            f"{arguments.solution} is a solution for {solution.game.players} players, "
            "and this needs one for two; dudo show prints it"
        )
    return solution


def read_rules(
    arguments: argparse.Namespace, solution: dudo.MatchSolution | dudo.Solution | None
) -> dudo.Rules:
    """The rules of the flags or, with none, those of the solution."""
    if solution is None or options.has_rules(arguments):
        return options.read_rules(arguments)
    return solution.game.rules if isinstance(solution, dudo.Solution) else solution.match.rules


def advice_lines(advice: dudo.Advice, view: dudo.View, names: Sequence[str]) -> Iterator[str]:
    yield from advice_wording.evidence(advice, view, names)
    yield _row("Move", "Play it", "Is right", advice_wording.loss_heading(view), "Wins the match")
    listed = advice_wording.listed(advice)
    for action in listed:
        figures = (
            advice.actions.get(action, 0),
            advice.odds.get(action),
            advice.loss_probability[action],
            advice.values[action],
        )
        note = advice_wording.NOTES.get(advice.kinds[action], "")
        share, odds, loss, win = ("" if each is None else percent(each) for each in figures)
        yield _row(action, share, odds, loss, win, note)
    if rare := [share for action, share in advice.actions.items() if action not in listed]:
        yield _row("other", percent(sum(rare)))
    yield advice.reason
    yield from advice.remarks
    yield f"Source: {advice.source}. {advice.basis}"


def _row(
    move: str, share: str, odds: str = "", loss: str = "", win: str = "", note: str = ""
) -> str:
    return f"  {move:<6}{share:>7}{odds:>10}{loss:>13}{win:>16}  {note}".rstrip()
