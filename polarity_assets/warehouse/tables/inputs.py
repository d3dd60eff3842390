"""What is imported or harvested. Everything else can be made again from these tables."""

from polarity_assets.warehouse.tables.table import MONTH, TICKER, Column, Table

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
        ),
    ),
)
