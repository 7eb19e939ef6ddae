"""Running a command's work on a Dask cluster."""

import argparse
import contextlib
import logging
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import dudo

if TYPE_CHECKING:
    from concurrent.futures import Executor

_CONNECT_SECONDS = 5


def add_scheduler(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--scheduler",
        metavar="ADDRESS",
        help="run on the workers of this Dask scheduler, such as tcp://127.0.0.1:8786",
    )


@contextlib.contextmanager
def open_executor(arguments: argparse.Namespace) -> Iterator["Executor | None"]:
    """The executor of the scheduler that `--scheduler` names, or None without that flag."""
    if arguments.scheduler is None:
        yield None
        return
    if not arguments.scheduler.strip():
        raise dudo.InputError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    from concurrent.futures import CancelledError

    with dudo.MissingExtraError.unless_installed("dask"):
        import distributed
    connect: Any = distributed.Client  # It has no annotations.
    try:
        client = connect(arguments.scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise dudo.InputError(
            f"cannot reach a Dask scheduler at {arguments.scheduler}: {error}"
        ) from None
    with _without_logs(), client:
        if not client.nthreads():
            print("dudo: the scheduler has no workers yet; waiting for one", file=sys.stderr)
        try:
            yield client.get_executor(pure=False)
        except (CancelledError, distributed.KilledWorker) as error:
            raise dudo.DudoError(
                f"the cluster at {arguments.scheduler} stopped before the work was done: {error!r}"
            ) from None


@contextlib.contextmanager
def _without_logs() -> Iterator[None]:
    """Dask logs tracebacks when it loses its scheduler, where a command prints one message."""
    logging.disable(logging.ERROR)
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)
