"""Habits that anyone at the table could count, beside an expert's with the same dice."""

import dataclasses
import functools
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from dudo import _core
from dudo._game.match import Match
from dudo._game.past import RoundResult, native_past
from dudo._play import intervals
from dudo._play.intervals import Estimate

# In the order of the core's `CountedHabit`.
HABITS = {
    "opens_best_face": "Opens on the best face in the hand",
    "opens_missing_face": "Opens on a face missing from the hand",
    "bluffs": "Raises on a face missing from the hand",
    "follows": "Raises on the same face",
    "jumps": "Raises by more than is needed",
    "challenges": "Challenges when a raise is allowed",
    "challenges_unlikely": "Challenges a claim under 30% likely",
    "challenges_doubtful": "Challenges a claim 30% to 60% likely",
    "challenges_likely": "Challenges a claim over 60% likely",
    "challenges_won": "Is right when challenging",
    "caught": "Is wrong when challenged",
}

# By habit, its times and its occasions: first as counted, then as an expert would have them.
Counts = NDArray[np.float64]


@dataclasses.dataclass(frozen=True)
class Habit:
    """`expert` is None for a habit of how calls turned out, or if an expert seldom got there."""

    times: int
    occasions: int
    share: Estimate
    expert: float | None


@functools.cache
def _expert() -> _core.Bot:
    return _core.make_bot("master", {"adapt": 0}, None)


@functools.lru_cache(maxsize=256)
def counts_by_seat(match: Match, result: RoundResult) -> Counts:
    flat = _core.count_habits(native_past(match, [result]), _expert())
    return flat.reshape(match.players, 2, len(HABITS), 2)


def habits_in(rounds: Iterable[Counts]) -> dict[str, Habit]:
    """Those that had an occasion in one player's rounds."""
    counted, expected = np.array(list(rounds)).reshape(-1, 2, len(HABITS), 2).transpose(1, 2, 3, 0)
    return {
        name: _habit(*made.astype(np.int64), *by_expert.sum(axis=1).tolist())
        for name, made, by_expert in zip(HABITS, counted, expected, strict=True)
        if made[1].any()
    }


def _habit(
    did: NDArray[np.int64], could: NDArray[np.int64], expert_did: float, expert_could: float
) -> Habit:
    did_not = could - did
    times, occasions = int(did.sum()), int(could.sum())
    share = intervals.proportion(times, occasions)
    # The moves of one round share a hand, and so may be worth fewer than they are.
    moments = int(did @ did), int(did_not @ did_not), int(did @ did_not)
    by_round = intervals.clustered_proportion(times, occasions - times, moments) or share
    share = Estimate(
        share.value, min(share.lower, by_round.lower), max(share.upper, by_round.upper)
    )
    is_comparable = expert_could >= occasions / 4
    return Habit(times, occasions, share, expert_did / expert_could if is_comparable else None)
