"""The method of Bernabé-Moreno et al. (2020), as the paper defines it."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from duckdb import ColumnExpression, ConstantExpression

from polarity_assets.home_folder import HomeFolder
from polarity_assets.methods.method import AsOf, OutsideInput, Weighting
from polarity_assets.settings.model import Settings
from polarity_assets.warehouse.sql import registered, run_model

if TYPE_CHECKING:
    import pyarrow as pa

_ANALYSIS = {"analyser", "parts_of_speech", "extra_stop_words"}
_WINDOW = {"window_days", "thresholds"}


class PaperMethod:
    code_versions: ClassVar[Mapping[str, int]] = {
        "weighted_news": 1,
        "analysed_news": 1,
        "guiding_polarity": 1,
        "disseminated": 1,
        "fuzzy_dictionary": 1,
    }
    reads: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "guiding_polarity": ("binned_corpus", "weighted_news", "analysed_news"),
        "disseminated": ("guiding_polarity", "glove_vectors", "analysed_news"),
        "fuzzy_dictionary": ("guiding_polarity", "disseminated", "analysed_news"),
    }

    def __init__(self, settings: Settings, _home: HomeFolder) -> None:
        self._settings = settings.paper

    @property
    def outside_inputs(self) -> Mapping[str, OutsideInput]:
        return {}

    @property
    def weighting(self) -> Weighting:
        return Weighting(
            {
                "opens_before_news": False,
                "further_sessions": self._settings.window_days,
                "thresholds": self._settings.thresholds,
            }
        )

    @property
    def analysis_settings(self) -> dict[str, Any]:
        return self._settings.model_dump(include=_ANALYSIS)

    @property
    def learning_settings(self) -> dict[str, Any]:
        return self._settings.model_dump(exclude=_ANALYSIS | _WINDOW)

    def analyse(self, items: pa.RecordBatch) -> pa.Table:
        import pyarrow as pa
        import pyarrow.compute as pc

        from polarity_assets.text.counting import count_words

        words = self._analyser.analyse(pc.binary_join_element_wise(items["title"], items["body"], "\n\n"))
        terms, occurrences = count_words(words)
        return pa.table({"words": words, "terms": terms, "weights": occurrences})

    def guiding_polarity(self, as_of: AsOf) -> pa.Table:
        return as_of.query("paper/guiding_polarity", **self.learning_settings)

    def disseminated(self, as_of: AsOf) -> pa.Table:
        terms = as_of.query("paper/neighbourhood_terms", **self.learning_settings)
        with registered(as_of.con, "neighbourhoods", _neighbourhoods(terms, self._settings.neighbours)):
            return as_of.query("paper/disseminated")

    def dictionary(self, as_of: AsOf) -> pa.Table:
        return as_of.query("paper/fuzzy_dictionary", **self.learning_settings)

    def term_for(self, text: str) -> str:
        from polarity_assets.text.lemmas import lemma

        return " ".join(map(lemma, text.split()))

    def why_absent(self, as_of: AsOf, term: str) -> str:
        from polarity_assets.text.lemmas import look_up
        from polarity_assets.text.stop_words import STOP_WORDS

        settings = self._settings
        counts = run_model(as_of.con, "paper/term_documents", cutoff=as_of.cutoff)
        found = counts.filter(ColumnExpression("term") == ConstantExpression(term)).fetchall()
        documents = found[0][1] if found else 0
        if " " in term:
            return "the paper's method has single words only"
        if not documents and term in {*STOP_WORDS, *map(str.lower, settings.extra_stop_words)}:
            return "it is a stop word"
        if not documents and not look_up(term).parts_of_speech & set(settings.parts_of_speech):
            return "it is not one of the parts of speech that are kept"
        if documents < settings.min_documents:
            return f"it is too rare, in {documents} news items where {settings.min_documents} are needed"
        return "it is neither a top term of a bin nor the neighbour of one"

    @cached_property
    def _analyser(self) -> Any:
        from polarity_assets.text.analysers import make_analyser

        settings = self._settings
        return make_analyser(settings.analyser, settings.parts_of_speech, settings.extra_stop_words)


def _neighbourhoods(terms: pa.Table, size: int) -> pa.Table:
    """Definition 6: one row for each guiding term and each of its nearest terms by cosine."""
    import numpy as np
    import pyarrow as pa

    from polarity_assets.methods.glove import nearest_neighbours
    from polarity_assets.methods.glove.vectors import vector_matrix

    guiding = np.flatnonzero(terms["guides"].to_numpy())
    neighbours, cosines = nearest_neighbours(vector_matrix(terms["vector"]), guiding, size)
    return pa.table(
        {
            "source": terms["term"].take(np.repeat(guiding, neighbours.shape[1])),
            "term": terms["term"].take(neighbours.ravel()),
            "cosine": cosines.ravel().astype(np.float64),
        }
    )
