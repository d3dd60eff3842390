"""Reads a text file as blocks of UTF-8 that end with a whole row."""

from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
import pyarrow as pa

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.limits import MAX_ROW_CHARACTERS, MB, check_count

BLOCK_BYTES = 2 * MB


def row_blocks(path: Path, name: str, has_quotes: bool = False) -> Iterator[bytes]:
    """With `has_quotes`, a line end between double quotes does not end a row."""
    rest = b""
    for block in utf8_blocks(path, name):
        rest += block
        line_end = b"\n" if b"\n" in rest else b"\r"
        end = last = rest.rfind(line_end) + 1
        check_count(f"A row of {name}", len(rest[last:].decode()), MAX_ROW_CHARACTERS, "characters")
        quotes = np.count_nonzero(np.frombuffer(rest, np.uint8, end) == ord('"')) if has_quotes else 0
        while quotes % 2:
            start = rest.rfind(line_end, 0, end - 1) + 1
            end, quotes = start, quotes - rest.count(b'"', start, end)
        # A quote that stays open for longer than any row is part of the text.
        if end := end or (last if len(rest) > MAX_ROW_CHARACTERS else 0):
            yield rest[:end]
            rest = rest[end:]
    if rest:
        yield rest


def start_of(path: Path, name: str) -> bytes:
    """Enough for the longest row that is allowed."""
    return next(utf8_blocks(path, name, MAX_ROW_CHARACTERS + MB), b"")


def utf8_blocks(path: Path, name: str, size: int = 0) -> Iterator[bytes]:
    with path.open("rb") as file:
        mark = file.peek(2)[:2] if file.peek(2).startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else b""
        file.seek(len(mark))
        while block := file.read(size or BLOCK_BYTES):
            # No character goes on after two ASCII bytes.
            end = [block[-2:]]
            while not end[-1].isascii() and len(end) < MAX_ROW_CHARACTERS:
                end.append(file.read(2))
            text = _as_utf8(mark + block + b"".join(end[1:]))
            if text is None or text.count(0, 0, 400) > 40:
                raise PolarityError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
            yield text


def _as_utf8(block: bytes) -> bytes | None:
    with suppress(pa.ArrowInvalid):
        # Arrow checks it in place, five times as fast as Python decodes it.
        ends = pa.py_buffer(np.array([0, len(block)], np.int32))
        pa.StringArray.from_buffers(1, ends, pa.py_buffer(block)).validate(full=True)
        return block.removeprefix(BOM_UTF8)
    from bs4.dammit import UnicodeDammit

    decoded = UnicodeDammit(block, user_encodings=["utf-8", "cp1252"])
    is_known = decoded.original_encoding in ("utf-8", "utf-16le", "utf-16be", "cp1252")
    return (decoded.unicode_markup or "").encode() if is_known else None
