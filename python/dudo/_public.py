"""Makes functions and classes go by their public names: in pickles, tracebacks and `help`."""

import inspect
from collections.abc import Iterator
from types import FunctionType
from typing import Any

_LONGEST_RESULT = 70  # In characters. A longer type says less than the docstring does.


def publish(namespace: dict[str, Any], home: str) -> dict[str, Any]:
    """What a module lists in `__all__`, each now said to live in the module `home`."""
    published = {name: namespace[name] for name in namespace["__all__"]}
    for value in published.values():
        value.__module__ = home
    for value in published.values():
        for function in _methods(value, home) if isinstance(value, type) else [value]:
            function.__signature__ = _readable(inspect.signature(function))
    return published


def _methods(kind: type, home: str) -> Iterator[Any]:
    """Its own, and those of its private bases, which are renamed as its own."""
    bases = [base for base in kind.__mro__ if base is kind or base.__module__.startswith("dudo._")]
    for base in bases:
        for name, member in vars(base).items():
            method = getattr(member, "__func__", member)
            is_private = name.startswith("_") and not name.endswith("__")
            if not isinstance(method, FunctionType) or is_private:
                continue
            if (
                method.__module__.startswith("dudo._")
                and inspect.getattr_static(kind, name) is member
            ):
                method.__module__, method.__qualname__ = home, f"{kind.__name__}.{name}"
            if method.__annotations__:
                yield method


def _readable(signature: inspect.Signature) -> inspect.Signature:
    """Without the arguments' types, which Python would spell out as long unions of private names.

    Docstrings say what each argument takes, and type checkers read the source.
    """
    result = inspect.formatannotation(signature.return_annotation)
    is_plain = len(result) <= _LONGEST_RESULT and "._" not in result
    return signature.replace(
        parameters=[each.replace(annotation=each.empty) for each in signature.parameters.values()],
        return_annotation=signature.return_annotation if is_plain else signature.empty,
    )
