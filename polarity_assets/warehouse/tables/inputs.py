"""What is imported or harvested. Everything else can be made again from these tables."""

from polarity_assets.warehouse.tables.table import MONTH, TICKER, Column, Table

IMPORT_ID = Column("import_id", "INTEGER NOT NULL", "The import.")
IMPORT_KIND = Column("kind", "VARCHAR NOT NULL", "'news', 'prices' or 'stocks'.")
WAS_NEW = Column("was_new", "BOOLEAN NOT NULL", "True if the import added the row, false if it changed it.")
EXTRA = Column("extra", "MAP(VARCHAR, VARCHAR)", "The imported file's other columns, as in extra['sector'].")

TABLES = (
    Table(
        "stocks",
        "What is stated about a stock. A stock with news or prices need not be listed here.",
        ("ticker",),
        (
            TICKER,
            Column("name", "VARCHAR", "The company's name."),
            Column("aliases", "VARCHAR[] NOT NULL", "Other names that the news uses for it."),
            Column("exchange", "VARCHAR", "Its calendar's name, such as XETR. Null: from the ticker."),
            EXTRA,
        ),
    ),
    Table(
        "prices",
        "Daily closes: one row per stock and trading day.",
        ("ticker", "date"),
        (
            MONTH,
            TICKER,
            Column("date", "DATE NOT NULL", "The trading day, local to the exchange."),
            Column("close", "DOUBLE NOT NULL", "The closing price."),
            Column("adj_close", "DOUBLE NOT NULL", "Adjusted for splits and dividends, or else the close."),
            Column("is_adjusted", "BOOLEAN NOT NULL DEFAULT false", "Whether its source gave adj_close."),
            Column("split", "DOUBLE", "New shares for each old one, where a file stated a split that day."),
            Column(
                "is_seam",
                "BOOLEAN NOT NULL DEFAULT false",
                "Whether the price jumped from the day before, and no one export holds both days.",
            ),
        ),
    ),
    Table(
        "news",
        "News as it was imported or harvested: one row per stock and news item.",
        ("ticker", "item_id"),
        (
            MONTH,
            TICKER,
            Column("item_id", "UBIGINT NOT NULL", "A hash of the item's time, title and body."),
            Column("published_on", "DATE NOT NULL", "The date given, or the UTC date of a timed item."),
            Column("published_at", "TIMESTAMP", "The time in UTC. Null where only the date is known."),
            Column("time_precision", "VARCHAR NOT NULL", "'time' or 'date'."),
            Column("title", "VARCHAR NOT NULL", "The headline. May be empty."),
            Column("body", "VARCHAR NOT NULL", "The lead or the article. May be empty."),
            Column("link", "VARCHAR", "Where the item was published."),
            Column("source", "VARCHAR", "The publisher or feed."),
            Column("first_seen", "TIMESTAMP NOT NULL", "When this home first stored the item, in UTC."),
            EXTRA,
        ),
    ),
    Table(
        "imports",
        "Every import that has not been undone.",
        ("import_id",),
        (
            IMPORT_ID,
            IMPORT_KIND,
            Column("files", "VARCHAR NOT NULL", "The names of the files."),
            Column("fingerprint", "UBIGINT NOT NULL", "Of the rows, by which a repeat is known."),
            Column("imported_at", "TIMESTAMP NOT NULL", "When, in UTC."),
        ),
    ),
    Table(
        "left_out_rows",
        "The rows that an import did not store.",
        ("import_id", "ticker", "row_id", "reason"),
        (
            IMPORT_ID,
            IMPORT_KIND,
            Column("ticker", "VARCHAR NOT NULL", "The stock. Empty if the row named none."),
            Column("row_id", "UBIGINT NOT NULL", "A news item's id, or a price's date as YYYYMMDD."),
            Column("reason", "VARCHAR NOT NULL", "Why it was left out."),
            Column("copies", "BIGINT NOT NULL", "How many such rows there were."),
        ),
    ),
    Table(
        "news_undo",
        "The news that an import added or changed, and that no harvest has brought since.",
        ("import_id", "ticker", "item_id"),
        (
            IMPORT_ID,
            TICKER,
            Column("item_id", "UBIGINT NOT NULL", "The item."),
            WAS_NEW,
            *(Column(name, "VARCHAR", "As it was before.") for name in ("title", "body", "link", "source")),
            Column("extra", EXTRA.type, "As it was before."),
        ),
    ),
    Table(
        "prices_undo",
        "The prices that an import added or changed.",
        ("import_id", "ticker", "date"),
        (
            IMPORT_ID,
            TICKER,
            Column("date", "DATE NOT NULL", "The trading day."),
            WAS_NEW,
            Column("close", "DOUBLE", "As it was before."),
            Column("adj_close", "DOUBLE", "As it was before."),
            Column("is_adjusted", "BOOLEAN", "As it was before."),
            Column("split", "DOUBLE", "As it was before."),
            Column("is_seam", "BOOLEAN DEFAULT false", "As it was before."),
        ),
    ),
    Table(
        "harvested_prices",
        "The prices that a harvest brought after an import, which undoing that import must keep.",
        ("ticker", "date"),
        (
            TICKER,
            Column("date", "DATE NOT NULL", "The trading day."),
            Column("after_import", "INTEGER NOT NULL", "The latest import of prices at that time."),
        ),
    ),
    Table(
        "stocks_undo",
        "The stocks that an import added or changed.",
        ("import_id", "ticker"),
        (
            IMPORT_ID,
            TICKER,
            WAS_NEW,
            Column("name", "VARCHAR", "As it was before."),
            Column("aliases", "VARCHAR[]", "As they were before."),
            Column("exchange", "VARCHAR", "As it was before."),
            Column("extra", EXTRA.type, "As it was before."),
        ),
    ),
)
