"""The tables that join news to prices, partitioned by month and stock."""

from polarity_assets.warehouse.tables.table import MONTH, TICKER, Column, Table

_ITEM_ID = Column("item_id", "UBIGINT NOT NULL", "The news item.", "news.item_id")
_PRICES = "prices.adj_close news.published_on news.published_at"

TABLES = (
    Table(
        "weighted_news",
        "How the price moved around each news item: one row per stock and item, with its two prices, "
        "move and signed bin (Definitions 1 and 2), or the reason it has none.",
        ("ticker", "item_id"),
        (
            MONTH,
            TICKER,
            _ITEM_ID,
            Column("start_on", "DATE", "The session whose close opens the window.", "news.published_on"),
            Column("end_on", "DATE", "The session whose close ends the window.", "news.published_on"),
            Column("start_price", "DOUBLE", "The adjusted close on start_on.", _PRICES),
            Column("end_price", "DOUBLE", "The adjusted close on end_on.", _PRICES),
            Column("move", "DOUBLE", "end_price / start_price - 1.", _PRICES),
            Column(
                "abnormal_move",
                "DOUBLE",
                "The move less the market's. Null for the paper's method, and where it is not evidence.",
                _PRICES,
            ),
            Column("bin", "DOUBLE", "The largest threshold reached, in percent, signed. 0 is flat.", _PRICES),
            Column("reaction", "DOUBLE", "What the item counts as. For the paper's method, 1.", _PRICES),
            Column("weight", "DOUBLE", "How much the item counts: less than 1 for copies.", "news.title"),
            Column("reason", "VARCHAR", "Why the item is not evidence. Null where it is.", _PRICES),
        ),
    ),
    Table(
        "analysed_news",
        "The words and terms of each news item, so that a text is analysed only once.",
        ("ticker", "item_id"),
        (
            MONTH,
            TICKER,
            _ITEM_ID,
            Column("published_on", "DATE NOT NULL", "The item's date.", "news.published_on"),
            Column("words", "VARCHAR[] NOT NULL", "Its words in order, for GloVe.", "news.title news.body"),
            Column("terms", "VARCHAR[] NOT NULL", "Its distinct terms.", "news.title news.body"),
            Column("weights", "FLOAT[] NOT NULL", "How much each term counts in it.", "news.title news.body"),
            Column(
                "wordings", "VARCHAR[]", "How each is written, if not as the term.", "news.title news.body"
            ),
        ),
    ),
    Table(
        "binned_corpus",
        "Additive counts and sums (Equation 2): one row per month, stock, bin, term and the month "
        "in which the window closed.",
        ("month", "ticker", "bin", "term", "closed_month"),
        (
            MONTH,
            TICKER,
            Column("bin", "DOUBLE NOT NULL", "The signed bin, in percent.", "weighted_news.bin"),
            Column("term", "VARCHAR NOT NULL", "A word or phrase.", "analysed_news.terms"),
            Column("closed_month", "VARCHAR NOT NULL", "From when it is evidence.", "weighted_news.end_on"),
            Column("documents", "INTEGER NOT NULL", "News items with the term.", "analysed_news.terms"),
            Column(
                "weight",
                "DOUBLE NOT NULL",
                "Sum of item weight times term weight. For the paper's method, occurrences.",
                "weighted_news.weight analysed_news.weights",
            ),
            Column("reaction_sum", "DOUBLE NOT NULL", "Sum of weight × reaction.", "weighted_news.reaction"),
            Column(
                "move_sum",
                "DOUBLE",
                "Sum of weight × abnormal move, capped at ±100%.",
                "weighted_news.abnormal_move",
            ),
            Column(
                "wording", "VARCHAR", "How the term is written, if not as itself.", "analysed_news.wordings"
            ),
        ),
    ),
    Table(
        "earlier_sums",
        "binned_corpus summed by term and wording, less its last two months and its rarest phrases.",
        ("term", "wording"),
        (
            Column("term", "VARCHAR NOT NULL", "A word or phrase."),
            Column("wording", "VARCHAR NOT NULL", "How it is written."),
            Column("closed_month", "VARCHAR NOT NULL", "The last month in the sums."),
            Column("documents", "INTEGER NOT NULL", "News items with the term."),
            Column("weight", "DOUBLE NOT NULL", "Sum of weight."),
            Column("reaction_sum", "DOUBLE NOT NULL", "Sum of weight × reaction."),
            Column("move_sum", "DOUBLE", "Sum of weight × abnormal move."),
            Column("clustered_squares", "DOUBLE NOT NULL", "Sum of each row's reaction_sum, squared."),
            Column(
                "squared_weights", "DOUBLE NOT NULL", "Sum of the lesser of each row's weight and its square."
            ),
            Column(
                "stock_buckets", "HUGEINT NOT NULL", "A bit for each of 125 groups of stocks that have it."
            ),
        ),
    ),
)
