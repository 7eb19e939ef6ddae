"""Whole matches between bots, five dice each, beside OpenSpiel's `evaluate_bots`."""

import dudo
import peers
from harness import best_seconds, peak_megabytes, report

PAPER = ("basic", "extended", "foreseeing", "bluffing")


def rates(
    bot: str, rules: str, matches: int, threads: int = 1
) -> tuple[float, float, dudo.SimulationResult]:
    """Rounds and decisions a second in a bot's duels with itself, and their result."""

    def play() -> dudo.SimulationResult:
        return dudo.simulate([bot, bot], rules=rules, matches=matches, seed=1, threads=threads)

    result, seconds = play(), best_seconds(play)
    return result.rounds / seconds, result.decisions / seconds, result


def compare(work: str, ours: float, peer: float, target: float) -> None:
    measured = f"{ours / 1e6:.2f} million, {ours / peer:.3g} times the peer's {peer:,.0f}"
    report(work, measured, f"{target:g} times", ours >= target * peer)


def main() -> None:
    peer_rounds, peer_decisions = peers.evaluate_bots_rates(5)
    compare("Rounds a second, `random`", rates("random", "liars-dice", 500_000)[0], peer_rounds, 30)
    for bot in PAPER:
        compare(f"Decisions a second, `{bot}`", rates(bot, "perudo", 150_000)[1], peer_decisions, 6)
    compare(
        "Decisions a second, `belief`", rates("belief", "perudo", 10_000)[1], peer_decisions, 0.2
    )

    one, two = (rates("foreseeing", "perudo", 400_000, threads) for threads in (1, 2))
    gain, same = two[0] / one[0], one[2] == two[2]
    measured = f"{gain:.2f} times one, {'identical' if same else 'DIFFERENT'} results"
    report("Matches on two threads", measured, "1.7 times", gain >= 1.7 and same)

    code = "import dudo; dudo.simulate(['random', 'random'], matches={}, seed=1)"
    few, many = (peak_megabytes(code.format(matches)) for matches in (10**5, 10**7))
    measured = f"{few:.1f} MB and {many:.1f} MB"
    report("Memory for 100,000 and ten million matches", measured, "flat", many < few + 2)


if __name__ == "__main__":
    main()
