"""Reads many texts at once into arrays, with one entry for each word or name."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from operator import itemgetter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.text import tokens as kinds
from polarity_assets.text.companies import company_name
from polarity_assets.text.tokens import NEGATION_REACH, PARAGRAPH_BREAK, Token, tokens_of

# Figures are endless and all read alike. Four digits may be a year, which does not.
_FIGURE = r"^[#($]*(?:\d{5,}|\d+[.,][\d.,]*\d)([%),.]{0,3})$"
_PADDING = (Token(kinds.SENTENCE),)


@dataclass(frozen=True)
class Mentions:
    """For each word: whether it names its text's company, and whether it is any part of that name."""

    names_company: np.ndarray
    in_name: np.ndarray


class WordTable:
    """A text is made of sentences, those of clauses, those of segments, and those of phrases."""

    def __init__(self, texts: pa.Array) -> None:
        self.text_count = len(texts)
        # The full stop in front gives every text a sentence break to start from.
        spaced = pc.replace_substring(texts.cast(pa.string()).fill_null(""), PARAGRAPH_BREAK, " . ")
        runs = pc.ascii_split_whitespace(pc.binary_join_element_wise(".", spaced, " "))
        encoded = runs.flatten().dictionary_encode()
        alike = pc.replace_substring_regex(encoded.dictionary, _FIGURE, r"00\1").dictionary_encode()
        by_run = [*map(tokens_of, alike.dictionary.to_pylist()), _PADDING]
        self._tokens = list(chain.from_iterable(by_run))

        ends = np.fromiter(chain([0], map(len, by_run)), np.int32).cumsum(dtype=np.int32)
        numbered = pa.ListArray.from_arrays(ends, np.arange(ends[-1], dtype=np.int32))
        numbered = numbered.take(alike.indices.take(encoded.indices))
        self._stream = np.append(numbered.flatten().to_numpy(), ends[-1:] - 1)
        self._kinds = self._of_tokens("kind").take(self._stream)
        self._at = np.flatnonzero(self._kinds <= kinds.NAME)
        self._token = self._stream[self._at].astype(np.intp)

        text_starts = numbered.offsets.to_numpy()[runs.offsets.to_numpy()]
        self.offsets = np.searchsorted(self._at, text_starts)
        self.text = np.repeat(np.arange(self.text_count), np.diff(self.offsets))
        lemmas = pa.array([token.lemma for token in self._tokens], pa.string()).dictionary_encode()
        self.lemmas: pa.Array = lemmas.dictionary
        self.lemma: np.ndarray = lemmas.indices.to_numpy()[self._token]
        self._gap = self._strongest_breaks()

    def starts(self, kind: int) -> np.ndarray:
        """Whether each word is the first of its phrase, segment, clause or sentence."""
        return self._gap >= kind

    def numbered(self, kind: int) -> np.ndarray:
        """Each word's phrase, segment, clause or sentence, counted from 0 over all texts."""
        return np.cumsum(self.starts(kind), dtype=np.int32) - 1

    @cached_property
    def sentence(self) -> np.ndarray:
        """Counted from 0 in each text."""
        number = self.numbered(kinds.SENTENCE)
        return number - number[self.offsets[self.text]]

    def opener(self, kind: int) -> np.ndarray:
        """The kind of token that opens each word's phrase, segment or clause."""
        return self._gap[self.starts(kind)][self.numbered(kind)]

    @cached_property
    def negated(self) -> np.ndarray:
        negated = np.zeros(len(self._at), bool)
        place = np.flatnonzero(self._of_tokens("denies").view(bool).take(self._stream))
        word = np.searchsorted(self._at, place, side="right")
        breaks = np.flatnonzero(self._kinds >= kinds.SEGMENT)
        words_before_break = np.searchsorted(self._at, breaks[np.searchsorted(breaks, place)])
        for step in range(NEGATION_REACH):
            negated[(word + step)[word + step < words_before_break]] = True
        return negated

    @property
    def is_name(self) -> np.ndarray:
        return self._kinds[self._at] == kinds.NAME

    @cached_property
    def capital(self) -> np.ndarray:
        return self._of_tokens("capital").view(bool)[self._token]

    @property
    def comparative(self) -> np.ndarray:
        return self._of_tokens("comparative").view(bool)[self._token]

    def kind_at(self, step: int) -> np.ndarray:
        """The kind of the token that many places from each word."""
        return self._kinds.take(self._at + step, mode="clip")

    def mentions(self, companies: pa.Array) -> Mentions:
        encoded = companies.cast(pa.string()).fill_null("").dictionary_encode()
        names = [company_name(name) for name in encoded.dictionary.to_pylist()]
        numbers = {word: n for n, word in enumerate({word for name in names for word in name.words})}
        spelling = np.array([numbers.get(token.spelling, -1) for token in self._tokens])[self._token]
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

    def _of_tokens(self, field: str) -> np.ndarray:
        return np.frombuffer(bytes(map(itemgetter(Token._fields.index(field)), self._tokens)), np.int8)

    def _strongest_breaks(self) -> np.ndarray:
        """For each word, the highest kind among the tokens since the word before it."""
        if not len(self._at):
            return np.zeros(0, np.int8)
        return np.maximum.reduceat(self._kinds[: self._at[-1] + 1], np.append(0, self._at[:-1] + 1))


def anywhere_in(group: np.ndarray, holds: np.ndarray) -> np.ndarray:
    """For each word, whether something holds for any word of its group. Groups are numbered in order."""
    found = np.zeros(group[-1] + 1 if len(group) else 0, bool)
    found[group[holds]] = True
    return found[group]


def words_apart(phrase: np.ndarray, distance: int) -> np.ndarray:
    """The words that are in one phrase with the word `distance` places after them."""
    return np.flatnonzero(phrase[distance:] == phrase[:-distance])
