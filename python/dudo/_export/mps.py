"""A player's sequence-form LP in free MPS."""

from pathlib import Path
from typing import TextIO

import numpy as np

from dudo._game.round import Round
from dudo._game.sizes import num_payoffs, num_sequences
from dudo._solvers.lp.form import sequence_form

_LAYOUT = 1
_BYTES_PER_LINE = 22
_LINES_AT_ONCE = 2**16


def estimate_bytes(game: Round) -> int:
    return _BYTES_PER_LINE * (num_payoffs(game) + 3 * num_sequences(game))


def is_of(path: Path, game: Round) -> bool:
    with path.open("rb") as file:
        return file.readline().rstrip().endswith(f" of {game!r}".encode())


def write(file: TextIO, game: Round, player: int, *, minimise: bool) -> None:
    """Rows and columns are numbered as in `SequenceForm.lp`.

    To `minimise` the player's loss needs no OBJSENSE, which GLPK refuses and CBC ignores.
    """
    lp = sequence_form(game).lp(player)
    cost = -lp.cost if minimise and lp.maximize else lp.cost
    file.write(f"* dudo layout {_LAYOUT}: player {player} of {game!r}\n")
    if minimise:
        # Without FREE, CBC reads a line of short names by its columns.
        file.write("* The minimum is what this player loses.\nNAME dudo FREE\n")
    else:
        file.write(f"NAME dudo\nOBJSENSE\n    {'MAX' if lp.maximize else 'MIN'}\n")
    file.write("ROWS\n N value\n")
    kinds = np.select([lp.row_lower == lp.row_upper, np.isinf(lp.row_upper)], ["E", "G"], "L")
    file.writelines(f" {kind} r{row}\n" for row, kind in enumerate(kinds.tolist()))

    file.write("COLUMNS\n")
    # The objective goes along as row -1, since a column's entries have to stay together.
    priced = np.flatnonzero(cost)
    columns = np.append(priced, lp.matrix.column)
    rows = np.append(np.full(len(priced), -1), lp.matrix.row)
    values = np.append(cost[priced], lp.matrix.value)
    order = np.argsort(columns, kind="stable")
    for start in range(0, len(order), _LINES_AT_ONCE):
        part = order[start : start + _LINES_AT_ONCE]
        entries = zip(
            columns[part].tolist(), rows[part].tolist(), values[part].tolist(), strict=True
        )
        file.writelines(
            f" c{column} {f'r{row}' if row >= 0 else 'value'} {value:.17g}\n"
            for column, row, value in entries
        )

    file.write("RHS\n")
    rhs = np.where(np.isinf(lp.row_lower), lp.row_upper, lp.row_lower)
    file.writelines(f" rhs r{row} {rhs[row]:.17g}\n" for row in np.flatnonzero(rhs))
    file.write("BOUNDS\n")
    file.writelines(f" FR bounds c{column}\n" for column in np.flatnonzero(lp.column_lower < 0))
    file.write("ENDATA\n")
