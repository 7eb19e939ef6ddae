"""`dudo play`'s offer to solve rules that have no solution yet."""

import contextlib
import itertools
import math

import dudo
from dudo._cli.watcher import Watcher
from dudo._front import wording
from dudo._front.strongest import known_solution

_MOST_DICE = 5  # As in the shipped solutions. With more, `equilibrium` takes over at five.
_TARGET = 2e-2
_MINUTES = 5


def offer_to_solve(match: dudo.Match) -> None:
    """Ask, and on a yes leave a solution in the cache, as far as the solve gets."""
    dice = min(max(match.dice), _MOST_DICE)
    known = known_solution(match.rules)
    if _is_solved(known, dice) or not _can_be_solved(match.rules):
        return
    state = "not fully solved" if known else "not solved"
    print(
        f"These rules are {state} for {wording.dice_count(dice)} each, so the bot and the hints "
        f"would be guessing. Solving takes up to {_MINUTES} minutes, and is kept for next time."
    )
    if not _agrees("Solve them now? [Y/n] "):
        return
    watcher = Watcher(_status)
    try:
        with watcher.watching():
            dudo.solve(
                dudo.Match(dice, rules=match.rules),
                target=_TARGET,
                time_limit=60 * _MINUTES,
                progress=watcher,
                cache=True,
            )
    except (dudo.InputError, OSError) as error:
        print(f"Playing without a solution: {error}")
        return
    if watcher.terminated:
        raise KeyboardInterrupt
    if found := known_solution(match.rules):
        reach = "Solved" if _is_solved(found, dice) else "Roughly solved"
        print(
            f"{reach} up to {wording.dice_count(min(found.match.dice))} each: a perfect player "
            f"could add at most {_points(found.exploitability)} points to their chance of winning."
        )


def _is_solved(known: dudo.MatchSolution | None, dice: int) -> bool:
    """If not, as after an early Ctrl-C, the offer is made again."""
    states = itertools.product(range(1, dice + 1), repeat=2)
    return known is not None and known.playable_states.issuperset(states)


def _can_be_solved(rules: dudo.Rules) -> bool:
    def stop(_: dudo.Progress) -> None:
        raise StopIteration

    try:
        dudo.solve(dudo.Match(1, rules=rules), progress=stop)
    except dudo.InputError:
        return False
    return True


def _agrees(question: str) -> bool:
    with contextlib.suppress(EOFError):
        while (answer := input(question).strip().lower()) not in ("n", "no", "q", "quit"):
            if answer in ("", "y", "yes"):
                return True
    return False


def _status(progress: dudo.Progress) -> str:
    gap = f"within {_points(progress.exploitability)} points of perfect play"
    return f"Solving, {progress.seconds:.0f} s: {gap} (Ctrl-C plays now)"


def _points(exploitability: float) -> str:
    """Of the chance to win. The bounds are twice this apart, where a win is two above a loss."""
    return f"{math.ceil(exploitability * 1000) / 10:g}"
