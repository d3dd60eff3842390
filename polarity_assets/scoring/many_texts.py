"""Scores many texts at once, on arrays. It gives what one_text gives for each."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.scoring import weights
from polarity_assets.scoring.term_index import Entry, TermIndex
from polarity_assets.text.tokens import CLAUSE, PHRASE, PHRASE_REACH, SEGMENT
from polarity_assets.text.word_table import WordTable, anywhere_in, words_apart

_BYTES_AT_ONCE = 16_000_000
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
        scores, counts = np.zeros(len(texts)), np.zeros(len(texts), np.int64)
        step = max(1, len(texts) * _BYTES_AT_ONCE // max(1, texts.nbytes))
        for start in range(0, len(texts), step):
            part = slice(start, start + step)
            scores[part], counts[part] = self._score(texts[part], companies and companies[part])
        return scores, counts

    def _score(self, texts: pa.Array, companies: pa.Array | None) -> tuple[np.ndarray, np.ndarray]:
        table = WordTable(texts)
        word = pc.index_in(table.lemmas, self._vocabulary).fill_null(self._unknown).to_numpy()[table.lemma]
        weight = np.where(table.sentence > 0, weights.LATER_SENTENCE, 1.0)
        by_opener, phrase_opener = np.array(weights.BY_OPENER), table.opener(PHRASE)
        weight *= by_opener[table.opener(CLAUSE)] * np.where(phrase_opener == PHRASE, by_opener[PHRASE], 1)
        if companies is not None:
            mentions = table.mentions(companies)
            named = anywhere_in(table.text, mentions.names_company)
            word[mentions.in_name & named] = self._unknown
            weight[anywhere_in(table.numbered(SEGMENT), mentions.names_company)] *= weights.COMPANY_SEGMENT
            weight[named & ~anywhere_in(table.numbered(CLAUSE), mentions.names_company)] *= (
                weights.OTHER_CLAUSE
            )

        first, last, entry = self._match(word.astype(np.int64), table.numbered(PHRASE))
        negated = table.negated[first] | table.negated[last]
        term_weight = weight[first] * (1 + (first != last)) * self._weight[entry]
        term_weight[negated] *= weights.NEGATED
        part = term_weight * self._polarity[entry]
        part[negated] *= -1
        text, size = table.text[first], table.text_count
        total = (
            weights.NEUTRAL_BASE
            + np.bincount(table.text, weight, size)
            + np.bincount(text, term_weight, size)
        )
        return np.tanh(weights.STRETCH * np.bincount(text, part, size) / total), np.bincount(text, None, size)

    def _match(self, word: np.ndarray, phrase: np.ndarray) -> tuple[np.ndarray, ...]:
        """For each term found: the places of its first and last words, and its entry."""
        found, free = [], np.ones(len(word), bool)
        for distance in range(1, PHRASE_REACH + 1):
            first = words_apart(phrase, distance)
            first = first[self._starts_phrase[word[first]] & free[first] & free[first + distance]]
            keys = self._key(word[first], word[first + distance])
            entry = pc.index_in(keys, self._phrase_keys).fill_null(-1).to_numpy()
            first, entry = first[entry >= 0], entry[entry >= 0]
            free[first] = free[first + distance] = False
            found.append((first, first + distance, self._unknown + 1 + entry))
        single = np.flatnonzero(free & self._is_word[word])
        return tuple(map(np.concatenate, zip(*found, (single, single, word[single]), strict=True)))

    def _key(self, first: "int | np.ndarray", second: "int | np.ndarray") -> "int | np.ndarray":
        return first * (self._unknown + 1) + second
