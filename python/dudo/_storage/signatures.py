"""The files that are not archives, told by their first bytes and never by their names."""

import re

from dudo._storage.paths import PathLike, as_path

_HEAD_BYTES = 2000
_BY_HEAD = {
    "a solution": rb"dudo flat ",
    "a network": rb"dudo network\n",
    "a match's record": rb"dudo record ",
    "an MPS export": rb"\* dudo layout ",
    "an EFG export": rb'EFG [^\n]*\n"dudo layout ',
    "a CSV export": rb"player,hand,history,action,probability",
    "an NPZ export": rb"PK\x03\x04.{26}version\.npy",
    # Matplotlib signs its PNG, SVG, PostScript and PGF, and starts a PDF in a way of its own.
    "a plot": rb"(\x89PNG|<\?xml|%!PS|%% Creator).*Matplotlib|%PDF-1\.4\n%\xac\xdc"
    rb"|\xff\xd8\xff|II\*\0|RIFF.{4}WEBP|GIF8|.{4}ftypavif|\x1f\x8b|\xff{4}",
}


def kind_by_signature(path: PathLike) -> str | None:
    with as_path(path).open("rb") as file:
        head = file.read(_HEAD_BYTES)
    return next((kind for kind, mark in _BY_HEAD.items() if re.match(mark, head, re.DOTALL)), None)
