"""The Perudo paper's figures, drawn from our runs."""

from collections.abc import Sequence

import dudo

with dudo.MissingExtraError.unless_installed("plot"):
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

__all__ = ["paper_figures"]

# Okabe and Ito's colours, which colour-blind readers can tell apart.
_COLOURS = {
    "basic": "#999999",
    "extended": "#0072B2",
    "foreseeing": "#009E73",
    "bluffing": "#D55E00",
}
_WON, _LOST = "#56B4E9", "#E69F00"


def paper_figures(reproduction: dudo.Reproduction) -> dict[int, Figure]:
    """Figures 4, 5, 7 and 8 of the Perudo paper, by number.

    Args:
        reproduction: The result of `dudo.reproduce`.
    """
    if not isinstance(reproduction, dudo.Reproduction):
        raise TypeError(f"this needs the result of dudo.reproduce, not {reproduction!r}")
    runs = reproduction.runs
    figures = {
        4: _duel(runs["extended v basic"]),
        5: _duel(runs["foreseeing v basic"]),
        7: _seating(runs["fixed seats"], runs["random seats"]),
        8: _bluffing([runs[f"bluffing v {name}"] for name in ("basic", "extended", "foreseeing")]),
    }
    titles = {
        4: "extended against basic",
        5: "foreseeing against basic",
        7: "one foreseeing and four basic",
        8: "bluffing against the other three",
    }
    for number, figure in figures.items():
        figure.suptitle(f"Figure {number}: {titles[number]}, {reproduction.matches:,} matches")
    return figures


def _panels(count: int) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(8, 3.4), dpi=100, layout="constrained")
    panels = [figure.add_subplot(1, count, place + 1) for place in range(count)]
    for axes in panels:
        axes.spines[["top", "right"]].set_visible(False)
        axes.margins(y=0.15)
    return figure, panels


def _win_bars(axes: Axes, players: Sequence[dudo.PlayerResult], labels: Sequence[str]) -> None:
    rates = [player.win_rate for player in players]
    bars = axes.bar(
        range(len(players)),
        [rate.value for rate in rates],
        yerr=[
            [rate.value - rate.lower for rate in rates],
            [rate.upper - rate.value for rate in rates],
        ],
        color=[_COLOURS[player.name] for player in players],
        tick_label=labels,
        width=0.6,
    )
    axes.bar_label(bars, [f"{rate.value:.1%}" for rate in rates], padding=2)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def _duel(run: dudo.SimulationResult) -> Figure:
    figure, (wins, challenges) = _panels(2)
    names = [player.name for player in run.players]
    _win_bars(wins, run.players, names)
    wins.set_ylabel("Matches won")
    won = [player.challenges_won / run.matches for player in run.players]
    lost = [player.challenges_lost / run.matches for player in run.players]
    for label, counts, colour, shift in (("won", won, _WON, -0.18), ("lost", lost, _LOST, 0.18)):
        bars = challenges.bar([shift, 1 + shift], counts, 0.36, color=colour, label=label)
        challenges.bar_label(bars, fmt="%.2f", padding=2)
    challenges.set_xticks([0, 1], names)
    challenges.set_ylabel("Challenges made in a match")
    challenges.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    return figure


def _seating(fixed: dudo.SimulationResult, shuffled: dudo.SimulationResult) -> Figure:
    figure, (left, right) = _panels(2)
    right.sharey(left)
    seats = ["fore-\nseeing", "basic,\nafter it", "basic", "basic", "basic,\nbefore it"]
    _win_bars(left, fixed.players, seats)
    _win_bars(right, shuffled.players, [seats[0], *["basic"] * 4])
    left.set(title="Fixed seats", ylabel="Matches won")
    right.set(title="Random seats")
    return figure


def _bluffing(duels: Sequence[dudo.SimulationResult]) -> Figure:
    figure, panels = _panels(len(duels))
    for axes, duel in zip(panels, duels, strict=True):
        _win_bars(axes, duel.players, [player.name for player in duel.players])
        axes.set_ylim(0, 1)
    panels[0].set_ylabel("Matches won")
    return figure
