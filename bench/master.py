"""The `master` bot's decisions in simulations, and in training, on one thread."""

import dudo
from harness import best_seconds, report


def main() -> None:
    for players, matches in ((2, 10_000), (4, 4000), (6, 2500)):

        def play(players: int = players, matches: int = matches) -> dudo.SimulationResult:
            bots = ["master"] * players
            return dudo.simulate(bots, rules="perudo", matches=matches, seed=1, threads=1)

        rate = play().decisions / best_seconds(play)
        work = f"Decisions a second, `master` at a table of {players}"
        report(work, f"{rate:,.0f}", "200,000", rate >= 200_000)

    last = dudo.train(start="master", iterations=100, threads=1).history[-1]
    report("Decisions a second in training", f"{last.decisions / last.seconds:,.0f}")


if __name__ == "__main__":
    main()
