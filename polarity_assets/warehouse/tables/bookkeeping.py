"""The tables with which a build knows what is out of date."""

from polarity_assets.warehouse.tables.table import MONTH, TICKER, Column, Table

TABLES = (
    Table(
        "store_format",
        "The version of the store's format.",
        ("version",),
        (Column("version", "INTEGER NOT NULL", "The version."),),
    ),
    Table(
        "partitions",
        "Every partition that has been made, with fingerprints of what it was made from and what it holds.",
        ("asset", "month", "ticker"),
        (
            Column("asset", "VARCHAR NOT NULL", "The asset, which is also its table."),
            MONTH,
            Column("ticker", "VARCHAR NOT NULL", "The stock. Empty for an asset that pools all stocks."),
            Column("inputs", "UBIGINT NOT NULL", "Fingerprint of its inputs and settings."),
            Column("content", "UBIGINT NOT NULL", "Fingerprint of its rows."),
            Column("row_count", "BIGINT NOT NULL", "Number of rows."),
        ),
    ),
    Table(
        "last_build",
        "What the last finished build published. Empty while a build is changing the tables.",
        ("month",),
        (
            Column("month", "VARCHAR NOT NULL", "The month of the current dictionary."),
            Column("method", "VARCHAR NOT NULL", "'reaction' or 'paper'."),
            Column("until", "DATE", "The build's --until."),
            Column("settings", "VARCHAR NOT NULL", "All its settings, as JSON."),
            Column("fingerprint", "VARCHAR NOT NULL", "Of the stored inputs and the settings."),
            Column("built_at", "TIMESTAMP NOT NULL", "When it finished, in UTC."),
        ),
    ),
    Table(
        "previous_terms",
        "The dictionary that was published before the current one, to show what changed.",
        ("term",),
        (
            Column("term", "VARCHAR NOT NULL", "A word or phrase."),
            Column("polarity", "DOUBLE NOT NULL", "Its polarity then."),
        ),
    ),
    Table(
        "listings",
        "Every stock that the last build saw, with its exchange settled.",
        ("ticker",),
        (
            TICKER,
            Column("name", "VARCHAR", "The company's name."),
            Column("aliases", "VARCHAR[] NOT NULL", "Other names that the news uses for it."),
            Column("exchange", "VARCHAR", "Its calendar's name. Null where none is known."),
            Column("is_index", "BOOLEAN NOT NULL", "Whether the ticker starts with ^."),
        ),
    ),
    Table(
        "sessions",
        "The trading days of each exchange in use.",
        ("exchange", "date"),
        (
            Column("exchange", "VARCHAR NOT NULL", "The calendar's name."),
            Column("date", "DATE NOT NULL", "The trading day."),
            Column("number", "INTEGER NOT NULL", "One more than the exchange's previous trading day."),
            Column("closes_at", "TIMESTAMP NOT NULL", "The closing time, in UTC."),
            Column("starts_at", "TIMESTAMP NOT NULL", "The local midnight that begins the day, in UTC."),
        ),
    ),
)
