"""Reads many texts at once into arrays, with one entry for each word or name."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.text import tokens as kinds
from polarity_assets.text.companies import company_name
from polarity_assets.text.token_stream import TokenStream
from polarity_assets.text.tokens import NEGATION_REACH


@dataclass(frozen=True)
class Mentions:
    """For each word: whether it names its text's company, and whether it is any part of that name."""

    names_company: np.ndarray
    in_name: np.ndarray


class WordTable:
    """A text is made of sentences, those of clauses, those of segments, and those of phrases."""

    def __init__(self, texts: pa.Array, telling: pa.Array | None = None) -> None:
        self.text_count = len(texts)
        self._stream = TokenStream(texts, telling)
        self._kinds = self._stream.kinds
        self._at = np.flatnonzero(self._kinds <= kinds.NAME)
        self.offsets = np.searchsorted(self._at, self._stream.text_starts)
        self.lemmas, self.lemma = self._stream.strings("lemma", self._at)

        self._breaks = np.flatnonzero(self._kinds >= kinds.PHRASE)
        self._words_before_break = np.cumsum(self._kinds <= kinds.NAME, dtype=np.int32)[self._breaks]
        gap = np.zeros(len(self._at) + 1, np.int8)
        np.maximum.at(gap, self._words_before_break, self._kinds[self._breaks])
        self.opener = gap[:-1]
        """For a word that starts a phrase, the highest kind among the tokens since the word before it."""

    @cached_property
    def text(self) -> np.ndarray:
        return np.repeat(np.arange(self.text_count), np.diff(self.offsets))

    def starts(self, kind: int) -> np.ndarray:
        """Whether each word is the first of its phrase, segment, clause or sentence."""
        return self.opener >= kind

    def numbered(self, kind: int) -> np.ndarray:
        """Each word's phrase, segment, clause or sentence, counted from 0 over all texts."""
        return np.cumsum(self.starts(kind), dtype=np.int32) - 1

    @cached_property
    def sentence(self) -> np.ndarray:
        """Counted from 0 in each text."""
        number = self.numbered(kinds.SENTENCE)
        return number - number[self.offsets[self.text]]

    @cached_property
    def negated(self) -> np.ndarray:
        negated = np.zeros(len(self._at), bool)
        place = self._stream.places_of_denials()
        word = np.searchsorted(self._at, place, side="right")
        ends = self._kinds[self._breaks] >= kinds.SEGMENT
        words_before_break = self._words_before_break[ends][np.searchsorted(self._breaks[ends], place)]
        for step in range(NEGATION_REACH):
            negated[(word + step)[word + step < words_before_break]] = True
        return negated

    @property
    def is_name(self) -> np.ndarray:
        return self._kinds[self._at] == kinds.NAME

    @cached_property
    def capital(self) -> np.ndarray:
        return self._stream.flags("capital", self._at)

    @property
    def comparative(self) -> np.ndarray:
        return self._stream.flags("comparative", self._at)

    def kind_at(self, step: int) -> np.ndarray:
        """The kind of the token that many places from each word."""
        return self._kinds.take(self._at + step, mode="clip")

    def mentions(self, companies: pa.Array) -> Mentions:
        encoded = companies.cast(pa.string()).fill_null("").dictionary_encode()
        names = [company_name(name) for name in encoded.dictionary.to_pylist()]
        numbers = {word: n for n, word in enumerate({word for name in names for word in name.words})}
        spellings, spelled = self._stream.strings("spelling", self._at)
        spelling = pc.index_in(spellings, pa.array(numbers, pa.string())).fill_null(-1).to_numpy()[spelled]
        candidates = np.flatnonzero(spelling >= 0)
        company = encoded.indices.to_numpy()[self.text[candidates]].astype(np.int64)
        any_case = np.array([not name.needs_capital for name in names], bool)[company]
        counts = any_case | self.capital[candidates] | self.is_name[candidates]
        keys = company * len(numbers) + spelling[candidates]

        def among(spellings: list[frozenset[str]]) -> np.ndarray:
            wanted = [n * len(numbers) + numbers[word] for n, words in enumerate(spellings) for word in words]
            found = np.zeros(len(self._at), bool)
            found[candidates] = counts & np.isin(keys, wanted)
            return found

        return Mentions(among([name.mentions for name in names]), among([name.words for name in names]))


def anywhere_in(group: np.ndarray, holds: np.ndarray) -> np.ndarray:
    """For each word, whether something holds for any word of its group. Groups are numbered in order."""
    found = np.zeros(group[-1] + 1 if len(group) else 0, bool)
    found[group[holds]] = True
    return found[group]


def with_word_at(phrase: np.ndarray, places: np.ndarray, step: int) -> np.ndarray:
    """Those of the places whose phrase also has the word that many places on."""
    places = places[(places + step >= 0) & (places + step < len(phrase))]
    return places[phrase[places] == phrase[places + step]]
