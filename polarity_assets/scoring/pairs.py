"""Gives a word that acts on a thing its value from that thing. numba can compile it."""

from polarity_assets.scoring.matches import PLAIN, REVERSAL, Match
from polarity_assets.scoring.objects import object_before, object_of, slope_of
from polarity_assets.scoring.term_finding import Text
from polarity_assets.scoring.weights import Weights
from polarity_assets.text.reading import NAMED, NEGATED, SILENT
from polarity_assets.text.roles import (
    ADJECTIVE,
    AFTER_HYPHEN,
    AGAINST,
    ARTICLE,
    CANCELLING,
    COMPARATIVE,
    COMPARING,
    FROM,
    IDIOM_WITH_UP,
    INFLECTED,
    NOUN,
    OFF,
    OUT,
    PARTICLE,
    PREPOSITION,
    QUALIFYING,
    RESOLVING,
    TIME,
    TO,
    UNDOING_WITH_OFF,
    UNDOING_WITH_OUT,
    UP,
    VERB,
)
from polarity_assets.text.tokens import ASIDE, FILLER, NUMBER, PERCENT, PHRASE, SEGMENT

UNDOING = RESOLVING | CANCELLING | UNDOING_WITH_OFF | UNDOING_WITH_OUT
_AGAINST_REACH, _RESTORING_REACH = 6, 12
_CLEAR = 0.1
"""A polarity of this size has a clear sign."""


def add_undoing(text: Text, at: int, weights: Weights, matches: list[Match]) -> None:
    """To end a bad thing is good: "dismisses lawsuit". To cancel a good one is bad: "scraps merger"."""
    tokens = text.tokens
    role, following = tokens[at].roles, tokens[at + 1].roles if at + 1 < len(tokens) else 0
    is_phrasal = (role & UNDOING_WITH_OFF and following & OFF) or (
        role & UNDOING_WITH_OUT and following & OUT
    )
    last = at + 1 if is_phrasal else at
    is_verb = is_phrasal or (role & (RESOLVING | CANCELLING) and not (at and tokens[at - 1].roles & ARTICLE))
    # In "a loss close to 5" nothing is closed.
    if not is_verb or following & TO or text.marks[at] & (NAMED | SILENT) or text.lasts[at] > last:
        return
    # What "pays off" is not cancelled.
    word = text.entries[text.nodes[at]]
    cancels = (last > at or role & CANCELLING != 0) and word.polarity <= 0
    against = _against_after_noun(text, last)
    thing = against if against else object_of(text, at, last, True, cancels)
    if thing < 0:
        return
    entry, slope = text.entries[text.nodes[thing]], slope_of(text, thing)
    if against or (slope < 0 and (entry.polarity < -_CLEAR or not word.direction)):
        value = weights.undone
    elif slope >= 0 and cancels:
        value = min(word.polarity, -weights.undone)
    else:
        return
    matches.append(_joined(text, text.nodes[thing], at, last, thing, value, REVERSAL, weights))


def _against_after_noun(text: Text, verb: int) -> int:
    """Whatever is held against somebody is a trouble: "dismisses case against". 0 if there is none."""
    for at in range(verb + 2, min(len(text.tokens), verb + _AGAINST_REACH)):
        if text.places[at].phrase != text.places[verb].phrase:
            break
        is_against = text.tokens[at].roles & (AGAINST | COMPARING) == AGAINST | COMPARING
        if is_against and text.entries[text.nodes[at]].polarity < 0 and not text.marks[at] & SILENT:
            return at if _is_thing(text, at - 1) else 0
    return 0


def _is_thing(text: Text, at: int) -> bool:
    """Not as in "ends the day lower against the dollar"."""
    return text.tokens[at].roles & (NOUN | TIME) == NOUN and not text.entries[text.nodes[at]].direction


