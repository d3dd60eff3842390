"""From what the user typed to plain files on disk: folders, globs, standard input and gzip."""

import codecs
import glob
import gzip
import sys
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import Any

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
    """A file that can be read more than once: unpacked, and with UTF-16 turned into UTF-8."""
    name = display_name(path)
    if str(path) == STANDARD_INPUT or not path.is_file():
        with nullcontext(sys.stdin.buffer) if str(path) == STANDARD_INPUT else path.open("rb") as pipe:
            path = _copy(pipe, scratch / "piped", name)
    check_size(name, size := path.stat().st_size)
    if first_bytes(path).startswith(b"\x1f\x8b"):
        with gzip.open(path) as packed:
            path = _copy(packed, scratch / "unpacked", name, size)
    if first_bytes(path).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        with codecs.EncodedFile(path.open("rb"), "utf-8", "utf-16") as text:
            path = _copy(text, scratch / "recoded", name)
    return path


def first_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(400).removeprefix(codecs.BOM_UTF8)


def _tables_in(folder: Path) -> list[Path]:
    return [
        file
        for file in folder.rglob("*")
        if file.is_file()
        and inner_name(file).suffix.lower() in TABLE_SUFFIXES
        # Hidden files, Excel's locks, and the markers that Spark and macOS leave.
        and not any(part.startswith((".", "~$", "_")) for part in file.relative_to(folder).parts)
    ]


def _copy(source: Any, target: Path, name: str, packed_size: int | None = None) -> Path:
    with target.open("wb") as copy:
        while chunk := source.read(MB):
            copy.write(chunk)
            check_unpacked_size(name, packed_size or copy.tell(), copy.tell())
    return target
