"""Rule options and presets."""

import dataclasses
from typing import Any, ClassVar, Self, TypeAlias

from dudo import _checks, _core
from dudo._game.claim import Claim

# Each in the order of its enum in the core.
OPTIONS = {
    "order": ("dudo", "perudo", "quantity", "face"),
    "wild_claims": ("always", "not-opening", "never"),
    "penalty": ("one", "difference"),
    "next_opener": ("winner", "loser"),
}


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """The options of the game. The defaults are the preset "dudo"."""

    MAX_FACES: ClassVar[int] = _core.MAX_FACES

    faces: int = 6
    wild: int | None = 1
    order: str = "dudo"
    wild_claims: str = "always"
    penalty: str = "difference"
    next_opener: str = "winner"
    palifico: bool = False
    calza: bool = False

    def __post_init__(self) -> None:
        checked: dict[str, object] = {
            name: _checks.one_of(name, getattr(self, name), words)
            for name, words in OPTIONS.items()
        }
        checked["faces"] = _checks.integer("faces", self.faces, 2, _core.MAX_FACES)
        if self.wild is not None:
            checked["wild"] = _checks.integer("wild", self.wild, 1, self.faces)
        _checks.instance("palifico", self.palifico, bool)
        _checks.instance("calza", self.calza, bool)
        for name, value in checked.items():
            object.__setattr__(self, name, value)

    @classmethod
    def preset(cls, name: str, *, faces: int = 6, **changes: Any) -> Self:
        """The named rules, with any options changed."""
        name = _checks.one_of("rules", name, cls.preset_names())
        native = _core.Rules.preset(name, _checks.integer("faces", faces, 2, _core.MAX_FACES))
        return dataclasses.replace(cls._from_native(native), **changes)

    @staticmethod
    def preset_names() -> tuple[str, ...]:
        return tuple(_core.Rules.preset_names())

    @property
    def name(self) -> str | None:
        """The name of the preset that these rules equal, if there is one."""
        return next((name for name in self.preset_names() if self == self.preset(name)), None)

    def claims(self, dice: int) -> tuple[Claim, ...]:
        """The claims in rising order, with this many dice on the table in all."""
        dice = _checks.integer("dice", dice, 1, _core.MAX_PLAYERS * _core.MAX_DICE)
        return tuple(Claim(*claim) for claim in _core.Ladder(self._native, dice).claims())

    @classmethod
    def _from_native(cls, native: _core.Rules) -> Self:
        names = (field.name for field in dataclasses.fields(cls))
        fields: dict[str, Any] = dict(zip(names, native.fields(), strict=True))
        return cls(**fields | {name: words[fields[name]] for name, words in OPTIONS.items()})

    @property
    def _native(self) -> _core.Rules:
        order, wild_claims, penalty, next_opener = (
            words.index(getattr(self, name)) for name, words in OPTIONS.items()
        )
        return _core.Rules(
            self.faces,
            self.wild,
            order,
            wild_claims,
            penalty,
            next_opener,
            self.palifico,
            self.calza,
        )

    def _changes(self) -> tuple[str, dict[str, object]]:
        """The nearest preset, and how these rules differ from it."""

        def changes_from(name: str) -> dict[str, object]:
            preset = dataclasses.asdict(self.preset(name, faces=self.faces)) | {"faces": 6}
            return {key: value for key, value in vars(self).items() if value != preset[key]}

        nearest = min(self.preset_names(), key=lambda name: len(changes_from(name)))
        return nearest, changes_from(nearest)

    def __str__(self) -> str:
        name, changes = self._changes()
        listed = ", ".join(f"{key}={value}" for key, value in changes.items())
        return f"{name} with {listed}" if changes else name

    def __repr__(self) -> str:
        name, changes = self._changes()
        listed = "".join(f", {key}={value!r}" for key, value in changes.items())
        return f"Rules.preset({name!r}{listed})"


RulesLike: TypeAlias = Rules | str


def as_rules(rules: RulesLike) -> Rules:
    if isinstance(rules, str):
        return Rules.preset(rules)
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a preset's name or a Rules, not {rules!r}")
    return rules
