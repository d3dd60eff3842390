"""A sample of the news, word by word."""

from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.text import marks
from polarity_assets.text.lemmas import look_up

_PASSAGE_SENTENCES = 3


class Passages:
    """Arrays with an entry for each word of the stories. A passage is a few sentences of one story."""

    def __init__(self, stories: pa.Table, ignored: frozenset[str] = frozenset()) -> None:
        """`stories` has `words`, their `marks`, a `weight` and a `reaction`."""
        words = pc.list_flatten(stories["words"]).combine_chunks().dictionary_encode()
        self.vocabulary: list[str] = words.dictionary.sort().to_pylist()
        word = (pc.rank(words.dictionary).to_numpy().astype(np.intp) - 1)[words.indices.to_numpy()]
        mark = pc.list_flatten(stories["marks"]).to_numpy()
        story = pc.list_parent_indices(stories["words"]).to_numpy()
        weight = stories["weight"].to_numpy()[story]

        as_name = mark & marks.USED_AS_NAME > 0
        is_name = self.sum_by(word, weight * as_name) > marks.NAME_RATE * self.sum_by(word, weight)
        excluded = is_name | np.array([each in ignored for each in self.vocabulary], bool)
        kept = ~as_name & ~excluded[word]

        sentences = np.flatnonzero(mark & marks.STARTS_SENTENCE)
        in_story = np.arange(len(sentences)) - np.searchsorted(story[sentences], story[sentences])
        starts_passage = np.zeros(len(word), bool)
        starts_passage[sentences[in_story % _PASSAGE_SENTENCES == 0]] = True
        self.passage = (np.cumsum(starts_passage) - 1)[kept]
        self.phrase = (np.cumsum(mark & marks.STARTS_PHRASE > 0) - 1)[kept]
        self.word, self.weight, self._marks = word[kept], weight[kept], mark[kept]
        self.reaction = stories["reaction"].to_numpy()[story[kept]]
        self.count = self.sum_by(self.word, self.weight)

    def marked(self, mark: int) -> np.ndarray:
        return self._marks & mark > 0

    def sum_by(self, word: np.ndarray, values: np.ndarray) -> np.ndarray:
        """One sum for each word of the vocabulary."""
        return np.bincount(word, values, len(self.vocabulary)).astype(float)

    @cached_property
    def repeats(self) -> np.ndarray:
        """How often each word occurs in its passage."""
        keys = self.passage * len(self.vocabulary) + self.word
        # The keys are nearly in order, which only the stable sort gains from.
        order = np.argsort(keys, kind="stable")
        counts = np.diff(np.flatnonzero(np.diff(keys[order], prepend=-1, append=-1)))
        repeats = np.empty_like(keys)
        repeats[order] = np.repeat(counts, counts)
        return repeats

    @cached_property
    def presence(self) -> np.ndarray:
        """Sums to 1 over the repeats of a word in a passage. A negated word is not present."""
        return ~self.marked(marks.NEGATED) / self.repeats

    @cached_property
    def figure_rate(self) -> np.ndarray:
        """How often each word of the vocabulary measures something: "rose 5%", "wider"."""
        measures = self.marked(marks.BEFORE_FIGURE | marks.COMPARATIVE)
        return self.sum_by(self.word, self.weight * measures) / (self.count + 5)

    def can_be(self, part_of_speech: str) -> np.ndarray:
        return np.array([part_of_speech in look_up(word).parts_of_speech for word in self.vocabulary], bool)

    @cached_property
    def is_only_noun(self) -> np.ndarray:
        return np.array([look_up(word).parts_of_speech == {"NOUN"} for word in self.vocabulary], bool)
