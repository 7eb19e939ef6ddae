"""What a browser may send. The library checks the ranges of rules and parameters."""

import dataclasses
import unicodedata
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, create_model
from pydantic_core import PydanticCustomError

import dudo
from dudo._front.sitting import PERSON
from dudo._web import limits
from dudo._web.solutions import Solutions

HARDEST = "hardest"  # Stands for whichever bot is the strongest under a match's rules.


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


def _tidy_name(typed: str) -> str:
    name = " ".join(typed.split())
    kinds = {unicodedata.category(letter) for letter in name}
    is_visible = any(kind[0] in "LNPS" for kind in kinds)
    if not is_visible or kinds & {"Cc", "Cs"} or len(name) > limits.NAME_LETTERS:
        raise PydanticCustomError("name", f"give 1 to {limits.NAME_LETTERS} characters that show")
    return name


Name = Annotated[str, AfterValidator(_tidy_name)]


class BotChoice(_Request):
    name: str
    parameters: dict[str, float] = {}

    def bot(self, rules: dudo.Rules, solutions: Solutions) -> dudo.BuiltinBot:
        info = dudo.bot_info(solutions.hardest(rules) if self.name == HARDEST else self.name)
        for key in self.parameters:
            if key not in (offered := [parameter.name for parameter in open_parameters(info)]):
                listed = ", ".join(offered) or "none"
                raise dudo.InputError(f"{info.name} has no parameter {key!r} here; it has {listed}")
        return solutions.equip(dudo.bot(info.name, **self.parameters), rules)


def open_parameters(info: dudo.BotInfo) -> list[dudo.BotParameter]:
    """A browser never gets to name a file on this machine."""
    return [parameter for parameter in info.parameters if parameter.kind != "path"]


class _RuleChoices(_Request):
    def chosen(self) -> dudo.Rules:
        return dudo.Rules(**self.model_dump())


if TYPE_CHECKING:
    RuleChoices = _RuleChoices
else:
    RuleChoices = create_model(
        "RuleChoices",
        __base__=_RuleChoices,
        **{field.name: (field.type, field.default) for field in dataclasses.fields(dudo.Rules)},
    )


class _Game(_Request):
    dice: int | list[int] = 5
    rules: RuleChoices | None = None
    preset: str = "dudo"

    def match(self, players: int) -> dudo.Match:
        return dudo.Match(self.dice, players, self.rules.chosen() if self.rules else self.preset)


class NewMatch(_Game):
    """`bots` has the seats after the host's own, with None for each friend's."""

    bots: list[BotChoice | None]
    name: Name = "You"
    opener: Literal["you", "bot", "random"] = "you"
    hints: bool = False


class Guest(_Request):
    name: Name


class Key(_Request):
    key: str


class NewDuel(_Game):
    bots: list[BotChoice]
    matches: int = Field(ge=1, le=limits.DUEL_MATCHES)
    seating: Literal["random", "fixed"] = "random"
    seed: int | None = Field(None, ge=0, le=limits.DUEL_SEED)

    def seated_bots(self, rules: dudo.Rules, solutions: Solutions) -> list[dudo.BuiltinBot]:
        return [choice.bot(rules, solutions) for choice in self.bots]


class Move(_Request):
    """`turn` is the number of moves that the browser has seen. No action asks a bot to move."""

    turn: int
    action: str | None = None


class Position(_Request):
    """A turn of the person's. `others` has the dice of those still in, from the next to move on."""

    hand: str
    others: list[int] = Field(min_length=1, max_length=dudo.Match.MAX_PLAYERS - 1)
    history: str = ""
    rules: RuleChoices
    palifico: bool = False
    starting_dice: int | list[int] | None = None
    had_palifico: list[int] = Field([], max_length=dudo.Match.MAX_PLAYERS)

    @classmethod
    def of(cls, view: dudo.View) -> Self:
        seats = [*range(view.seat, len(view.dice)), *range(view.seat)]
        seats = [seat for seat in seats if view.dice[seat]]
        return cls(
            hand=",".join(map(str, view.hand)),
            others=[view.dice[seat] for seat in seats[1:]],
            history=" ".join(view.history),
            rules=RuleChoices(**dataclasses.asdict(view.rules)),
            palifico=view.palifico,
            starting_dice=[view.match.dice[seat] for seat in seats],
            had_palifico=sorted(map(seats.index, view.veterans)),
        )

    def view(self) -> dudo.View:
        rules, history = self.rules.chosen(), dudo.parse_history(self.history)
        hand = dudo.parse_hand(self.hand, faces=rules.faces)
        if min(self.others) < 1:
            raise dudo.InputError("list only the players who still have dice")
        dice = (len(hand), *self.others)
        if isinstance(self.starting_dice, int) and max(dice) > self.starting_dice:
            raise dudo.InputError(
                f"nobody can hold {max(dice)} dice, if each had {self.starting_dice} at the start"
            )
        return dudo.View(
            hand,
            dice,
            history,
            rules,
            opener=(PERSON - len(history)) % len(dice),
            palifico=self.palifico,
            starting_dice=self.starting_dice,
            had_palifico=self.had_palifico,
        )


class NewDeal(_Request):
    rules: RuleChoices
    players: int = Field(ge=2, le=dudo.Match.MAX_PLAYERS)
    kind: str | None = None


class Answer(_Request):
    """`ticket` came with the position, so that an answer which is sent twice counts once."""

    ticket: str = Field(max_length=64)
    position: Position
    action: str


class TypedGame(_Request):
    text: str


class TypedRound(TypedGame):
    seat: int
    round: int
