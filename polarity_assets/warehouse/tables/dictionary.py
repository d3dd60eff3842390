"""The tables that pool all stocks. Their month means: as known at the end of that month."""

from polarity_assets.warehouse.tables.table import MONTH, Column, Table

_TERM = Column("term", "VARCHAR NOT NULL", "A word or phrase.", "binned_corpus.term")
_EVIDENCE = "binned_corpus.weight binned_corpus.reaction_sum"
_POLARITY = "guiding_polarity.polarity disseminated.polarity"

TABLES = (
    Table(
        "guiding_polarity",
        "Polarity that a term has from the price reactions to its own news (Definitions 3 to 5).",
        ("month", "term"),
        (
            MONTH,
            _TERM,
            Column("polarity", "DOUBLE NOT NULL", "The signed guiding polarity.", _EVIDENCE),
            Column("bin", "DOUBLE", "The one bin that decided it. Null: all news did.", "binned_corpus.bin"),
            Column(
                "scale",
                "DOUBLE NOT NULL",
                "An item contributes scale × its weight × its term weight × its reaction.",
                _EVIDENCE,
            ),
            Column("error", "DOUBLE", "Its standard error, if the method has one.", _EVIDENCE),
            Column("weight", "DOUBLE", "How many items it rests on, with copies as one.", _EVIDENCE),
            Column("documents", "INTEGER", "News items with the term.", "binned_corpus.documents"),
            Column("text", "VARCHAR", "The term as the news most often writes it.", "binned_corpus.wording"),
            Column("mean_move", "DOUBLE", "The mean abnormal move of that news.", "binned_corpus.move_sum"),
        ),
    ),
    Table(
        "glove_vectors",
        "GloVe word vectors, fitted on all news, binned or not.",
        ("month", "term"),
        (
            MONTH,
            Column("term", "VARCHAR NOT NULL", "A word.", "analysed_news.words"),
            Column("vector", "FLOAT[] NOT NULL", "Its vector.", "analysed_news.words"),
        ),
    ),
    Table(
        "disseminated",
        "Polarity that a term received from guiding terms (Definition 6, Equation 3), and its sources. "
        "The paper's method finds neighbours in glove_vectors, and the default by meaning.",
        ("month", "term"),
        (
            MONTH,
            Column("term", "VARCHAR NOT NULL", "A word or phrase.", "glove_vectors.term"),
            Column(
                "polarity",
                "DOUBLE NOT NULL",
                "The sum over its sources of factor × guiding polarity.",
                "guiding_polarity.polarity glove_vectors.vector",
            ),
            Column("sources", "VARCHAR[] NOT NULL", "Its guiding terms.", "guiding_polarity.term"),
            Column("factors", "DOUBLE[] NOT NULL", "The factor of each source.", "glove_vectors.vector"),
            Column("routes", "VARCHAR[]", "How each source reaches the term: meaning, or neighbour."),
            Column("scale", "DOUBLE", "The term's sureness is scale × (guiding + this polarity)."),
            Column("error", "DOUBLE", "The standard error of that sureness."),
        ),
    ),
    Table(
        "fuzzy_dictionary",
        "The dictionary: each term's polarity and support, as numbers and as fuzzy linguistic 2-tuples.",
        ("month", "term"),
        (
            MONTH,
            Column("term", "VARCHAR NOT NULL", "The term.", "guiding_polarity.term disseminated.term"),
            Column("polarity", "DOUBLE NOT NULL", "In [-1, 1].", _POLARITY),
            Column("low", "DOUBLE", "Lower end of its 95% interval, if the method has one.", _POLARITY),
            Column("high", "DOUBLE", "Upper end of that interval.", _POLARITY),
            Column("label", "VARCHAR NOT NULL", "The nearest polarity label.", _POLARITY),
            Column("translation", "DOUBLE NOT NULL", "How far from that label, in [-0.5, 0.5).", _POLARITY),
            Column("support", "DOUBLE NOT NULL", "How much evidence there is, in [0, 1].", _POLARITY),
            Column("support_label", "VARCHAR NOT NULL", "The nearest support label.", _POLARITY),
            Column("support_translation", "DOUBLE NOT NULL", "How far from that label.", _POLARITY),
            Column("origin", "VARCHAR NOT NULL", "Where the polarity mainly came from.", _POLARITY),
            Column("documents", "INTEGER NOT NULL", "News items with the term.", "analysed_news.terms"),
            Column("prior", "DOUBLE NOT NULL", "The part that no stored news gave.", _POLARITY),
            Column(
                "scale", "DOUBLE NOT NULL", "polarity = scale × (guiding + disseminated) + prior.", _POLARITY
            ),
            Column("text", "VARCHAR", "The term as the news most often writes it.", "analysed_news.terms"),
            Column("mean_move", "DOUBLE", "The mean abnormal move of the news that holds it.", _EVIDENCE),
            Column("reports_move", "BOOLEAN", "Whether it mainly reports a move of the price.", _EVIDENCE),
            Column("direction", "DOUBLE", "1 if it makes its object larger, -1 if smaller, else 0."),
            Column("slope", "DOUBLE", "As an object: how good a rise in it is, in [-1, 1].", _EVIDENCE),
        ),
    ),
)
