"""What a solve reports on the way, and why it stopped."""

import dataclasses
from typing import Literal, TypeAlias

from dudo._solution.bounded import Bounded

StoppedBy: TypeAlias = Literal["target", "time", "memory", "iterations", "interrupt"]


@dataclasses.dataclass(frozen=True)
class Progress(Bounded):
    """The best that a solve has proved so far. It also has `value` and `exploitability`.

    Attributes:
        seconds: Since the call began.
        lower: A proved lower bound on the value for the opener.
        upper: A proved upper bound.
        iterations: Of CFR, so far.
        work: The nodes that CFR has visited so far, each counted once for every hand there.
    """

    seconds: float
    lower: float
    upper: float
    iterations: int = 0
    work: int = dataclasses.field(default=0, kw_only=True)
