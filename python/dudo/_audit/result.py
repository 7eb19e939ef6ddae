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

    `best_responses[seat]` bounds what a best response earns there, and `exploiter` earns at least
    the lower figure. With three or more players, `gains[seat]` bounds how much more a best response
    earns than the agent does. `exact` says that only rounding separates the bounds, and `queries`
    counts the decisions that the agent was asked about.

    `estimate` is not proved: it is what a stronger exploiter earned in `samples` sampled games.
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
