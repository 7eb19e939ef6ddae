"""The experiments of the Dudo slides and of the Perudo paper, run again."""

import dataclasses
import functools
from collections.abc import Mapping
from typing import Any

from dudo._base import checks
from dudo._play.paper.findings import Finding, paper_findings, slides_findings
from dudo._play.results import SimulationResult
from dudo._play.simulate import Progress, simulate

_FULL_TABLE = ["foreseeing", "basic", "basic", "basic", "basic"]
_RUNS = {
    "extended v basic": (["extended", "basic"], "random"),
    "foreseeing v basic": (["foreseeing", "basic"], "random"),
    "foreseeing opens": (["foreseeing", "basic"], "fixed"),
    "basic opens": (["basic", "foreseeing"], "fixed"),
    "no wild claims": (["foreseeing:max_wild_claims=0", "basic:max_wild_claims=0"], "random"),
    "one wild claim": (["foreseeing:max_wild_claims=1", "basic:max_wild_claims=1"], "random"),
    "fixed seats": (_FULL_TABLE, "fixed"),
    "random seats": (_FULL_TABLE, "random"),
    "bluffing v basic": (["bluffing", "basic"], "random"),
    "bluffing v extended": (["bluffing", "extended"], "random"),
    "bluffing v foreseeing": (["bluffing", "foreseeing"], "random"),
}


@dataclasses.dataclass(frozen=True, repr=False)
class Reproduction:
    """Each published claim beside our result.

    Attributes:
        matches: How many each simulation played.
        seed: That of the first simulation.
        findings: The claims, each with our result.
        runs: The simulations behind them, by name.
    """

    matches: int
    seed: int
    findings: tuple[Finding, ...]
    runs: Mapping[str, SimulationResult]

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `dudo reproduce --json` prints it."""
        return {
            "matches": self.matches,
            "seed": self.seed,
            "findings": [dataclasses.asdict(finding) for finding in self.findings],
            "runs": {name: run.to_dict() for name, run in self.runs.items()},
        }

    def __repr__(self) -> str:
        judged = [finding.holds for finding in self.findings if finding.holds is not None]
        return f"<Reproduction: {sum(judged)} of {len(judged)} findings hold>"


def reproduce(
    *,
    matches: int = 100_000,
    seed: int | None = 2014,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Reproduction:
    """Solve the slides' games, and play each of the paper's experiments under "perudo".

    Args:
        matches: How many each experiment plays.
        seed: That of the first experiment, and one higher for each in turn. None draws a fresh one.
        threads: By default, every core.
        progress: Called now and then with the matches done and their total.
    """
    seed = checks.seed(seed)

    def report(runs_done: int, done: int, total: int) -> None:
        if progress is not None:
            progress(runs_done * total + done, len(_RUNS) * total)

    runs = {
        name: simulate(
            bots,
            rules="perudo",
            matches=matches,
            seating=seating,
            seed=(seed + number) % 2**64,
            threads=threads,
            progress=functools.partial(report, number),
        )
        for number, (name, (bots, seating)) in enumerate(_RUNS.items())
    }
    return Reproduction(int(matches), seed, (*slides_findings(), *paper_findings(runs)), runs)
