"""The table of how well the dictionary does on news that it did not learn from."""

from polarity_assets.warehouse.tables.table import Column, Table

_SCORES = "fuzzy_dictionary.polarity news.title news.body"
_BOTH = f"{_SCORES} prices.adj_close"

TABLES = (
    Table(
        "evaluation",
        "How the scores of held-out news go with price moves. Each period is scored by a dictionary "
        "learned only from what was known before it.",
        ("scorer", "measure", "period"),
        (
            Column("scorer", "VARCHAR NOT NULL", "'dictionary' or 'starter'."),
            Column("measure", "VARCHAR NOT NULL", "'reaction', or 'next days' for the move after it."),
            Column("period", "VARCHAR NOT NULL", "The months tested, or 'all'.", "news.published_on"),
            Column("items", "INTEGER NOT NULL", "News items tested.", "news.item_id"),
            Column("days", "INTEGER NOT NULL", "Trading days that they fall on.", "news.published_on"),
            Column("coverage", "DOUBLE NOT NULL", "The share of items with a known term.", _SCORES),
            Column("correlation", "DOUBLE", "Spearman's, of score and move. Null if undefined.", _BOTH),
            Column("low", "DOUBLE", "Lower end of its 95% interval.", _BOTH),
            Column("high", "DOUBLE", "Upper end of that interval.", _BOTH),
            Column("standard_error", "DOUBLE", "Its standard error, clustered by day.", _BOTH),
            Column("inputs", "UBIGINT", "Fingerprint of what a period was tested with. Null for 'all'."),
        ),
    ),
)
