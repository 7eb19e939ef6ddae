"""What a browser may send. The library checks the ranges of rules and parameters."""

import dataclasses
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel, ConfigDict, Field, create_model

import dudo
from dudo._web import limits
from dudo._web.solutions import Solutions


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class BotChoice(_Request):
    name: str
    parameters: dict[str, float] = {}

    def bot(self) -> dudo.BuiltinBot:
        info = dudo.bot_info(self.name)
        for key in self.parameters:
            if key not in (offered := [parameter.name for parameter in open_parameters(info)]):
                listed = ", ".join(offered) or "none"
                raise dudo.InputError(f"{info.name} has no parameter {key!r} here; it has {listed}")
        return dudo.bot(info.name, **self.parameters)


def open_parameters(info: dudo.BotInfo) -> list[dudo.BotParameter]:
    """A browser never gets to name a file on this machine."""
    return [parameter for parameter in info.parameters if parameter.kind != "path"]


if TYPE_CHECKING:
    RuleChoices = _Request
else:
    RuleChoices = create_model(
        "RuleChoices",
        __base__=_Request,
        **{field.name: (field.type, field.default) for field in dataclasses.fields(dudo.Rules)},
    )


class _Game(_Request):
    bots: list[BotChoice]
    dice: int = 5
    rules: RuleChoices | None = None
    preset: str = "dudo"

    def match(self, players: int) -> dudo.Match:
        rules = self.preset if self.rules is None else dudo.Rules(**self.rules.model_dump())
        return dudo.Match(self.dice, players, rules)

    def seated_bots(self, rules: dudo.Rules, solutions: Solutions) -> list[dudo.BuiltinBot]:
        return [solutions.equip(choice.bot(), rules) for choice in self.bots]


class NewMatch(_Game):
    name: str = Field("You", max_length=limits.NAME_LETTERS)
    opener: Literal["you", "bot", "random"] = "you"


class NewDuel(_Game):
    matches: int = Field(ge=1, le=limits.DUEL_MATCHES)
    seating: Literal["random", "fixed"] = "random"
    seed: int | None = Field(None, ge=0, le=limits.DUEL_SEED)


class Move(_Request):
    """`turn` is the number of moves that the browser has seen. No action asks a bot to move."""

    turn: int
    action: str | None = None
