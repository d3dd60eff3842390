"""Analysers turn texts into the lemmas that the paper's method keeps."""

from collections.abc import Iterable
from typing import Protocol

import pyarrow as pa

from polarity_assets.errors import PolarityError
from polarity_assets.text.analysers.fast import FastAnalyser
from polarity_assets.text.analysers.selection import Selection
from polarity_assets.text.analysers.stanza import StanzaAnalyser


class Analyser(Protocol):
    def analyse(self, texts: pa.Array | pa.ChunkedArray) -> pa.ListArray:
        """Each text's kept lemmas, in lower case and in order, whatever else is in the batch."""


def make_analyser(
    name: str, parts_of_speech: Iterable[str], extra_stop_words: Iterable[str] = ()
) -> Analyser:
    selection = Selection(parts_of_speech, extra_stop_words)
    if name == "fast":
        return FastAnalyser(selection)
    if name == "stanza":
        return StanzaAnalyser(selection)
    raise PolarityError(f'There is no analyser called "{name}". Choose "fast" or "stanza".')
