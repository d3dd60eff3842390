"""Reads a text file as blocks that end with a whole row, and turns them into UTF-8."""

import os
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from bs4.dammit import UnicodeDammit

from polarity_assets.sources.files.limits import MAX_ROW_CHARACTERS, MB, check_count

BLOCK_BYTES = 4 * MB


def as_utf8(block: bytes) -> bytes:
    return str(UnicodeDammit(block, ["utf-8", "windows-1252"]).unicode_markup).encode()


def row_blocks(path: Path, name: str, has_quotes: bool = False, size: int = 0) -> Iterator[bytes]:
    """With `has_quotes`, a line end between double quotes does not end a row."""
    block = b""
    with path.open("rb") as file:
        while more := file.read(size or BLOCK_BYTES):
            block += more
            line_end = b"\n" if b"\n" in block else b"\r"
            end = last = block.rfind(line_end, 0, -1) + 1
            unfinished = block[last:].decode(errors="replace")
            check_count(f"A row of {name}", len(unfinished), MAX_ROW_CHARACTERS, "characters")
            quotes = np.count_nonzero(np.frombuffer(block, np.uint8, end) == ord('"')) if has_quotes else 0
            while quotes % 2:
                start = block.rfind(line_end, 0, end - 1) + 1
                end, quotes = start, quotes - block.count(b'"', start, end)
            # A quote that stays open for longer than any row is part of the text.
            end = end or (last if len(block) > MAX_ROW_CHARACTERS else 0)
            if end := end if file.peek(1) else len(block):
                file.seek(end - len(block), os.SEEK_CUR)
                yield block[:end]
                block = b""
