"""A closed terminal and a job scheduler stop a program as Ctrl-C does, so that it can save."""

import contextlib
import signal
import threading
from collections.abc import Iterator


@contextlib.contextmanager
def termination_as_ctrl_c() -> Iterator[None]:
    """In the block, SIGTERM and SIGHUP raise KeyboardInterrupt, if they would have killed."""
    raised = False

    def interrupt(*_: object) -> None:
        nonlocal raised
        if not raised:  # They often come twice, and the second must not stop the saving.
            raised = True
            raise KeyboardInterrupt

    with contextlib.ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for number in signal.Signals:
                if (
                    number.name in ("SIGTERM", "SIGHUP")
                    and signal.getsignal(number) == signal.SIG_DFL
                ):
                    stack.callback(signal.signal, number, signal.signal(number, interrupt))
        yield
