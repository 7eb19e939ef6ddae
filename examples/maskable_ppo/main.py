"""Train with sb3-contrib's MaskablePPO, enter the result in a tournament, and audit it.

It needs PyTorch, which this package does not. In a clone: pip install ".[rl]" sb3-contrib
"""

import argparse

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import dudo

MATCH = dudo.Match(dice=2, rules="perudo")


def train(steps: int) -> MaskablePPO:
    # MaskablePPO finds the legal actions through the environment's `action_masks()`.
    options = {"game": MATCH, "opponents": "bluffing", "seat": "random"}
    envs = make_vec_env(dudo.gymnasium.env, n_envs=16, seed=1, env_kwargs=options)
    model = MaskablePPO(
        "MlpPolicy", envs, n_steps=128, batch_size=512, learning_rate=2e-3, ent_coef=0.02, seed=1
    )
    return model.learn(steps)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=100_000, help="how long to train")
    torch.set_num_threads(1)  # The network is too small to share out.
    network = train(parser.parse_args().steps).policy

    @torch.no_grad()
    def ppo(batch: dudo.InfosetBatch) -> np.ndarray:
        """A batch has the observations and action ids that the network was trained on."""
        observations, _ = network.obs_to_tensor(batch.observation)
        mixes = network.get_distribution(observations, batch.action_mask)
        return mixes.distribution.probs.cpu().numpy()

    rivals = ["random", "bluffing", "belief", "equilibrium"]
    league = dudo.tournament([ppo, *rivals], rules=MATCH.rules, dice=MATCH.dice, seed=2)
    for place, rival in enumerate(rivals, 1):
        print(f"Against {rival}, it wins {league.win_rate(0, place).value:.1%}")

    result = dudo.audit(MATCH, ppo, time_limit=20)
    print(f"Its exploitability lies from {result.lower:.3f} to {result.upper:.3f}")
    duel = dudo.simulate([ppo, result.exploiter], rules=MATCH.rules, dice=MATCH.dice, seed=3)
    print(f"Against the audit's exploiter, it wins {duel.players[0].win_rate.value:.1%}")


if __name__ == "__main__":
    main()