def add_restoring(text: Text, at: int, weights: Weights, matches: list[Match]) -> None:
    """A trouble is over if something is back after it: "restarts plant after outage"."""
    subject = object_before(text, at, False, False)[0]
    if text.marks[at] or text.lasts[at] > at + 1 or (subject >= 0 and slope_of(text, subject) < 0):
        return
    is_past = False
    for after in range(at + 1, min(len(text.tokens), at + _RESTORING_REACH)):
        kind, role = text.tokens[after].kind, text.tokens[after].roles
        if role & FROM or (kind == ASIDE and role & QUALIFYING):
            is_past = True
        elif kind >= SEGMENT:
            return
        elif text.entries[text.nodes[after]].polarity < -_CLEAR and not text.marks[after]:
            if is_past:
                node, last = text.nodes[after], text.lasts[at]
                matches.append(_joined(text, node, at, last, after, weights.undone, REVERSAL, weights))
            return


def add_direction(text: Text, at: int, weights: Weights, matches: list[Match]) -> None:
    """Direction times object: "cuts debt", "margins narrow"."""
    tokens, node, last = text.tokens, text.nodes[at], text.lasts[at]
    word = text.entries[node]
    if text.marks[at] & (NAMED | SILENT):
        return
    if last == at and _moves_nothing(text, at):
        text.marks[at] |= SILENT
        return
    # In "edges up" only the second word tells the way.
    following = min(last + 1, len(tokens) - 1)
    is_noun = tokens[following].roles & (NOUN | PARTICLE) == NOUN
    if following > last and text.entries[text.nodes[following]].direction and not is_noun:
        return
    thing = object_of(text, at, last, False, False)
    slope = slope_of(text, thing) if thing >= 0 else 1.0
    if slope < 0:
        value = -word.direction * max(abs(word.polarity), weights.least_direction)
        matches.append(_joined(text, node, at, last, thing, value, REVERSAL, weights))
    elif last == at and tokens[at].roles & (VERB | COMPARATIVE | PARTICLE):
        value = word.direction * max(word.direction * word.polarity, weights.least_direction * slope)
        if thing >= 0:
            matches.append(_joined(text, node, at, last, thing, value, PLAIN, weights))
        # Whatever "grew 18%", it is most likely an ordinary thing.
        elif value != word.polarity and _is_before_percentage(text, at):
            matches.append(_joined(text, node, at, last, at, value, PLAIN, weights))


def _moves_nothing(text: Text, at: int) -> bool:
    """In "sets up a unit", "a low-cost airline" and "a brake defect", the word is only a part of another."""
    tokens = text.tokens
    if tokens[at].roles & UP and at and tokens[at - 1].roles & IDIOM_WITH_UP:
        return not _is_before_percentage(text, at)
    following = tokens[at + 1].roles if at + 1 < len(tokens) else 0
    if tokens[at].roles & ADJECTIVE:
        return following & (AFTER_HYPHEN | NOUN) == AFTER_HYPHEN | NOUN
    if not at or tokens[at].roles & (NOUN | INFLECTED | PARTICLE) != NOUN:
        return False
    before = tokens[at - 1]
    opens_noun = before.roles & (ARTICLE | PREPOSITION) or (before.kind == PHRASE and not before.roles & TO)
    return bool(opens_noun) and following & (NOUN | ADJECTIVE | TIME | PARTICLE | PREPOSITION) == NOUN


def _is_before_percentage(text: Text, at: int) -> bool:
    for figure in range(at + 1, len(text.tokens) - 1):
        if text.tokens[figure].kind != FILLER and not text.marks[figure] & SILENT:
            return text.tokens[figure].kind == NUMBER and text.tokens[figure + 1].value == PERCENT
    return False


def _joined(
    text: Text, node: int, at: int, last: int, thing: int, value: float, rule: int, weights: Weights
) -> Match:
    """One match for the words from `at` to `last` and their object, which then count only there."""
    marks, places = text.marks, text.places
    # The whole of "fraud lawsuit" is dismissed, and the whole of "merger agreement" is scrapped.
    for other in range(max(0, thing - 2), min(len(marks), text.lasts[thing] + 3) if rule == REVERSAL else 0):
        entry = text.entries[text.nodes[other]]
        is_against = value * entry.slope < 0 or value * entry.polarity < 0
        if is_against and places[other].phrase == places[thing].phrase:
            marks[other] |= SILENT
    for each in (at, last, thing):
        marks[each] |= SILENT
    first, last = min(at, thing), max(last, text.lasts[thing])
    weight = weights.reversal if rule == REVERSAL else 1.0
    return Match(node, first, last, value, weight, marks[at] & NEGATED != 0, rule)
