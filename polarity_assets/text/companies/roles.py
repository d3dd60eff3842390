"""Tells a company that a text is about from one that only rates, forecasts or hosts something else."""

import re

_GRADE = (
    r"(?:strong[ ])?(?:buy|sell|hold|neutral|(?:over|under|equal|market|sector)[- ]?(?:weight|perform)\w*"
    r"|accumulate|reduce|in-line)"
)
_RATING = re.compile(
    rf"""\b(?:price[ ](?:target|objective)|target[ ]price|pt\b|tp\b|coverage|ratings?\b|recommendation
    |(?:over|under|equal)[- ]?weight|(?:out|under|market[ ]|sector[ ])perform\b|conviction|top[ ]pick
    |(?:to|at|with|as|from)[ ](?:an?[ ])?['"‘“]?{_GRADE}['"’”]?
     (?:$|[,;:.]|[ ](?:from|on|at|by|with|as|after|amid)\b)
    |['"‘“](?:buy|sell|hold|neutral)['"’”]|(?:up|down)grad)""",
    re.IGNORECASE | re.VERBOSE,
)
_RATING_VERBS = frozenset(
    """adds adjusts affirms assigns assumes boosts confirms cuts downgrade downgraded downgrades drops gives
    has hikes increases initiated initiates issues keeps lifts lowered lowers maintained maintains moves names
    nudges puts raised raises rates reaffirms reduces reinstates reiterated reiterates remains removes resets
    resumes retains revamps revises sees sets slashes starts stays sticks trims turns tweaks updates upgrade
    upgraded upgrades ups""".split()  # noqa: SIM905
)
_ITS_GRADE = re.compile(
    rf"\W*\w+ (?:its |an? )?(?:['\"‘“]?{_GRADE}['\"’”]? (?:on|for|rating|call)|bullish|bearish|cautious)\b",
    re.IGNORECASE,
)
_ITS_OWN = re.compile(r"\b(?:its?|our|we|own|guidance|forecasts?|outlook)\b", re.IGNORECASE)
_OBJECT = re.compile(r"\W*\w+ (.{0,70}?)(?:$|[;:]| (?:as|after|but|amid|despite) )", re.IGNORECASE)
_COMMENTATORS = frozenset(
    """analyst analysts strategist strategists economist economists survey poll conference
    conferences""".split()  # noqa: SIM905
)
_SAYS = frozenset(("says", "said", "say", "warns", "finds", "predicts"))
_PREPOSITIONS = frozenset(("at", "by", "from", "the"))
_HOSTED = re.compile(r"[^,;:]{0,60}\b(?:conference|summit|forum|symposium)\b", re.IGNORECASE)
_LAST_WORDS = re.compile(r"(?:['’]s [\w ]{1,25}?)?(?: (?:says|said|say|warns|finds|predicts))?\W*$", re.I)
_CUES_AFTER = _RATING_VERBS | _COMMENTATORS | _SAYS | {"", "s"}
_REACH = 120


def is_source(text: str, start: int, end: int, before: str, following: str) -> bool:
    """Whether the company at text[start:end] is a broker or is quoted, given the words on either side."""
    before, following = before.lower(), following.lower()
    if following not in _CUES_AFTER and before not in _PREPOSITIONS:
        return False
    if following in _COMMENTATORS:
        return text[end] == " " and (start > 0 or not following.startswith("conference"))
    if (
        following in _RATING_VERBS
        and text[end] == " "
        and _rates_another(text[end : end + _REACH], following)
    ):
        return True
    earlier = text[max(start - _REACH, 0) : start]
    if before in _PREPOSITIONS:
        if earlier.lower().endswith((" at ", " at the ")) and _HOSTED.match(text, end):
            return True
        return before != "the" and _RATING.search(earlier) is not None
    is_quoted = before in _SAYS or before.endswith((":", "-", "–", "—"))
    is_quoted = is_quoted or (before.endswith((",", ",'", ",’", ',"')) and following in (*_SAYS, "s"))
    is_last = _LAST_WORDS.match(text, end) is not None
    return is_quoted and is_last and earlier.count(" ") > 2 and not _ITS_OWN.search(earlier)


def _rates_another(rest: str, verb: str) -> bool:
    if _ITS_GRADE.match(rest):
        return True
    what = _OBJECT.match(rest)
    if not what or what[1].lower().startswith(("by ", "at ", "to ", "from ")):
        return False
    if verb == "downgrades":
        return not _ITS_OWN.search(what[1])
    if verb in ("upgrade", "downgrade"):
        return False
    return _RATING.search(what[1]) is not None
