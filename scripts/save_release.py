"""Save what the installed release writes, for tests/released to hold every later commit to.

Run it once for each release, with that release and its `test` extra installed:

    PYTHONPATH=tests python scripts/save_release.py
"""

import json
import pickle
import re
import subprocess
import sys
from pathlib import Path

import httpx
import numpy as np

import dudo
from released import outputs, surface
from released.facts import adapter_facts, facts, play_on

FOLDER = Path(__file__).parents[1] / "tests" / "fixtures" / f"release-{dudo.__version__}"
COMMAND = [sys.executable, "-m", "dudo"]
TINY = dudo.Round(1, dudo.Rules(faces=2))
SMALL_MATCH = dudo.Match(2, rules=dudo.Rules(faces=3))


def save_json(name, entries):
    """An entry to a line, so that a search finds it whole."""
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
    (FOLDER / name).write_text("{\n" + ",\n".join(lines) + "\n}\n")


def save_checkpoints():
    """Each stops well short of what its solver can do, so that resuming has work left."""
    floored = dudo.Round(3, dudo.Rules(faces=4))
    dudo.solve(floored, target=0.02, threads=1, checkpoint=FOLDER / "round-checkpoint.dudo")
    dudo.solve(SMALL_MATCH, target=0.1, threads=1, checkpoint=FOLDER / "match-checkpoint.dudo")
    paths = sorted(FOLDER.glob("*.dudo"))
    save_json("checkpoints.json", {path.name: facts(dudo.load(path)) for path in paths})


