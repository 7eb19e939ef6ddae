"""A sheet with one move to a row, as the lines of a record."""

import csv
import itertools
import re
from collections.abc import Iterator, Mapping, Sequence

from dudo._base.errors import InputError
from dudo._game import words
from dudo._game.match import Match
from dudo._game.text import CALL, CLAIM, HAND, SAYS, normalised, visible

_DELIMITERS = "\t;,|"
_LINES_ABOVE_A_HEADING = 40
_FEWEST_ROWS = 3
_PLAY = re.compile(rf"(?:{SAYS}(?:{CLAIM}|{CALL})|{words.any_of(words.HOLDS)}:? ?{HAND})\W*")
_EXCELS_HINT = re.compile(r'"?sep=."?')


def rows_as_lines(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Each line with its number. A row may give several lines, and other text stays as it is."""
    delimiter, start = next(_headings(lines), None) or (_usual_delimiter(lines), len(lines))
    rows = [_cells(line, delimiter) for line in lines[:start]]
    named_moves = _named_moves(rows)
    for index, (line, cells) in enumerate(zip(lines, rows, strict=False)):
        if line.lstrip().startswith("#") and cells[-1].strip():
            yield index + 1, line
        elif not _EXCELS_HINT.fullmatch(visible(line)):
            yield index + 1, named_moves.get(index) or _joined(cells, delimiter)
    if start < len(lines):
        yield from _below_a_heading(lines, start, delimiter)


def _headings(lines: Sequence[str]) -> Iterator[tuple[str, int]]:
    for index, line in enumerate(lines[:_LINES_ABOVE_A_HEADING]):
        for delimiter in _DELIMITERS:
            kinds = set(_kinds(_cells(line, delimiter)))
            if kinds & {"player", "round"} and kinds & {"move", "quantity"}:
                yield delimiter, index


def _usual_delimiter(lines: Sequence[str]) -> str:
    return max(_DELIMITERS, key=lambda mark: sum(len(_cells(line, mark)) > 1 for line in lines))


def _cells(line: str, delimiter: str) -> list[str]:
    """One, if the line is no row."""
    try:
        return next(csv.reader([line.lstrip("\ufeff")], delimiter=delimiter, strict=True))
    except csv.Error:
        return [line]


def _kinds(heading: Sequence[str]) -> list[str | None]:
    titles = (normalised(cell).replace("_", " ") for cell in heading)
    bare = (re.sub(r"\(.*\)|\b(?:no|number)\b|[#.:*\"]", "", title).strip() for title in titles)
    return list(map(words.COLUMNS.get, bare))


def _named_moves(rows: Sequence[Sequence[str]]) -> dict[int, str]:
    """By row, where there is no heading but one column has the moves, and another the players."""
    playing = [index for index, row in enumerate(rows) if row[1:] and any(map(_is_play, row))]
    if len(playing) < _FEWEST_ROWS or len({len(rows[index]) for index in playing}) > 1:
        return {}
    columns = list(zip(*(rows[index] for index in playing), strict=True))
    move, *others = (n for n, cells in enumerate(columns) if any(map(_is_play, cells)))
    nearest = sorted(range(len(columns)), key=lambda n: abs(n - move))[1:]
    player = next((n for n in nearest if _are_names(columns[n])), None)
    if others or player is None:
        return {}
    return {
        index: f"{row[player]}: {row[move]}"
        for index, row in enumerate(rows)
        if index >= playing[0] and len(row) == len(columns) and row[player] and row[move]
    }


def _is_play(cell: str) -> bool:
    return _PLAY.fullmatch(normalised(cell)) is not None


def _are_names(cells: Sequence[str]) -> bool:
    are_words = all(re.fullmatch(r"\s*[^\W\d][^:]*", cell) for cell in cells)
    return are_words and 2 <= len({normalised(cell) for cell in cells}) <= Match.MAX_PLAYERS


def _joined(cells: Sequence[str], delimiter: str) -> str:
    """The grammar takes a comma or a space between any two things, so no cell needs a meaning."""
    between = delimiter if delimiter in ",;" else ", " if delimiter == "|" else " "
    cells = [cell for cell in cells if cell.strip()]
    said = list(itertools.dropwhile(lambda cell: cell.strip().isdecimal(), cells))
    if len(said) > 1 and said != cells:  # The numbers of the round or the move.
        return f"{cells[0].strip()}. {between.join(said)}"
    return between.join(cells)


def _below_a_heading(lines: Sequence[str], start: int, delimiter: str) -> Iterator[tuple[int, str]]:
    rows = csv.reader(lines[start + 1 :], delimiter=delimiter, skipinitialspace=delimiter != "\t")
    kinds = _kinds(_cells(lines[start], delimiter))
    for column, title in enumerate(_cells(lines[start], delimiter)):
        below = (_cells(line, delimiter)[column:] or [""] for line in lines[start + 1 :])
        if normalised(title) in words.DICE and all(len(rest[0].strip()) < 2 for rest in below):
            kinds[column] = None  # It says how many dice, which the hands tell too.
    number, last_round = start + 2, ""
    try:
        for cells in rows:
            row: dict[str | None, str] = {}
            # Cells beyond the heading are the rest of one that has a comma and no quotes.
            for kind, cell in zip([*kinds, *kinds[-1:] * len(cells)], cells, strict=False):
                row[kind] = f"{row.get(kind, '')} {cell.strip()}".strip()
            filled = [cell.strip() for cell in cells if cell.strip()]
            if not filled or _kinds(cells) == kinds or not any(map(str.isalnum, "".join(filled))):
                pass
            elif filled[0].startswith(("#", "//")) and not row.get("player", "").isalnum():
                yield number, ", ".join(filled)
            elif said := list(_said_in(row)):
                if (digits := re.search("[0-9]+", row.get("round", ""))) and digits[
                    0
                ] != last_round:
                    last_round = digits[0]
                    yield number, f"round {last_round}{', palifico' * ('palifico' in row['round'])}"
                yield from ((number, text) for text in said)
            elif not row.get("round", "").isdecimal() or row.get("player"):
                yield number, ", ".join(filled)
            number = start + 2 + rows.line_num
    except csv.Error as error:
        raise InputError(f"line {number}: cannot read the sheet from here on: {error}") from None


def _said_in(row: Mapping[str | None, str]) -> Iterator[str]:
    player, move, hand = (row.get(kind, "") for kind in ("player", "move", "hand"))
    name = f"{player}: " * bool(player)
    if hand:
        yield f"{name}rolls {hand}"
    if hand and normalised(move) in words.HOLDS:
        move = ""
    claim = "x".join(row[kind].removesuffix(".0") for kind in ("quantity", "face") if row.get(kind))
    if normalised(move) in words.CALLS:
        claim = ""  # The row of a call may repeat the claim that it is on.
    if move or claim:
        yield f"{name}{move} {claim}"
    for kind, lead in (("count", "count: "), ("loser", "loser: "), ("outcome", "")):
        if row.get(kind):
            yield lead + row[kind].removesuffix(".0")
