"""Solve, simulate and play Dudo (Perudo, Liar's Dice, Bluff)."""

import functools
import importlib
from typing import TYPE_CHECKING

from dudo import _released

__version__ = "0.2.0"

_released.serve_moved_modules()

# Each is imported when one of its names is first used, which keeps `import dudo` quick.
_PACKAGES = (
    *("_base.errors", "_game", "_bots", "_strategy", "_solution", "_solvers", "_records", "_play"),
    *("_solvers.lp", "_env", "_audit", "_coach", "_export", "_play.paper", "_train", "_storage"),
    *("_exploit", "_profiles", "_cmake"),
)
_EXTRAS = ("gymnasium", "openspiel", "pettingzoo", "plot")

if TYPE_CHECKING:
    from dudo import gymnasium as gymnasium
    from dudo import openspiel as openspiel
    from dudo import pettingzoo as pettingzoo
    from dudo import plot as plot
    from dudo._audit import *
    from dudo._base.errors import *
    from dudo._bots import *
    from dudo._cmake import *
    from dudo._coach import *
    from dudo._env import *
    from dudo._exploit import *
    from dudo._export import *
    from dudo._game import *
    from dudo._play import *
    from dudo._play.paper import *
    from dudo._profiles import *
    from dudo._records import *
    from dudo._solution import *
    from dudo._solvers import *
    from dudo._solvers.lp import *
    from dudo._storage import *
    from dudo._strategy import *
    from dudo._train import *
else:

    @functools.cache
    def _names_in(package: str) -> dict[str, object]:
        from dudo._public import publish

        return publish(vars(importlib.import_module(f"dudo.{package}")), __name__)

    def __getattr__(name: str) -> object:
        if name in _EXTRAS:
            return importlib.import_module(f"dudo.{name}")
        if name == "__all__":
            return [public for package in _PACKAGES for public in _names_in(package)]
        for names in () if name.startswith("_") else map(_names_in, _PACKAGES):
            if name in names:
                globals()[name] = names[name]
                return names[name]
        raise AttributeError(f"module 'dudo' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__getattr__("__all__"), "__version__"]
