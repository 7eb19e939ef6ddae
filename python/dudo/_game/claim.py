"""Actions."""

from typing import Self

from dudo import _core
from dudo._base import checks

CHALLENGE = "dudo"
CALZA = "calza"


class Claim(str):
    """At least `quantity` dice show `face` or the wild face. It equals its text, such as "3x4".

    Args:
        quantity: The least number of dice.
        face: The face that they show, from 1.
    """

    __slots__ = ()

    def __new__(cls, quantity: int, face: int) -> Self:
        quantity = checks.integer(
            "a claim's quantity", quantity, 1, _core.MAX_PLAYERS * _core.MAX_DICE
        )
        face = checks.integer("a claim's face", face, 1, _core.MAX_FACES)
        return super().__new__(cls, f"{quantity}x{face}")

    @property
    def quantity(self) -> int:
        """How many dice are claimed."""
        return int(self.partition("x")[0])

    @property
    def face(self) -> int:
        """The face that is claimed."""
        return int(self.partition("x")[2])

    def __reduce__(self) -> tuple[type[Self], tuple[int, int]]:
        return type(self), (self.quantity, self.face)
