"""The default method's analysis: a news item's words, and the terms that its reaction is credited to."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.text import marks
from polarity_assets.text import tokens as kinds
from polarity_assets.text.cleaning import clean_bodies, clean_titles
from polarity_assets.text.word_table import WordTable, anywhere_in, with_word_at

# The lead says what happened. Further on, only the sentences that name the company are about it.
_LEAD_SENTENCES = 3
_LATER_SENTENCE_WEIGHT = 0.7
_FURTHER_ON_WEIGHT = 0.2
# A story whose first sentence does not name the company is mostly about something else.
_UNNAMED_WEIGHT = 0.2
_LONGEST_BODY = 3000


def analyse_news(titles: pa.Array, bodies: pa.Array, companies: pa.Array) -> pa.Table:
    """`words` with their `marks`, and distinct `terms` with their `weights`, for each item on its own."""
    bodies = pc.utf8_slice_codeunits(clean_bodies(bodies.cast(pa.string())), 0, _LONGEST_BODY)
    titles = clean_titles(titles.cast(pa.string()))
    table = WordTable(pc.binary_join_element_wise(titles, bodies, kinds.PARAGRAPH_BREAK))
    mentions = table.mentions(companies)
    ordinary = ~table.is_name & ~mentions.in_name
    used_as_name = _used_as_name(table)

    in_named_sentence = anywhere_in(table.numbered(kinds.SENTENCE), mentions.names_company)
    weight = np.select(
        [table.sentence == 0, table.sentence < _LEAD_SENTENCES, in_named_sentence],
        [1, _LATER_SENTENCE_WEIGHT, _FURTHER_ON_WEIGHT],
    )
    named = anywhere_in(table.text, mentions.names_company & (table.sentence == 0))
    nameless = pc.equal(companies, "").to_numpy(zero_copy_only=False)[table.text]
    weight *= np.where(named | nameless, 1, _UNNAMED_WEIGHT) * (ordinary & ~used_as_name & ~table.negated)

    kept = np.flatnonzero(ordinary)
    word_offsets = np.searchsorted(kept, table.offsets).astype(np.int32)
    return pa.table(
        {
            "words": pa.ListArray.from_arrays(word_offsets, table.lemmas.take(table.lemma[kept])),
            "marks": pa.ListArray.from_arrays(word_offsets, _marks(table, kept, used_as_name)),
            **_terms(table, weight),
        }
    )


def _used_as_name(table: WordTable) -> np.ndarray:
    """A capital tells a name only in mid-sentence, in a sentence that is not in Title Case."""
    sentence = table.numbered(kinds.SENTENCE)
    votes = np.where(table.is_name, 0, np.where(table.capital, -1, 1))
    in_sentence_case = (np.bincount(sentence, votes) > 0)[sentence]
    return table.capital & in_sentence_case & ~table.starts(kinds.CLAUSE)


def _marks(table: WordTable, kept: np.ndarray, used_as_name: np.ndarray) -> np.ndarray:
    before, after = table.kind_at(-1), table.kind_at(1)
    figure_next_but_one = np.isin(after, (kinds.PHRASE, kinds.FILLER)) & (table.kind_at(2) == kinds.NUMBER)
    # "Up to 5" is a limit, and measures no change.
    figure_next_but_one &= pc.not_equal(table.lemmas, "up").to_numpy(zero_copy_only=False)[table.lemma]
    own = (
        marks.NEGATED * table.negated
        + marks.USED_AS_NAME * used_as_name
        + marks.BEFORE_FIGURE * ((after == kinds.NUMBER) | figure_next_but_one)
        + marks.COMPARATIVE * table.comparative
        + marks.AFTER_ARTICLE * (before == kinds.ARTICLE)
        + marks.NEXT_TO_NAME * (before == kinds.NAME)
    )[kept]
    for mark, kind in ((marks.STARTS_PHRASE, kinds.PHRASE), (marks.STARTS_SENTENCE, kinds.SENTENCE)):
        own += mark * (np.diff(table.numbered(kind)[kept], prepend=-1) > 0)
    return own.astype(np.uint8)


def _terms(table: WordTable, weight: np.ndarray) -> dict[str, pa.Array]:
    """Words and pairs of words, in alphabetical order. A repeated term has its highest weight."""
    order = pc.sort_indices(table.lemmas).to_numpy()
    lemmas, word = table.lemmas.take(order), np.argsort(order)[table.lemma]
    # A term's number sorts as its spelling does. A single word has 0 for its second.
    base, phrase, counts = len(lemmas) + 1, table.numbered(kinds.PHRASE), weight > 0
    firsts, numbers = [np.flatnonzero(counts)], [word[counts] * base]
    for distance in range(1, kinds.PHRASE_REACH + 1):
        first = with_word_at(phrase, firsts[0], distance)
        first = first[counts[first + distance]]
        firsts.append(first)
        numbers.append(word[first] * base + word[first + distance] + 1)
    first = np.concatenate(firsts)
    distinct, term = np.unique(np.concatenate(numbers), return_inverse=True)
    first_word, second_word = np.divmod(distinct, base)
    second_words = lemmas.take(pa.array(second_word - 1, mask=second_word == 0))
    terms = pc.binary_join_element_wise(lemmas.take(first_word), second_words, " ", null_handling="skip")

    keys, row = np.unique(table.text[first] * len(terms) + term, return_inverse=True)
    weights = np.zeros(len(keys), np.float32)
    np.maximum.at(weights, row, weight[first].astype(np.float32))
    text, term = np.divmod(keys, max(1, len(terms)))
    offsets = np.searchsorted(text, np.arange(table.text_count + 1)).astype(np.int32)
    return {
        "terms": pa.ListArray.from_arrays(offsets, terms.take(term)),
        "weights": pa.ListArray.from_arrays(offsets, weights),
    }
