"""The form in which the page's scripts get tables: as columns, which pack smaller than rows."""

from collections.abc import Sequence
from typing import Any

from polarity_assets.report.limits import LIMITS
from polarity_assets.safe_text import web_link

Columns = dict[str, list[Any]]


def columns_of(rows: Sequence[dict[str, Any]]) -> Columns:
    return {name: [row[name] for row in rows] for name in (rows[0] if rows else ())}


def page_link(address: str | None) -> str | None:
    return web_link(address) if address and len(address) <= LIMITS.link_characters else None
