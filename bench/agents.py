"""A batched policy in `simulate`, beside the same policy driven through a `VectorEnv`."""

import numpy as np

import dudo
from harness import best_seconds, report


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

    return matches / best_seconds(simulate, 7), matches / best_seconds(drive, 7)


def main() -> None:
    simulated, driven = policy_rates("basic")
    measured = f"{simulated:,.0f}, {simulated / driven:.2f} times the {driven:,.0f} in `VectorEnv`"
    work = "Matches a second, a NumPy policy in `simulate`"
    report(work, measured, "0.5 times", simulated >= driven / 2)


if __name__ == "__main__":
    main()
