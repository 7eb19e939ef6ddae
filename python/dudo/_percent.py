"""Chances as people read them, for the library's sentences and for the front ends."""

_ROUNDING = 1e-9


def percent(share: float, *, in_prose: bool = False) -> str:
    """A whole percent. It never rounds a doubt to a certainty."""
    if _ROUNDING < share < 0.01:
        return "under 1%" if in_prose else "<1%"
    if 0.99 < share < 1 - _ROUNDING:
        return "over 99%" if in_prose else ">99%"
    return f"{abs(share):.0%}"


def percent_interval(estimate: tuple[float, float, float] | None) -> str:
    """An `Estimate` of a share, such as "62.8% (62.6-63.0)"."""
    if estimate is None:
        return "-"
    value, lower, upper = estimate
    return f"{value:.1%} ({100 * lower:.1f}-{100 * upper:.1f})"
