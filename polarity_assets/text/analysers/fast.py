"""The default analyser: a pattern and a lexicon, applied once to each distinct run of non-blanks."""

import re
import unicodedata
from functools import lru_cache

import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.text.analysers.selection import Selection
from polarity_assets.text.lemmas import look_up

_ADDRESS = re.compile(r"://|www\.|\w\.[a-z]{2,3}/\w|\w@\w+\.\w")
_WORD = re.compile(
    r"""
    '(?:s|d|m|ll|re|ve)\b | [^\W_]+n't\b            # skipped: the end of it's, and all of won't
    | ( [a-z](?:\.[a-z]\b)+                         # u.s
      | [a-z]{1,2}&[a-z]{1,2}(?![a-z])              # at&t
      | (?:[dlo]')?[^\W_]+ )                        # profit, l'oréal
    """,
    re.VERBOSE,
)
# Normalising takes quadratic time in a run of combining marks, and no word is this long.
_LONGEST_RUN = 1000


class FastAnalyser:
    """Ignores case and context: a word is kept if it can be one of the wanted parts of speech."""

    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        self._lemmas_of = lru_cache(maxsize=1 << 18)(self._analyse_run)

    def analyse(self, texts: pa.Array | pa.ChunkedArray) -> pa.ListArray:
        if isinstance(texts, pa.ChunkedArray):
            texts = texts.combine_chunks()
        runs = pc.utf8_split_whitespace(texts.cast(pa.large_string()).fill_null(""))
        encoded = runs.values.dictionary_encode()
        distinct = [self._lemmas_of(run) for run in encoded.dictionary.to_pylist()]
        lemmas_by_run = pa.array(distinct, pa.list_(pa.string())).take(encoded.indices)
        return pa.ListArray.from_arrays(lemmas_by_run.offsets.take(runs.offsets), lemmas_by_run.values)

    def _analyse_run(self, run: str) -> tuple[str, ...]:
        run = unicodedata.normalize("NFKC", run[:_LONGEST_RUN]).lower().replace("’", "'")
        if _ADDRESS.search(run):
            return ()
        kept = []
        for form in filter(None, _WORD.findall(run)):
            form = form + "." if "." in form else form
            lemma, parts_of_speech = look_up(form)
            if self._selection.keeps(form, lemma, parts_of_speech):
                kept.append(lemma)
        return tuple(kept)
