"""The text of a file that a person has saved."""

from dudo._base.errors import InputError


def decode_text(content: bytes) -> str:
    """The text of a file, in any encoding that Notepad saves: UTF-8, UTF-16 or Windows-1252.

    Args:
        content: The file's bytes.
    """
    import charset_normalizer

    # The first that decodes is right. Judged by looks, Latin with Chinese passes for Windows-1252.
    text = charset_normalizer.from_bytes(
        content, cp_isolation=["utf_8", "utf_16", "cp1252"], steps=1, chunk_size=1, threshold=99
    ).best()
    if text is None:
        raise InputError("it is not text in UTF-8, UTF-16 or Windows-1252: save it as plain text")
    return str(text)
