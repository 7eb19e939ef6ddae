"""Opens the pickles of the first two releases, which name each class by its private module.

Later pickles name public paths, so this table is complete: no move needs a new line here.
"""

import pkgutil
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

# By package. A module may be gone, or may no longer hold what it did.
_MODULES_OF = {
    "dudo": "_bots _cmake _errors _sparse",
    "dudo._audit": "result search",
    "dudo._coach": "advice grading subgames",
    "dudo._env": "cmake vector_env",
    "dudo._export": "export",
    "dudo._files": "locks",
    "dudo._game": "claim match odds options round rules subgame table text view",
    "dudo._lp": "exports form linear_program matrix public_tree",
    "dudo._paper": "findings reproduce",
    "dudo._play": "agent_bot bots findings intervals match record reproduce results simulate "
    "table view",
    "dudo._records": "record transcript",
    "dudo._solution": "limits loading match_solution multiway presolved solution",
    "dudo._solve": "limits loading match_solution match_states presolved solution solve",
    "dudo._strategy": "exploiter measure multiway policy self_play strategy",
    "dudo._train": "results train",
}
_MODULES = {
    *(package for package in _MODULES_OF if package != "dudo"),
    *(f"{package}.{name}" for package, names in _MODULES_OF.items() for name in names.split()),
}
# Every other name is public, and is found in `dudo`.
_NOT_PUBLIC = {
    "Effort": "types:SimpleNamespace",
    "ObservedBatch": "dudo._strategy.policy:ObservedBatch",
    "_from_parts": "dudo:Exploiter._from_parts",
}


def _find(name: str) -> object:
    if name.startswith("_") and name not in _NOT_PUBLIC:
        raise AttributeError(name)
    return pkgutil.resolve_name(_NOT_PUBLIC.get(name, f"dudo:{name}"))


class _Loader:
    """Loads a module as usual, or an empty one if it is gone, and lets it find what has left it."""

    def __init__(self, usual: Any) -> None:
        self._usual = usual

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        if self._usual is not None:
            module.__loader__ = module.__spec__.loader = self._usual
            self._usual.exec_module(module)
        module.__getattr__ = _find


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _MODULES:
            return None
        later = sys.meta_path[sys.meta_path.index(self) + 1 :]
        specs = (each.find_spec(name, path, target) for each in later if hasattr(each, "find_spec"))
        spec = next(filter(None, specs), None)
        if spec is None:
            return ModuleSpec(name, _Loader(None), is_package=True)  # type: ignore[arg-type]
        if spec.submodule_search_locations is None:  # Pickles name no package.
            spec.loader = _Loader(spec.loader)  # type: ignore[assignment]
        return spec


def serve_moved_modules() -> None:
    sys.meta_path.insert(0, _Finder())
