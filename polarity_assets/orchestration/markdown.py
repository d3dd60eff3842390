"""Rows as Markdown for Dagster's UI, in which every cell stays text."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from dagster import MetadataValue

from polarity_assets.safe_text import markdown_text, web_link

_CELL_LENGTH = 160


def markdown_table(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> MetadataValue:
    lines = [[markdown_text(name) for name in columns], ["---"] * len(columns)]
    lines += [[_cell(name, value) for name, value in zip(columns, row, strict=True)] for row in rows]
    return MetadataValue.md("\n".join(f"| {' | '.join(line)} |" for line in lines))


def _cell(column: str, value: Any) -> str:
    if value is None:
        return ""
    if column == "link" and web_link(value):
        return f"[open]({quote(value, safe=':/?#@!$&*+,;=%')})"
    if isinstance(value, float):
        return f"{value:+.1%}" if column.endswith("move") else f"{value:.5g}"
    text = str(value)
    return markdown_text(text if len(text) <= _CELL_LENGTH else text[:_CELL_LENGTH] + "…")
