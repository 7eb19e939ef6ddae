"""What an audit finds."""

import dataclasses
from typing import TypeAlias

from dudo._play.intervals import Estimate
from dudo._solution.progress import StoppedBy
from dudo._strategy.exploiter import Exploiter

BySeat: TypeAlias = tuple[tuple[float, float], ...]


@dataclasses.dataclass(frozen=True, kw_only=True)
class AuditResult:
    """The agent's exploitability is proved to lie from `lower` to `upper`.

    Attributes:
        lower: The least that the exploitability can be.
        upper: The most.
        exact: Whether only rounding separates the two.
        best_responses: For each seat, bounds on what a best response earns there.
        queries: The decisions that the agent was asked about.
        seconds: The time taken.
        gains: With three or more players, bounds for each seat on how much more a best response
            earns than the agent does.
        exploiter: An agent that earns at least the lower figure of `best_responses` in each seat.
        estimate: Not proved: what a stronger exploiter earned in sampled games.
        samples: How many games the estimate rests on, in each seat.
        stopped_by: Why the search ended.
    """

    lower: float
    upper: float
    exact: bool
    best_responses: BySeat = dataclasses.field(repr=False)
    queries: int
    seconds: float
    gains: BySeat | None = dataclasses.field(default=None, repr=False)
    exploiter: Exploiter | None = dataclasses.field(default=None, repr=False, compare=False)
    estimate: Estimate | None = None
    samples: int = dataclasses.field(default=0, repr=False)
    stopped_by: StoppedBy | None = None
