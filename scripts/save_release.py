"""Save what a release wrote and what its manual showed, for tests/released to hold us to.

Run it once for each release, with that release and its `test` extra installed:

    PYTHONPATH=tests python scripts/save_release.py COMMIT
"""

import json
import os
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np

import dudo
from released import outputs, server, surface
from released.facts import adapter_facts, facts, play_on, shown_facts
from released.manual import Manual

(COMMIT,) = sys.argv[1:]
FOLDER = Path(__file__).parents[1] / "tests" / "fixtures" / f"release-{COMMIT}"
MANUAL = Manual(COMMIT)

TINY = dudo.Round(1, dudo.Rules(faces=2))
# Rules that need the latest version of each format.
HOUSE = dudo.Rules(faces=3, wild_claims="cancel", calza=True, calza_players=2, calza_prize="others")
SMALL_MATCH = dudo.Match(2, rules=HOUSE)
THREE = dudo.Round((1, 1, 1), dudo.Rules(faces=2, calza=True))
SUBGAME = dudo.Subgame(dudo.Round(2, HOUSE), ["1x2"], ({"12": 2, "23": 1, "33": 1}, None))
FROM_MEMORY = """\
rules: perudo
players: Ann, Bob, Cy
dice: 3
note place: the kitchen

Ann: rolls 2 4 4
Ann: 2x4  # Too timid?
Bob: 3x4
Cy: 4x4
Ann: dudo
count: 3
"""


def save_json(name, entries):
    """An entry to a line, so that a search finds it whole."""
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
    (FOLDER / name).write_text("{\n" + ",\n".join(lines) + "\n}\n")


def save_facts(name, objects):
    save_json(name, {key: shown_facts(facts(made), MANUAL) for key, made in objects.items()})


def save_manual():
    (FOLDER / "snippets.md").write_text(MANUAL.snippets(), encoding="utf-8")
    save_json("names.json", surface.shown_names(surface.names(), MANUAL))
    options = [option.name for option in dudo.Rules.options()]
    save_json("commands.json", surface.shown_commands(surface.commands(), MANUAL, options))


def save_solutions():
    """Each checkpoint stops well short of what its solver can do, so that it has work left."""
    games = {
        "round": dudo.Round(2, HOUSE),
        "subgame": SUBGAME,
        "match": SMALL_MATCH,
        "three": THREE,
    }
    for name, game in games.items():
        checkpoint = FOLDER / f"{name}-checkpoint.dudo"
        solution = dudo.solve(game, target=0.1, threads=1, checkpoint=checkpoint)
        solution.save(FOLDER / f"{name}.dudo")
        if game is not SUBGAME:
            solution.save(FOLDER / f"{name}.flat", flat=True)
    pins = {(None, ("1x2",)): {"dudo": 0.25, "calza": 0.75}}
    dudo.solve(dudo.Round(1, HOUSE), fixed=pins).save(FOLDER / "pinned.dudo")
    paths = sorted([*FOLDER.glob("*.dudo"), *FOLDER.glob("*.flat")])
    save_facts("solutions.json", {path.name: dudo.load(path) for path in paths})


def save_cache():
    os.environ["DUDO_CACHE"] = str(FOLDER / "cache")
    dudo.solve(dudo.Match(1, rules=HOUSE), cache=True)
    save_facts("cache.json", {"solution": dudo.presolved(HOUSE)})


def save_training():
    """It stops early in a long schedule."""
    arguments = {"width": 16, "iterations": 10_000, "seed": 3, "threads": 1, "device": "cpu"}
    files = {"checkpoint": FOLDER / "training.work", "out": FOLDER / "trained.network"}
    training = dudo.train(dudo.Match(2, 3, "perudo"), time_limit=0.5, **arguments, **files)
    answers = outputs.network_answers(files["out"])
    done = training.history[-1].iterations
    save_json("training.json", {"arguments": arguments, "iterations": done, "answers": answers})
    return training


def save_records():
    command = [sys.executable, "-m", "dudo", "play", "--seed", "5", "--dice", "2"]
    typed = b"1x2\ndudo\n"
    subprocess.run(
        [*command, "--save", "terminal-match.txt"],
        input=typed,
        cwd=FOLDER,
        check=True,
        capture_output=True,
    )
    duel().record.save(FOLDER / "reviewed.txt")
    dudo.Record.parse(FROM_MEMORY).save(FOLDER / "from-memory.txt")
    rules = dudo.Rules.preset("perudo-boxed", calza_anyone=True, min_opening=2)
    table = dudo.Table(
        dudo.Match(2, 3, rules), 7, names=["Zoë", "O'Neil, Jr.", "Cy"], history="2x4"
    )
    table.apply("calza", seat=2)
    table.record.save(FOLDER / "out-of-turn.txt")
    save_facts("records.json", {p.name: dudo.Record.load(p) for p in sorted(FOLDER.glob("*.txt"))})


