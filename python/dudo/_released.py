"""For released pickles only: they name a class by its module, and these modules have moved."""

import importlib
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

# A public name is found wherever it lives today.
_MODULES = {
    "dudo._env.cmake",
    "dudo._errors",
    "dudo._lp",
    "dudo._lp.form",
    "dudo._lp.linear_program",
    "dudo._lp.matrix",
    "dudo._solve",
    "dudo._solve.solve",
    "dudo._sparse",
    "dudo._lp.exports",
    "dudo._lp.public_tree",
    "dudo._play.bots",
    "dudo._play.findings",
    "dudo._play.match",
    "dudo._play.record",
    "dudo._play.reproduce",
    "dudo._play.table",
    "dudo._play.view",
    "dudo._solve.limits",
    "dudo._solve.loading",
    "dudo._solve.match_solution",
    "dudo._solve.match_states",
    "dudo._solve.presolved",
    "dudo._solve.solution",
}
# Where the private classes inside public objects live today.
_PRIVATE = {"Bounds": "dudo._solution.match_solution", "Effort": "dudo._solution.match_solution"}


class _MovedModules:
    """Python asks this last, when it finds no module of that name."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if name in _MODULES else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = _find


def _find(name: str) -> object:
    if name.startswith("_"):
        raise AttributeError(name)
    return getattr(importlib.import_module(_PRIVATE.get(name, "dudo")), name)


def serve_moved_modules() -> None:
    sys.meta_path.append(_MovedModules())
