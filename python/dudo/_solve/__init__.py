"""Solving rounds and matches."""

from dudo._solve.solve import solve

__all__ = ["solve"]
