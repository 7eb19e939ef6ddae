"""The text of a file that a person has saved."""

import charset_normalizer

from dudo._base.errors import InputError


def decode_text(content: bytes) -> str:
    """The text of a file, in any encoding that Notepad saves: UTF-8, UTF-16 or Windows-1252.

    Args:
        content: The file's bytes.
    """
    text = charset_normalizer.from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if text is None:
        raise InputError("it is not text in UTF-8, UTF-16 or Windows-1252: save it as plain text")
    return str(text)
