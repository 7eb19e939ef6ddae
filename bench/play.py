"""Whole matches between bots, five dice each, beside OpenSpiel's `evaluate_bots`."""

import numpy as np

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


def policy_rates(opponent: str, matches: int = 40_000) -> tuple[float, float]:
    """Matches a second of a NumPy policy in `simulate`, and driven through a `VectorEnv`."""
    env = dudo.VectorEnv(dudo.Match(5, rules="perudo"), 2048, opponents=opponent, seat="random")
    generator = np.random.default_rng(1)
    weights = generator.normal(0, 0.1, (env.observation_size, env.num_actions)).astype(np.float32)

    def policy(batch: dudo.InfosetBatch | dudo.Step) -> np.ndarray:
        odds = np.exp(batch.observation.astype(np.float32) @ weights) * batch.action_mask
        return odds / odds.sum(axis=1, keepdims=True)

    def drive() -> None:
        step, ended = env.reset(seed=1), 0
        while ended < matches:
            totals = policy(step).cumsum(axis=1)
            draws = generator.random((env.num_envs, 1), dtype=np.float32) * totals[:, -1:]
            step = env.step((totals > draws).argmax(axis=1))
            ended += step.terminated.sum()

    def simulate() -> None:
        dudo.simulate([policy, opponent], rules="perudo", matches=matches, seed=1, threads=1)

    return matches / best_seconds(simulate), matches / best_seconds(drive)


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

    simulated, driven = policy_rates("basic")
    measured = f"{simulated:,.0f}, {simulated / driven:.2f} times the {driven:,.0f} in `VectorEnv`"
    work = "Matches a second, a NumPy policy in `simulate`"
    report(work, measured, "0.5 times", simulated >= driven / 2)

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
