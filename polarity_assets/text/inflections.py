"""The spellings of a lemma, for programs that cannot find a word's lemma themselves."""

from lemminflect import getAllInflections

from polarity_assets.text.lemmas import lemma


def inflections(word: str) -> set[str]:
    """The forms that are read as this lemma: "rise" gives rise, rises, rising, rose and risen."""
    listed = {form for forms in getAllInflections(word).values() for form in forms}
    stem = word.removesuffix("e")
    regular = {f"{word}s", f"{word[:-1]}ies", f"{stem}ed", f"{stem}ing"}
    return {form for form in listed or regular if form.isalpha() and lemma(form) == word} | {word}
