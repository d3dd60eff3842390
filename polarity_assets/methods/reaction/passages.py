"""A sample of the news, word by word."""

from functools import cached_property
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.text import marks
from polarity_assets.text.lemmas import look_up

_PASSAGE_SENTENCES = 3
_WORDS_AT_ONCE = 16_000


class Passages:
    """Arrays with an entry for each word of the stories. A passage is a few sentences of one story."""

    def __init__(self, stories: pa.Table, ignored: frozenset[str] = frozenset()) -> None:
        """`stories` has an `item_id`, `words`, their `marks`, a `weight` and a `reaction`, in any order."""
        order = np.argsort(stories["item_id"].to_numpy())
        self.vocabulary, word, mark, lengths = _words_in_order(stories, order)
        weight = np.repeat(stories["weight"].to_numpy()[order], lengths)

        as_name = mark & marks.USED_AS_NAME > 0
        is_name = self.sum_by(word[as_name], weight[as_name]) > marks.NAME_RATE * self.sum_by(word, weight)
        excluded = is_name | np.array([each in ignored for each in self.vocabulary], bool)
        kept = ~as_name & ~excluded[word]
        self.word, self._marks = word[kept], mark[kept]
        del word
        self.weight = weight[kept]
        del weight
        self.count = self.sum_by(self.word, self.weight)

        sentences = np.flatnonzero(mark & marks.STARTS_SENTENCE > 0)
        story = np.searchsorted(np.cumsum(lengths), sentences, side="right")
        starts_passage = (np.arange(len(story)) - np.searchsorted(story, story)) % _PASSAGE_SENTENCES == 0
        firsts = sentences[starts_passage]
        self.passage = np.repeat(np.arange(len(firsts), dtype=np.int32), np.diff(firsts, append=len(mark)))[
            kept
        ]
        self.phrase = np.cumsum(mark & marks.STARTS_PHRASE > 0, dtype=np.int32)[kept]
        self.reaction_to = stories["reaction"].to_numpy()[order[story[starts_passage]]]
        """For each passage."""

    def read_ahead(self) -> None:
        """Works out now what would otherwise be when it is first needed."""
        _ = self.presence, self.figure_rate, self.is_only_noun

    def marked(self, mark: int) -> np.ndarray:
        return self._marks & mark > 0

    def count_marked(self, mark: int) -> np.ndarray:
        at = np.flatnonzero(self.marked(mark))
        return self.sum_by(self.word[at], self.weight[at])

    def sum_by(self, word: np.ndarray, values: np.ndarray) -> np.ndarray:
        """One sum for each word of the vocabulary."""
        return np.bincount(word, values, len(self.vocabulary)).astype(float)

    @cached_property
    def repeats(self) -> np.ndarray:
        """How often each word occurs in its passage."""
        repeats = np.empty(len(self.word), np.int32)
        for part in self._parts():
            keys = self.passage[part].astype(np.int64) * len(self.vocabulary) + self.word[part]
            # With each word's place in the low bits, a plain sort does the work of a far slower argsort.
            bits = len(keys).bit_length()
            ordered = np.sort(keys << bits | np.arange(len(keys)))
            counts = np.diff(np.flatnonzero(np.diff(ordered >> bits, prepend=-1, append=-1) != 0))
            repeats[part][ordered & (1 << bits) - 1] = np.repeat(counts, counts)
        return repeats

    def _parts(self) -> list[slice]:
        """Runs of whole passages that fit in the processor's cache."""
        starts = np.unique(np.searchsorted(self.passage, self.passage[::_WORDS_AT_ONCE]))
        return [slice(*ends) for ends in pairwise([*starts, len(self.word)])]

    @cached_property
    def presence(self) -> np.ndarray:
        """Sums to 1 over the repeats of a word in a passage. A negated word is not present."""
        return ~self.marked(marks.NEGATED) / self.repeats

    @cached_property
    def figure_rate(self) -> np.ndarray:
        """How often each word of the vocabulary measures something: "rose 5%", "wider"."""
        return self.count_marked(marks.BEFORE_FIGURE | marks.COMPARATIVE) / (self.count + 5)

    def can_be(self, part_of_speech: str) -> np.ndarray:
        return np.array([part_of_speech in look_up(word).parts_of_speech for word in self.vocabulary], bool)

    @cached_property
    def is_only_noun(self) -> np.ndarray:
        return np.array([look_up(word).parts_of_speech == {"NOUN"} for word in self.vocabulary], bool)


def _words_in_order(
    stories: pa.Table, order: np.ndarray
) -> tuple[list[str], np.ndarray, np.ndarray, np.ndarray]:
    """The vocabulary, each word's place in it and its marks, and each story's length.

    Numbers are far quicker to put in order than lists of words.
    """
    words = pc.list_flatten(stories["words"]).dictionary_encode().combine_chunks()
    lengths = pc.list_value_length(stories["words"]).to_numpy()
    ends, lengths = lengths.cumsum(dtype=np.int32)[order], lengths[order]
    places = np.repeat(ends - lengths.cumsum(dtype=np.int32), lengths)
    places += np.arange(len(places), dtype=np.int32)
    word = (pc.rank(words.dictionary).to_numpy().astype(np.intp) - 1)[words.indices.to_numpy()[places]]
    return (
        words.dictionary.sort().to_pylist(),
        word,
        pc.list_flatten(stories["marks"]).to_numpy()[places],
        lengths,
    )
