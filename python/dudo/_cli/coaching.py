"""What `advise`, `play`, `review` and `serve` share."""

import argparse
from collections.abc import Iterator, Sequence

import dudo
from dudo._cli import options, typed
from dudo._front import wording

_SMALLEST_LISTED = 0.005
_BAR_WIDTH = 30


def add_solution(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--solution",
        type=typed.path,
        metavar="FILE",
        help="a file from dudo solve --match, in place of a shipped or cached one",
    )


def read_solution(arguments: argparse.Namespace) -> dudo.MatchSolution | dudo.Solution | None:
    return None if arguments.solution is None else dudo.load(arguments.solution)


def read_rules(
    arguments: argparse.Namespace, solution: dudo.MatchSolution | dudo.Solution | None
) -> dudo.Rules:
    """The rules of the flags or, with none, those of the solution."""
    if solution is None or options.has_rules(arguments):
        return options.read_rules(arguments)
    return solution.game.rules if isinstance(solution, dudo.Solution) else solution.match.rules


def advice_lines(advice: dudo.Advice, history: Sequence[dudo.Claim]) -> Iterator[str]:
    if advice.claim_probability is not None:
        chance = wording.percent(advice.claim_probability)
        yield f"Going by your dice alone, {history[-1]} is true {chance} of the time."
    most = max(advice.actions.values())
    rare = [share for share in advice.actions.values() if share < min(_SMALLEST_LISTED, most)]
    for action, share in list(advice.actions.items())[: len(advice.actions) - len(rare)]:
        bar = "#" * round(share * _BAR_WIDTH)
        yield f"  {action:<6}{wording.percent(share):>5}  {bar}".rstrip()
    if rare:
        yield f"  {'other':<6}{wording.percent(sum(rare)):>5}"
    yield f"Source: {advice.source}. {advice.reason}"
