"""Removes what a wire or a publisher put around a story. The patterns are RE2's, for Arrow and DuckDB."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pyarrow as pa

_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}"
_PLACE = r"[A-Z][A-Z./ ]{2,40}(?:, [A-Z][A-Za-z. ]{1,20})?"
_AGENCY = r"\((?:Reuters|Bloomberg|AP|AFP|IFR|dpa-AFX|GLOBE NEWSWIRE|BUSINESS WIRE|Alliance News)\)"

MARKUP = r"(?is)<(?:script|style)\b.*?</(?:script|style)>|<!--.*?-->|</?[a-z][^<>]*>"
WIRE_PREFIX = (
    r"^\s*(?:(?:(?:UPDATE|WRAPUP) ?\d*|BRIEF|RPT|REFILE|CORRECTED|EXCLUSIVE|Exclusive|BREAKING|PREVIEW"
    r"|ANALYSIS|INSIGHT|FACTBOX|BUZZ|DEALS|MOVES|MEDIA|INTERVIEW|\(OFFICIAL\)"
    r"|[A-Z]+ (?:STOCKS|MARKETS|DIGEST)(?: SNAPSHOT)?) ?[-:] ?)+"
)
# At most four words with capitals, of which the last is no inflected verb: " - Yahoo Finance", but neither
# " - and shares fall" nor " - Profit Falls".
PUBLISHER_SUFFIX = (
    r"\s+(?:[-–—|]\s+|-)(?:(?:[A-Z][\w.'&]*|of) ){0,3}"
    r"(?:[A-Z][\w.'&]*[^\Wsd]|\w+\.\w+|Reuters|News|Times|Forbes|Barron's|Business|Press|Standard)\s*$"
)
DATELINE = (
    rf"(?s)^\s*(?:.{{0,700}}?{_AGENCY}\s*[-–—]+|(?:{_PLACE}, )?{_MONTH} \d\d?\s(?:{_AGENCY})?"
    rf"|[A-Z]{{4,}}(?:[ /][A-Z]{{3,}})?\s+[-–—]+\s)\s*"
)
_SIGN_OFF = (
    r"(?s)(?:Source text(?: for Eikon)?\s*[:(-]|Further company\s+coverage"
    r"|\(?(?:Additional r|R)eporting by [A-Z]"
    r"|Our Standards:).*|\((?:Adds|Updates|Recasts|Changes|Corrects|Repeats|New throughout)\b[^()]*\)"
)


def clean_titles(titles: pa.Array) -> pa.Array:
    return _without(titles, MARKUP, WIRE_PREFIX, PUBLISHER_SUFFIX)


def clean_bodies(bodies: pa.Array) -> pa.Array:
    return _without(bodies, MARKUP, DATELINE, _SIGN_OFF)


def _without(texts: pa.Array, *patterns: str) -> pa.Array:
    import pyarrow.compute as pc

    for pattern in patterns:
        # Arrow looks for ^ again after each match, so a pattern for the start is applied once.
        once = 1 if pattern in (WIRE_PREFIX, DATELINE) else None
        texts = pc.replace_substring_regex(texts, pattern, " ", max_replacements=once)
    return pc.utf8_trim_whitespace(texts)
