"""What a program can learn from a public object, as plain data."""

import hashlib
import inspect
import numbers
from collections.abc import Mapping

import numpy as np
import pytest

import dudo


def facts(value):
    """Its public attributes, all the way down, and what it does when it is put to use."""
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, numbers.Real):
        return value if isinstance(value, int | float) else str(value)
    if isinstance(value, Mapping):
        return {str(key): facts(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return list(map(facts, value))
    if isinstance(value, slice):
        return [value.start, value.stop]
    kind = _public_kind(value)
    if isinstance(value, Exception):
        return {"type": kind, "message": str(value)}
    if isinstance(value, dudo.Rules) and value.name:
        return value.name
    if isinstance(value, dudo.Round | dudo.Match):
        return {name: facts(getattr(value, name, None)) for name in ("dice", "rules", "payoffs")}
    found = {"type": kind}
    for name in dir(value):
        if not name.startswith("_") and not inspect.isroutine(member := getattr(value, name)):
            found[name] = facts(member)
    return found | ({"use": facts(_USES[kind](value))} if kind in _USES else {})


def _public_kind(value):
    name = type(value).__name__
    return "InfosetBatch" if isinstance(value, dudo.InfosetBatch) else name


def shown_facts(found, manual):
    """Without the attributes that the manual does not show."""
    if isinstance(found, list):
        return [shown_facts(item, manual) for item in found]
    if not isinstance(found, dict):
        return found
    return {
        key: shown_facts(item, manual)
        for key, item in found.items()
        if "type" not in found or key in ("type", "use", "message") or manual.shows(key)
    }


def differences(released, today, place=""):
    """Where today's facts lack or contradict the released ones. They may say more."""
    if isinstance(released, dict) and isinstance(today, dict):
        for key, value in released.items():
            if key in today:
                yield from differences(value, today[key], f"{place}/{key}")
            else:
                yield f"{place}/{key} is gone"
    elif isinstance(released, list) and isinstance(today, list) and len(released) == len(today):
        for index, pair in enumerate(zip(released, today, strict=True)):
            yield from differences(*pair, f"{place}/{index}")
    elif today != (pytest.approx(released, abs=1e-9) if isinstance(released, float) else released):
        yield f"{place} was {released!r}, and is {today!r}"


def digest(arrays):
    return hashlib.sha256(
        repr([np.asarray(array).tolist() for array in arrays]).encode()
    ).hexdigest()


def play_on(env, steps):
    """Steps that favour low claims, so that rounds are long. They depend only on the masks."""
    step = env.observe()
    for turn in range(steps):
        legal = [np.flatnonzero(mask) for mask in step.action_mask]
        picks = [(0, 2, -1, 1, -2)[(turn + row) % 5] for row in range(len(legal))]
        step = env.step([ids[pick % len(ids)] for ids, pick in zip(legal, picks, strict=True)])
        yield step


def _finish(table):
    """The dice that were to come."""
    table = table.copy()
    while not table.over:
        table.apply("dudo" if table.history else table.legal_actions()[0])
    return digest(hand for result in table.results for hand in result.hands), table.places


def _answer(bot):
    return bot.probabilities(dudo.View((2, 5), (2, 2), ["2x4"]))


def _verified(solution):
    proved = solution.verify()
    return proved.lower, proved.upper, getattr(proved, "exact_value", None)


def _gymnasium_steps(env):
    for _ in range(20):
        masks = env.action_masks()
        observation, reward, ended, _, _ = env.step(masks.argmax(axis=-1))
        yield from (observation, reward)
        if masks.ndim == 1 and ended:
            env.reset()


def _pettingzoo_steps(env):
    for _ in env.agent_iter(20):
        seen, reward, ended, _, _ = env.last()
        yield from (seen["observation"], reward)
        env.step(None if ended else seen["action_mask"].argmax())


def adapter_facts(env):
    """An adapter's attributes are its library's, so only its play counts."""
    return digest((_pettingzoo_steps if hasattr(env, "agent_iter") else _gymnasium_steps)(env))


_USES = {
    "AgentBot": _answer,
    "BuiltinBot": _answer,
    "Exploiter": lambda bot: bot.probabilities(dudo.Table(bot.game, seed=1).view()),
    "MultiwaySolution": lambda solution: solution.verify().values,
    "MultiwayStrategy": dudo.exploitability,
    "MatchSolution": lambda solution: (_verified(solution), solution.round((1, 1)).strategy),
    "Record": lambda record: getattr(record, "from_memory", False) or _finish(record.table()),
    "Solution": _verified,
    "Strategy": lambda strategy: (dudo.expected_value(strategy), dudo.exploitability(strategy)),
    "Table": _finish,
    "VectorEnv": lambda env: digest(step.observation for step in play_on(env, 40)),
    "View": lambda view: view.legal_actions(),
}
