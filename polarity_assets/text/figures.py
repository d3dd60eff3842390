"""Reads the figures in a text, and which way their comparisons point. numba can compile it."""

from math import copysign, log
from typing import NamedTuple

from polarity_assets.text.reading import Place
from polarity_assets.text.roles import (
    COMPARING,
    EXPECTING,
    FRAGMENT,
    FROM,
    MINUS,
    MONTH,
    PER,
    PLUS,
    RANGING,
    SCALE,
    SIGNED,
    TIME,
    TO,
    TURNING,
    UNIT,
    YEAR,
)
from polarity_assets.text.tokens import NUMBER, PERCENT, PHRASE, SEGMENT, WORD, Token

# How many tokens may stand between a word such as "vs" and the figure that it brings in.
_REACH = 8


class Figure(NamedTuple):
    first: int
    last: int
    """Its tokens, with their currency, scale and unit."""
    value: float
    scale: float
    unit: float
    """0 if it has none."""
    is_signed: bool


class Comparison(NamedTuple):
    first: int
    last: int
    direction: int
    """1 if the figure is above the one that it is compared with, and -1 if it is below."""
    baseline: int
    """From this token to the last, the words describe the other figure."""
    is_expected: bool
    """Whether the other figure is an expectation."""
    has_object: bool
    """False where a word such as "loss" has already given a figure its sign."""


def comparisons(tokens: list[Token], places: list[Place], directions: list[float]) -> list[Comparison]:
    """Finds "5 vs 9", "5, est. 9", "to 5 from 9", "from 9 to 5" and "-3%"."""
    found = [Comparison(0, 0, 0, 0, False, False) for _ in range(0)]
    figures = _figures(tokens)
    done = -1
    for number in range(1, len(figures)):
        figure, start = figures[number], figures[number - 1].last + 1
        link = _link(tokens, places, max(start, figure.first - _REACH), figure.first)
        other = _partner(figures, places, number, done)
        if other >= 0:
            earlier = figures[other]
            before = figures[other - 1].last + 1 if other else 0
            opening = _roles(tokens, places, max(before, earlier.first - 5), earlier.first)
            is_range = opening & RANGING or not earlier.unit + figure.unit
            rises = opening & FROM and _roles(tokens, places, figure.first - 1, figure.first) & TO
            if rises and not is_range:
                sign, has_object = _sign(tokens, places, directions, earlier, figure, before, start)
                found.append(
                    Comparison(earlier.first, figure.last, -sign, figure.last + 1, False, has_object)
                )
                done = number
            elif link >= 0 and (not tokens[link].roles & FROM or opening & TO or directions[link - 1]):
                sign, has_object = _sign(tokens, places, directions, earlier, figure, before, link)
                around = _roles(tokens, places, link, figure.first) | _roles_after(tokens, figure.last)
                expected = around & EXPECTING != 0
                found.append(Comparison(earlier.first, figure.last, sign, link, expected, has_object))
                done = number
    if not found:
        _add_turns(tokens, found)
        for figure in figures:
            if figure.is_signed and figure.unit == PERCENT and figure.value:
                sign = 1 if figure.value > 0 else -1
                found.append(Comparison(figure.first, figure.last, sign, figure.last + 1, False, True))
    return [each for each in found if each.direction]


def _add_turns(tokens: list[Token], found: list[Comparison]) -> None:
    """In "swings to a loss" the figure has changed its sign, whether or not it is given."""
    for at in range(len(tokens) - 2):
        if tokens[at].roles & TURNING and tokens[at + 1].roles & TO:
            for last in range(at + 2, min(at + _REACH, len(tokens))):
                if tokens[last].kind >= PHRASE:
                    break
                if tokens[last].roles & (MINUS | PLUS):
                    found.append(
                        Comparison(at, last, 1 if tokens[last].roles & PLUS else -1, at, False, False)
                    )
                    break


