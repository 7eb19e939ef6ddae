"""What users' programs read back: tables for spreadsheets, exports, observations and answers."""

import numpy as np

import dudo
from released.facts import play_on

_HOUSE = dudo.Rules(faces=4, wild=None, order="face", penalty="one", next_opener="loser")
_GAMES = {
    "round": dudo.Round((2, 1)),
    "house": dudo.Match(2, rules=_HOUSE),
    "perudo": dudo.Match(2, 3, "perudo"),
}


def columns(reviewed):
    """The heading of each table. `reviewed` is a record's file."""
    bots, options = ["basic", "extended", "foreseeing"], {"dice": 1, "matches": 2}
    tables = {
        "simulation": dudo.simulate(bots, **options),
        "tournament": dudo.tournament(bots, **options),
        "review": dudo.review(reviewed),
    }
    return {name: table.to_csv().splitlines()[0].split(",") for name, table in tables.items()}


def export(solution, folder):
    """A solved round in every format."""
    folder.mkdir()
    for form in ("mps", "mps-min", "efg", "npz"):
        dudo.export(solution.game, folder / f"game.{form}", format=form)
    dudo.export(solution, folder / "strategy.csv")


def network_answers(path):
    views = [dudo.View("13356", (5, 4, 5), history, "perudo") for history in ("", "4x3 5x3")]
    return [dudo.bot("master", network=path).probabilities(view) for view in views]


def observations():
    arrays = {}
    for name, game in _GAMES.items():
        env = dudo.VectorEnv(game, 4, seed=11)
        steps = [env.reset(), *play_on(env, 60)]
        for part in ("observation", "action_mask", "player", "rewards", "terminated"):
            arrays[f"{name} {part}"] = np.stack([getattr(step, part) for step in steps])
    return arrays
