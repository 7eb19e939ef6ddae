"""Writing games and strategies for other tools."""

from dudo._base import checks
from dudo._base.errors import InputError, TooLargeError
from dudo._export import efg, mps, npz, strategy_csv
from dudo._game.round import Round
from dudo._game.sizes import in_words
from dudo._solution.solution import Solution
from dudo._storage.atomic import PathLike, as_path, atomic_write, atomic_write_text
from dudo._strategy.strategy import Strategy

_FORMATS = ("mps", "mps-min", "efg", "npz", "csv")
_MOST_BYTES = 10**9


def export(
    source: Round | Strategy | Solution,
    path: PathLike,
    *,
    format: str | None = None,
    player: int | None = None,
) -> None:
    """Write a round as "mps", "mps-min", "efg" or "npz", or a strategy or a solution as "csv".

    The format defaults to the suffix of `path`. An MPS file holds the LP of `player`, by default
    the opener. "mps-min" minimises that player's loss, a form that more solvers read.
    """
    if not isinstance(source, Round | Strategy | Solution):
        raise TypeError(f"export takes a Round, Strategy or Solution, not {type(source).__name__}")
    format = _format(path, format)
    if player is not None and format not in ("mps", "mps-min"):
        raise InputError(f"player chooses the LP of an MPS file; {format} holds both players")

    if format == "csv":
        if isinstance(source, Round):
            raise InputError("csv holds a strategy, so export a Strategy or a Solution")
        strategy = source if isinstance(source, Strategy) else source.strategy
        strategy._in_whole_round("an export")
        _check_size(format, strategy_csv.estimate_bytes(strategy))
        with atomic_write_text(path) as text:
            strategy_csv.write(text, strategy, getattr(source, "_fractions", None))
        return

    if not isinstance(source, Round):
        raise InputError(f"{format} holds a game; a strategy can be exported as csv")
    _check_size(format, {"efg": efg, "npz": npz}.get(format, mps).estimate_bytes(source))
    if format == "npz":
        with atomic_write(path) as file:
            npz.write(file, source)
    elif format == "efg":
        with atomic_write_text(path) as text:
            efg.write(text, source)
    else:
        with atomic_write_text(path) as text:
            seat = checks.player(0 if player is None else player)
            mps.write(text, source, seat, minimise=format == "mps-min")


def _format(path: PathLike, given: str | None) -> str:
    suffix = as_path(path).suffix.lower().removeprefix(".")
    if given is None and suffix not in _FORMATS:
        raise InputError(f"give a format ({', '.join(_FORMATS)}), as the name {path} ends in none")
    return checks.one_of("format", suffix if given is None else given, _FORMATS)


def _check_size(format: str, size: int) -> None:
    if size > _MOST_BYTES:
        raise TooLargeError(
            f"this {format} export is too large: it would take "
            f"{in_words(size // 10**6)} MB, and the limit is {_MOST_BYTES // 10**6:,} MB; "
            "use fewer dice or faces"
        )
