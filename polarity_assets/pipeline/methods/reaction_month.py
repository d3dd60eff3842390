"""Reads what was known at the end of a month, and learns that month's dictionary from it."""

from polarity_assets.errors import PolarityError
from polarity_assets.learning.reaction import learn
from polarity_assets.learning.reaction.evidence import Evidence
from polarity_assets.learning.reaction.passages import Passages
from polarity_assets.learning.reaction.tables import Tables, make_tables
from polarity_assets.learning.reaction.tuning import SHRINKAGE, Tuning
from polarity_assets.pipeline.methods.method import AsOf
from polarity_assets.pipeline.methods.priors import PriorSource
from polarity_assets.pipeline.methods.settled_sums import settled_month
from polarity_assets.settings.reaction import ReactionSettings
from polarity_assets.text.tokens import term_spelling, term_words
from polarity_assets.warehouse.sql import in_background

# All news counts towards a term's reactions. How words are used is learned from this much of it at most.
_MOST_STORIES, _MOST_WORDS = 150_000, 4_000_000
_MIN_PHRASE_WEIGHT = 3.0


class LearnedMonth:
    """`guiding` and `tables` are the rows of the month's assets."""

    def __init__(self, as_of: AsOf, settings: ReactionSettings, prior: PriorSource) -> None:
        self.as_of, self._min_stocks, self._prior = as_of, settings.min_stocks, prior
        self._ignored = frozenset(map(_spelling, settings.ignore))
        self._pinned = {_spelling(term): polarity for term, polarity in settings.pin.items()}
        self._items = as_of.query("reaction/corpus")["items"][0].as_py()
        stories = as_of.query("reaction/passages", most_stories=_MOST_STORIES, most_words=_MOST_WORDS)
        # DuckDB sums the reactions while Python goes through the stories.
        with in_background(as_of.con, self._read_evidence) as self._reading:
            self._passages = Passages(stories, self._ignored)
            del stories
            self.tables = self.tables_with(Tuning())

    def tables_with(self, tuning: Tuning) -> Tables:
        prior, passages = self._prior.for_month(self.as_of.month), self._passages
        learned = learn(self._reading.result, passages, tuning)
        evidence = self._reading.result()
        return make_tables(learned, evidence, passages, self._items, prior, self._pinned, self._ignored)

    def _read_evidence(self) -> Evidence:
        self.guiding = self.as_of.query(
            "reaction/term_evidence",
            after=settled_month(self.as_of.con, self.as_of.month),
            shrinkage=SHRINKAGE,
            min_stocks=self._min_stocks,
            min_phrase_weight=_MIN_PHRASE_WEIGHT,
        )
        numbers = (self.guiding[name].to_numpy() for name in ("polarity", "error", "weight", "documents"))
        return Evidence(self.guiding["term"].combine_chunks(), *numbers)


def _spelling(term: str) -> str:
    if not term_words(term):
        raise PolarityError(
            f'"{term}" cannot be pinned or ignored: a term is one word, or two with at most function words '
            "between them, and no negator. Correct it under [reaction] in polarity.toml."
        )
    return term_spelling(term)
