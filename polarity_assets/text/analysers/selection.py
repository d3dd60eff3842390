"""Which words an analyser keeps."""

from collections.abc import Iterable

from polarity_assets.text.stop_words import STOP_WORDS


class Selection:
    def __init__(self, parts_of_speech: Iterable[str], extra_stop_words: Iterable[str]) -> None:
        self._parts_of_speech = frozenset(parts_of_speech)
        self._stop_words = STOP_WORDS | {word.strip().lower() for word in extra_stop_words}

    def keeps(self, form: str, lemma: str, parts_of_speech: Iterable[str]) -> bool:
        """Whether a lower-case word is of a wanted kind, and is no stop word, figure or lone letter."""
        return (
            len(lemma) > 1
            and form not in self._stop_words
            and lemma not in self._stop_words
            and not self._parts_of_speech.isdisjoint(parts_of_speech)
            and lemma[0].isalpha()
        )
