"""Reads word vectors from a word2vec or GloVe file, or from what a home has published."""

import gzip
import zlib
from collections.abc import Collection, Iterator
from io import BufferedReader
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.settings.file import read_settings
from polarity_assets.warehouse.connections import reading
from polarity_assets.warehouse.last_build import require_last_build

COMMON_WORDS = 100_000
_LONGEST_LINE = 1 << 20


class WordVectors(NamedTuple):
    words: list[str]
    vectors: np.ndarray


def read_vector_file(path: Path, needed: Collection[str]) -> WordVectors:
    """The first COMMON_WORDS lower-case words, which in these formats are the commonest, and any needed.

    A name that ends in .bin or .bin.gz is word2vec's binary format. Any other is text, header or not.
    """
    found: dict[str, np.ndarray] = {}
    is_binary = path.name.lower().removesuffix(".gz").endswith(".bin")
    opener: Any = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rb") as file:
            for spelling, numbers in (_binary_entries if is_binary else _text_entries)(file):
                word = spelling.decode(errors="replace")
                is_common = len(found) < COMMON_WORDS and word == word.lower() and "_" not in word
                if (is_common or word in needed) and word not in found:
                    found[word] = (
                        np.frombuffer(numbers, "<f4") if is_binary else np.array(numbers.split(), np.float32)
                    )
        vectors = np.stack(list(found.values()))
        if not vectors.size or not np.isfinite(vectors).all():
            raise ValueError("it has words without numbers")
    except (ValueError, EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise PolarityError(
            f"{path} is not a whole file of word vectors ({error}). Give word2vec's binary format, "
            "named .bin, or text with a word and its numbers on each line."
        ) from None
    return WordVectors(list(found), vectors)


def read_home_vectors(home: HomeFolder) -> WordVectors:
    """Those of the last build. Only the paper's method stores them, so for others they are fitted now."""
    with reading(home) as con:
        build = require_last_build(con)
        query = "SELECT term, vector FROM glove_vectors WHERE month = ?"
        found = dict(con.execute(query, [build.month]).fetchall())
        if not found:
            from polarity_assets.methods.glove.vectors import word_vectors
            from polarity_assets.methods.method import AsOf

            cutoff = AsOf(con, build.month, build.until).cutoff
            fitted = word_vectors(con, cutoff, read_settings(home.settings_file).vectors)
            found = dict(zip(*fitted.to_pydict().values(), strict=True))
    if not found:
        raise PolarityError(f"{home.path} has no word vectors. Import more news and run `polarity build`.")
    words = sorted(found)
    return WordVectors(words, np.array([found[word] for word in words], np.float32))


def _text_entries(file: BufferedReader) -> Iterator[tuple[bytes, bytes]]:
    size = 0
    while line := file.readline(_LONGEST_LINE):
        line = line.strip()
        if not size and line:
            fields = line.split()
            has_header = len(fields) == 2 and all(field.isdigit() for field in fields)
            size = int(fields[1]) if has_header else len(fields) - 1
            if has_header:
                continue
        # Some of GloVe's "words" have spaces in them. No headline's word does.
        if line and not (line.count(b" ") > size and b"  " not in line):
            word, numbers = line.split(maxsplit=1)
            yield word, numbers


def _binary_entries(file: BufferedReader) -> Iterator[tuple[bytes, bytes]]:
    count, size = map(int, file.readline(_LONGEST_LINE).split())
    if not 0 < size < _LONGEST_LINE:
        raise ValueError(f"its vectors would have {size} numbers")
    buffer, at = b"", 0
    for _ in range(count):
        while (space := buffer.find(b" ", at)) < 0 or space + 1 + 4 * size > len(buffer):
            if not (more := file.read(_LONGEST_LINE)):
                raise EOFError("it ends early")
            buffer, at = buffer[at:] + more, 0
        word, at = buffer[at:space].lstrip(b"\n"), space + 1 + 4 * size
        yield word, buffer[space + 1 : at]
