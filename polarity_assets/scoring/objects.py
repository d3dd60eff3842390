"""Finds the thing that a direction moves: as in "costs rise" and "cuts costs". numba can compile it."""

from polarity_assets.scoring.term_finding import Text
from polarity_assets.text.reading import NAMED, SILENT
from polarity_assets.text.roles import (
    ADJECTIVE,
    AT,
    FIGURE,
    FROM,
    NOUN,
    OF,
    PARTICLE,
    PLURAL,
    PREPOSITION,
    QUALIFYING,
    TIME,
    TO,
    VERB,
)
from polarity_assets.text.tokens import COMPANY, FILLER, NAME, NUMBER, PHRASE, SEGMENT, UNIT

_CLEARLY_BAD = -0.3
_MOST_WORDS, _MOST_TOKENS = 4, 16
# A noun's pull is the size of its slope, less a fifth for each word between, and double if it follows.
_DECAY, _DIRECT_OBJECT = 0.8, 2.0


def object_of(text: Text, first: int, last: int, undoes: bool, cancels: bool) -> int:
    """The place of the term on either side that pulls hardest, or -1. Any good thing can be cancelled."""
    after, pull_after = _object_after(text, last, undoes, cancels)
    # In "hit by lower prices" and "a sharp rise in costs", what moves must follow.
    before = text.tokens[first - 1].roles if first else 0
    if (
        before & PREPOSITION
        or before & (ADJECTIVE | NOUN) == ADJECTIVE
        or _has_direct_object(text, first, last)
    ):
        return after
    # A particle may follow a comma: "a profit of 5, up from 3".
    subject, pull_before = object_before(text, first, text.tokens[first].roles & PARTICLE != 0, cancels)
    return after if pull_after >= pull_before else subject


def slope_of(text: Text, at: int) -> float:
    """A noun with no slope of its own takes one from a clearly bad adjective: "bad loans"."""
    slope = text.entries[text.nodes[at]].slope
    if slope or not (at and text.tokens[at].roles & PLURAL):
        return slope
    word = text.entries[text.nodes[at - 1]]
    is_adjective = text.tokens[at - 1].roles & (ADJECTIVE | VERB) == ADJECTIVE and not word.direction
    return word.polarity if is_adjective and word.polarity < _CLEARLY_BAD else 0.0


def _has_direct_object(text: Text, first: int, last: int) -> bool:
    """Then the subject does the moving, and is not moved: "Regulator blocks deal"."""
    for after in range(last + 1, len(text.tokens) if text.tokens[first].roles & VERB else 0):
        kind, role = text.tokens[after].kind, text.tokens[after].roles
        if kind != FILLER or role & PREPOSITION:
            return kind in (COMPANY, NAME) or role & (NOUN | ADJECTIVE | TIME | PREPOSITION) == NOUN
    return False


def object_before(text: Text, at: int, past_commas: bool, cancels: bool) -> tuple[int, float]:
    """The subject, and its pull."""
    best, most, nearness, words = -1, 0.0, 1.0, 0
    for other in range(at - 1, max(-1, at - _MOST_TOKENS), -1):
        kind = text.tokens[other].kind
        if words == _MOST_WORDS or text.places[other].clause != text.places[at].clause:
            break
        # The company is the subject, except in "lawsuit against Acme dismissed".
        if kind == COMPANY:
            if not (other and text.tokens[other - 1].roles & (PREPOSITION | AT)):
                break
            words += 1
        ends = kind >= SEGMENT if words or text.tokens[other].roles & TO else kind >= PHRASE
        if ends and not past_commas:
            break
        if kind <= NAME:
            words += 1
            pull = nearness * _steepness(text, other, cancels)
            if pull > most:
                best, most = other, pull
            nearness *= _DECAY
    return best, most


def _object_after(text: Text, last: int, undoes: bool, cancels: bool) -> tuple[int, float]:
    best, most, nearness, words = -1, 0.0, _DIRECT_OBJECT, 0
    for other in range(last + 1, min(len(text.tokens), last + _MOST_TOKENS)):
        kind, role = text.tokens[other].kind, text.tokens[other].roles
        if kind >= PHRASE and not (undoes and role & FROM and other == last + 1):
            break
        if role & PREPOSITION:
            # "A fall in costs" moves them, and "a fall below cost" does not.
            if words or kind <= NAME:
                break
            # In "cuts $1 billion of debt" it is still the direct object.
            if not (role & OF and text.tokens[other - 1].kind in (NUMBER, UNIT)):
                nearness = 1.0
        elif kind <= NAME:
            words += 1
            if words > _MOST_WORDS or (words > 1 and text.entries[text.nodes[other]].direction):
                break
            pull = nearness * _steepness(text, other, cancels)
            if pull > most and not (cancels and _is_bad_kind(text, other)):
                best, most = other, pull
            # A plural ends a run of nouns.
            if role & PLURAL:
                break
            nearness *= _DECAY
    return best, most


def _is_bad_kind(text: Text, at: int) -> bool:
    """To reject a "cancer drug" is not to end cancer."""
    following = text.lasts[at] + 1
    is_modifier = following < len(text.tokens) and text.tokens[following].roles & (NOUN | PREPOSITION) == NOUN
    return is_modifier and slope_of(text, at) < 0 and not text.tokens[at].roles & PLURAL


def _steepness(text: Text, at: int, cancels: bool) -> float:
    entry, head = text.entries[text.nodes[at]], text.tokens[text.lasts[at]]
    slope = slope_of(text, at)
    if cancels and not slope and entry.polarity > 0 and not entry.direction:
        slope = entry.polarity
    if (
        not slope
        or text.marks[at] & (NAMED | SILENT)
        or not (head.roles & (NOUN | FIGURE) or head.kind == NAME)
    ):
        return 0.0
    # In "profit before tax" it is not the tax that moves.
    return 0.0 if at and text.tokens[at - 1].roles & QUALIFYING else abs(slope)
