"""Cuts a long text into passages of about a sentence, and weighs their scores into one."""

import re
import textwrap

import numpy as np

LONGEST_PASSAGE = 500
_USUAL_PASSAGE = 200
_PARAGRAPH_END = re.compile(r"\n[^\S\n]*\n")
# Not after "Inc.", "Mr." or "U.S.".
_SENTENCE_END = re.compile(
    r"(?:(?<=[a-z\d)%][.!?])|(?<=[.!?][\"”]))(?<!\b[A-Z][a-z]\.)(?<!\b[A-Z][a-z]{2}\.) (?=[\"“A-Z])"
)
_LATER_PASSAGE = 0.5
_WITHOUT_TARGET = 0.25
_LEAST_SALIENCE = 0.1


def passages_of(text: str) -> list[str]:
    """Each paragraph that is short enough, and runs of whole sentences from the others."""
    passages: list[str] = []
    for paragraph in _PARAGRAPH_END.split(text):
        paragraph = " ".join(paragraph.split())
        passages += [paragraph] if len(paragraph) <= LONGEST_PASSAGE else _runs_of_sentences(paragraph)
    return list(filter(None, passages))


def text_scores(scores: np.ndarray, names_target: np.ndarray, rows: np.ndarray, count: int) -> np.ndarray:
    """Σ wᵢ sᵢ / Σ wᵢ over the passages of each of `count` texts, where wᵢ = placeᵢ × targetᵢ × (0.1 + |sᵢ|).

    `rows` has each passage's text. `place` is 1 for a first passage and 0.5 after it. `target` is 1 if the
    passage names the company, else 0.25. The last factor keeps pages of routine from drowning the one
    sentence that has news. A text with no passage gets 0.
    """
    place = np.where(np.diff(rows, prepend=-1), 1, _LATER_PASSAGE)
    weights = place * np.where(names_target, 1, _WITHOUT_TARGET) * (_LEAST_SALIENCE + np.abs(scores))
    shares = weights / np.bincount(rows, weights)[rows]
    return np.bincount(rows, shares * scores, minlength=count)


def _runs_of_sentences(paragraph: str) -> list[str]:
    runs: list[str] = []
    for sentence in _SENTENCE_END.split(paragraph):
        if runs and len(runs[-1]) + len(sentence) < _USUAL_PASSAGE:
            runs[-1] += f" {sentence}"
        else:
            runs += textwrap.wrap(sentence, LONGEST_PASSAGE)
    return runs
