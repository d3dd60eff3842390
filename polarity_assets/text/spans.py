"""Finds where a text holds a term, as the analysis of news reads it."""

import re
from collections.abc import Iterator

from polarity_assets.text.tokens import FILLER, tokens_of

_RUN = re.compile(r"\S+")


def term_spans(text: str, term: str) -> list[tuple[int, int]]:
    """The first and the end of the characters of each occurrence, in any inflection or case."""
    lemmas, parts = term.split(), list(_parts(text))
    spans, at = [], 0
    while lemmas and at + len(lemmas) <= len(parts):
        if parts[at][0] == lemmas[0] and [part[0] for part in parts[at : at + len(lemmas)]] == lemmas:
            spans.append((parts[at][1], parts[at + len(lemmas) - 1][2]))
            at += len(lemmas) - 1
        at += 1
    return spans


def _parts(text: str) -> Iterator[tuple[str, int, int]]:
    """The lemma and the span of each token but the function words."""
    for run in _RUN.finditer(text):
        done = 0
        for token in tokens_of(run[0]):
            written = token.wording.lstrip("-")
            start = run[0].find(written, done)
            # A word that lost an accent is no longer there letter for letter, and gets its whole run.
            start, done = (start, start + len(written)) if start >= 0 else (0, len(run[0]))
            if token.kind != FILLER:
                yield token.lemma, run.start() + start, run.start() + done
