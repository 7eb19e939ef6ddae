"""Files for the browser to save."""

import datetime
import hashlib
import mimetypes

from fastapi import Response


def download(kind: str, key: str, started: datetime.datetime, text: str) -> Response:
    """`kind` is such as "review.csv". `key` tells apart two of one kind from the same minute."""
    stem, suffix = kind.split(".")
    tag = hashlib.sha256(key.encode()).hexdigest()[:6]
    name = f"dudo-{stem}-{started:%Y-%m-%d-%H%M}-{tag}.{suffix}"
    return Response(
        text,
        media_type=mimetypes.guess_type(name)[0],
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )
