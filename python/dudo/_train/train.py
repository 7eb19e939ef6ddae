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
from dudo._train.checkpoint import Checkpoint
from dudo._train.comparison import Comparison, digest
from dudo._train.results import Training, TrainingProgress
from dudo._train.run import Run

_SHIPPED_WIDTH = 64


def train(
    match: Match | Iterable[Match] | None = None,
    *,
    against: BotLike | None = None,
    start: PathLike | None = None,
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
        width: The size of a new network, from 16 to 128.
        iterations: The length of the schedule, in updates of about 1,000 rounds each.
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
    if iterations is None and time_limit is None:
        iterations = _core.SHIPPED_UPDATES
    iterations = None if iterations is None else checks.integer("iterations", iterations, 1)
    seconds = math.inf if time_limit is None else checks.positive("time_limit", time_limit)
    width = _SHIPPED_WIDTH if width is None else checks.integer("width", width, 16, 128)
    seed, threads = checks.integer("seed", seed, 0, 2**64 - 1), checks.threads(threads)
    gradient = _gradient_on(checks.one_of("device", device, ("auto", "cpu", "gpu", "jax")))
    first = None if start is None else _network_path(start)
    if out is not None and checkpoint is not None and real_path(out) == real_path(checkpoint):
        raise InputError(f"the network and the checkpoint cannot both be {out}")

    opponents = [] if opponent is None else [native_bot(opponent, each) for each in matches]
    trainer = _core.Trainer([each._native for each in matches], opponents, first, width, seed)
    plan: dict[str, Any] = {
        "match": [repr(each) for each in matches] or None,
        "against": None if opponent is None else bot_label(opponent),
        "start": None if first is None else digest(first.read_bytes()),
        "width": width if first is None else None,
        "seed": seed,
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


def _network_path(start: PathLike) -> Path:
    return _core.data_file("master.network") if start == "master" else as_path(start)
