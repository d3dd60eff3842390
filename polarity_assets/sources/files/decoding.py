"""Opens a text file in whichever of UTF-8, UTF-16 and Windows-1252 it is."""

from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, TextIO

from charset_normalizer import from_bytes

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.limits import MAX_ROW_CHARACTERS, MB, check_count

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
BLOCK_CHARACTERS = 4 * MB


def find_encoding(path: Path, name: str) -> str:
    with path.open("rb") as file:
        # Plain ASCII says nothing, and the first accent may come late.
        while (sample := _whole_lines(file)) and sample.isascii():
            pass
    matches = from_bytes(sample, cp_isolation=ENCODINGS, threshold=100)
    fitting = {encoding for match in matches for encoding in match.could_be_from_charset}
    for encoding in ENCODINGS:
        if encoding in fitting:
            return encoding.replace("utf_8", "utf_8_sig")
    raise not_text(name)


def not_text(name: str) -> PolarityError:
    return PolarityError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252 throughout. Save it as UTF-8.")


def read_line(file: TextIO, name: str) -> str:
    line = file.readline(MAX_ROW_CHARACTERS + 1)
    check_count(f"A row of {name}", len(line), MAX_ROW_CHARACTERS, "characters")
    return line


def read_blocks(file: TextIO, name: str, size: int = BLOCK_CHARACTERS) -> Iterator[str]:
    """Some megabytes at a time, ending with a whole line."""
    while block := file.read(size):
        yield block + read_line(file, name)


def _whole_lines(file: BinaryIO) -> bytes:
    lines = file.read(MB // 16) + file.readline(4 * MAX_ROW_CHARACTERS)
    is_inside_utf_16_line_end = lines.startswith(b"\xff\xfe") and len(lines) % 2
    return lines + file.read(1) if is_inside_utf_16_line_end else lines