def save_server_folder():
    """A finished match and an open one, and what the server says of them."""
    command = [*COMMAND, "serve", "--port", "0", "--folder", FOLDER / "server"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            with httpx.Client(base_url=f"{address}api", trust_env=False, timeout=60) as client:
                bots = [{"name": "basic", "parameters": {"tolerance": 1}}, {"name": "belief"}]
                asked = ["/matches"]
                for seated, moves in ((bots[:1], 100), (bots, 7)):
                    setup = {"bots": seated, "dice": 2, "preset": "perudo", "name": "Zoë"}
                    asked.append("/matches/" + client.post("/matches", json=setup).json()["id"])
                    play_in_browser(client, asked[-1], moves)
                save_json("server.json", {path: client.get(path).json() for path in asked})
        finally:
            server.terminate()


def play_in_browser(client, path, moves):
    state = client.get(path).json()
    while not state["over"] and state["turn"] < moves:
        move = {"turn": state["turn"], "action": next(iter(state["legal"]), None)}
        state = client.post(f"{path}/moves", json=move).raise_for_status().json()


def save_terminal_match():
    command = [*COMMAND, "play", "--seed", "5", "--dice", "2", "--save", "terminal-match.txt"]
    subprocess.run(command, input=b"1x2\ndudo\n", cwd=FOLDER, check=True, capture_output=True)


def public_objects():
    table = dudo.Table(dudo.Match(2, 3, "perudo"), 3, names=["A", "B", "C"], notes={"at": "home"})
    for action in ("1x2", "2x5", "dudo", "1x3"):
        table.apply(action)
    duel = dudo.Table(dudo.Match(1), seed=2, history=["1x4"])
    duel.apply("dudo")
    solution = dudo.solve(TINY, fixed={((2,), ()): {"1x2": 0.25, "1x1": 0.75}})
    reports, batches = [], []
    sparse = dudo.solve(dudo.Round(2), target=0.05, threads=1, progress=reports.append)

    def policy(batch):
        batches.append(batch)
        return batch.action_mask / batch.action_mask.sum(axis=1, keepdims=True)

    envs = {
        "VectorEnv": dudo.VectorEnv(table.match, 3, seed=4, opponents="basic", seat="random"),
        "VectorEnv-round": dudo.VectorEnv(dudo.Round(2), 2, seed=5),
    }
    steps = [step for env in envs.values() for step in (env.reset(), *play_on(env, 7))]
    form, review = dudo.sequence_form(TINY), dudo.review(duel.record)
    options = {"dice": 1, "matches": 50, "seed": 1}
    simulation = dudo.simulate(["basic", "belief"], **options)
    reproduction = dudo.reproduce(matches=20)
    kinds = (getattr(dudo, name) for name in dudo.__all__ if name.endswith("Error"))
    objects = [
        *(kind("what went wrong") for kind in kinds),
        *(dudo.Claim(3, 4), dudo.Rules.preset("perudo", faces=5), table.match),
        dudo.Round((2, 1), "bluff", payoffs=[[-0.25, -1], [0.5]]),
        *(table, table.view(), table.results[0], table.record, table.record.rounds[0]),
        *(solution, sparse.strategy, reports[-1], dudo.best_response(solution.strategy, 1)),
        *(dudo.solve(SMALL_MATCH, target=0.1), dudo.self_play(sparse.strategy, rounds=99, seed=1)),
        *(dudo.audit(TINY, policy), batches[0], steps[0]),
        *(dudo.bot("basic", tolerance=1), dudo.bot_info("basic")),
        dudo.bot_info("basic").parameters[0],
        *(simulation, simulation.players[0], simulation.players[0].win_rate),
        *(dudo.tournament(["basic", "belief"], **options), reproduction, reproduction.findings[0]),
        *(form, form.tree, form.payoff, form.lp(0), dudo.solve_matrix([[1, -1], [-2, 3]])),
        *(review, review.decisions[0], dudo.advise((2, 5), (2, 2), ["2x4"])),
    ]
    return (
        {type(made).__name__: made for made in objects}
        | envs
        | {
            "Solution-cfr": sparse,
            "Strategy-uniform": dudo.Strategy.uniform(TINY),
            "BuiltinBot-equilibrium": dudo.bot("equilibrium"),
        }
    )


def adapters():
    match = dudo.Match(2, 3, "perudo")
    made = {
        "gymnasium.env": dudo.gymnasium.env(match, "basic"),
        "gymnasium.vector_env": dudo.gymnasium.vector_env(match, 2, "basic"),
        "pettingzoo.env": dudo.pettingzoo.env(match),
    }
    for env in made.values():
        env.reset(seed=6)
    return made


def save_pickles():
    (FOLDER / "pickles").mkdir()
    objects, envs = public_objects(), adapters()
    functions = [name for name in dudo.__all__ if not isinstance(getattr(dudo, name), type)]
    classes = set(dudo.__all__) - set(functions)
    assert classes - set(objects) == {"Bot"}, classes - set(objects)
    # A queued task, or a `functools.partial`, names a function or a class by its module.
    named = {"names": {name: getattr(dudo, name) for name in dudo.__all__}}
    # SciPy's own pickles are not ours to keep.
    scipys = dict.fromkeys(("payoff", "opener_matrix", "responder_matrix"))
    others = {"ScipyForm": dudo.sequence_form(TINY).to_scipy()._replace(**scipys)}
    for name, made in (objects | others | envs | named).items():
        (FOLDER / "pickles" / f"{name}.pickle").write_bytes(pickle.dumps(made))
    # From copies, as learning the facts of an environment moves it on.
    fresh = {name: pickle.loads(pickle.dumps(made)) for name, made in (objects | others).items()}
    save_json("pickles.json", {name: facts(made) for name, made in fresh.items()})
    save_json("adapters.json", {name: adapter_facts(env) for name, env in envs.items()})


def main():
    FOLDER.mkdir()
    save_json("names.json", surface.names())
    save_json("commands.json", surface.commands())
    save_json("routes.json", surface.routes())
    for name, text in outputs.tables().items():
        (FOLDER / name).write_text(text)
    np.savez_compressed(FOLDER / "observations.npz", **outputs.observations())
    duel = dudo.Table(dudo.Match(1), seed=2, history=["1x4"])
    duel.apply("dudo")
    duel.record.save(FOLDER / "reviewed.txt")
    (FOLDER / "review.csv").write_text(dudo.review(duel.record).to_csv())
    strategy = dudo.solve(TINY).strategy
    np.savez_compressed(FOLDER / "strategy-sparse.npz", **strategy.to_arrays())
    np.savez_compressed(FOLDER / "strategy-dense.npz", **strategy.to_arrays(dense=True))
    save_checkpoints()
    save_server_folder()
    save_terminal_match()
    save_pickles()


if __name__ == "__main__":
    main()
