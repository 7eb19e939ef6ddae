"""The textbook solvers on one die each: beside OpenSpiel's curves, and beside our own CFR."""

import argparse
import time

import pyspiel

import dudo
from harness import report

GAME = dudo.Round(1, dudo.Rules.preset("liars-dice", order="quantity"))
THEIRS = {"vanilla-cfr": pyspiel.CFRSolver, "cfr+": pyspiel.CFRPlusSolver}
COMPARED_AT = (1, 2, 5, 10, 20, 50, 100)
ITERATIONS = {"vanilla-cfr": 1000, "cfr+": 1000, "dcfr": 1000, "mccfr": 500_000, "cfr": 1000}


def beside_openspiel(method: str, seen: list[dudo.Progress]) -> None:
    game = dudo.openspiel.to_game(GAME)
    ours, solver = {at.iterations: at.exploitability for at in seen}, THEIRS[method](game)
    errors, seconds = [], 0.0
    for iteration in range(1, COMPARED_AT[-1] + 1):
        start = time.process_time()
        solver.evaluate_and_update_policy()
        seconds += time.process_time() - start
        if iteration in COMPARED_AT:
            theirs = pyspiel.exploitability(game, solver.average_policy())
            errors.append(abs(ours[iteration] / theirs - 1))
    report(
        f"`{method}` against OpenSpiel's curve, up to {COMPARED_AT[-1]} iterations",
        f"{max(errors):.1e} apart at most; theirs take {seconds:.1f} CPU s",
        "within 2%",
        max(errors) <= 0.02,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plot", metavar="IMAGE", help="draw the runs against their work")
    arguments = parser.parse_args()
    runs: dict[str, list[dudo.Progress]] = {method: [] for method in ITERATIONS}
    for method, iterations in ITERATIONS.items():
        start = time.process_time()
        solution = dudo.solve(GAME, method=method, iterations=iterations, threads=1)
        report(
            f"`{method}`, {iterations:,} iterations",
            f"exploitability {solution.exploitability:.1e}, work {solution.work:.1e}, "
            f"{time.process_time() - start:.2f} CPU s",
        )
        if arguments.plot or method in THEIRS:
            watched = iterations if arguments.plot else COMPARED_AT[-1]
            dudo.solve(GAME, method=method, iterations=watched, progress=runs[method].append)
    for method in THEIRS:
        beside_openspiel(method, runs[method])
    if arguments.plot:
        dudo.plot.convergence(runs, against="work").savefig(arguments.plot)


if __name__ == "__main__":
    main()
