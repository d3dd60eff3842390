"""From what the user typed to plain files on disk: folders, globs, standard input and gzip."""

import glob
import gzip
import sys
import zlib
from collections.abc import Iterable
from io import BufferedIOBase
from pathlib import Path
from typing import BinaryIO

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.limits import MB, check_size, check_unpacked_size

STANDARD_INPUT = "-"
TABLE_SUFFIXES = {".csv", ".tsv", ".txt", ".parquet", ".pq", ".json", ".jsonl", ".ndjson", ".xlsx", ".xlsm"}


def find_files(arguments: Iterable[str | Path]) -> list[Path]:
    """The files that the arguments name, each once and in a fixed order."""
    found: dict[Path, Path] = {}
    for argument in arguments:
        path = Path(argument).expanduser()
        # Windows shells leave patterns to the program.
        is_literal = path.exists() or str(argument) == STANDARD_INPUT
        matches = [path] if is_literal else map(Path, glob.glob(str(path), recursive=True))  # noqa: PTH207
        files = [file for match in matches for file in (_tables_in(match) if match.is_dir() else [match])]
        if not files and path.is_dir():
            raise PolarityError(f"The folder {path} has no CSV, TSV, Parquet, JSON or xlsx files.")
        if not files:
            raise PolarityError(f"There is no file {path}. Check the name and the current folder.")
        found |= {file.resolve(): file for file in files}
    return sorted(found.values())


def inner_name(path: Path) -> Path:
    """The file's name without .gz."""
    return Path(path.stem if path.suffix.lower() == ".gz" else path.name)


def display_name(path: Path) -> str:
    return "standard input" if str(path) == STANDARD_INPUT else str(path)


def plain_file(path: Path, scratch: Path) -> Path:
    """A file with the content unpacked, which can be read more than once."""
    name = display_name(path)
    if str(path) == STANDARD_INPUT:
        path = _copy(sys.stdin.buffer, scratch / "piped", name)
    elif not path.is_file():
        with path.open("rb") as pipe:
            path = _copy(pipe, scratch / "piped", name)
    size = path.stat().st_size
    check_size(name, size)
    if not first_bytes(path).startswith(b"\x1f\x8b"):
        return path
    try:
        with gzip.open(path) as packed:
            return _copy(packed, scratch / "unpacked", name, packed_size=size)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise PolarityError(f"{name} is a damaged gzip file: {error}. Download or pack it again.") from None


def first_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(8)


def _tables_in(folder: Path) -> list[Path]:
    return [
        file
        for file in folder.rglob("*")
        if file.is_file()
        and inner_name(file).suffix.lower() in TABLE_SUFFIXES
        # Hidden files, Excel's locks, and the markers that Spark and macOS leave.
        and not any(part.startswith((".", "~$", "_")) for part in file.relative_to(folder).parts)
    ]


def _copy(source: BinaryIO | BufferedIOBase, target: Path, name: str, packed_size: int | None = None) -> Path:
    with target.open("wb") as copy:
        while chunk := source.read(MB):
            copy.write(chunk)
            check_unpacked_size(name, packed_size or copy.tell(), copy.tell())
    return target
