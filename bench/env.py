"""Steps a second of VectorEnv, beside OpenSpiel's rl_environment. Five dice each, one thread."""

import copy
import random
import time

import numpy as np
from open_spiel.python import rl_environment

import dudo
from harness import peak_megabytes, report
from peers import liars_dice

ROUND = dudo.Round(5, "liars-dice")
REPEATS = 5


def peer_rate(steps: int = 10_000) -> float:
    """As with ours, the time to choose the actions is left out."""
    env, choices = rl_environment.Environment(liars_dice(5)), random.Random(1)
    now, seconds = env.reset(), 0.0
    for _ in range(steps):
        action = choices.choice(now.observations["legal_actions"][now.current_player()])
        start = time.perf_counter()
        now = env.step([action])
        if now.last():
            now = env.reset()
        seconds += time.perf_counter() - start
    return steps / seconds


def rate(env: dudo.VectorEnv, steps: int) -> float:
    """Uniform legal actions are drawn first, and then replayed on copies against the clock."""
    generator, now = np.random.default_rng(1), env.reset()
    copies = [copy.deepcopy(env) for _ in range(REPEATS)]
    script = []
    for _ in range(steps):
        noise = generator.integers(1, 2**16, now.action_mask.shape, dtype=np.uint16)
        script.append((noise * now.action_mask).argmax(axis=1))
        now = env.step(script[-1])
    best = float("inf")
    for replay in copies:
        start = time.perf_counter()
        for actions in script:
            now = replay.step(actions)
        best = min(best, time.perf_counter() - start)
    return steps * env.num_envs / best


def megabytes(num_envs: int) -> float:
    return peak_megabytes(
        "import dudo\n"
        f"env = dudo.VectorEnv(dudo.Round(5, 'liars-dice'), {num_envs}, seed=1)\n"
        "now = env.reset()\n"
        "for _ in range(20): now = env.step(now.action_mask.argmax(axis=1))"
    )


def main() -> None:
    peer = max(peer_rate() for _ in range(3))
    report("OpenSpiel `rl_environment`", f"{peer:,.0f} steps/s")
    for name, game in {"round": ROUND, "match": dudo.Match(5, rules="liars-dice")}.items():
        small = rate(dudo.VectorEnv(game, 4096, seed=1), 400)
        measured = f"{small / 1e6:.1f}M steps/s, {small / peer:.0f} times"
        report(f"`VectorEnv`, {name}, 4,096 games", measured, "800 times", small >= 800 * peer)
        large = rate(dudo.VectorEnv(game, 40_960, seed=1), 60)
        measured = f"{large / 1e6:.1f}M steps/s, {large / small:.2f} of that"
        report("The same, 40,960 games", measured, "0.5", large >= small / 2)

    table = rate(dudo.VectorEnv(dudo.Match(5, 6, "perudo-boxed"), 4096, seed=1), 100)
    report("`VectorEnv`, six players, `perudo-boxed`", f"{table / 1e6:.1f}M steps/s")
    against = rate(dudo.VectorEnv(dudo.Match(5), 4096, seed=1, opponents="belief"), 20)
    report("`VectorEnv`, match against `belief`", f"{against / 1e6:.2f}M steps/s")

    base = megabytes(1)
    each = [(megabytes(count) - base) * 1e6 / count for count in (40_960, 409_600)]
    measured = f"{each[0]:.0f} and {each[1]:.0f} bytes"
    report("Memory a game, at 40,960 and 409,600", measured, "level", each[1] <= 1.2 * each[0])


if __name__ == "__main__":
    main()
