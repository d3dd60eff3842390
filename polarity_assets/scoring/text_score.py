"""A text's score, from its terms' values and their places in it. numba can compile it."""

from math import tanh

from polarity_assets.scoring.composition import compose
from polarity_assets.scoring.matches import RIVAL, Match
from polarity_assets.scoring.term_finding import Branches, Text, find_terms
from polarity_assets.scoring.term_index import Entry
from polarity_assets.scoring.weights import Weights
from polarity_assets.text.reading import NAMED, Place
from polarity_assets.text.roles import AGAINST, CAPITAL, CEDING, MARK, RANKING, SOURCE, TO, WINNING
from polarity_assets.text.tokens import ASIDE, CLAUSE, CONTRAST, NAME, PHRASE, SENTENCE, Token

_RIVAL_REACH = 10
_WHOLE_STATEMENT = 3


def weighed_terms(
    tokens: list[Token],
    branches: Branches,
    entries: list[Entry],
    figure_nodes: tuple[int, int],
    weights: Weights,
) -> tuple[float, list[Match], list[float]]:
    """score = tanh(Σ part), and each match with its part.

    part = stretch × value × the match's weight × its place's weight / (neutral_words + words + matches),
    where the words too are counted with their places' weights. So a second term adds less than the first.
    """
    text = find_terms(tokens, branches, entries)
    matches = compose(text, figure_nodes, weights)
    if not matches:
        return 0.0, matches, [0.0] * 0
    places = text.places
    by_clause, turned = [1.0] * (places[-1].clause + 1), [False] * len(tokens)
    if text.roles & MARK:
        _weigh_for_company(text, weights, by_clause, turned)
    length, weight, phrase = weights.neutral_words + len(matches), 0.0, -1
    for at, token in enumerate(tokens):
        if token.kind <= NAME:
            if places[at].phrase != phrase:
                phrase, weight = places[at].phrase, _weight(places[at], by_clause, weights)
            length += weight
    total, parts = 0.0, [0.0] * len(matches)
    for number in range(len(matches)):
        node, first, last, value, weight, is_negated, _ = matches[number]
        part = weights.stretch * value * weight * _weight(places[first], by_clause, weights) / length
        if is_negated:
            part *= -weights.negated
        if turned[first]:
            part, matches[number] = -part, Match(node, first, last, -value, weight, is_negated, RIVAL)
        parts[number] = part
        total += part
    return tanh(total), matches, parts


def _weight(place: Place, by_clause: list[float], weights: Weights) -> float:
    weight, opener = by_clause[place.clause], place.clause_opener
    if place.phrase_opener == PHRASE:
        weight *= weights.prepositional
    if opener in (SENTENCE, CLAUSE):
        return weight
    return weight * (
        weights.contrast if opener == CONTRAST else weights.aside if opener == ASIDE else weights.concession
    )


def _weigh_for_company(text: Text, weights: Weights, by_clause: list[float], turned: list[bool]) -> None:
    """Discounts the clauses that are not about the company, and marks the words that are about its rival."""
    subjects, words, last = [0][:0], [0] * len(by_clause), len(by_clause) - 1
    for clause in range(len(by_clause)):
        by_clause[clause] = weights.other_clause
    for at, token in enumerate(text.tokens):
        clause = text.places[at].clause
        if token.roles & (MARK | SOURCE) == MARK:
            subjects.append(at)
        elif token.kind <= NAME:
            if text.marks[at] & NAMED or (token.kind == NAME and token.roles & CAPITAL):
                by_clause[clause] = weights.other_name
            else:
                words[clause] += 1
    # After a whole statement, a clause of nothing but names says who made it: "Steel looks weak: Acme".
    place = text.places[subjects[0] if subjects else 0]
    signs_off = place.clause == last and place.clause_opener == CLAUSE and not words[last]
    if not subjects or (signs_off and words[last - 1] >= _WHOLE_STATEMENT):
        for clause in range(len(by_clause)):
            by_clause[clause] = weights.source
        return
    for at in subjects:
        by_clause[text.places[at].clause] = 1.0
        _turn_for_rival(text, at, turned)


def _turn_for_rival(text: Text, mention: int, turned: list[bool]) -> None:
    """For B, "A beats B" and "A loses an order to B" mean the opposite of what they do for A."""
    tokens, places = text.tokens, text.places
    if mention < 2:
        return
    before = tokens[mention - 1].roles
    if before & RANKING and tokens[mention - 2].roles & (CAPITAL | TO):
        for at in range(mention - 1, min(len(tokens), mention + _RIVAL_REACH)):
            turned[at] = places[at].segment == places[mention].segment
    elif before & (TO | AGAINST):
        for verb in range(mention - 2, max(0, mention - _RIVAL_REACH), -1):
            is_contest = tokens[verb].roles & (CEDING if before & TO else WINNING)
            if is_contest and places[verb].segment == places[mention].segment:
                for at in range(verb, mention - 1):
                    turned[at] = True
