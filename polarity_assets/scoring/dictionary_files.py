"""Reads a dictionary's rows from a home, an export or a word list."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import compress
from pathlib import Path
from typing import Any

from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.sources.files.options import ReadOptions

_NUMBERS = (
    "polarity",
    "low",
    "high",
    "translation",
    "support",
    "support_translation",
    "documents",
    "labels",
    "mean_move",
    "direction",
    "slope",
)
_TEXTS = ("term", "label", "support_label", "origin", "last_month", "text", "reports_move")
_DEFAULT_LABELS = 9


def read_terms(path: Path, options: ReadOptions | None = None) -> tuple[dict[str, list[Any]], int]:
    """The arguments of `Dictionary`: its columns, and the number of labels."""
    if path.is_dir():
        return _home_terms(HomeFolder.open(path))
    if not path.exists():
        raise PolarityError(f"There is no {path}. Name a home, an exported dictionary or a word list.")
    if exported := _exported_terms(path, options or ReadOptions()):
        return exported
    from polarity_assets.sources.files.lexicons import read_lexicon

    return listed_terms(read_lexicon(path, options)), _DEFAULT_LABELS


def _home_terms(home: HomeFolder) -> tuple[dict[str, list[Any]], int]:
    from polarity_assets.scoring.stored import stored_terms
    from polarity_assets.warehouse.connections import reading
    from polarity_assets.warehouse.last_build import require_published_build

    month = require_published_build(home).month
    with reading(home) as con:
        return stored_terms(con, month)


def _exported_terms(path: Path, options: ReadOptions) -> tuple[dict[str, list[Any]], int] | None:
    """None if the file is not an export."""
    from polarity_assets.sources.files.numbers import Numbers
    from polarity_assets.sources.files.reader import open_table

    roles = {name: name for name in (*_TEXTS, *_NUMBERS)}
    with open_table(path, roles, replace(options, columns={})) as table:
        if not {"term", "polarity", "support"} <= {*table.header}:
            return None
        places = {field.name: field for field in table.columns if field.name in roles}
        numbers = Numbers(table, *(at for name, at in places.items() if name in _NUMBERS))
        columns: dict[str, list[Any]] = {name: [] for name in places}
        for batch in table.scan(is_held=True):
            read = {
                name: numbers.read(batch[at]).tolist() if name in _NUMBERS else batch[at].text.to_pylist()
                for name, at in places.items()
            }
            for name, cells in read.items():
                columns[name] += compress(cells, batch.is_readable)
    if "reports_move" in columns:
        columns["reports_move"] = [str(cell).lower() in ("true", "1") for cell in columns["reports_move"]]
    labels = columns.pop("labels", [])
    return columns, 5 if labels[:1] == [5] else _DEFAULT_LABELS


def listed_terms(scores: Mapping[str, float]) -> dict[str, list[Any]]:
    """Scores on a wider scale than [-1, 1], such as VADER's, are brought into it."""
    widest = max(1.0, *map(abs, scores.values()))
    return {"term": list(scores), "polarity": [score / widest for score in scores.values()]}
