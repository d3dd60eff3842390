"""The default method's analysis: a news item's words, and the terms that its reaction is credited to."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.text import reading, roles
from polarity_assets.text.cleaning import clean_bodies, clean_titles
from polarity_assets.text.compiling import Compilable
from polarity_assets.text.grammar import COMPANY_MARK, SOURCE_MARK
from polarity_assets.text.naming import with_company_marked
from polarity_assets.text.reading import read
from polarity_assets.text.remembering import without_collecting
from polarity_assets.text.token_stream import TokenStream
from polarity_assets.text.tokens import (
    COMPANY,
    FILLER,
    LONGEST_TERM,
    NAME,
    NUMBER,
    PARAGRAPH_BREAK,
    PHRASE,
    WORD,
    Token,
)

# The lead says what happened. Further on, only the sentences that name the company are about it.
_LEAD_SENTENCES = 3
_LATER_SENTENCE_WEIGHT = 0.7
_FURTHER_ON_WEIGHT = 0.2
# A story whose first sentence does not name the company is mostly about something else.
_UNNAMED_WEIGHT = 0.2
_LONGEST_BODY = 3000
_HASH_FACTOR = 1_000_003


class _Spelled(NamedTuple):
    """Text n has the strings at `order[starts[n]:starts[n + 1]]`."""

    lemmas: pa.Array
    wordings: pa.Array
    order: np.ndarray
    starts: np.ndarray


@without_collecting()
def analyse_news(titles: pa.Array, bodies: pa.Array, companies: list[str]) -> pa.Table:
    """`words`, and distinct `terms` with their `weights` and `wordings`, for each item on its own."""
    bodies = pc.utf8_slice_codeunits(clean_bodies(bodies.cast(pa.string())), 0, _LONGEST_BODY)
    texts = pc.binary_join_element_wise(clean_titles(titles.cast(pa.string())), bodies, PARAGRAPH_BREAK)
    marked = list(map(with_company_marked, texts.to_pylist(), companies, strict=True))
    stream = TokenStream(pa.array(marked, pa.string()))
    records, (distinct, order) = stream.records, stream.tokens()
    spelled = _Spelled(
        pa.array([token.lemma for token in distinct], pa.string()),
        pc.utf8_lower(pa.array([token.wording for token in distinct], pa.string())),
        order,
        stream.starts,
    )
    sentence, marks = np.zeros((2, len(records)), np.int64)
    if compiled := _READ_ALL.compiled_for(len(records)):
        compiled(records, stream.starts, sentence, marks)
    else:
        _read_all([distinct[each] for each in order], stream.starts, sentence, marks)

    kind, role = records["kind"].copy(), records["roles"]
    # A word that the lexicon lacks is a name only if it has a capital.
    kind[(kind == NAME) & (role & roles.CAPITAL == 0)] = WORD
    text = np.repeat(np.arange(len(texts)), np.diff(stream.starts))
    is_about = np.array([COMPANY_MARK in each or SOURCE_MARK not in each for each in marked], float)
    weight = _weights(kind, text, sentence, np.array([not name for name in companies], bool)) * is_about[text]
    is_word = (kind == WORD) & (marks & reading.NAMED == 0)
    # A number with a unit is a figure, and no part of a phrase.
    measured = (np.roll(role, 1) & roles.UNIT != 0) | (np.roll(role, -1) & (roles.UNIT | roles.SCALE) != 0)
    is_part = is_word | (kind == PHRASE) | ((kind == NUMBER) & ~measured)
    weight *= is_part & (marks == 0) & (records["word"] != 0)

    words = np.flatnonzero(is_word)
    offsets = np.searchsorted(words, stream.starts).astype(np.int32)
    return pa.table(
        {
            "words": pa.ListArray.from_arrays(offsets, spelled.lemmas.take(order[words])),
            **_terms(spelled, kind, records["word"], text, weight),
        }
    )


def _read_all(tokens: list[Token], starts: np.ndarray, sentence: np.ndarray, marks: np.ndarray) -> None:
    for text in range(len(starts) - 1):
        start = starts[text]
        places, own_marks, _ = read(tokens[start : starts[text + 1]])
        for at in range(len(places)):
            sentence[start + at], marks[start + at] = places[at].sentence, own_marks[at]


_READ_ALL = Compilable(_read_all, reading)


def _weights(kind: np.ndarray, text: np.ndarray, sentence: np.ndarray, is_nameless: np.ndarray) -> np.ndarray:
    """How much each token counts, by its sentence and by where the company is named."""
    starts_sentence = (np.diff(sentence, prepend=-1) != 0) | (np.diff(text, prepend=-1) != 0)
    number = np.cumsum(starts_sentence)
    names_company = np.isin(number, number[kind == COMPANY])
    weight = np.select(
        [sentence == 0, sentence < _LEAD_SENTENCES, names_company],
        [1, _LATER_SENTENCE_WEIGHT, _FURTHER_ON_WEIGHT],
    )
    is_named = is_nameless.copy()
    is_named[text[(kind == COMPANY) & (sentence == 0)]] = True
    return weight * np.where(is_named, 1, _UNNAMED_WEIGHT)[text]


def _terms(
    spelled: _Spelled, kind: np.ndarray, word: np.ndarray, text: np.ndarray, weight: np.ndarray
) -> dict[str, pa.Array]:
    """In the order of the text. A repeated term has its highest weight."""
    parts = np.flatnonzero(kind != FILLER)
    first, last, keys = _runs(kind[parts], word[parts], text[parts], weight[parts] > 0)
    heaviest = np.argsort(-weight[parts[first]], kind="stable")
    # Keys are numbered as they come, so each number's first use raises the highest so far.
    numbers = pa.array(keys[heaviest]).dictionary_encode().indices.to_numpy()
    kept = np.sort(heaviest[np.diff(np.maximum.accumulate(numbers), prepend=-1) > 0])
    kept = kept[np.argsort(first[kept], kind="stable")]
    terms = _joined(spelled.lemmas, spelled.order[parts], first[kept], last[kept])
    first, last = parts[first[kept]], parts[last[kept]]

    wordings = _joined(spelled.wordings, spelled.order, first, last)
    wordings = pc.utf8_ltrim(pc.replace_substring(wordings, " -", "-"), "-")
    offsets = np.searchsorted(text[first], np.arange(len(spelled.starts))).astype(np.int32)
    columns = {
        "terms": terms,
        "weights": weight[first].astype(np.float32),
        "wordings": pc.if_else(pc.equal(wordings, terms), None, wordings),
    }
    return {name: pa.ListArray.from_arrays(offsets, values) for name, values in columns.items()}


def _runs(
    kind: np.ndarray, word: np.ndarray, text: np.ndarray, counts: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each run of up to five parts that can be a term: its ends, and a hash of it and of its text."""
    can_end = kind != PHRASE
    first = np.flatnonzero(counts & can_end)
    keys, has_word, runs = text[first], np.zeros(len(first), bool), []
    for more in range(LONGEST_TERM):
        last = np.minimum(first + more, len(kind) - 1)
        goes_on = (first + more < len(kind)) & counts[last] & (text[last] == text[first])
        first, last = first[goes_on], last[goes_on]
        keys = keys[goes_on] * _HASH_FACTOR + word[last]
        has_word = has_word[goes_on] | (kind[last] == WORD)
        runs.append(np.stack([first, last, keys])[:, can_end[last] & has_word])
    first, last, keys = np.hstack(runs)
    return first, last, keys


def _joined(strings: pa.Array, order: np.ndarray, first: np.ndarray, last: np.ndarray) -> pa.Array:
    """For each first and last, the strings of order[first] to order[last], with spaces between them."""
    ends = np.append(0, np.cumsum(last - first + 1))
    places = np.repeat(first - ends[:-1], np.diff(ends)) + np.arange(ends[-1])
    return pc.binary_join(pa.ListArray.from_arrays(ends.astype(np.int32), strings.take(order[places])), " ")
