"""Scores one text in plain Python, which is quicker than starting on arrays."""

from math import tanh
from typing import NamedTuple

from polarity_assets.scoring import weights
from polarity_assets.scoring.term_index import Entry, TermIndex
from polarity_assets.text.companies import company_name
from polarity_assets.text.tokens import (
    CLAUSE,
    NAME,
    NEGATION_REACH,
    PARAGRAPH_BREAK,
    PHRASE,
    PHRASE_REACH,
    SEGMENT,
    SENTENCE,
    Token,
    tokens_of,
)


class Share(NamedTuple):
    """A matched term. The shares of a text sum to its score."""

    term: str
    polarity: float
    support: float
    negated: bool
    share: float


# A word as read: its lemma, weight, whether it is negated, its phrase, segment and clause, and its token.
_Word = tuple[str, float, bool, int, int, int, Token]
# A term as found: its place, spelling, entry, weight, and whether it is negated.
_Match = tuple[int, str, Entry, float, bool]


def score_text(index: TermIndex, text: str, company: str | None) -> float:
    words = _read(text, company)
    matches = _match(index, words)
    weighted, total = _mean(matches, words)
    return tanh(weights.STRETCH * weighted / total)


def explain_text(index: TermIndex, text: str, company: str | None) -> list[Share]:
    words = _read(text, company)
    matches = _match(index, words)
    weighted, total = _mean(matches, words)
    stretch = tanh(weights.STRETCH * weighted / total) / weighted if weighted else weights.STRETCH / total
    return [
        Share(match[1], match[2].polarity, match[2].support, match[4], stretch * _mean([match], [])[0])
        for match in sorted(matches)
    ]


def _read(text: str, company: str | None) -> list[_Word]:
    words: list[_Word] = []
    phrase = segment = clause = negations_left = 0
    weight = clause_weight = sentence_weight = 1.0
    gap = SENTENCE
    for run in text.replace(PARAGRAPH_BREAK, " . ").split():
        for token in tokens_of(run):
            kind = token[0]
            if kind <= NAME:
                if gap >= PHRASE:
                    phrase += 1
                    segment += gap >= SEGMENT
                    if gap >= CLAUSE:
                        clause += 1
                        if gap == SENTENCE and words:
                            sentence_weight = weights.LATER_SENTENCE
                        clause_weight = sentence_weight * weights.BY_OPENER[gap]
                    weight = clause_weight * weights.BY_OPENER[gap] if gap == PHRASE else clause_weight
                words.append((token[1], weight, negations_left > 0, phrase, segment, clause, token))
                negations_left -= 1
                gap = 0
            elif kind >= PHRASE:
                if kind > gap:
                    gap = kind
                if kind >= SEGMENT:
                    negations_left = 0
            if token.denies:
                negations_left = NEGATION_REACH
    return _about(company, words) if company else words


def _about(company: str, words: list[_Word]) -> list[_Word]:
    """Weighs the company's part of the text up, and blanks its name."""
    mentions, name_words, needs_capital = company_name(company)
    in_name = {
        at: token.spelling
        for at, (_, _, _, _, _, _, token) in enumerate(words)
        if token.spelling in name_words and (token.capital or token.kind == NAME or not needs_capital)
    }
    named = [words[at] for at, spelling in in_name.items() if spelling in mentions]
    if not named:
        return words
    segments, clauses = {word[4] for word in named}, {word[5] for word in named}
    weighed = []
    for at, (lemma, weight, negated, phrase, segment, clause, token) in enumerate(words):
        if segment in segments:
            weight *= weights.COMPANY_SEGMENT
        elif clause not in clauses:
            weight *= weights.OTHER_CLAUSE
        weighed.append(("" if at in in_name else lemma, weight, negated, phrase, segment, clause, token))
    return weighed


def _match(index: TermIndex, words: list[_Word]) -> list[_Match]:
    singles, phrases = index.words, index.phrases
    matches: list[_Match] = []
    pairs = []
    for at, word in enumerate(words):
        lemma = word[0]
        if lemma in singles:
            matches.append((at, lemma, singles[lemma], word[1], word[2]))
        if lemma in phrases:
            seconds = phrases[lemma]
            for distance, other in enumerate(words[at + 1 : at + 1 + PHRASE_REACH], 1):
                if other[0] in seconds and other[3] == word[3]:
                    entry, negated = seconds[other[0]], word[2] or other[2]
                    pairs.append((distance, (at, f"{lemma} {other[0]}", entry, 2 * word[1], negated)))
    return _with_phrases(matches, pairs) if pairs else matches


def _with_phrases(singles: list[_Match], pairs: list[tuple[int, _Match]]) -> list[_Match]:
    """A phrase stands for its words, and weighs as two. A word is in its closest phrases only."""
    phrases = []
    used_at: dict[int, int] = {}
    for distance, match in sorted(pairs):
        first, last = match[0], match[0] + distance
        if used_at.get(first, distance) == used_at.get(last, distance) == distance:
            used_at[first] = used_at[last] = distance
            phrases.append(match)
    return phrases + [match for match in singles if match[0] not in used_at]


def _mean(matches: list[_Match], words: list[_Word]) -> tuple[float, float]:
    """The weighted sum of the terms, and the weight of all."""
    total, weighted = weights.NEUTRAL_BASE, 0.0
    for word in words:
        total += word[1]
    for _, _, entry, weight, negated in matches:
        weight *= entry.weight * weights.NEGATED if negated else entry.weight
        total += weight
        weighted += -entry.polarity * weight if negated else entry.polarity * weight
    return weighted, total