def save_server_folder():
    """A finished match and an open one, a review, and an answer in practice."""
    with server.serving(FOLDER / "server") as client:
        bots = [{"name": "basic", "parameters": {"tolerance": 1}}, {"name": "belief"}]
        for seated, moves in ((bots[:1], 100), (bots, 7)):
            setup = {"bots": seated, "dice": 2, "preset": "perudo", "name": "Zoë"}
            path = "/matches/" + client.post("/matches", json=setup).json()["id"]
            state = client.get(path).json()
            while not state["over"] and state["turn"] < moves:
                state = server.move(client, path, state)
        for match_id, number in client.get("/practice").json()["unreviewed"]:
            client.get(f"/matches/{match_id}/review/{number}").raise_for_status()
        asked = client.post("/practice/deals", json={"rules": state["rules"], "players": 3}).json()
        answer = {"ticket": asked["ticket"], "position": asked["position"]}
        client.post(
            "/practice/answers", json=answer | {"action": asked["legal"][0]}
        ).raise_for_status()
        save_json("server.json", server.contents(client))


def save_outputs():
    save_json("columns.json", outputs.columns(FOLDER / "reviewed.txt"))
    np.savez_compressed(FOLDER / "observations.npz", **outputs.observations())
    solution = dudo.solve(TINY)
    np.savez_compressed(FOLDER / "strategy-sparse.npz", **solution.strategy.to_arrays())
    np.savez_compressed(FOLDER / "strategy-dense.npz", **solution.strategy.to_arrays(dense=True))
    solution.save(FOLDER / "exported.dudo")
    outputs.export(solution, FOLDER / "exports")


def duel():
    table = dudo.Table(dudo.Match(1), seed=2, history=["1x4"])
    table.apply("dudo")
    return table


def public_objects(training):
    table = dudo.Table(dudo.Match(2, 3, "perudo"), 3, names=["A", "B", "C"], notes={"at": "home"})
    for action in ("1x2", "2x5", "dudo", "1x3"):
        table.apply(action)
    lone_round = dudo.Table(THREE, seed=1, history=["1x2"])
    lone_round.apply("dudo")
    solution = dudo.solve(TINY, fixed={((2,), ()): {"1x2": 0.25, "1x1": 0.75}})
    reports, batches = [], []
    sparse = dudo.solve(dudo.Round(2, HOUSE), target=0.05, threads=1, progress=reports.append)
    report = reports[-1]
    three = dudo.solve(THREE, target=0.01, threads=1, progress=reports.append)

    def policy(batch):
        batches.append(batch)
        return batch.action_mask / batch.action_mask.sum(axis=1, keepdims=True)

    dudo.Strategy.from_policy(TINY, policy)
    envs = {
        "VectorEnv": dudo.VectorEnv(table.match, 3, seed=4, opponents="basic", seat="random"),
        "VectorEnv-round": dudo.VectorEnv(dudo.Round(2), 2, seed=5),
    }
    steps = [step for env in envs.values() for step in (env.reset(), *play_on(env, 7))]
    form, review = dudo.sequence_form(TINY), dudo.review(duel().record)
    options = {"dice": 1, "matches": 50, "seed": 1}
    simulation = dudo.simulate(["basic", "belief"], **options)
    reproduction = dudo.reproduce(matches=20)
    kinds = (getattr(dudo, name) for name in dudo.__all__ if name.endswith(("Error", "Warning")))
    objects = [
        *(kind("what went wrong") for kind in kinds),
        *(dudo.Claim(3, 4), dudo.Rules.preset("perudo", faces=5), table.match),
        dudo.Round((2, 1), "bluff", payoffs=[[-0.25, -1], [0.5]]),
        *(table, table.view(), table.results[0], table.record, table.record.rounds[0]),
        *(solution, sparse.strategy, report, dudo.best_response(solution.strategy, 1)),
        *(dudo.solve(SMALL_MATCH, target=0.1), dudo.self_play(sparse.strategy, rounds=99, seed=1)),
        *(dudo.audit(TINY, policy), batches[0], steps[0]),
        *(dudo.bot("basic", tolerance=1), dudo.bot_info("basic")),
        dudo.bot_info("basic").parameters[0],
        *(simulation, simulation.players[0], simulation.players[0].win_rate),
        *(dudo.tournament(["basic", "belief"], **options), reproduction, reproduction.findings[0]),
        *(form, form.tree, form.payoff, form.lp(0), dudo.solve_matrix([[1, -1], [-2, 3]])),
        *(review, review.decisions[0], dudo.advise((2, 5), (2, 2), ["2x4"])),
        *(three, three.strategy, reports[-1], SUBGAME, training, training.history[-1]),
        *(dudo.odds("3x4", 6, "145"), dudo.Rules.options()[2], next(table.record.moves())),
        dudo.bot_for("basic", dudo.Match(2)),
    ]
    dudo.simulate([policy, "basic"], **options)
    return (
        {type(made).__name__: made for made in objects}
        | envs
        | {
            "AuditResult-match": dudo.audit(dudo.Match(1, rules=TINY.rules), "basic"),
            "InfosetBatch-in-play": batches[-1],
            "Record-from-memory": dudo.Record.parse(FROM_MEMORY),
            "Solution-cfr": sparse,
            "Solution-subgame": dudo.solve(SUBGAME, target=0.1),
            "Table-round": lone_round,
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


def save_pickles(training):
    (FOLDER / "pickles").mkdir()
    objects, envs = public_objects(training), adapters()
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
    save_facts("pickles.json", fresh)
    save_json("adapters.json", {name: adapter_facts(env) for name, env in envs.items()})


def main():
    FOLDER.mkdir()
    save_manual()
    save_solutions()
    save_records()
    save_outputs()
    save_server_folder()
    save_pickles(save_training())
    save_cache()
    for lock in FOLDER.rglob(".*.lock"):
        lock.unlink()


if __name__ == "__main__":
    main()
