"""`train`: its arguments and its files."""

import contextlib
import hashlib
import importlib.util
import math
from collections.abc import Callable, Iterable
from pathlib import Path

from dudo import _core
from dudo._base import checks
from dudo._base.errors import InputError
from dudo._bots import BotLike, as_bot, bot_label, native_bot
from dudo._game.match import Match
from dudo._storage.atomic import PathLike, as_path
from dudo._storage.locks import locked
from dudo._train.checkpoint import Checkpoint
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
    progress: Callable[[TrainingProgress], object] | None = None,
) -> Training:
    """Train a network for `master`. On the CPU, the defaults make the shipped one.

    It plays one match, or several in turn, or by default a mix of tables and rules. It plays
    itself, or else learns in one seat while `against` fills the others. `start` is a network file
    to go on from, or "master" for the shipped one.

    The schedule is spread over `iterations`, and then `time_limit` only ends this call. Without
    them it is spread over `time_limit`, which then includes the time that a checkpoint has had.
    `progress` is called about once a second, and may raise StopIteration to stop. However the
    call ends, Ctrl-C included, `checkpoint` and `out` keep what has been learned.

    `device` finds the gradient: "cpu" in the core, "gpu" or "jax" (on any device) in JAX. "auto" is
    "gpu" if JAX sees one, and otherwise "cpu".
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
    written = [as_path(path) for path in (checkpoint, out) if path is not None]
    if len({path.resolve() for path in written}) < len(written):
        raise InputError(f"the network and the checkpoint cannot both be {written[0]}")

    opponents = [] if opponent is None else [native_bot(opponent, each) for each in matches]
    trainer = _core.Trainer([each._native for each in matches], opponents, first, width, seed)
    plan = {
        "match": [repr(each) for each in matches] or None,
        "against": None if opponent is None else bot_label(opponent),
        "start": None if first is None else hashlib.sha256(first.read_bytes()).hexdigest()[:16],
        "width": width if first is None else None,
        "seed": seed,
    }
    store = None if checkpoint is None else Checkpoint(checkpoint, plan)
    with contextlib.ExitStack() as stack:
        for path in written:  # So that a bad path fails before the work, and not after it.
            if path.is_dir():
                raise InputError(f"cannot write {path}: it is a folder")
            stack.enter_context(locked(path, "training"))
        run = Run(trainer, store, iterations, seconds, has_opponent=opponent is not None)
        stopped_by = "interrupt"
        try:
            stopped_by = run.go(threads, gradient, progress)
        finally:
            result = Training(stopped_by, tuple(run.history), trainer.network())
            if out is not None and run.history:
                result.save(out)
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
