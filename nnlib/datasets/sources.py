"""The bytes of a student's file, whether it is on disk or was uploaded."""

import os
from collections.abc import Mapping
from typing import Any

MEGABYTE = 1_000_000


def read_source(source: Any, limit: int) -> tuple[str, bytes]:
    """The name and content of a path, an open binary file, or an upload widget's value."""
    if isinstance(source, tuple | list):
        if len(source) != 1:
            raise ValueError(f"Upload exactly one file; there are {len(source)}.")
        source = source[0]
    if isinstance(source, str | os.PathLike):
        source = os.path.expanduser(source)
        if not os.path.isfile(source):
            raise FileNotFoundError(
                f"There is no file at {os.path.abspath(source)}. Put the file beside the "
                "notebook, or give its whole path."
            )
        name = os.path.basename(source)
        _require_within(name, os.path.getsize(source), limit)
        with open(source, "rb") as file:
            content = file.read()
    elif isinstance(source, Mapping) and "content" in source:
        name, content = source.get("name", "The upload"), source["content"]
        _require_within(name, source.get("size", 0), limit)  # an oversized upload is not sent
    elif hasattr(source, "read"):
        name = os.path.basename(str(getattr(source, "name", "The file")))
        content = source.read(limit + 1)
        if isinstance(content, str):
            raise TypeError(f'Give the path of {name}, or open it with open(path, "rb").')
    else:
        raise TypeError(f"Give a file's path or an uploaded file; got {type(source).__name__}.")
    _require_within(name, len(content), limit)
    return name, bytes(content)


def _require_within(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise ValueError(f"{name} is over the limit of {limit // MEGABYTE} MB. Use a smaller file.")
