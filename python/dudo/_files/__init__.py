"""Writing and reading files safely."""

from dudo._files.locks import locked

__all__ = ["locked"]
