"""Works out the value that each term has where it stands. numba can compile it."""

from typing import NamedTuple

from polarity_assets.scoring.objects import object_before, object_of
from polarity_assets.scoring.term_finding import Text
from polarity_assets.scoring.weights import Weights
from polarity_assets.text.figures import comparisons
from polarity_assets.text.reading import NAMED, NEGATED, SILENT
from polarity_assets.text.roles import (
    ARTICLE,
    COMPARATIVE,
    COMPARING,
    EXPECTING,
    FIGURE,
    MINUS,
    NOUN,
    PARTICLE,
    PLUS,
    THAN,
    TURNING,
    UNDOING,
    UNDOING_WITH_PARTICLE,
    VERB,
)
from polarity_assets.text.tokens import PHRASE

PLAIN, REVERSAL, FIGURES, RIVAL = range(4)
"""The rule that gave a term its value."""
_CLEAR = 0.1
_CLAUSE_REACH = 20


class Match(NamedTuple):
    node: int
    first: int
    last: int
    """Its tokens, with those of its object or its figures."""
    value: float
    weight: float
    is_negated: bool
    rule: int


_NO_MATCH = Match(0, 0, 0, 0.0, 0.0, False, PLAIN)
_ACTING = THAN | COMPARING | UNDOING | UNDOING_WITH_PARTICLE


def compose(text: Text, figure_nodes: tuple[int, int], weights: Weights) -> list[Match]:
    """A word that goes into a comparison or a pair is silenced, and so counts only there."""
    tokens, _, marks, nodes, lasts, entries, starts, roles = text
    matches = [_NO_MATCH][:0]
    if roles & (FIGURE | TURNING):
        _add_figures(text, figure_nodes, weights, matches)
    # Few texts have a word that acts on others without being a term.
    for at in list(range(len(tokens))) if roles & _ACTING else starts:
        role = tokens[at].roles
        if role & (THAN | COMPARING):
            _silence_baseline(text, at)
        elif role & _ACTING or entries[nodes[at]].direction:
            _add_pair(text, at, weights, matches)
    for at in starts:
        polarity, last = entries[nodes[at]].polarity, lasts[at]
        if polarity and not marks[at] & SILENT:
            weight, is_negated = (
                weights.phrase if last > at else 1.0,
                (marks[at] | marks[last]) & NEGATED != 0,
            )
            matches.append(Match(nodes[at], at, last, polarity, weight, is_negated, PLAIN))
    return matches


def _add_figures(text: Text, figure_nodes: tuple[int, int], weights: Weights, matches: list[Match]) -> None:
    """A comparison counts as "rise" or "fall" would in its place."""
    tokens, marks, places = text.tokens, text.marks, text.places
    directions = [0.0] * len(tokens)
    for at in text.starts:
        directions[at] = text.entries[text.nodes[at]].direction
    for each in comparisons(tokens, places, directions):
        node = figure_nodes[1] if each.direction > 0 else figure_nodes[0]
        value, first = text.entries[node].polarity, each.first
        if not value:
            continue
        for at in range(each.baseline, each.last + 1):
            marks[at] |= SILENT
        for at in range(min(each.last + 2, len(tokens) - 1), max(-1, first - _CLAUSE_REACH), -1):
            if at < first and places[at].clause != places[first].clause:
                break
            # Beside what was expected, it is no news that sales rose.
            is_sign = not each.has_object and tokens[at].roles & (MINUS | PLUS) != 0
            if (directions[at] and (each.is_expected or at >= first - 3)) or is_sign:
                marks[at] |= SILENT
        thing = object_before(text, first, True)[0] if each.has_object else -1
        if thing >= 0:
            marks[thing] |= SILENT
            if text.entries[text.nodes[thing]].slope < 0:
                value, first = -value, thing
        matches.append(Match(node, first, each.last, value, weights.figures, False, FIGURES))


def _silence_baseline(text: Text, at: int) -> None:
    """What something is compared with did not happen: "better than feared", "a loss vs a year-ago profit"."""
    for after in range(at + 1, len(text.tokens)):
        if text.tokens[at].kind == PHRASE and text.places[after].phrase <= text.places[at].phrase + 1:
            text.marks[after] |= SILENT
        else:
            if after == at + 1 and text.tokens[at].roles & THAN and text.tokens[after].roles & EXPECTING:
                text.marks[after] |= SILENT
            return


def _add_pair(text: Text, at: int, weights: Weights, matches: list[Match]) -> None:
    """Direction times object, where a verb that undoes its object is a direction too."""
    tokens, marks, nodes, entries = text.tokens, text.marks, text.nodes, text.entries
    word, last = entries[nodes[at]], at
    undoes = tokens[at].roles & UNDOING != 0 and not (at and tokens[at - 1].roles & ARTICLE)
    if at + 1 < len(tokens):
        if tokens[at].roles & UNDOING_WITH_PARTICLE and tokens[at + 1].roles & PARTICLE:
            undoes, last = True, at + 1
        # In "edges up" only the second word tells the way.
        elif word.direction and entries[nodes[at + 1]].direction and not tokens[at + 1].roles & NOUN:
            return
    if marks[at] & (NAMED | SILENT) or text.lasts[at] > last or not (undoes or word.direction):
        return
    thing = object_of(text, at, last, undoes)
    if thing < 0:
        return
    node, slope = nodes[at], entries[nodes[thing]].slope
    if undoes and entries[nodes[thing]].polarity < -_CLEAR:
        node, value = nodes[thing], weights.undone
    elif slope < 0 and word.direction:
        value = -word.direction * max(abs(word.polarity), weights.least_direction)
    elif word.direction:
        if not tokens[at].roles & (VERB | COMPARATIVE | PARTICLE):
            return
        value = word.direction * max(word.direction * word.polarity, weights.least_direction * slope)
    else:
        if word.polarity < 0 < entries[nodes[thing]].polarity:
            marks[thing] |= SILENT
        return
    marks[at] |= SILENT
    marks[last] |= SILENT
    marks[thing] |= SILENT
    # The whole of "fraud lawsuit" is dismissed.
    for other in range(
        max(0, thing - 2), min(len(tokens), text.lasts[thing] + 3) if value > 0 > slope else 0
    ):
        if (
            text.places[other].phrase == text.places[thing].phrase
            and min(entries[nodes[other]].slope, entries[nodes[other]].polarity) < 0
        ):
            marks[other] |= SILENT
    first, last = min(at, thing), max(last, text.lasts[thing])
    rule = REVERSAL if slope < 0 else PLAIN
    matches.append(Match(node, first, last, value, weights.pair, marks[at] & NEGATED != 0, rule))
