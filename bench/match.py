"""The shipped match solutions, the bot that plays them, and matches under house rules."""

import time
from pathlib import Path

import dudo
from harness import best_seconds, measure_in_child, report
from peers import evaluate_bots_rates

SHIPPED = {"dudo": 5e-4, "perudo": 5e-4, "liars-dice": 2e-3}
HOUSE_RULES = {
    'no wilds and `order="quantity"`': dudo.Rules(wild=None, order="quantity"),
    "`perudo` and an exact call that costs the claimant": dudo.Rules.preset(
        "perudo", calza=True, calza_players=2, calza_prize="claimant"
    ),
}


def shipped_data() -> None:
    megabytes = sum(f.stat().st_size for f in (Path(dudo.__file__).parent / "data").iterdir()) / 1e6
    report("All shipped data", f"{megabytes:.1f} MB", "45 MB", megabytes <= 45)
    for rules, target in SHIPPED.items():
        code = f"import dudo; print(dudo.presolved({rules!r}).verify().exploitability)"
        output, seconds, peak = measure_in_child(code)
        report(
            f"Verifying `{rules}`",
            f"{seconds:.1f} s and {peak:.0f} MB; exploitability {float(output):.2e}",
            f"20 s and 2 GB; {target:g}",
            seconds <= 20 and peak <= 2000 and float(output) <= target,
        )


def bot_speed() -> None:
    _, peer = evaluate_bots_rates(5)
    bots = [dudo.bot("equilibrium")] * 2
    for rules in SHIPPED:

        def play(rules: str = rules) -> dudo.SimulationResult:
            return dudo.simulate(bots, rules=rules, matches=100_000, seed=1, threads=1)

        rate = play().decisions / best_seconds(play)
        report(
            f"`equilibrium` under `{rules}`, decisions a second",
            f"{rate / 1e6:.1f} million: {rate / peer:.1f} times the peer",
            "3 times",
            rate >= 3 * peer,
        )


def first_simulation() -> None:
    """The call opens, checks and unpacks the shipped solution, and plays on one thread.

    Python's start and the imports come before it, so they are in the whole process's time only.
    """
    code = (
        "import time; from dudo import simulate; start = time.perf_counter()\n"
        "simulate(['equilibrium'] * 2, matches=8000, seed=1, threads=1)\n"
        "print(time.perf_counter() - start)"
    )
    runs = [measure_in_child(code) for _ in range(5)]
    call, whole, peak = min((float(output), seconds, peak) for output, seconds, peak in runs)
    report(
        "8,000 matches of `equilibrium`, in a process's first `simulate`",
        f"{call:.2f} s; the whole process {whole:.2f} s and {peak:.0f} MB",
        "0.2 s",
        call <= 0.2,
    )


def house_rules() -> None:
    for name, rules in HOUSE_RULES.items():
        start = time.perf_counter()
        solution = dudo.solve(dudo.Match(5, rules=rules), target=2e-2, time_limit=300, threads=2)
        seconds = time.perf_counter() - start
        proved = solution.verify().exploitability
        report(
            f"The five-dice match with {name}, on two cores",
            f"exploitability {proved:.2e} in {seconds:.0f} s",
            "2e-2 in 300 s",
            proved <= 2e-2 and seconds <= 300,
        )


if __name__ == "__main__":
    shipped_data()
    bot_speed()
    first_simulation()
    house_rules()
