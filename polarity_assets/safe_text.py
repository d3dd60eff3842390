"""Keeps strangers' text as text in terminals, spreadsheets, Markdown and links."""

import re

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]+")
_FORMULA = re.compile(r"(?![+-]?(?:\d*[.,])?\d+(?:[eE][+-]?\d+)?\Z)\s*[=+\-@]")
_MARKDOWN_SYNTAX = re.compile(r"([!-/:-@\[-`{-~])")
_WEB_ADDRESS = re.compile(r"https?://[^\s\x00-\x1f\x7f-\x9f<>\"]+\Z", re.IGNORECASE)


def terminal_text(text: str) -> str:
    """One line, without escape codes or characters that reverse the writing direction."""
    return _CONTROLS.sub(" ", text)


def spreadsheet_text(text: str) -> str:
    """Puts an apostrophe before what a spreadsheet would run as a formula. Numbers stay numbers."""
    return f"'{text}" if _FORMULA.match(text) else text


def markdown_text(text: str) -> str:
    """One line in which no character is Markdown or HTML syntax."""
    return _MARKDOWN_SYNTAX.sub(r"\\\1", terminal_text(text))


def web_link(address: str | None) -> str | None:
    """The address if it is http or https, the only kinds that may become links."""
    return address if address and _WEB_ADDRESS.match(address) else None
