"""What `dudo play` draws."""

import sys
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.text import Text

import dudo
from dudo._front import wording
from dudo._front.sitting import PERSON

# The three rows of a face, with o for a pip.
_PIPS = {
    1: ("   ", " o ", "   "),
    2: ("  o", "   ", "o  "),
    3: ("  o", " o ", "o  "),
    4: ("o o", "   ", "o o"),
    5: ("o o", " o ", "o o"),
    6: ("o o", "o o", "o o"),
}
_DIE_WIDTH = 10
_ASCII = str.maketrans("╭╮╰╯─│●", "++++-|o")


def is_watched() -> bool:
    """Whether a person is there, rather than a script."""
    return sys.stdin.isatty() and sys.stdout.isatty()


class Screen:
    def __init__(self) -> None:
        # Names are people's own text, so nothing in them is markup.
        self._console = Console(markup=False, emoji=False, highlight=False)

    def say(self, text: str, style: str = "") -> None:
        self._console.print(text, style=style, soft_wrap=True)

    def round(self, table: dudo.Table) -> None:
        """The round so far, as the person may see it."""
        view = table.view(PERSON)
        self._console.print()
        self._console.rule(Text(f"Round {len(table.results) + 1}", "bold"), characters="=")
        counts = zip(table.names, view.dice, strict=True)
        self.say(", ".join(f"{name}: {wording.dice_count(n)}" for name, n in counts if n))
        wild = f"{view.wild}s are wild" if view.wild else "no face is wild"
        self.say(f"{sum(view.dice)} dice on the table; {wild}.", "dim")
        if view.palifico:
            veterans = ", unless its player has had a palifico round before"
            veterans *= view.rules.palifico_change == "veterans"
            self.say(f"Palifico! Every claim must keep the opening face{veterans}.", "bold magenta")
        self.say(f"Your dice: {' '.join(map(str, view.hand))}")
        self._dice(view.hand, ["bold yellow" if die == view.wild else "" for die in view.hand])
        for seat, claim in zip(view.claimants, view.history, strict=True):
            self.move(table.names[seat], claim)

    def move(self, name: str, action: str) -> None:
        words = f"  ({wording.spoken(action)})" if isinstance(action, dudo.Claim) else "!"
        self._console.print(Text.assemble(f"{name}: ", (action, "bold cyan"), (words, "dim")))

    def wild_cancelled(self, face: int) -> None:
        self.say(
            f"{face}s have been claimed, so they are not wild for the rest of the round.",
            "bold magenta",
        )

    def reveal(self, result: dudo.RoundResult, table: dudo.Table) -> None:
        no_wild = result.palifico or result.wild_cancelled
        counted = (result.claim.face, None if no_wild else table.match.rules.wild)
        self.say("\nThe cups come up.", "bold")
        for name, hand in zip(table.names, result.hands, strict=True):
            if hand:
                count = sum(die in counted for die in hand)
                self.say(f"{name}: {' '.join(map(str, hand))}  ({count} toward {result.claim})")
                self._dice(hand, ["bold green" if die in counted else "dim" for die in hand])
        *facts, cost = wording.reveal(result, table)
        self.say(" ".join(facts))
        others_shed = not result.dice_change[PERSON]
        shedding = table.match.rules.penalty == "shed"
        is_bad = others_shed if shedding else result.dice_change[PERSON] < 0
        self.say(cost, "bold red" if is_bad else "bold green")

    def _dice(self, hand: Sequence[int], styles: Sequence[str]) -> None:
        drawn = list(zip(map(self._face, hand), styles, strict=True))
        across = max(1, self._console.width // _DIE_WIDTH)
        for start in range(0, len(drawn), across):
            for row in range(5):
                parts = ((rows[row], style) for rows, style in drawn[start : start + across])
                self._console.print(Text(" ").join(Text(*part) for part in parts))

    def _face(self, face: int) -> list[str]:
        inside: Iterable[str] = ("", str(face), "")
        if face in _PIPS:
            inside = (" ".join(row).replace("o", "●") for row in _PIPS[face])
        rows = ["╭───────╮", *(f"│{row:^7}│" for row in inside), "╰───────╯"]
        return [row.translate(_ASCII) for row in rows] if self._console.options.ascii_only else rows
