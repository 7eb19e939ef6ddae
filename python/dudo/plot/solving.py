"""Pictures of a solve and of a strategy."""

import io
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

import dudo

with dudo.MissingExtraError.unless_installed("plot"):
    from matplotlib.axes import Axes
    from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.figure import Figure

_MOST_LABELS = 42
_SHOWN = 1e-3  # An action gets a column if some hand plays it this often.


def check_image_path(path: str | os.PathLike[str]) -> None:
    """Refuse a name that `savefig` would, before the work that the picture is to show.

    Args:
        path: Where the picture is to go. Its suffix names the format.
    """
    known = FigureCanvasBase.get_supported_filetypes()
    if (kind := Path(path).suffix.lower().removeprefix(".")) not in known:
        raise dudo.InputError(f"{path} must end in one of .{', .'.join(known)}")
    trial = Figure(figsize=(1, 1))
    trial.suptitle("trial")
    try:  # Some kinds need another program, as .pgf needs TeX.
        trial.savefig(io.BytesIO(), format=kind)
    except Exception as error:
        raise dudo.InputError(f"cannot draw {path} here, so try .png or .pdf: {error}") from error


def convergence(
    history: Iterable[dudo.Progress] | Mapping[str, Iterable[dudo.Progress]],
    *,
    against: str = "seconds",
) -> Figure:
    """One solve's bounds and exploitability as it went on, or the exploitability of several.

    With three or more players, the seats' gains take the place of the bounds.

    Args:
        history: What `solve` passed to `progress`, or a mapping from each run's label to that.
        against: "seconds" (or "time"), "iterations" or "work".
    """
    if against not in ("seconds", "time", "iterations", "work"):
        raise dudo.InputError(f"against must be seconds, iterations or work, not {against!r}")
    against = "seconds" if against == "time" else against
    if isinstance(history, Mapping):
        return _draw_runs(history, against)
    points, spent = _read_run(history, against)
    figure = Figure(figsize=(10, 4), layout="constrained")
    proved, gap = figure.subplots(1, 2)
    (_draw_gains if hasattr(points[0], "gains") else _draw_bounds)(proved, spent, points)
    proved.set(xlabel=against)
    proved.legend()
    gap.step(spent, [point.exploitability for point in points], where="post", color="#009E73")
    gap.set(xlabel=against, yscale="log", title="Exploitability")
    gap.grid(alpha=0.3)
    return figure


def _read_run(
    run: Iterable[dudo.Progress], against: str
) -> tuple[list[dudo.Progress], list[float]]:
    points = list(run)
    if not points or not all(isinstance(point, dudo.Progress) for point in points):
        raise dudo.InputError(
            "this needs the Progress objects of a solve, and at least one; or for several solves, "
            "a mapping from a label to those"
        )
    spent = [getattr(point, against) for point in points]
    if against != "seconds" and not any(spent):
        raise dudo.InputError(f"this solve reported no {against}, so draw it against seconds")
    return points, spent


def _draw_runs(runs: Mapping[Any, Iterable[dudo.Progress]], against: str) -> Figure:
    if not runs:
        raise dudo.InputError("this needs at least one solve")
    figure = Figure(figsize=(7, 4.5), layout="constrained")
    axes = figure.subplots()
    for label, run in runs.items():
        points, spent = _read_run(run, against)
        axes.plot(spent, [point.exploitability for point in points], label=str(label))
    axes.set_xscale("log", nonpositive="mask")
    axes.set(xlabel=against, ylabel="exploitability", yscale="log")
    axes.grid(alpha=0.3)
    axes.legend()
    return figure


def _draw_bounds(axes: Axes, spent: list[float], points: list[dudo.Progress]) -> None:
    for name, colour in (("upper", "#D55E00"), ("lower", "#0072B2")):
        values = [getattr(point, name) for point in points]
        axes.step(spent, values, where="post", label=name, color=colour)
    # The first bounds are far too wide to leave the last ones visible.
    margin = min(points[0].exploitability, 10 * points[-1].exploitability)
    axes.set(ylabel="value for the opener", title="Proved bounds")
    if margin > 0:
        axes.set_ylim(points[-1].lower - margin, points[-1].upper + margin)


def _draw_gains(axes: Axes, spent: list[float], points: list[Any]) -> None:
    for seat, gains in enumerate(zip(*(point.gains for point in points), strict=True)):
        axes.step(spent, gains, where="post", label=f"seat {seat}")
    axes.set(yscale="log", title="Proved gains from deviating alone")
    # At first a seat that play never gets to gains next to nothing.
    axes.set_ylim(bottom=points[-1].exploitability / 100)


def heat_map(strategy: dudo.Strategy, history: str | Iterable[str] = ()) -> Figure:
    """How often each hand that gets to `history` plays each action there.

    Args:
        strategy: A strategy for two players.
        history: The claims so far. By default, none: the opening.
    """
    if not isinstance(strategy, dudo.Strategy):
        raise TypeError(f"strategy must be a Strategy, not {type(strategy).__name__}")
    claims = dudo.parse_history(history)
    actions = strategy.game.legal_actions(claims)
    hands = [tuple(hand) for hand in strategy.game.hands(len(claims) % 2).tolist()]
    hands = [hand for hand in hands if strategy.reach(hand, claims) > 0] or hands
    mixes = [strategy.probabilities(hand, claims) for hand in hands]
    table = np.array([[mix.get(action, 0.0) for action in actions] for mix in mixes])
    played = np.flatnonzero(table.max(axis=0) >= _SHOWN)

    labelled = range(0, len(hands), -(-len(hands) // _MOST_LABELS))
    size = 3 + 0.45 * len(played), 1.8 + 0.2 * len(labelled)
    figure = Figure(figsize=(max(size[0], 6), size[1]), layout="constrained")
    axes = figure.subplots()
    image = axes.imshow(
        table[:, played], aspect="auto", interpolation="nearest", cmap="viridis", vmin=0, vmax=1
    )
    axes.set_xticks(range(len(played)), [actions[column] for column in played])
    axes.set_yticks(labelled, [",".join(map(str, hands[row])) for row in labelled], fontsize=8)
    position = f"After {' '.join(claims)}" if claims else "Openings"
    dice = strategy.game.dice
    axes.set(xlabel="action", ylabel="hand", title=f"{position}, with dice {dice[0]} and {dice[1]}")
    figure.colorbar(image, label="probability")
    return figure
