"""The files of a long command: `--out`, `--checkpoint` and `--plot`, and what became of them."""

import argparse
import contextlib
import io
import os
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

import dudo
from dudo._cli import typed

_NOT_ALL_WRITTEN = 2


def say(text: str) -> None:
    """On standard error. A terminal that has closed must not stop the saving."""
    with contextlib.suppress(OSError):
        print(text, file=sys.stderr, flush=True)


def image_bytes(figure: Any, path: Path) -> bytes:
    image = io.BytesIO()
    figure.savefig(image, format=path.suffix.lower().removeprefix("."))
    return image.getvalue()


class Saving(contextlib.ExitStack):
    """Entered before the work. Afterwards `out` is where the result went, if anywhere."""

    def __init__(self, command: str, arguments: argparse.Namespace) -> None:
        super().__init__()
        self._command, self._arguments = command, arguments
        self.out: str | None = arguments.out
        self.status = 0

    def __enter__(self) -> Self:
        arguments, flags = self._arguments, dict[str, str]()
        for flag in ("checkpoint", "out", "plot"):
            if given := getattr(arguments, flag):
                path = os.path.normcase(os.path.realpath(typed.path(given)))
                if (first := flags.setdefault(path, flag)) != flag:
                    raise dudo.InputError(
                        f"--{flag} would overwrite the file of --{first}, {given}"
                    )
        if arguments.plot:
            dudo.plot.check_image_path(arguments.plot)
            image = dudo.Output(arguments.plot, "a plot", force=arguments.force)
            self._image = self.enter_context(image)
        self.enter_context(warnings.catch_warnings(action="always", category=dudo.SaveWarning))
        warnings.showwarning = self._show
        return self

    def plot(self, draw: Callable[[], Any]) -> None:
        """The plot of a result that went elsewhere does not replace that of the one which stays."""
        if self._arguments.plot:
            reason = None if self.out == self._arguments.out else f"{self._arguments.out} is"
            self._image.write(image_bytes(draw(), self._image.path), lambda _: reason)

    def tell_of_checkpoint(self) -> None:
        if self._arguments.checkpoint and not self.status:
            print(f"The work is in {self._arguments.checkpoint}: the same command goes on from it.")

    def _show(self, message: Warning | str, *_: object, **__: object) -> None:
        say(f"dudo {self._command}: {message}")
        if isinstance(message, dudo.SaveWarning):
            if message.failed:
                self.status = _NOT_ALL_WRITTEN
            if self.out and message.path == typed.path(self.out):
                self.out = str(message.saved_to) if message.saved_to else None
