"""Solving rounds and matches."""

from dudo._solvers.solve import solve

__all__ = ["solve"]
