import numpy as np
import pyarrow as pa
from hypothesis import example, given
from hypothesis import strategies as st

from polarity_assets.text.token_stream import TokenStream
from polarity_assets.text.tokens import NAME, PARAGRAPH_BREAK, telling_words, tokens_in

WORDS = """Rises fell WIDER cost fails Acme Amazoncom UPDATE update No Inc not n't The a I s re 3M 5 2018
12345 1,200.5 é""".split()  # noqa: SIM905
MARKS = [*"-/()$%\"“”‘’'.,;:?!&<>@#*\u200b\u200d\u00a0\x01\t\n", "'s", "’s", "\n\n", "  ", *" " * 12]
texts = st.lists(
    st.lists(st.sampled_from(WORDS) | st.sampled_from(MARKS), max_size=25).map("".join), max_size=8
)


def one_by_one(texts):
    return [token for text in texts for token in tokens_in(f". {text.replace(PARAGRAPH_BREAK, ' . ')} .")]


def field_of(stream, field, places):
    values, chosen = stream.strings(field, places)
    return values.take(chosen).to_pylist()


@given(texts)
@example(
    ["(Long-term), Acme's U.S. 3M’s 'sales' $5/share? - -- 1,200, http://a/b No. 5. 15.", "a-" * 150 + "rise"]
)
def test_many_texts_read_as_each_does(texts):
    stream, tokens = TokenStream(pa.array(texts, pa.string())), one_by_one(texts)
    assert list(stream.kinds) == [token.kind for token in tokens]
    assert list(stream.text_starts) == [len(one_by_one(texts[:end])) for end in range(len(texts) + 1)]
    assert list(stream.places_of_denials()) == [at for at, token in enumerate(tokens) if token.denies]
    words = np.flatnonzero(stream.kinds <= NAME)
    for field in ("lemma", "spelling"):
        assert field_of(stream, field, words) == [getattr(tokens[at], field) for at in words]
    for field in ("capital", "comparative"):
        assert list(stream.flags(field, words)) == [getattr(tokens[at], field) for at in words]


@given(texts)
def test_words_that_are_not_read_keep_their_places(texts):
    wanted = {"rise", "wide", "acme"}
    stream = TokenStream(pa.array(texts, pa.string()), pa.array(telling_words(wanted)))
    tokens = one_by_one(texts)
    assert list(np.maximum(stream.kinds, NAME)) == [max(token.kind, NAME) for token in tokens]
    assert list(stream.places_of_denials()) == [at for at, token in enumerate(tokens) if token.denies]
    for lemma, token in zip(field_of(stream, "lemma", np.arange(len(tokens))), tokens, strict=True):
        assert lemma == token.lemma or (lemma == "" and token.lemma not in wanted)
