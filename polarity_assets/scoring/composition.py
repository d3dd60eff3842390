"""Works out the value that each term has where it stands. numba can compile it."""

from polarity_assets.scoring.matches import FIGURES, PLAIN, Match
from polarity_assets.scoring.objects import object_before, slope_of
from polarity_assets.scoring.pairs import UNDOING, add_direction, add_restoring, add_undoing
from polarity_assets.scoring.term_finding import Text
from polarity_assets.scoring.weights import Weights
from polarity_assets.text.figures import comparisons
from polarity_assets.text.reading import NEGATED, SILENT
from polarity_assets.text.roles import (
    AGAINST,
    COMPARING,
    EXPECTING,
    FIGURE,
    FROM,
    MINUS,
    PLUS,
    RESOLVING,
    RESTORING,
    THAN,
    TO,
    TURNING,
    VERB,
)
from polarity_assets.text.tokens import PHRASE

_CLAUSE_REACH, _OBJECT_REACH = 20, 4
_MILD = 0.35
_NO_MATCH = Match(0, 0, 0, 0.0, 0.0, False, PLAIN)
_ACTING = THAN | COMPARING | UNDOING | RESTORING


def compose(text: Text, figure_nodes: tuple[int, int], weights: Weights) -> list[Match]:
    """A word that goes into a comparison or a pair is silenced, and so counts only there."""
    tokens, _, marks, nodes, lasts, entries, starts, roles = text
    matches = [_NO_MATCH][:0]
    if roles & (FIGURE | TURNING):
        _add_figures(text, figure_nodes, weights, matches)
    # Few texts have a word that acts on others without being a term.
    for place in range(len(tokens) if roles & _ACTING else len(starts)):
        at = place if roles & _ACTING else starts[place]
        role, found = tokens[at].roles, len(matches)
        if role & (THAN | COMPARING):
            _silence_baseline(text, at)
            continue
        word = entries[nodes[at]]
        if role & UNDOING:
            add_undoing(text, at, weights, matches)
        if role & RESTORING:
            add_restoring(text, at, weights, matches)
        if word.direction:
            add_direction(text, at, weights, matches)
        if len(matches) > found:
            _silence_levels(text, at, matches[-1].value)
        elif (word.direction or role & RESOLVING) and role & VERB and not marks[at]:
            _silence_levels(text, at, word.polarity)
        if word.polarity < -_MILD and role & VERB and not marks[at]:
            _silence_good_things(text, at - 1, -1)
            _silence_good_things(text, lasts[at] + 1, 1)
    for at in starts:
        polarity, last = entries[nodes[at]].polarity, lasts[at]
        # In "record fine" and "patent infringement", the first word only says what kind.
        is_modifier = 0 < polarity < _MILD and last + 1 < len(nodes) and entries[nodes[last + 1]].slope < 0
        if polarity and not marks[at] & SILENT and not is_modifier:
            is_negated = (marks[at] | marks[last]) & NEGATED != 0
            matches.append(Match(nodes[at], at, last, polarity, 1.0, is_negated, PLAIN))
    return matches


def _silence_levels(text: Text, at: int, value: float) -> None:
    """Where a move starts or ends does not speak against it: "rises from a low", "upgraded to neutral"."""
    is_level = False
    for after in range(at + 1, min(len(text.tokens), at + _CLAUSE_REACH)):
        token = text.tokens[after]
        if token.roles & (TO | FROM | AGAINST):
            is_level = True
        elif token.kind >= PHRASE:
            return
        if is_level and value * text.entries[text.nodes[after]].polarity < 0:
            text.marks[after] |= SILENT


def _silence_good_things(text: Text, start: int, step: int) -> None:
    """A good thing beside a bad verb is no good news: "misses primary endpoint", "approval delayed"."""
    for at in range(start, start + step * _OBJECT_REACH, step):
        if not 0 <= at < len(text.tokens) or text.tokens[at].kind >= PHRASE:
            return
        entry = text.entries[text.nodes[at]]
        if entry.direction:
            return
        if entry.polarity > 0:
            text.marks[at] |= SILENT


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
        thing = object_before(text, first, True, False)[0] if each.has_object else -1
        if thing >= 0:
            marks[thing] |= SILENT
            if slope_of(text, thing) < 0:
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
