"""Opens a file or a table in memory as news, prices or stocks."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa

from polarity_assets.sources.files.columns import header_names
from polarity_assets.sources.files.contents import Contents
from polarity_assets.sources.files.language import LanguageTally
from polarity_assets.sources.files.news import NEWS
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.prices import PRICES
from polarity_assets.sources.files.reader import open_table
from polarity_assets.sources.files.stocks import STOCKS
from polarity_assets.sources.files.tickers import ticker_in_name

KINDS = {"news": NEWS, "prices": PRICES, "stocks": STOCKS}


@contextmanager
def open_records(
    kind: str, source: Any, options: ReadOptions | None = None, is_one_of_many: bool = False, name: str = ""
) -> Iterator[Contents]:
    """`source` is a path, a DataFrame or an Arrow table. `name` stands for a table in messages."""
    (roles, read), options = KINDS[kind], options or ReadOptions()
    source = Path(source) if isinstance(source, str) else source
    with open_table(source, header_names(roles, options.columns), name=name or kind) as table:
        in_name = ticker_in_name(source, is_one_of_many) if isinstance(source, Path) else None
        contents = read(table, options, in_name)

        def parts() -> Iterator[pa.Table]:
            count, languages = 0, LanguageTally()
            for part in contents.parts:
                count += len(part)
                if kind == "news":
                    languages.add(part)
                yield part
            table.report_unreadable(count)
            languages.check(table.name)

        yield Contents(contents.columns_used, parts(), table.unreadable)
