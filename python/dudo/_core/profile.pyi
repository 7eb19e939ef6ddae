from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .play import Bot, Match, Past

class Profile:
    def __init__(self, numbers: Sequence[float], /) -> None: ...
    def numbers(self) -> list[float]: ...

# Each match has the number of the person in each seat.
def learn_profiles(
    matches: list[tuple[Match, Past, list[int]]], people: int, /
) -> list[Profile]: ...
def profile_bot(name: str, profile: Profile, /) -> Bot: ...

# For the last round, flat: by seat, as counted and as expected, by habit, times and occasions.
def count_habits(past: Past, expert: Bot, /) -> NDArray[np.float64]: ...