def _figures(tokens: list[Token]) -> list[Figure]:
    figures = [Figure(0, 0, 0.0, 0.0, 0.0, False) for _ in range(0)]
    for at in range(len(tokens)):
        if tokens[at].kind != NUMBER or (figures and at <= figures[-1].last):
            continue
        first, last, amount, scale, unit = at, at, tokens[at].value, 1.0, 0.0
        if at and tokens[at - 1].roles & UNIT and tokens[at - 1].value != PERCENT:
            first, unit = at - 1, tokens[at - 1].value
        while last + 1 < len(tokens):
            role, value = tokens[last + 1].roles, tokens[last + 1].value
            # Some tools break "1.5" and "1,500" into "1 .5" and "1 ,500".
            if role & FRAGMENT and tokens[last].kind == NUMBER:
                amount = copysign(abs(amount) * (1 if 0 < value < 1 else 1000) + value, amount)
            elif role & PER and last + 2 < len(tokens) and tokens[last + 2].value == 0.01:
                last, unit = last + 1, PERCENT
            elif role & SCALE and scale == 1:
                scale = value
            elif role & UNIT and not unit:
                unit = value
            else:
                break
            last += 1
        value, role = amount, tokens[at].roles
        if first == last and value == int(value):
            before = tokens[at - 1].roles if at else 0
            after = tokens[at + 1].roles if at + 1 < len(tokens) else 0
            # A bare whole number may be a year, a day of the month, or "3 years ago".
            if (
                role & YEAR
                or before & MONTH
                or after & (MONTH | TIME)
                or (value < 100 and at + 1 < len(tokens) and tokens[at + 1].kind == WORD)
            ):
                continue
        figures.append(Figure(first, last, value, scale, unit, role & SIGNED != 0))
    return figures


def _link(tokens: list[Token], places: list[Place], start: int, stop: int) -> int:
    """The first of these tokens that brings in a figure to compare with, or -1."""
    for at in range(max(start, 1), stop):
        role = tokens[at].roles
        is_link = role & COMPARING or (role & FROM and stop - at <= 6)
        # "EPS 2.10, est. 2.85" compares, and "sees EPS of 2, and forecasts sales of 9" does not.
        is_link = is_link or (role & EXPECTING and stop - at <= 2)
        if is_link and places[at].sentence == places[stop].sentence:
            return at
    return -1


def _partner(figures: list[Figure], places: list[Place], number: int, done: int) -> int:
    """The latest earlier figure of the sentence in the same unit or else, if one has none, in any."""
    figure, loose = figures[number], -1
    for other in range(number - 1, max(done, number - 4), -1):
        earlier = figures[other]
        if places[earlier.first].sentence != places[figure.first].sentence:
            break
        if earlier.unit == figure.unit:
            return other
        if loose < 0 and not earlier.unit * figure.unit:
            loose = other
    return loose


def _sign(
    tokens: list[Token],
    places: list[Place],
    directions: list[float],
    earlier: Figure,
    later: Figure,
    earlier_start: int,
    later_start: int,
) -> tuple[int, bool]:
    """The sign of earlier less later, and whether no word such as "loss" had a part in it."""
    first, second = earlier.value * earlier.scale, later.value * later.scale
    # In "to 5 from 4.2 million" the scale is for both.
    if (earlier.scale == 1) != (later.scale == 1) and first and second:
        shared = abs(log(abs(earlier.value / later.value))) < abs(log(abs(first / second)))
        first, second = (earlier.value, later.value) if shared else (first, second)
    first_sign = _sign_in_words(tokens, places, directions, earlier, earlier_start)
    second_sign = _sign_in_words(tokens, places, directions, later, later_start)
    if not second_sign and not tokens[earlier.first - 1].roles & SIGNED:
        second_sign = first_sign
    first = -abs(first) if first_sign < 0 else first
    second = -abs(second) if second_sign < 0 else second
    by_noun = earlier.unit != PERCENT and (first_sign != 0 or second_sign != 0)
    return int(first > second) - int(first < second), not by_noun


def _sign_in_words(
    tokens: list[Token], places: list[Place], directions: list[float], figure: Figure, start: int
) -> int:
    """-1 for "a loss of 5" or "fell 5%", 1 for "a profit of 5" or "a 5% rise", and else 0."""
    after = min(figure.last + 1, len(tokens) - 1)
    if figure.unit == PERCENT:
        for at in (figure.first - 1, after, figure.first - 2):
            if at >= start and tokens[at].roles & (TO | FROM) and at != after:
                break
            if at >= start and directions[at]:
                return 1 if directions[at] > 0 else -1
        return 0
    if tokens[after].roles & (MINUS | PLUS):
        return -1 if tokens[after].roles & MINUS else 1
    for at in range(figure.first - 1, start - 1, -1):
        if places[at].sentence != places[figure.first].sentence:
            break
        if tokens[at].roles & (MINUS | PLUS):
            return -1 if tokens[at].roles & MINUS else 1
    return 0


def _roles(tokens: list[Token], places: list[Place], start: int, stop: int) -> int:
    roles = 0
    for at in range(max(start, 0), stop):
        if places[at].sentence == places[stop].sentence:
            roles |= tokens[at].roles
    return roles


def _roles_after(tokens: list[Token], last: int) -> int:
    roles = 0
    for at in range(last + 1, min(last + 4, len(tokens))):
        if tokens[at].kind >= SEGMENT:
            break
        roles |= tokens[at].roles
    return roles
