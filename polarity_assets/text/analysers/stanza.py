"""The analyser that reads words in context, with Stanford's stanza."""

import pyarrow as pa

from polarity_assets.errors import PolarityError
from polarity_assets.text.analysers.selection import Selection

_PROCESSORS = "tokenize,pos,lemma"


class StanzaAnalyser:
    """Uses the English model in stanza's own folder, which STANZA_RESOURCES_DIR can name."""

    def __init__(self, selection: Selection) -> None:
        try:
            import stanza
        except ImportError as error:
            raise PolarityError(
                'The "stanza" analyser is not installed. Run `pip install ".[stanza]"` in polarity\'s '
                'checkout, or set analyser = "fast" in polarity.toml.'
            ) from error

        self._selection = selection
        try:
            # Without download_method=None, stanza contacts the network at every start.
            self._pipeline = stanza.Pipeline(
                "en", processors=_PROCESSORS, download_method=None, verbose=False
            )
        except FileNotFoundError as error:
            raise PolarityError(
                "stanza's English model is missing. Fetch it with "
                f"`python -c \"import stanza; stanza.download('en', processors='{_PROCESSORS}')\"`."
            ) from error

    def analyse(self, texts: pa.Array | pa.ChunkedArray) -> pa.ListArray:
        # One text a call: in a batch, padding and rounding would let texts affect each other's tags.
        return pa.array([self._analyse_text(text or "") for text in texts.to_pylist()], pa.list_(pa.string()))

    def _analyse_text(self, text: str) -> list[str]:
        kept = []
        for word in self._pipeline(text).iter_words():
            lemma = (word.lemma or word.text).lower()
            if self._selection.keeps(word.text.lower(), lemma, [word.upos]):
                kept.append(lemma)
        return kept
