"""Reads what was known at the end of a month, and learns that month's dictionary from it."""

from concurrent.futures import Future, ThreadPoolExecutor

import pyarrow as pa

from polarity_assets.errors import PolarityError
from polarity_assets.methods.method import AsOf
from polarity_assets.methods.reaction import learn
from polarity_assets.methods.reaction.evidence import Evidence
from polarity_assets.methods.reaction.passages import Passages
from polarity_assets.methods.reaction.prior_source import PriorSource
from polarity_assets.methods.reaction.settled_sums import settled_month
from polarity_assets.methods.reaction.tables import Tables, make_tables
from polarity_assets.methods.reaction.tuning import SHRINKAGE, Tuning
from polarity_assets.settings.reaction import ReactionSettings
from polarity_assets.text.tokens import term_spelling, term_words

# All news counts towards a term's reactions. How words are used is learned from this much of it at most.
_MOST_STORIES, _MOST_WORDS = 150_000, 4_000_000
_MIN_PHRASE_WEIGHT = 3.0
# One month at a time, since learning sets the whole process's limit on threads.
_LEARNER = ThreadPoolExecutor(1)


class LearnedMonth:
    """Python learns in the background, while DuckDB sums the reactions and stores `guiding`."""

    def __init__(self, as_of: AsOf, settings: ReactionSettings, prior: PriorSource) -> None:
        self.as_of = as_of
        self._ignored = frozenset(map(_spelling, settings.ignore))
        self._pinned = {_spelling(term): polarity for term, polarity in settings.pin.items()}
        self._items = as_of.query("reaction/corpus")["items"][0].as_py()
        stories = as_of.query("reaction/passages", most_stories=_MOST_STORIES, most_words=_MOST_WORDS)
        self._passages = _LEARNER.submit(Passages, stories, self._ignored)
        del stories
        self._evidence: Future[Evidence] = Future()
        self._tables = _LEARNER.submit(self._learn, Tuning())
        try:
            self._prior = prior.for_month(as_of.month)
            self.guiding = _term_evidence(as_of, settings)
            numbers = (self.guiding[name].to_numpy() for name in ("polarity", "error", "weight", "documents"))
            self._evidence.set_result(Evidence(self.guiding["term"].combine_chunks(), *numbers))
        finally:
            # After an error, the learner must not wait for ever.
            self._evidence.cancel()

    @property
    def tables(self) -> Tables:
        return self._tables.result()

    def tables_with(self, tuning: Tuning) -> Tables:
        return _LEARNER.submit(self._learn, tuning).result()

    def _learn(self, tuning: Tuning) -> Tables:
        passages = self._passages.result()
        learned = learn(self._evidence.result, passages, tuning)
        evidence = self._evidence.result()
        return make_tables(learned, evidence, passages, self._items, self._prior, self._pinned, self._ignored)


def _term_evidence(as_of: AsOf, settings: ReactionSettings) -> pa.Table:
    return as_of.query(
        "reaction/term_evidence",
        after=settled_month(as_of.con, as_of.month),
        shrinkage=SHRINKAGE,
        min_stocks=settings.min_stocks,
        min_phrase_weight=_MIN_PHRASE_WEIGHT,
    )


def _spelling(term: str) -> str:
    if not term_words(term):
        raise PolarityError(
            f'"{term}" cannot be pinned or ignored: a term is one word, or two with at most function words '
            "between them, and no negator. Correct it under [reaction] in polarity.toml."
        )
    return term_spelling(term)
