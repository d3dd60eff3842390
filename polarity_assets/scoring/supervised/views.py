"""The ways of turning headlines into rows that a kernel can compare.

A view's fields are all that a saved model keeps of it. No view sees a label, so views are fitted once for
all folds.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize

from polarity_assets.scoring.dictionary import Dictionary
from polarity_assets.scoring.supervised.encoder import encode_headlines, encode_hypotheses, encode_words
from polarity_assets.scoring.supervised.head import Head
from polarity_assets.scoring.supervised.headlines import Headlines, words_of
from polarity_assets.scoring.supervised.kernels import Rows, count_matrix
from polarity_assets.scoring.supervised.target import TARGET, is_name, target_clauses
from polarity_assets.text.lemmas import lemma
from polarity_assets.text.stop_words import STOP_WORDS

_ROWS_AT_ONCE = 4096
_LATIN_LETTER = re.compile("[A-Za-z]")


class View:
    def fit_rows(self, headlines: Headlines) -> dict[str, Rows]:
        """Learns from the training headlines, and gives their rows."""
        return self.rows(headlines)

    def rows(self, headlines: Headlines) -> dict[str, Rows]:
        """Under the names by which kernels refer to them."""
        raise NotImplementedError


@dataclass
class Characters(View):
    is_masked: bool = False

    def rows(self, headlines: Headlines) -> dict[str, Rows]:
        texts = headlines.masked if self.is_masked else headlines.texts
        return {"characters": np.array([text.lower() for text in texts], object)}


@dataclass
class Ngrams(View):
    """The 1- to 3-grams that are in at least two training rows.

    "ngrams" is the paper's reading, without n-grams that are all stop words. "lemmas" masks the target and
    keeps words such as "up" and "not". "clause" is the same for the target's own clause.
    """

    name: str
    is_tfidf: bool = True
    vocabulary: list[str] = field(default_factory=list)
    weights: np.ndarray = field(default_factory=lambda: np.ones(1))

    def fit_rows(self, headlines: Headlines) -> dict[str, Rows]:
        found = Counter(ngram for ngrams in self._ngrams(headlines) for ngram in set(ngrams))
        self.vocabulary = sorted(ngram for ngram, count in found.items() if count >= 2)
        if self.vocabulary:
            shares = np.array([found[ngram] for ngram in self.vocabulary]) / len(headlines.texts)
            # Bernoulli rows get a mean square length of 1, so that one grid of C suits all features.
            self.weights = 1 - np.log(shares) if self.is_tfidf else np.full(len(shares), shares.sum() ** -0.5)
        return self.rows(headlines)

    def rows(self, headlines: Headlines) -> dict[str, Rows]:
        counts = count_matrix(self._ngrams(headlines), self.vocabulary)
        counts.data = self.weights[counts.indices] * (counts.data if self.is_tfidf else 1)
        return {self.name: csr_array(normalize(counts)) if self.is_tfidf else counts}

    def _ngrams(self, headlines: Headlines) -> Iterator[list[str]]:
        is_paper = self.name == "ngrams"
        for text in headlines.texts if is_paper else headlines.masked:
            written = words_of(target_clauses(text) if self.name == "clause" else text)
            words = list(map(str.lower if is_paper else lemma, written))
            runs = (words[at : at + n] for n in (1, 2, 3) for at in range(len(words) - n + 1))
            yield [" ".join(run) for run in runs if not (is_paper and STOP_WORDS.issuperset(run))]


@dataclass(kw_only=True)
class DenseView(View):
    """Centres its numbers on the training rows, and scales them to a mean square length of 1."""

    centres: dict[str, np.ndarray] = field(default_factory=dict)
    scales: dict[str, np.ndarray] = field(default_factory=dict)

    def fit_rows(self, headlines: Headlines) -> dict[str, Rows]:
        numbers = self._numbers(headlines)
        for name, matrix in numbers.items():
            centre = self.centres[name] = matrix.mean(axis=0, dtype=float)
            variances = sum(((block - centre) ** 2).sum(axis=0) for block in _blocks(matrix)) / len(matrix)
            lengths = np.sqrt(self._square_lengths(variances))
            self.scales[name] = np.where(lengths > 1e-6, lengths, np.inf)
        return self._scaled(numbers)

    def rows(self, headlines: Headlines) -> dict[str, Rows]:
        return self._scaled(self._numbers(headlines))

    def _numbers(self, headlines: Headlines) -> dict[str, np.ndarray]:
        raise NotImplementedError

    def _square_lengths(self, variances: Any) -> np.ndarray:
        """Gives every column the same weight."""
        return variances * len(variances)

    def _scaled(self, numbers: dict[str, np.ndarray]) -> dict[str, Rows]:
        for name, matrix in numbers.items():
            for block in _blocks(matrix):
                block[:] = (block - self.centres[name]) / self.scales[name]
        return numbers


@dataclass
class MeanVectors(DenseView):
    """The mean vector of a headline's lower-cased words, from a table or else from a pretrained model."""

    drops_names: bool
    words: list[str] = field(default_factory=list)
    vectors: np.ndarray = field(default_factory=lambda: np.empty(0))
    model: str = ""

    def _numbers(self, headlines: Headlines) -> dict[str, np.ndarray]:
        documents = [
            [word.lower() for word in words_of(text) if not (self.drops_names and _is_entity(word))]
            for text in (headlines.masked if self.drops_names else headlines.texts)
        ]
        words, vectors = self.words, self.vectors
        if self.model:
            words = sorted({word for document in documents for word in document}) or [""]
            vectors = encode_words(self.model, words)
        else:
            # A home's vectors are those of lemmas.
            known = set(words)
            documents = [[word if word in known else lemma(word) for word in each] for each in documents]
        shares = normalize(count_matrix(documents, words), "l1")
        return {"vectors": shares.astype(np.float32) @ vectors.astype(np.float32)}

    def _square_lengths(self, variances: Any) -> np.ndarray:
        """Keeps the vectors' own proportions."""
        return np.full(len(variances), variances.sum())


