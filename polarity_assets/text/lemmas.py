"""A word's lemma and possible parts of speech, without context, from the lexicon that lemminflect ships."""

import gzip
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

# Forms that the lexicon also lists as an inflection, which in the news they hardly ever are.
_OWN_LEMMAS = frozenset(
    """accounting advertising banking bit building clothing corner data engineering evening fed feed
    funding further ground headquarters housing manufacturing marketing media meeting number offering
    rating rent shipping united wedding willing""".split()  # noqa: SIM905
)
# Forms with a sense of their own: "fined" has nothing of "fine", and to be sued is not to sue.
_OWN_LEMMAS |= {"fined", "fines", "sued"}
_PARTS = {"noun": "NOUN", "verb": "VERB", "aux": "VERB", "adj": "ADJ", "adv": "ADV"}
_PREFIXES = ("re", "out", "over", "under", "up", "down", "un", "mis", "pre", "de", "non", "cyber")
_SHORTEST_STEM = 4
# Nouns that are common in the news, and missing from the lexicon.
_NEWS_NOUNS = frozenset(
    "ad app bot ceo debenture divestiture endpoint etf euro ipo malware ransomware suv".split()  # noqa: SIM905
)
_NEWS_ENDINGS = ("back", "coin", "currency", "down", "holder", "maker", "off", "out", "phone", "site", "wind")
_NAME = frozenset({"PROPN"})


class Word(NamedTuple):
    lemma: str
    parts_of_speech: frozenset[str]


@lru_cache(maxsize=1 << 18)
def look_up(word: str) -> Word:
    """The lower-case lemma of a word in any case, and what it can be: NOUN, VERB, ADJ, ADV or PROPN.

    Case is ignored, so a headline in Title Case reads as it would in a sentence. A word that is not in
    the lexicon is taken for a name (PROPN), and is its own lemma.
    """
    word = word.lower()
    readings = _readings(word) or _derived_readings(word)
    if not readings:
        return Word(word, _NAME)
    return Word(_likeliest_lemma(word, readings), frozenset(readings))


def lemma(word: str) -> str:
    return look_up(word).lemma


def possible_forms(lemmas: set[str]) -> set[str]:
    """Every word that has one of the lemmas, and some more."""
    prefixes: dict[str, list[str]] = {each: [""] for each in lemmas}
    for prefix in _PREFIXES:
        for each in lemmas:
            if each.startswith(prefix):
                prefixes.setdefault(each.removeprefix(prefix), []).append(prefix)
    listed = {
        prefix + line[: line.index(",")]
        for line in _lexicon()[0]
        for prefix in prefixes.get(line.rpartition(",")[2].partition("/")[0].lower(), ())
    }
    return listed | {form for each in lemmas for form in (each, each + "s", each[:-1] + "ies")}


def _likeliest_lemma(word: str, readings: dict[str, str]) -> str:
    """An inflected reading beats a plain one: in the news, "rose" is "rise" and "fell" is "fall"."""
    if word not in _OWN_LEMMAS:
        for part in ("VERB", "NOUN", "ADJ", "ADV"):
            if readings.get(part, word) != word:
                return readings[part]
    return word


def _derived_readings(word: str) -> dict[str, str]:
    """Reads a word that the lexicon lacks by its shape: "buybacks", "gainers", "outperforms"."""
    singular = singular_of(word)
    is_news_noun = singular in _NEWS_NOUNS or (singular.endswith(_NEWS_ENDINGS) and singular.isalnum())
    if is_news_noun or _is_made_noun(singular):
        return {"NOUN": singular}
    for prefix in _PREFIXES if word.startswith(_PREFIXES) else ():
        stem = word.removeprefix(prefix)
        if stem != word and len(stem) >= _SHORTEST_STEM and (readings := _readings(stem)):
            return {part: prefix + stem_lemma for part, stem_lemma in readings.items()}
    return {}


def singular_of(word: str) -> str:
    if not word.endswith("s") or word.endswith(("is", "us", "ss")):
        return word
    return word[:-3] + "y" if word.endswith("ies") else word[:-1]


def _is_made_noun(word: str) -> bool:
    """Whether a word is a known one used as a noun ("financials"), or names the doer of a known verb."""
    if len(word) <= _SHORTEST_STEM:
        return False
    if _readings(word):
        return True
    stem = word[:-2]
    return word.endswith(("er", "or")) and any(_readings(s).get("VERB") == s for s in (stem, stem + "e"))


def _readings(word: str) -> dict[str, str]:
    """The lemma for each part of speech that the lexicon gives this exact form."""
    lines, last_lines = _lexicon()
    readings: dict[str, str] = {}
    for at in range(last_lines.get(word, -1), -1, -1):
        form, part, spellings = lines[at].split(",")
        if form != word:
            break
        readings.setdefault(_PARTS[part], spellings.partition("/")[0].lower())
    return readings


@cache
def _lexicon() -> tuple[list[str], dict[str, int]]:
    """Sorted lines of "form,part,lemma/other lemma", which are parsed when needed, and each form's last.

    The file is read directly because importing lemminflect imports numpy, and spaCy where it is installed.
    """
    package = find_spec("lemminflect")
    assert package and package.origin, "lemminflect is a dependency"
    packed = (Path(package.origin).parent / "resources" / "lemma_lu.csv.gz").read_bytes()
    lines = sorted(gzip.decompress(packed).decode().splitlines())
    return lines, {line[: line.index(",")]: at for at, line in enumerate(lines)}
