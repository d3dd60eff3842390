"""Finds a text's phrases and clauses, what is negated in it, and which of its words are names.

This runs as plain Python for one text and compiled for many, so it keeps to what numba can compile.
"""

from typing import NamedTuple

from polarity_assets.text.roles import (
    ALL_CAPITALS,
    ARTICLE,
    AS,
    AT,
    CAPITAL,
    COLLECTING,
    COMMA,
    COMPARATIVE,
    DENYING,
    EMPHASISING,
    LEGAL_FORM,
    LEVEL,
    LIMITING,
    LONG,
    MARK,
    NEVER,
    PARTICLE,
    PREPOSITION,
    REACHING,
    SAYING,
    SCANT,
    STEM,
    STRAY_T,
    THAN,
    TO,
)
from polarity_assets.text.tokens import (
    ASIDE,
    CLAUSE,
    FILLER,
    NAME,
    NEGATOR,
    NUMBER,
    PERCENT,
    PHRASE,
    SEGMENT,
    SENTENCE,
    UNIT,
    WORD,
    Token,
)

NEGATED, NAMED, SILENT = 1, 2, 4
"""The marks of a token. A silent word is part of an idiom or a comparison, and is no term there."""
NEGATION_REACH = 3
"""How many words a negator governs."""


class Place(NamedTuple):
    """Where a token stands. Sentences hold clauses, those segments, and those phrases. Each counts from 0."""

    phrase: int
    segment: int
    clause: int
    sentence: int
    phrase_opener: int
    clause_opener: int
    """The kinds of token that opened them."""


_FIRST_PLACE = Place(0, 0, 0, 0, SENTENCE, SENTENCE)
# Title Case leaves particles and prepositions in lower case too.
_NOT_LOWER_CASE = CAPITAL | PARTICLE | PREPOSITION
_UNUSUAL = DENYING | LIMITING | REACHING | COLLECTING
_FIGURE_REACH = 5
_IN_NAME = CAPITAL | MARK


def read(tokens: list[Token]) -> tuple[list[Place], list[int], int]:
    """Each token's place and its marks, and all the roles that occur."""
    place = _FIRST_PLACE
    places, marks = [place] * len(tokens), [0] * len(tokens)
    opener, started, opens_with_aside = 0, False, False
    compares = False
    reach, start, capitals, lower, roles = 0, 0, 0, 0, 0
    for at, token in enumerate(tokens):
        kind, role = token.kind, token.roles
        roles |= role
        if kind <= NUMBER:
            if opener:
                if ASIDE <= opener < SENTENCE and not started:
                    opens_with_aside = True
                place = _next_place(place, opener, started)
                opener = 0
            if kind == WORD:
                if not role & _NOT_LOWER_CASE:
                    lower += 1
                elif started and role & CAPITAL:
                    capitals += 1
            started = True
            if reach and kind <= NAME:
                marks[at] |= NEGATED
                reach -= 1
            if role & _UNUSUAL:
                if role & DENYING:
                    reach = 0 if marks[at] else NEGATION_REACH
                elif role & REACHING:
                    marks[at] |= SILENT * _is_before_level(tokens, at)
                elif role & COLLECTING:
                    marks[at] |= SILENT * _is_before_money(tokens, at)
                # "Up to $5" and "more than 5%" are limits, and no rises.
                elif at + 2 < len(tokens) and tokens[at + 1].roles & (TO | THAN):
                    marks[at] |= SILENT * (NUMBER <= tokens[at + 2].kind <= UNIT)
        elif kind == NEGATOR or (role & STRAY_T and _ends_contraction(tokens, marks, at)):
            reach = _negation_reach(tokens, marks, at)
            compares = at + 1 < len(tokens) and tokens[at + 1].roles & AS != 0
        # In "not as bad as feared" the negation runs on.
        elif kind >= PHRASE and not (reach and compares and role & AS):
            if opens_with_aside and role & COMMA:
                kind, opens_with_aside = CLAUSE, False
            if kind == SENTENCE:
                if started:
                    _mark_names(tokens, marks, start, at, lower > 0 and 2 * lower >= capitals)
                    place = _next_place(place, SENTENCE, True)
                start, capitals, lower, opener, started, opens_with_aside = at + 1, 0, 0, 0, False, False
            elif kind > opener:
                opener = kind
            if kind >= SEGMENT:
                reach = 0
        places[at] = place
    _mark_names(tokens, marks, start, len(tokens), lower > 0 and 2 * lower >= capitals)
    return places, marks, roles


