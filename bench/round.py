"""Self-play, exploitability and import time, beside OpenSpiel with one die each."""

import os
import subprocess
import sys

import dudo
import peers
from dudo import _core
from harness import best_seconds, peak_megabytes, report

ROUNDS = 50_000_000


def self_play_rate(strategy: dudo.Strategy, threads: int = 1) -> float:
    rounds = ROUNDS * threads
    return rounds / best_seconds(
        lambda: dudo.self_play(strategy, rounds=rounds, seed=1, threads=threads)
    )


def exploitability_seconds(strategy: dudo.Strategy) -> float:
    return best_seconds(lambda: dudo.exploitability(strategy), repeats=50)


def measure_self_play(uniform: dudo.Strategy, solved: dudo.Strategy) -> None:
    peer, _ = peers.evaluate_bots_rates(1)
    report("OpenSpiel `evaluate_bots`", f"{peer:,.0f} rounds/s")
    rates = {}
    for name, strategy, target in (("uniform", uniform, 200), ("solved", solved, 500)):
        rate = rates[name] = self_play_rate(strategy)
        measured = f"{rate / 1e6:.0f}M rounds/s, {rate / peer:,.0f} times the peer"
        report(f"Self-play, {name}, one thread", measured, f"{target} times", rate >= target * peer)
    gain = self_play_rate(uniform, threads=2) / rates["uniform"]
    report("Self-play, uniform, two threads", f"{gain:.2f} times one", "1.7 times", gain >= 1.7)

    play = "import dudo; dudo.self_play(dudo.Strategy.uniform(dudo.Round()), rounds={})"
    few, many = (peak_megabytes(play.format(rounds)) for rounds in (10**6, 10**9))
    measured = f"{few:.0f} MB for a million rounds, {many:.0f} MB for a billion"
    report("Self-play, memory", measured, "flat", many < few + 2)


def measure_exploitability(full_tree: dudo.Strategy) -> None:
    peer, expected = peers.exploitability_seconds()
    assert abs(dudo.exploitability(full_tree) - expected) < 1e-12
    seconds = exploitability_seconds(full_tree)
    measured = f"{seconds * 1e3:.2f} ms against {peer:.2f} s, {peer / seconds:,.0f} times"
    report("Exploitability of a full tree", measured, "1,000 times", peer >= 1000 * seconds)


def measure_import() -> None:
    # Installed packages have their bytecode cached, so let the first run write it.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}

    def seconds(statements: str) -> float:
        code = f"from time import perf_counter as t; s = t(); {statements}; print(t() - s)"
        command = [sys.executable, "-c", code]
        return min(float(subprocess.check_output(command, env=environment)) for _ in range(7))

    numpy = seconds("import numpy")
    # The package loads its parts when they are first used, so the bare import says little.
    for statements in ("import dudo", "import dudo; dudo.solve"):
        ours = seconds(statements)
        measured = f"{ours * 1e3:.0f} ms, {ours / numpy:.2f} times `import numpy`"
        report(f"`{statements}`", measured, "under 2 times", ours < 2 * numpy)


def measure_instruction_sets(
    strategies: dict[str, dudo.Strategy], full_tree: dudo.Strategy
) -> None:
    baseline: dict[str, float] = {}
    for name in _core.supported_instruction_sets():
        _core.use_instruction_set(name)
        rates = {f"self-play, {kind}": self_play_rate(each) for kind, each in strategies.items()}
        rates["exploitability"] = 1 / exploitability_seconds(full_tree)
        baseline = baseline or rates
        for work, rate in rates.items():
            report(f"{name}: {work}", f"{rate:,.0f}/s, {rate / baseline[work]:.2f} times baseline")


def main() -> None:
    game = dudo.Round(1, "liars-dice")
    uniform, solved = dudo.Strategy.uniform(game), dudo.solve(game).strategy
    # The uniform strategy has a shortcut, so time the same play written out node by node.
    full_tree = dudo.Strategy.from_arrays(game, uniform.to_arrays(dense=True))
    measure_self_play(uniform, solved)
    measure_exploitability(full_tree)
    measure_import()
    measure_instruction_sets({"uniform": uniform, "solved": solved}, full_tree)


if __name__ == "__main__":
    main()
