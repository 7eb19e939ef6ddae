"""A picture of a training."""

from collections.abc import Iterable

import numpy as np

import dudo

with dudo.MissingExtraError.unless_installed("train"):
    from matplotlib.figure import Figure

_MOST_POINTS = 60
_TITLES = {
    "entropy": "Entropy of the policy, in nats",
    "critic_error": "Squared error of the critic",
    "gain": "Matches won, less the fair share",
}


def learning_curves(history: Iterable[dudo.TrainingProgress]) -> Figure:
    """The entropy, the critic's error and any gain over time, from a training's `history`."""
    reports = list(history)
    if not reports or not all(isinstance(report, dudo.TrainingProgress) for report in reports):
        raise dudo.InputError("this needs the history of a training, with at least one report")
    curves = {
        title: points
        for name, title in _TITLES.items()
        if (
            points := [
                (r.seconds, getattr(r, name)) for r in reports if getattr(r, name) is not None
            ]
        )
    }
    figure = Figure(figsize=(4.5 * len(curves), 4), layout="constrained")
    for axes, (title, points) in zip(figure.subplots(1, len(curves)), curves.items(), strict=True):
        # One report is noisy, so neighbours are averaged.
        groups = np.array_split(np.array(points), min(len(points), _MOST_POINTS))
        axes.plot(*np.transpose([group.mean(axis=0) for group in groups]), ".-", color="#0072B2")
        axes.set(xlabel="seconds", title=title)
        axes.grid(alpha=0.3)
    return figure
