"""The CFR solver's targets. The longest runs only with --long, and race.py has more."""

import argparse
import contextlib
import io
import time
from typing import NamedTuple

import LiteEFG
import pyspiel
from LiteEFG.baselines import CFRplus

import dudo
from dudo import _core
from harness import best_seconds, measure_in_child, report
from peers import liars_dice

PEER_ITERATIONS = 200


class Measured(NamedTuple):
    exploitability: float
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.exploitability:.2e} in {self.seconds:.1f} s and {self.megabytes:,.0f} MB"


def open_spiel() -> tuple[float, float]:
    """Seconds, and the exploitability reached."""
    game = liars_dice(1)
    solver = pyspiel.CFRPlusSolver(game)
    start = time.perf_counter()
    for _ in range(PEER_ITERATIONS):
        solver.evaluate_and_update_policy()
    return time.perf_counter() - start, pyspiel.exploitability(game, solver.average_policy())


def lite_efg() -> tuple[float, float]:
    with contextlib.redirect_stdout(io.StringIO()):
        environment = LiteEFG.OpenSpielEnv(liars_dice(1), traverse_type="Enumerate")
        graph = CFRplus.graph()
    environment.set_graph(graph)
    start = time.perf_counter()
    for _ in range(PEER_ITERATIONS):
        graph.update_graph(environment)
        environment.update_strategy(graph.current_strategy())
    seconds = time.perf_counter() - start
    gains = environment.exploitability(graph.current_strategy(), "linear-avg-iterate")
    return seconds, sum(gains) / 2


def one_die() -> None:
    game = dudo.Round(1, "liars-dice")

    def ours(target: float) -> float:
        return best_seconds(lambda: dudo.solve(game, method="cfr", target=target, threads=1), 9)

    for name, peer, goal in (("OpenSpiel", open_spiel, 1000), ("LiteEFG", lite_efg, None)):
        theirs, reached = peer()
        seconds = ours(reached)
        report(
            f"One die each, one thread, to {reached:.2e}: {PEER_ITERATIONS} iterations of "
            f"{name}'s CFR+",
            f"{seconds * 1e3:.1f} ms against {theirs:.1f} s: {theirs / seconds:,.0f} times",
            f"{goal:,} times" if goal else "",
            theirs / seconds >= goal if goal else None,
        )


def instruction_sets() -> None:
    widest, game, baseline = dudo.instruction_set(), dudo.Round(4), None
    for name in _core.supported_instruction_sets():
        _core.use_instruction_set(name)
        seconds = best_seconds(lambda: dudo.solve(game, target=0.02, threads=1), 2)
        baseline = baseline or seconds
        report(
            f"Four dice each to 2e-2, {name}", f"{seconds:.2f} s: {baseline / seconds:.1f} times"
        )
    _core.use_instruction_set(widest)


def solved(dice: tuple[int, int], target: float) -> Measured:
    call = f"dudo.solve(dudo.Round({dice}), target={target}, time_limit=1800, threads=2)"
    code = f"import dudo; print({call}.exploitability)"
    reached, seconds, megabytes = measure_in_child(code)
    return Measured(float(reached), seconds, megabytes)


def to_target(dice: tuple[int, int], target: float, seconds: float) -> None:
    ours = solved(dice, target)
    met = ours.exploitability <= target and ours.seconds <= seconds
    report(f"Dice {dice}, two threads", str(ours), f"{target:g} in {seconds:g} s", met)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--long", action="store_true", help="run only the longest solve")
    if parser.parse_args().long:
        to_target((4, 5), 1e-3, 300)
    else:
        one_die()
        instruction_sets()
        to_target((2, 2), 1e-5, 300)
        to_target((5, 5), 3e-3, 45)
