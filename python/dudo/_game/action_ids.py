"""The numbers of actions, which depend only on the dice at the start."""

import dataclasses

from dudo._base import checks
from dudo._base.errors import InputError
from dudo._game.claim import CALZA, CHALLENGE, Claim
from dudo._game.text import parse_action


@dataclasses.dataclass(frozen=True)
class ActionIds:
    """The claims by quantity and then face, the challenge, and calza if the game has it."""

    dice: int
    faces: int
    calza: bool

    @property
    def calls(self) -> tuple[str, ...]:
        return (CHALLENGE, CALZA) if self.calza else (CHALLENGE,)

    def __len__(self) -> int:
        return self.dice * self.faces + len(self.calls)

    def of(self, action: str) -> int:
        parsed = parse_action(action)
        if parsed in self.calls:
            return self.dice * self.faces + self.calls.index(parsed)
        if not isinstance(parsed, Claim) or parsed.quantity > self.dice or parsed.face > self.faces:
            raise InputError(
                f"{parsed} is not an action here: there are {', '.join(self.calls)}, and claims "
                f"of 1 to {self.dice} dice on faces 1 to {self.faces}"
            )
        return (parsed.quantity - 1) * self.faces + parsed.face - 1

    def action(self, action_id: int) -> str:
        action_id = checks.integer("an action id", action_id, 0, len(self) - 1)
        quantity, face = divmod(action_id, self.faces)
        return self.calls[face] if quantity == self.dice else Claim(quantity + 1, face + 1)
