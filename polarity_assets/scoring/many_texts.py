"""Scores many texts at once, on arrays. It gives what one_text gives for each."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.scoring import weights
from polarity_assets.scoring.term_index import Entry, TermIndex
from polarity_assets.text.tokens import CLAUSE, PHRASE, PHRASE_REACH, SEGMENT, SENTENCE, telling_words
from polarity_assets.text.word_table import WordTable, anywhere_in, with_word_at

_FEW_BYTES = 200_000
_BYTES_AT_ONCE = 4_000_000
# More would only wait for Python's lock.
_THREADS = min(4, os.cpu_count() or 1)
_NOTHING = Entry(0, 0, 0)


class BatchScorer:
    def __init__(self, index: TermIndex) -> None:
        seconds = (second for each in index.phrases.values() for second in each)
        vocabulary = sorted({*index.words, *index.phrases, *seconds})
        self._vocabulary = pa.array(vocabulary, pa.string())
        self._unknown = len(vocabulary)
        number = {word: n for n, word in enumerate(vocabulary)}
        phrases = {
            self._key(number[first], number[second]): entry
            for first, each in index.phrases.items()
            for second, entry in each.items()
        }
        self._phrase_keys = pa.array(list(phrases), pa.int64())
        self._is_word = np.array([*(word in index.words for word in vocabulary), False])
        self._starts_phrase = np.array([*(word in index.phrases for word in vocabulary), False])
        entries = [*(index.words.get(word, _NOTHING) for word in vocabulary), _NOTHING, *phrases.values()]
        self._polarity, _, self._weight = np.array(entries, float).T.copy()

    def score(self, texts: pa.Array, companies: pa.Array | None) -> tuple[np.ndarray, np.ndarray]:
        """Each text's score, and its number of matched terms."""
        if texts.nbytes <= _FEW_BYTES:
            return self._score(texts, companies, None)
        scores, counts = np.zeros(len(texts)), np.zeros(len(texts), np.int64)
        step = len(texts) // max(_THREADS, texts.nbytes // _BYTES_AT_ONCE + 1) + 1
        # Any word may be part of a company's name.
        telling = self._telling if companies is None else None

        def score_from(start: int) -> None:
            part = slice(start, start + step)
            scores[part], counts[part] = self._score(texts[part], companies and companies[part], telling)

        with ThreadPoolExecutor(_THREADS) as threads:
            list(threads.map(score_from, range(0, len(texts), step)))
        return scores, counts

    @cached_property
    def _telling(self) -> pa.Array:
        return pa.array(telling_words(self._vocabulary.to_pylist()), pa.string())

    def _score(
        self, texts: pa.Array, companies: pa.Array | None, telling: pa.Array | None
    ) -> tuple[np.ndarray, np.ndarray]:
        table = WordTable(texts, telling)
        known = pc.index_in(table.lemmas, self._vocabulary).fill_null(self._unknown)
        word = known.to_numpy().astype(np.intp).take(table.lemma)
        # The words of a phrase all weigh the same.
        starts, phrase = np.flatnonzero(table.starts(PHRASE)), table.numbered(PHRASE)
        text = np.repeat(np.arange(table.text_count), np.diff(np.searchsorted(starts, table.offsets)))
        opener = table.opener[starts]
        weight = _phrase_weights(opener, text)
        if companies is not None:
            mentions = table.mentions(companies)
            naming = np.zeros(len(starts), bool)
            naming[phrase[mentions.names_company]] = True
            named = anywhere_in(text, naming)
            word[mentions.in_name & named[phrase]] = self._unknown
            weight[anywhere_in(np.cumsum(opener >= SEGMENT), naming)] *= weights.COMPANY_SEGMENT
            weight[named & ~anywhere_in(np.cumsum(opener >= CLAUSE), naming)] *= weights.OTHER_CLAUSE

        first, last, entry = self._match(word, phrase)
        negated = table.negated[first] | table.negated[last]
        its_phrase = phrase[first].astype(np.intp)
        term_weight = weight[its_phrase] * (1 + (first != last)) * self._weight[entry]
        term_weight[negated] *= weights.NEGATED
        part = term_weight * self._polarity[entry]
        part[negated] *= -1
        its_text, size = text[its_phrase], table.text_count
        total = (
            weights.NEUTRAL_BASE
            + np.bincount(text, weight * np.diff(starts, append=len(word)), size)
            + np.bincount(its_text, term_weight, size)
        )
        scores = np.tanh(weights.STRETCH * np.bincount(its_text, part, size) / total)
        return scores, np.bincount(its_text, None, size)

    def _match(self, word: np.ndarray, phrase: np.ndarray) -> tuple[np.ndarray, ...]:
        """For each term found: the places of its first and last words, and its entry."""
        found, free = [], np.ones(len(word), bool)
        candidates = np.flatnonzero(self._starts_phrase[word])
        for distance in range(1, PHRASE_REACH + 1):
            candidates = with_word_at(phrase, candidates, distance)
            first = candidates[free[candidates] & free[candidates + distance]]
            keys = self._key(word[first], word[first + distance])
            entry = pc.index_in(keys, self._phrase_keys).fill_null(-1).to_numpy()
            first, entry = first[entry >= 0], entry[entry >= 0]
            free[first] = free[first + distance] = False
            found.append((first, first + distance, self._unknown + 1 + entry))
        single = np.flatnonzero(free & self._is_word[word])
        return tuple(map(np.concatenate, zip(*found, (single, single, word[single]), strict=True)))

    def _key(self, first: "int | np.ndarray", second: "int | np.ndarray") -> "int | np.ndarray":
        return first * (self._unknown + 1) + second


def _phrase_weights(opener: np.ndarray, text: np.ndarray) -> np.ndarray:
    by_opener, starts_clause = np.array(weights.BY_OPENER), opener >= CLAUSE
    sentence, is_first = np.cumsum(opener == SENTENCE), np.diff(text, prepend=-1) > 0
    weight = np.where(anywhere_in(sentence, is_first), 1.0, weights.LATER_SENTENCE)
    weight *= by_opener[opener[starts_clause]][np.cumsum(starts_clause) - 1]
    return weight * np.where(opener == PHRASE, by_opener[PHRASE], 1)
