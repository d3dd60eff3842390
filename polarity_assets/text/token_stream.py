"""The tokens of many texts, as `tokens_of` reads them. Runs that read alike are read once."""

from itertools import chain
from operator import attrgetter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.text.grammar import WIRE_TAGS
from polarity_assets.text.tokens import LONGEST_RUN, PARAGRAPH_BREAK, WORD, Token, tokens_of

# A run such as "(long-term)," or "Acme's" reads as its parts do, and those are far fewer.
_JOINTS = r"""[-/()$%"“”‘\x{200b}\x{200d}]"""
_COMPOUND = rf"^{_JOINTS}*[A-Za-z0-9]+(?:{_JOINTS}+[A-Za-z0-9]+)*(?:['’]s)?(?:{_JOINTS}|['’])*[,;:?]? $"
_BETWEEN_PARTS = rf"['’]s?|{_JOINTS}|([,;:?])"
# Figures are endless and all read alike. Four digits may be a year, and one the number of a list's item.
_FIGURE = r"^[#($]*(?:\d{2,3}|\d{5,}|\d+[.,][\d.,]*\d)([%),.]{0,3})$"


class TokenStream:
    """Each text has a full stop before it and after it. Tokens are addressed by their place in the stream."""

    def __init__(self, texts: pa.Array, telling: pa.Array | None = None) -> None:
        """A word that is not among the `telling` ones may be left without a lemma and a spelling."""
        runs, first_runs = _runs(texts)
        encoded = runs.dictionary_encode()
        parts = _parts(encoded.dictionary)
        readings, reading, has_capital = _readings(parts.flatten(), telling)
        by_reading = [*map(tokens_of, readings), (Token(WORD),)]
        self._tokens = list(chain.from_iterable(by_reading))

        # Entries are the tokens of the distinct runs.
        ends = np.fromiter(chain([0], map(len, by_reading)), np.int32).cumsum(dtype=np.int32)
        self._token, part_starts = _joined_ranges(ends, reading)
        self._was_folded = np.repeat(has_capital, np.diff(part_starts))
        self._entry, run_starts = _joined_ranges(
            part_starts[parts.offsets.to_numpy()], encoded.indices.to_numpy()
        )
        self.text_starts: np.ndarray = run_starts[first_runs]
        self.kinds = self._numbers("kind").take(self._entry)

    def places_of_denials(self) -> np.ndarray:
        return np.flatnonzero(self._numbers("denies").view(bool).take(self._entry))

    def flags(self, field: str, places: np.ndarray) -> np.ndarray:
        """A true-or-false field of the words at some places."""
        flags = self._numbers(field).view(bool)
        return (flags | self._was_folded if field == "capital" else flags).take(self._entry.take(places))

    def strings(self, field: str, places: np.ndarray) -> tuple[pa.Array, np.ndarray]:
        """A field's distinct values, and which of them the token at each place has."""
        encoded = pa.array(list(map(attrgetter(field), self._tokens)), pa.string()).dictionary_encode()
        return encoded.dictionary, encoded.indices.to_numpy().take(self._token).take(self._entry.take(places))

    def _numbers(self, field: str) -> np.ndarray:
        return np.frombuffer(bytes(map(attrgetter(field), self._tokens)), np.int8).take(self._token)


def _runs(texts: pa.Array) -> tuple[pa.Array, np.ndarray]:
    """All texts cut after each space, which copies nothing, and the place of each text's first run."""
    joined = pc.binary_join_element_wise(".", texts.cast(pa.string()).fill_null(""), ". ", " ")
    _, offsets, characters = joined.buffers()
    text_starts = np.frombuffer(offsets, np.int32, len(joined) + 1)
    is_space = np.frombuffer(characters, np.uint8, text_starts[-1]) == ord(" ")
    starts = np.append(np.int32(0), np.flatnonzero(is_space).astype(np.int32) + 1)
    runs = pa.StringArray.from_buffers(len(starts) - 1, pa.py_buffer(starts), characters)
    return runs, np.searchsorted(starts, text_starts)


def _parts(runs: pa.Array) -> pa.ListArray:
    runs = pc.replace_substring(runs, PARAGRAPH_BREAK, " . ")
    is_compound = (
        pc.match_substring_regex(runs, _COMPOUND).to_numpy(zero_copy_only=False)
        & ~pc.ascii_is_alnum(pc.ascii_rtrim_whitespace(runs)).to_numpy(zero_copy_only=False)
        & (pc.binary_length(runs).to_numpy() <= LONGEST_RUN)
    )
    apart = pc.replace_substring_regex(runs.filter(is_compound), _BETWEEN_PARTS, r" \1")
    return pc.ascii_split_whitespace(pc.ascii_trim_whitespace(pc.replace_with_mask(runs, is_compound, apart)))


def _readings(parts: pa.Array, telling: pa.Array | None) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The distinct parts to read, which one stands for each part, and whether that took its capital.

    A word that need not be read gets the place after the last.
    """
    is_word = pc.and_not(pc.ascii_is_alpha(parts), pc.is_in(parts, pa.array(WIRE_TAGS)))
    has_capital = pc.and_(is_word, pc.less(parts, "a")).to_numpy(zero_copy_only=False)
    parts = pc.if_else(is_word, pc.ascii_lower(parts), parts)
    if telling is not None:
        parts = pc.if_else(pc.and_not(is_word, pc.is_in(parts, telling)), None, parts)
    distinct = parts.dictionary_encode()
    alike = pc.replace_substring_regex(distinct.dictionary, _FIGURE, r"00\1").dictionary_encode()
    reading = alike.indices.take(distinct.indices).fill_null(len(alike.dictionary))
    return alike.dictionary.to_pylist(), reading.to_numpy(), has_capital


def _joined_ranges(bounds: np.ndarray, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The numbers from bounds[n] up to bounds[n + 1] for each chosen n, and where each range starts."""
    ranges = pa.ListArray.from_arrays(bounds, np.arange(bounds[-1], dtype=np.int32)).take(chosen)
    return ranges.flatten().to_numpy(), ranges.offsets.to_numpy()