def _next_place(place: Place, opener: int, started: bool) -> Place:
    step = int(started)
    return Place(
        place.phrase + step,
        place.segment + step * (opener >= SEGMENT),
        place.clause + step * (opener >= CLAUSE),
        place.sentence + (opener == SENTENCE),
        opener,
        opener if opener >= CLAUSE else place.clause_opener,
    )


def _is_before_level(tokens: list[Token], at: int) -> bool:
    """As in "hits a 52-week high", and not in "hit by a record fine"."""
    for after in range(at + 1, min(at + _FIGURE_REACH, len(tokens))):
        kind, role = tokens[after].kind, tokens[after].roles
        if kind >= PHRASE or role & PREPOSITION:
            break
        if role & LEVEL or NUMBER <= kind <= UNIT:
            return True
    return False


def _is_before_money(tokens: list[Token], at: int) -> bool:
    """As in "raises up to $5 million", and not in "raises offer to $5"."""
    for after in range(at + 1, min(at + _FIGURE_REACH, len(tokens))):
        token = tokens[after]
        if token.kind == UNIT:
            return token.value != PERCENT
        is_limit = token.roles & LIMITING or (token.roles & TO and tokens[after - 1].roles & LIMITING)
        if not (token.kind in (NUMBER, FILLER) or is_limit):
            break
    return False


def _ends_contraction(tokens: list[Token], marks: list[int], at: int) -> bool:
    """Whether a lone "t" is the end of "won t"."""
    if at and tokens[at - 1].roles & STEM:
        marks[at - 1] |= SILENT
        return True
    return False


def _negation_reach(tokens: list[Token], marks: list[int], at: int) -> int:
    """How many words the negator governs: none in "without a doubt" or "never been stronger"."""
    if tokens[at].roles & SCANT and at and tokens[at - 1].roles & ARTICLE:
        return 0
    for after in range(at + 1, min(at + 5, len(tokens))):
        role = tokens[after].roles
        if role & (EMPHASISING | LONG) and after <= at + 2:
            marks[after] |= SILENT
            return 0 if role & EMPHASISING else NEGATION_REACH + 1
        if tokens[at].roles & NEVER and role & COMPARATIVE:
            return NEGATION_REACH if after + 1 < len(tokens) and tokens[after + 1].roles & THAN else 0
        if tokens[after].kind != FILLER and not tokens[at].roles & NEVER:
            break
    return NEGATION_REACH


def _mark_names(tokens: list[Token], marks: list[int], start: int, end: int, in_sentence_case: bool) -> None:
    """Marks the names in one sentence, a run of words with capitals at a time."""
    first = -1
    for at in range(start, end + 1):
        if at < end and tokens[at].roles & _IN_NAME:
            if first < 0:
                first = at
        elif first >= 0:
            for each in range(first, first + _name_length(tokens, first, at, start, end, in_sentence_case)):
                marks[each] |= NAMED
            first = -1


def _name_length(
    tokens: list[Token], first: int, stop: int, start: int, end: int, capitals_tell: bool
) -> int:
    """How many of a run's first words are a name."""
    opens = first == start or tokens[first - 1].kind >= CLAUSE
    if opens:
        for at in range(first + 1, min(stop + 1, end, first + 5)):
            # "Best Buy Names" and "Solid Power Inc", but not "Weak Jobs Report".
            is_verb = tokens[at].roles & SAYING and at + 1 < end and tokens[at + 1].kind <= FILLER
            if is_verb or (tokens[at].roles & LEGAL_FORM and tokens[at].kind == NAME):
                return at - first
    if not capitals_tell:
        return 0
    if opens:
        return stop - first if stop - first > 1 and tokens[first + 1].kind == WORD else 0
    # A rating ("to Buy"), a label ("Chapter 11") and a shout are no names.
    is_word = stop - first == 1 and (
        tokens[first - 1].roles & (TO | AT)
        or tokens[first].roles & ALL_CAPITALS
        or (stop < end and tokens[stop].kind == NUMBER)
    )
    return 0 if is_word and tokens[first].kind == WORD else stop - first
