"""Writing and reading files safely."""

from dudo._storage.locks import locked

__all__ = ["locked"]
