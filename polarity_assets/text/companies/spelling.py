"""Finds names in a text whatever their case, accents and spacing: "J.P. Morgan" is spelled "jpmorgan"."""

import re
import unicodedata
from collections.abc import Container, Iterable

from polarity_assets.text.companies.vocabulary import CONNECTORS

_ASCII = bytes(ord(chr(code).lower()) if chr(code).isalnum() else 32 for code in range(128)) + bytes(128)
# What may stand between two words of one name. A comma or a dash between blanks would end it.
_JOINT = re.compile(r"\.? {1,2}|[-‐‑–./'’`*!\u0300-\u036f\xa0] ?| ?[&+] ?|'-")
_NEXT_WORD = re.compile(r" {1,3}([^ ]+)")


class _Letters(dict[int, str]):
    def __missing__(self, code: int) -> str:
        letter = chr(code)
        self[code] = unicodedata.normalize("NFKD", letter.lower())[0] if letter.isalnum() else " "
        return self[code]


_LETTERS = _Letters()


def fold(text: str) -> str:
    """The text in plain lower-case letters, with a blank for anything else. Its length stays the same."""
    return text.encode().translate(_ASCII).decode() if text.isascii() else text.translate(_LETTERS)


def beginnings(spellings: Iterable[str]) -> frozenset[str]:
    return frozenset(spelling[:size] for spelling in spellings for size in range(1, len(spelling) + 1))


def find(text: str, spellings: Container[str], starts: frozenset[str]) -> list[tuple[int, int, str]]:
    """The start, end and spelling of the longest name at each word. `starts` is `beginnings(spellings)`."""
    # With a blank in front, the place of " word " in the folded text is the place of the word in the text.
    folded = f" {fold(text)} "
    found = []
    for first in starts.intersection(folded.split()):
        needle = f" {first} "
        start = folded.find(needle)
        while start >= 0:
            run, end = first, start + len(first)
            longest = (start, end, run) if run in spellings else None
            while following := _NEXT_WORD.match(folded, end + 1):
                word = following[1]
                longer = run + word
                if longer not in starts:
                    if word not in CONNECTORS or run in CONNECTORS:
                        break
                    longer = run
                at = following.start(1) - 1
                if text[end:at] != " " and not _JOINT.fullmatch(text, end, at):
                    break
                end = at + len(word)
                if longer != run and longer in spellings:
                    longest = (start, end, longer)
                run = longer
            if longest:
                found.append(longest)
            start = folded.find(needle, start + 1)
    found.sort()
    return found
