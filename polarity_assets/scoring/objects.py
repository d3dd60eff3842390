"""Finds the thing that a direction moves: as in "costs rise" and "cuts costs". numba can compile it."""

from polarity_assets.scoring.term_finding import Text
from polarity_assets.text.reading import NAMED, SILENT
from polarity_assets.text.roles import FROM, NOUN, PARTICLE, PLURAL, PREPOSITION, QUALIFYING, TO
from polarity_assets.text.tokens import COMPANY, NAME, PHRASE, SEGMENT

_MOST_WORDS, _MOST_TOKENS = 4, 16
# A noun's pull is the size of its slope, less a fifth for each word between, and double if it follows.
_DECAY, _DIRECT_OBJECT = 0.8, 2.0


def object_of(text: Text, first: int, last: int, undoes: bool) -> int:
    """The place of the term on either side that pulls hardest, or -1."""
    after, pull_after = _object_after(text, last, undoes)
    # In "hit by lower prices" what is lower must follow.
    if first and text.tokens[first - 1].roles & PREPOSITION:
        return after
    # A particle may follow a comma: "a profit of 5, up from 3".
    before, pull_before = object_before(text, first, text.tokens[first].roles & PARTICLE != 0)
    return after if pull_after >= pull_before else before


def object_before(text: Text, at: int, past_commas: bool) -> tuple[int, float]:
    """The subject, and its pull."""
    best, most, nearness, words = -1, 0.0, 1.0, 0
    for other in range(at - 1, max(-1, at - _MOST_TOKENS), -1):
        kind = text.tokens[other].kind
        if words == _MOST_WORDS or kind == COMPANY or text.places[other].clause != text.places[at].clause:
            break
        ends = kind >= SEGMENT if words or text.tokens[other].roles & TO else kind >= PHRASE
        if ends and not past_commas:
            break
        if kind <= NAME:
            words += 1
            pull = nearness * _steepness(text, other)
            if pull > most:
                best, most = other, pull
            nearness *= _DECAY
    return best, most


def _object_after(text: Text, last: int, undoes: bool) -> tuple[int, float]:
    best, most, nearness, words = -1, 0.0, _DIRECT_OBJECT, 0
    for other in range(last + 1, min(len(text.tokens), last + _MOST_TOKENS)):
        kind, role = text.tokens[other].kind, text.tokens[other].roles
        if kind >= PHRASE and not (undoes and role & FROM and other == last + 1):
            break
        if role & PREPOSITION:
            # "A fall in costs" moves them, and "a fall below cost" does not.
            if words or kind <= NAME:
                break
            nearness = 1.0
        elif kind <= NAME:
            words += 1
            if words > _MOST_WORDS or (words > 1 and text.entries[text.nodes[other]].direction):
                break
            pull = nearness * _steepness(text, other)
            if pull > most:
                best, most = other, pull
            # A plural ends a run of nouns.
            if role & PLURAL:
                break
            nearness *= _DECAY
    return best, most


def _steepness(text: Text, at: int) -> float:
    slope, head = text.entries[text.nodes[at]].slope, text.tokens[text.lasts[at]]
    if not slope or text.marks[at] & (NAMED | SILENT) or not (head.roles & NOUN or head.kind == NAME):
        return 0.0
    # In "profit before tax" it is not the tax that moves.
    return 0.0 if at and text.tokens[at - 1].roles & QUALIFYING else abs(slope)
