"""Files for other programs, with a writer for each format."""

from dudo._export.export import export

__all__ = ["export"]
