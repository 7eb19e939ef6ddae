"""The sequence form and the public tree as NumPy arrays."""

import json
import zipfile
import zlib
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from dudo._base.sparse import SparseMatrix
from dudo._game.round import Round
from dudo._game.sizes import num_payoffs, num_sequences
from dudo._solvers.lp.form import sequence_form
from dudo._storage.packing import PLAYER_NAMES

_LAYOUT = 1
_BYTES_PER_ENTRY = 16


def estimate_bytes(game: Round) -> int:
    """Before compression."""
    return _BYTES_PER_ENTRY * (num_payoffs(game) + 2 * num_sequences(game))


def is_of(path: Path, game: Round) -> bool:
    try:
        with np.load(path) as arrays:
            return Round._from_description(json.loads(str(arrays["game"]))) == game
    except (zipfile.BadZipFile, zlib.error, ValueError, LookupError, TypeError):
        return False


def write(file: BinaryIO, game: Round) -> None:
    form = sequence_form(game)
    arrays: dict[str, Any] = {
        "version": _LAYOUT,
        "game": json.dumps(game._describe()),
        "claims": np.array(game.claims, dtype=str),
        "scale": form.scale,
        **_matrix("payoff", form.payoff),
    }
    for player, name in enumerate(PLAYER_NAMES):
        matrix, rhs = form.constraints(player)
        arrays |= _matrix(name, matrix) | {f"{name}_rhs": rhs, f"{name}_hands": game.hands(player)}
    for name in ("parent", "first_child", "rung", "action", "depth"):
        arrays[f"tree_{name}"] = getattr(form.tree, name)
    np.savez_compressed(file, **arrays)


def _matrix(name: str, matrix: SparseMatrix) -> dict[str, Any]:
    return {f"{name}_{part}": getattr(matrix, part) for part in ("shape", "row", "column", "value")}
