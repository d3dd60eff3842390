"""Scores one text in plain Python, which is quicker than starting on arrays."""

from math import tanh
from typing import NamedTuple

from polarity_assets.scoring import weights
from polarity_assets.scoring.term_index import Entry, TermIndex
from polarity_assets.text.companies import company_name
from polarity_assets.text.tokens import (
    ASIDE,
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
    return tanh(weights.STRETCH * sum(_parts(matches, words))) if matches else 0.0


def explain_text(index: TermIndex, text: str, company: str | None) -> list[Share]:
    words = _read(text, company)
    matches = sorted(_match(index, words))
    parts = _parts(matches, words)
    mean = sum(parts)
    stretch = tanh(weights.STRETCH * mean) / mean if mean else weights.STRETCH
    return [
        Share(term, *entry, negated, part * stretch)
        for (_, term, entry, _, negated), part in zip(matches, parts, strict=True)
    ]


def _read(text: str, company: str | None) -> list[_Word]:
    words: list[_Word] = []
    phrase = segment = clause = negations_left = 0
    weight = sentence_weight = 1.0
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
                        weight = sentence_weight * weights.ASIDE if gap == ASIDE else sentence_weight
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
    """Phrases first, the closest before the others. A phrase stands for its words, and weighs as two."""
    matches: list[_Match] = []
    used: set[int] = set()
    phrases, singles = index.phrases, index.words
    starts = [(at, word, phrases[word[0]]) for at, word in enumerate(words) if word[0] in phrases]
    for distance in range(1, PHRASE_REACH + 1):
        found: list[int] = []
        for at, first, seconds in starts:
            if (
                at + distance < len(words)
                and (second := words[at + distance])[0] in seconds
                and first[3] == second[3]
                and used.isdisjoint((at, at + distance))
            ):
                term = f"{first[0]} {second[0]}"
                matches.append((at, term, seconds[second[0]], 2 * first[1], first[2] or second[2]))
                found += at, at + distance
        used.update(found)
    return matches + [
        (at, word[0], singles[word[0]], word[1], word[2])
        for at, word in enumerate(words)
        if word[0] in singles and at not in used
    ]


def _parts(matches: list[_Match], words: list[_Word]) -> list[float]:
    """Each term's part of the weighted mean."""
    total = weights.NEUTRAL_BASE + sum([word[1] for word in words])
    parts = []
    for _, _, (polarity, support), weight, negated in matches:
        weight *= weights.of_support(support) * (weights.NEGATED if negated else 1)
        total += weight
        parts.append(-polarity * weight if negated else polarity * weight)
    return [part / total for part in parts]
