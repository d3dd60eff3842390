"""What the harvest remembers between runs."""

from polarity_assets.warehouse.tables.table import TICKER, Column, Table

_SOURCE = Column("source", "VARCHAR NOT NULL", "The source's name, never its address.")

TABLES = (
    Table(
        "source_state",
        "How each source last answered: one row per source and stock.",
        ("source", "ticker"),
        (
            _SOURCE,
            Column("ticker", "VARCHAR NOT NULL", "The stock. Empty for a feed that is matched by name."),
            Column("attempted_at", "TIMESTAMP NOT NULL", "When it was last asked, in UTC."),
            Column("succeeded_at", "TIMESTAMP", "When it last answered well, in UTC."),
            Column("error", "VARCHAR", "Why the last attempt failed. Null if it did not."),
            Column("note", "VARCHAR", "What was left out of the last reply, or repaired in it."),
            Column("bookmark", "JSON", "Where the next request carries on, such as a feed's ETag."),
        ),
    ),
    Table(
        "harvested_days",
        "The days whose news history is complete, so that a backfill resumes where it stopped.",
        ("source", "ticker", "first_day", "last_day"),
        (
            _SOURCE,
            TICKER,
            Column("first_day", "DATE NOT NULL", "The window's first day."),
            Column("last_day", "DATE NOT NULL", "Its last day."),
        ),
    ),
    Table(
        "news_gaps",
        "Periods in which a source had more news than it would give.",
        ("source", "ticker", "starts_at", "ends_at"),
        (
            _SOURCE,
            Column("ticker", "VARCHAR NOT NULL", "The stock. Empty for a feed that is matched by name."),
            Column("starts_at", "TIMESTAMP NOT NULL", "From when news may be missing, in UTC."),
            Column("ends_at", "TIMESTAMP NOT NULL", "Until when."),
        ),
    ),
    Table(
        "configured_stocks",
        "The stocks that came from polarity.toml, and are harvested only for as long as it names them.",
        ("ticker",),
        (TICKER,),
    ),
    Table(
        "harvest_start",
        "The day from which history is wanted: the last `harvest --since`. At most one row.",
        ("since",),
        (Column("since", "DATE NOT NULL", "The day."),),
    ),
)
