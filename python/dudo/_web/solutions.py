"""The solved matches that the server knows: the shipped, the cached, and that of `--solution`."""

import contextlib
import os
from pathlib import Path

import dudo
from dudo._front.strongest import strongest_bot


class Solutions:
    """The file's solution takes the place of any other, for the rules that it covers."""

    def __init__(self, path: Path | None) -> None:
        self.rules = {name: dudo.Rules.preset(name) for name in dudo.Rules.preset_names()}
        self._path = path and Path(os.path.realpath(os.path.expanduser(path)))
        self._given: dudo.MatchSolution | None = None
        self._relabelled: dict[dudo.Rules, dudo.MatchSolution] = {}
        if path is not None:
            loaded = dudo.load(path)
            if not isinstance(loaded, dudo.MatchSolution):
                raise dudo.InputError(
                    f"{path} solves one round: the server needs a file from dudo solve --match"
                )
            self._given = loaded
            self.rules[loaded.match.rules.name or "house rules"] = loaded.match.rules

    def given(self, rules: dudo.Rules) -> dudo.MatchSolution | None:
        """The file's solution, if it covers these rules."""
        if self._given is not None and rules not in self._relabelled:
            with contextlib.suppress(dudo.InputError):
                self._relabelled[rules] = self._given.for_rules(rules)
        return self._relabelled.get(rules)

    def file(self, rules: dudo.Rules) -> Path | None:
        """The file, if it covers these rules."""
        return self._path if self.given(rules) else None

    def named(self, name: str) -> dudo.MatchSolution:
        rules = self.rules.get(name) or _presolved_by_name().get(name) or dudo.Rules.preset(name)
        return self.given(rules) or dudo.presolved(rules)

    def solved_names(self) -> list[str]:
        names = []
        for name in self.rules:
            with contextlib.suppress(dudo.InputError):
                self.named(name)
                names.append(name)
        listed = self.rules.values()
        return names + [name for name, rules in _presolved_by_name().items() if rules not in listed]

    def hardest(self, rules: dudo.Rules) -> str:
        return strongest_bot(rules, self.given(rules))

    def equip(self, bot: dudo.BuiltinBot, rules: dudo.Rules) -> dudo.BuiltinBot:
        """The bot, playing from the file if it is the equilibrium of rules that the file covers."""
        if bot.name == "equilibrium" and self.given(rules):
            return dudo.bot(bot.name, solution=self._path)
        return bot


def _presolved_by_name() -> dict[str, dudo.Rules]:
    """Asked each time, as a solve may fill the cache while the server runs."""
    return {str(rules): rules for rules in dudo.presolved_rules()}
