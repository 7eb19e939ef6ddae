"""Seeded results that users' programs read back: tables for spreadsheets, and observations."""

import numpy as np

import dudo
from released.facts import play_on

_HOUSE = dudo.Rules(faces=4, wild=None, order="face", penalty="one", next_opener="loser")
_GAMES = {
    "round": dudo.Round((2, 1)),
    "house": dudo.Match(2, rules=_HOUSE),
    "perudo": dudo.Match(2, 3, "perudo"),
}


def tables():
    bots = ["basic", "extended", "foreseeing"]
    options = {"rules": "perudo", "dice": 2, "matches": 200, "seed": 7}
    return {
        "simulation.csv": dudo.simulate(bots, **options).to_csv(),
        "tournament.csv": dudo.tournament(bots, **options).to_csv(),
    }


def observations():
    arrays = {}
    for name, game in _GAMES.items():
        env = dudo.VectorEnv(game, 4, seed=11)
        steps = [env.reset(), *play_on(env, 60)]
        for part in ("observation", "action_mask", "player", "rewards", "terminated"):
            arrays[f"{name} {part}"] = np.stack([getattr(step, part) for step in steps])
    return arrays