@dataclass
class HiddenStates(DenseView):
    model: str

    def _numbers(self, headlines: Headlines) -> dict[str, np.ndarray]:
        sentence, target = np.hsplit(encode_headlines(self.model, headlines.masked), 2)
        return {"sentence": sentence, "target": target}


@dataclass
class WithDictionary(View):
    """Carries a dictionary's rows, so that later builds and starters do not change the model."""

    columns: dict[str, list[Any]]

    @cached_property
    def dictionary(self) -> Dictionary:
        return Dictionary(self.columns)


@dataclass
class DictionaryScores(WithDictionary, DenseView):
    """The learned dictionary's score for the whole text, for the company, and for the company's clause."""

    def _numbers(self, headlines: Headlines) -> dict[str, np.ndarray]:
        score = self.dictionary.score
        scores = (
            score(headlines.texts),
            score(headlines.texts, headlines.companies),
            score(list(map(target_clauses, headlines.masked))),
        )
        return {"dictionary": np.column_stack(scores)}


@dataclass
class ContextScores(WithDictionary):
    """The score of a head that the dictionary has taught."""

    model: str
    head: Head

    def rows(self, headlines: Headlines) -> dict[str, Rows]:
        states = encode_hypotheses(self.model, headlines.masked)
        scores = self.head.score(states, self.dictionary.score(headlines.texts, headlines.companies))
        # The encoder would make something even of bare figures, or of a script that it was not trained on.
        is_readable = [bool(_LATIN_LETTER.search(text)) for text in headlines.texts]
        return {"context": np.where(is_readable, scores, 0)[:, None]}


ALL = (Characters, Ngrams, MeanVectors, HiddenStates, DictionaryScores, ContextScores)


def plain_columns(dictionary: Dictionary) -> dict[str, list[Any]]:
    """The dictionary's columns of texts, numbers and flags, which JSON can hold."""
    columns = {
        name: [value.item() if isinstance(value, np.generic) else value for value in values]
        for name, values in dictionary.columns.items()
    }
    return {
        name: values
        for name, values in columns.items()
        if all(isinstance(value, str | int | float | None) for value in values)
    }


def _is_entity(word: str) -> bool:
    return word == TARGET or is_name(word)


def _blocks(matrix: np.ndarray) -> list[np.ndarray]:
    return np.array_split(matrix, len(matrix) // _ROWS_AT_ONCE + 1)
