"""The point-in-time signal, partitioned by month and stock."""

from polarity_assets.warehouse.tables.table import MONTH, TICKER, Column, Table

_TEXT = "news.title news.body"
_SCORED = f"{_TEXT} fuzzy_dictionary.polarity"
_WEIGHTED = "scored_news.score scored_news.relevance scored_news.novelty"

TABLES = (
    Table(
        "scored_news",
        "Each news item's score by the last dictionary known before it: one row per stock and item, "
        "in the month of the news. An item with no session, or from before any dictionary, has no row.",
        ("ticker", "item_id"),
        (
            MONTH,
            TICKER,
            Column("item_id", "UBIGINT NOT NULL", "The news item.", "news.item_id"),
            Column(
                "day",
                "DATE NOT NULL",
                "The first session whose close surely came after the item.",
                "news.published_on news.published_at",
            ),
            Column("score", "DOUBLE NOT NULL", "Of its title and lead, in [-1, 1].", _SCORED),
            Column(
                "terms", "INTEGER NOT NULL", "How many terms matched. With none, the score is 0.", _SCORED
            ),
            Column("relevance", "DOUBLE NOT NULL", "How much it is about this company, in (0, 1].", _TEXT),
            Column("novelty", "DOUBLE NOT NULL", "How new it is, in [0, 1]. A copy has 0.", _TEXT),
            Column(
                "dictionary_month",
                "VARCHAR NOT NULL",
                "The last month that its dictionary saw, followed by ' starter' for a starter.",
                "fuzzy_dictionary.month",
            ),
        ),
    ),
    Table(
        "daily_sentiment",
        "The signal: one row per stock and session with news, in the month of the session. "
        "It holds only what was public before that session's close.",
        ("ticker", "day"),
        (
            MONTH,
            TICKER,
            Column("day", "DATE NOT NULL", "The session, local to the exchange.", "scored_news.day"),
            Column("items", "INTEGER NOT NULL", "News items, without copies.", "scored_news.novelty"),
            Column(
                "with_evidence", "INTEGER NOT NULL", "Those in which a term matched.", "scored_news.terms"
            ),
            Column("weight", "DOUBLE NOT NULL", "The items' sum of relevance × novelty.", _WEIGHTED),
            Column("score", "DOUBLE NOT NULL", "The mean of their scores, by that weight.", _WEIGHTED),
            Column("label", "VARCHAR NOT NULL", "The nearest polarity label, or 'no evidence'.", _WEIGHTED),
            Column("translation", "DOUBLE", "How far from that label, in [-0.5, 0.5).", _WEIGHTED),
            Column(
                "dictionary_month",
                "VARCHAR NOT NULL",
                "The newest among its items.",
                "scored_news.dictionary_month",
            ),
        ),
    ),
)
