"""The words of the news and the dictionary: their inflections, for the search, and their neighbours."""

from typing import Any

import numpy as np

from polarity_assets.methods.glove import nearest_neighbours
from polarity_assets.methods.glove.vectors import vector_matrix
from polarity_assets.methods.meanings import meaning_vectors
from polarity_assets.report.columns import Columns
from polarity_assets.report.limits import LIMITS
from polarity_assets.steps.context import Build
from polarity_assets.text.grammar import FUNCTION_WORDS
from polarity_assets.text.lemmas import possible_forms
from polarity_assets.text.stop_words import STOP_WORDS


def word_data(build: Build, month: str, terms: set[str]) -> dict[str, Any]:
    columns = build.as_of(month).query("report/words").to_pydict()
    words = columns["word"]
    lemmas = {*words, *(word for term in terms for word in term.split())}
    keys = ((form, build.method.term_for(form)) for form in sorted(possible_forms(lemmas)))
    settings = build.request.settings.reaction
    ignored = settings.ignore if build.request.method_name == "reaction" else ()
    return {
        "words": columns | _neighbours(words, _vectors(build, month, words), terms),
        "forms": [(form, key) for form, key in keys if key != form and key in lemmas],
        "function_words": sorted((FUNCTION_WORDS | STOP_WORDS) - lemmas),
        "ignored": sorted(map(build.method.term_for, ignored)),
    }


def _vectors(build: Build, month: str, words: list[str]) -> np.ndarray:
    """The vectors that the method itself uses. A word that has none gets zeros."""
    if build.request.method_name != "paper":
        return meaning_vectors(words)
    query = "SELECT term, vector FROM glove_vectors WHERE month = ?"
    stored = build.con.sql(query, params=[month]).to_arrow_table()
    places = {term: place for place, term in enumerate(stored["term"].to_pylist())}
    vectors = np.pad(vector_matrix(stored["vector"]), ((0, 1), (0, 0)))
    return vectors[[places.get(word, -1) for word in words]]


def _neighbours(words: list[str], vectors: np.ndarray, terms: set[str]) -> Columns:
    """The nearest words to each term and to each of those, by number, with their cosines in hundredths."""
    found: Columns = {"neighbours": [[]] * len(words), "cosines": [[]] * len(words)}
    numbers = np.flatnonzero(vectors.any(axis=1))

    def find(rows: np.ndarray) -> np.ndarray:
        nearest, cosines = nearest_neighbours(vectors[numbers], rows, LIMITS.neighbours)
        for number, near, cosine in zip(numbers[rows], numbers[nearest], np.rint(cosines * 100), strict=True):
            found["neighbours"][number] = near[cosine > 0].tolist()
            found["cosines"][number] = cosine[cosine > 0].astype(int).tolist()
        return nearest

    listed = np.flatnonzero([words[number] in terms for number in numbers])
    find(np.setdiff1d(find(listed), listed))
    return found
