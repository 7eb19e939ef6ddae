"""`train`: its arguments and its files."""

import contextlib
import importlib.util
import math
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from dudo import _core
from dudo._base import checks
from dudo._base.errors import InputError
from dudo._bots import BotLike, as_bot, bot_label, native_bot
from dudo._game.match import Match
from dudo._storage.locks import locked
from dudo._storage.output import Output
from dudo._storage.paths import PathLike, as_path, real_path
from dudo._train.checkpoint import Checkpoint, kind_of
from dudo._train.comparison import Comparison, digest
from dudo._train.results import Training, TrainingProgress
from dudo._train.run import Run

# The kinds of network, and the versions of their features, by which the core knows them.
_KINDS = {"ranges": 3, "deals": 2}


def train(
    match: Match | Iterable[Match] | None = None,
    *,
    against: BotLike | None = None,
    start: PathLike | None = None,
    kind: str | None = None,
    disguise: float = 0.0,
    width: int | None = None,
    iterations: int | None = None,
    time_limit: float | None = None,
    seed: int = 0,
    threads: int | None = None,
    device: str = "auto",
    checkpoint: PathLike | None = None,
    out: PathLike | None = None,
    force: bool = False,
    progress: Callable[[TrainingProgress], object] | None = None,
) -> Training:
    """Train a network for `master`. On the CPU, the defaults make the shipped one.

    However the call ends, `checkpoint` and `out` keep what has been learned. That includes Ctrl-C,
    SIGTERM and SIGHUP, which then raise `KeyboardInterrupt`.

    Args:
        match: The match to play, or several in turn. By default, a mix of tables and rules.
        against: A bot for every other seat. By default the network plays itself.
        start: A network's file to go on from, or "master" for the shipped one.
        kind: "ranges" is a network that plays all hands at once and reads the table, as `master`
            does. "deals" is one that plays a hand at a time, for hands of any size. By default it
            is the kind of `start` or `checkpoint`, or else ranges wherever that is quick: with
            hands that can be listed, and against no bot or `master`.
        disguise: Against `master`, what the learner is paid for each nat of evidence that it is
            naive, as a share of a round's stake. With about 0.03 it learns to act naive, and to
            strike once it is believed.
        width: The size of a new network, from 16 to 128.
        iterations: The length of the schedule, in updates: each of 128 rounds of ranges, or
            of 1,024 deals.
        time_limit: In seconds. With `iterations` it only ends this call. Alone it is the length
            of the schedule, and includes the time that a checkpoint has had.
        seed: The same seed and `iterations` give the same network.
        threads: By default, one for each core.
        device: What finds the gradient: "cpu" in the core, "gpu" or "jax" (on any device) in JAX.
            "auto" is "gpu" if JAX sees one, and otherwise "cpu".
        checkpoint: A file that is written every minute and at the end, and resumed if it exists.
        out: The network's file. One that holds no network is refused before the work. A network
            stays if it plays better, or if the training is unfinished: the new one then goes
            beside it, and a `SaveWarning` says where.
        force: Replace `out` whatever it holds.
        progress: Called about once a second. It may raise `StopIteration` to stop.
    """
    matches = _read_matches(match)
    opponent = None if against is None else as_bot(against)
    if opponent is not None and not matches:
        raise InputError("training against a bot needs a match to play")
    if start is not None and width is not None:
        raise InputError("width is for a new network, and one that is started from keeps its own")
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, not {progress!r}")
    natives = [each._native for each in matches]
    opponents = [] if opponent is None else [native_bot(opponent, each) for each in matches]
    first = None if start is None or start == "master" else as_path(start)
    kind = _choose_kind(kind, first, checkpoint, _core.suitable_kind(natives, opponents))
    shipped, shipped_width, shipped_iterations = _core.shipped_training(_KINDS[kind])
    first = shipped if start == "master" else first
    if iterations is None and time_limit is None:
        iterations = shipped_iterations
    iterations = None if iterations is None else checks.integer("iterations", iterations, 1)
    seconds = math.inf if time_limit is None else checks.positive("time_limit", time_limit)
    width = shipped_width if width is None else checks.integer("width", width, 16, 128)
    seed, threads = checks.integer("seed", seed, 0, 2**64 - 1), checks.threads(threads)
    gradient = _gradient_on(checks.one_of("device", device, ("auto", "cpu", "gpu", "jax")))
    disguise = checks.real("disguise", disguise)
    if out is not None and checkpoint is not None and real_path(out) == real_path(checkpoint):
        raise InputError(f"the network and the checkpoint cannot both be {out}")

    trainer = _core.Trainer(natives, opponents, first, width, seed, _KINDS[kind], disguise)
    plan: dict[str, Any] = {
        "match": [repr(each) for each in matches] or None,
        "against": None if opponent is None else bot_label(opponent),
        "start": None if first is None else digest(first.read_bytes()),
        "width": width if first is None else None,
        "seed": seed,
        "kind": kind,
        "disguise": disguise,
    }
    store = None if checkpoint is None else Checkpoint(checkpoint, plan)
    with contextlib.ExitStack() as stack:
        output = None if out is None else stack.enter_context(Output(out, "a network", force=force))
        if store is not None:
            if store.path.is_dir():
                raise InputError(f"cannot write {store.path}: it is a folder")
            stack.enter_context(locked(store.path, "training"))
        run = Run(trainer, store, iterations, seconds, has_opponent=opponent is not None)
        earlier = {plan["start"]: 1.0} | ({} if store is None else store.networks)
        comparison = Comparison(tuple(matches), opponent, earlier, threads)
        stopped_by = "interrupt"
        try:
            stopped_by = run.go(threads, gradient, progress)
        finally:
            result = Training(stopped_by, tuple(run.history), trainer.network(), comparison)
            if output is not None and run.history:
                output.write(result._network, result._reason_to_keep)
    return result


def _read_matches(given: Match | Iterable[Match] | None) -> list[Match]:
    if given is None:
        return []
    listed = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    matches = [checks.instance("match", each, Match) for each in listed]
    if not matches:
        raise InputError("training needs at least one match")
    return matches


def _gradient_on(device: str) -> Callable[..., object] | None:
    """None leaves it to the core. JAX is slow to start, and reaches a GPU only through a plugin."""
    may_have_gpu = all(map(importlib.util.find_spec, ("jax", "jax_plugins")))
    if device == "cpu" or (device == "auto" and not may_have_gpu):
        return None
    from dudo._train import jax_gradient

    if device == "jax" or jax_gradient.has_gpu():
        return jax_gradient.gradient
    if device == "gpu":
        raise InputError("JAX sees no GPU: install its build for yours, or use the device cpu")
    return None


def _choose_kind(
    asked: str | None, start: Path | None, checkpoint: PathLike | None, suitable: int
) -> str:
    names = {features: name for name, features in _KINDS.items()}
    started = None if start is None else names[_core.network_kind(start)]
    if asked is None:
        return started or (checkpoint is not None and kind_of(checkpoint)) or names[suitable]
    if checks.one_of("kind", asked, tuple(_KINDS)) != (started or asked):
        raise InputError(f"{start} was trained on {started}, so it cannot go on with {asked}")
    return asked
