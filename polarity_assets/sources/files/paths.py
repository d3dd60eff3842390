"""From what the user typed to plain files on disk: folders, globs, standard input, gzip and zip."""

import codecs
import glob
import gzip
import sys
import zipfile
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
    """The file's name without .gz or .zip."""
    return Path(path.stem if path.suffix.lower() in (".gz", ".zip") else path.name)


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
    if first_bytes(path).startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(path) as archive:
            members = [] if "[Content_Types].xml" in archive.namelist() else archive.namelist()  # A workbook.
            tables = [each for each in members if _is_table(Path(each))]
            if len(tables) > 1:
                raise PolarityError(f"{name} holds {len(tables)} tables. Unzip it, and give its folder.")
            path = _copy(archive.open(tables[0]), scratch / "unzipped", name, size) if tables else path
    if first_bytes(path).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        with codecs.EncodedFile(path.open("rb"), "utf-8", "utf-16") as text:
            path = _copy(text, scratch / "recoded", name)
    return path


def first_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(400).removeprefix(codecs.BOM_UTF8)


def _tables_in(folder: Path) -> list[Path]:
    return [file for file in folder.rglob("*") if file.is_file() and _is_table(file.relative_to(folder))]


def _is_table(file: Path) -> bool:
    """Not a hidden file, one of Excel's locks, or a marker that Spark or macOS leaves."""
    is_hidden = any(part.startswith((".", "~$", "_")) for part in file.parts)
    return inner_name(file).suffix.lower() in TABLE_SUFFIXES and not is_hidden


def _copy(source: Any, target: Path, name: str, packed_size: int | None = None) -> Path:
    with target.open("wb") as copy:
        while chunk := source.read(MB):
            copy.write(chunk)
            check_unpacked_size(name, packed_size or copy.tell(), copy.tell())
    return target
