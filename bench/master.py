"""The `master` bot's decisions in simulations, and in training, on one thread."""

import dudo
from harness import best_seconds, report


def main() -> None:
    for players, matches in ((3, 1000), (4, 600), (6, 300)):

        def play(players: int = players, matches: int = matches) -> dudo.SimulationResult:
            bots = ["master"] * players
            return dudo.simulate(bots, rules="perudo", matches=matches, seed=1, threads=1)

        rate = play().decisions / best_seconds(play)
        work = f"Decisions a second, `master` at a table of {players}"
        report(work, f"{rate:,.0f}", "25,000", rate >= 25_000)

    last = dudo.train(start="master", iterations=100, threads=1).history[-1]
    report("Decisions a second in training", f"{last.decisions / last.seconds:,.0f}")


if __name__ == "__main__":
    main()
