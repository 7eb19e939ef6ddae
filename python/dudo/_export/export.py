"""Writing games and strategies for other tools."""

from pathlib import Path
from types import ModuleType

from dudo._base import checks
from dudo._base.errors import InputError, TooLargeError
from dudo._export import efg, mps, npz, strategy_csv
from dudo._game.round import Round
from dudo._game.sizes import in_words
from dudo._solution.multiway import MultiwaySolution
from dudo._solution.solution import Solution
from dudo._storage.atomic import atomic_write, atomic_write_text
from dudo._storage.output import Output
from dudo._storage.paths import PathLike, as_path
from dudo._strategy.multiway import MultiwayStrategy
from dudo._strategy.strategy import Strategy

_KINDS = {
    "mps": "an MPS export",
    "mps-min": "an MPS export",
    "efg": "an EFG export",
    "npz": "an NPZ export",
    "csv": "a CSV export",
}
_FORMATS = tuple(_KINDS)
_MOST_BYTES = 10**9


def export(
    source: Round | Strategy | Solution | MultiwayStrategy | MultiwaySolution,
    path: PathLike,
    *,
    format: str | None = None,
    player: int | None = None,
    force: bool = False,
) -> None:
    """Write a round as "mps", "mps-min", "efg" or "npz", or a strategy or a solution as "csv".

    With three or more players, the formats are "efg" and "csv".

    Args:
        source: The round, the strategy or the solution.
        path: The file. It is refused if it holds anything but an export of this format and game.
        format: By default, the suffix of `path`. "mps-min" minimises the player's loss, a form
            that more solvers read.
        player: Whose LP an MPS file holds: 0, the opener and the default, or 1.
        force: Replace the file whatever it holds.
    """
    if not isinstance(source, Round | Strategy | Solution | MultiwayStrategy | MultiwaySolution):
        raise TypeError(f"export takes a Round, Strategy or Solution, not {type(source).__name__}")
    format = _format(path, format)
    if player is not None and format not in ("mps", "mps-min"):
        raise InputError(f"player chooses the LP of an MPS file; {format} holds every player")

    module: ModuleType = {"csv": strategy_csv, "efg": efg, "npz": npz}.get(format, mps)
    exported: Round | Strategy | MultiwayStrategy
    if format == "csv":
        if isinstance(source, Round):
            raise InputError("csv holds a strategy, so export a Strategy or a Solution")
        exported = source.strategy if isinstance(source, Solution | MultiwaySolution) else source
        if isinstance(exported, Strategy):
            exported._in_whole_round("an export")
        game, options = exported.game, {"fractions": getattr(source, "_fractions", None)}
    elif isinstance(source, Round):
        exported, game, options = source, source, {}
        if source.players > 2:
            _check_multiway(source, format)
        if module is mps:
            seat = checks.player(0 if player is None else player)
            options = {"player": seat, "minimise": format == "mps-min"}
    else:
        raise InputError(f"{format} holds a game; a strategy can be exported as csv")
    _check_size(format, module.estimate_bytes(exported))

    def write(target: Path) -> None:
        with atomic_write(target) if module is npz else atomic_write_text(target) as file:
            module.write(file, exported, **options)

    def other_game(target: Path) -> str | None:
        return None if module.is_of(target, game) else f"it is of another game than {game!r}"

    Output(path, _KINDS[format], force=force, refusal=other_game).save(write)


def _format(path: PathLike, given: str | None) -> str:
    suffix = as_path(path).suffix.lower().removeprefix(".")
    if given is None and suffix not in _FORMATS:
        raise InputError(f"give a format ({', '.join(_FORMATS)}), as the name {path} ends in none")
    return checks.one_of("format", suffix if given is None else given, _FORMATS)


def _check_multiway(game: Round, format: str) -> None:
    if format != "efg":
        raise InputError(
            f"{format} needs a round of two players, not of {game.players}: "
            "a larger round can be exported as efg"
        )
    if game.rules.calza_anyone and game._any_native.has_calza:
        raise InputError(
            "efg has one player to move at a time, so it cannot hold calza out of turn: "
            "turn the rule calza_anyone off"
        )


def _check_size(format: str, size: int) -> None:
    if size > _MOST_BYTES:
        raise TooLargeError(
            f"this {format} export is too large: it would take "
            f"{in_words(size // 10**6)} MB, and the limit is {_MOST_BYTES // 10**6:,} MB; "
            "use fewer dice or faces"
        )
