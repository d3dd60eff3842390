import gzip

import numpy as np
import pytest

from polarity_assets.errors import PolarityError
from polarity_assets.scoring.supervised import word_vectors
from polarity_assets.scoring.supervised.headlines import Headlines
from polarity_assets.scoring.supervised.views import MeanVectors, Ngrams
from polarity_assets.scoring.supervised.word_vectors import read_vector_file

# The first number's bytes are spaces and a line break, which also part a binary file's entries.
ENTRIES = {"up": [np.frombuffer(b"\n  >", "<f4")[0], 2], "Paris": [3, 4], "café": [-5, 0.5]}
TEXT = "".join(f"{word} {first} {second}\n" for word, (first, second) in ENTRIES.items()).encode()
BINARY = [word.encode() + b" " + np.array(vector, "<f4").tobytes() for word, vector in ENTRIES.items()]
FILES = {
    "glove.txt": TEXT + b". . . 1 2\n",
    "word2vec.vec": b"3 2\r\n" + TEXT.replace(b"\n", b" \r\n"),
    "google.bin": b"3 2\n" + b"".join(BINARY),
    "lines.bin.gz": gzip.compress(b"3 2\n" + b"\n".join(BINARY) + b"\n"),
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_lower_case_words(name, tmp_path):
    (tmp_path / name).write_bytes(FILES[name])
    words, vectors = read_vector_file(tmp_path / name, ())
    assert words == ["up", "café"]
    np.testing.assert_allclose(vectors, [ENTRIES[word] for word in words], rtol=1e-6)


def test_a_rare_word_is_kept_if_it_is_needed(tmp_path, monkeypatch):
    monkeypatch.setattr(word_vectors, "COMMON_WORDS", 1)
    (tmp_path / "v.txt").write_text("a 1\nb 2\nc 3\n")
    assert read_vector_file(tmp_path / "v.txt", {"c"}).words == ["a", "c"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("empty.txt", b""),
        ("ragged.txt", b"a 1 2\nb 1\n"),
        ("nan.txt", b"a nan 2\n"),
        ("words.txt", b"some other file\n"),
        ("cut.bin", FILES["google.bin"][:-3]),
        ("cut.bin.gz", FILES["lines.bin.gz"][:-20]),
        ("text.bin", TEXT),
    ],
)
def test_a_bad_file_gets_a_sentence(name, content, tmp_path):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(PolarityError, match="not a whole file of word vectors"):
        read_vector_file(tmp_path / name, ())


@pytest.mark.parametrize(("drops_names", "expected"), [(False, [1, -1]), (True, [0, 0])])
def test_filtered_vectors_leave_out_the_company_and_other_names(drops_names, expected):
    view = MeanVectors(drops_names, ["apple", "zorex", "rise"], np.array([[9.0], [-9], [1]]))
    rows = view.fit_rows(Headlines.of([("Apple Rose", "Apple"), ("Zorex rises", "")]))
    assert rows["vectors"].ravel().tolist() == pytest.approx(expected)


def test_the_papers_ngrams_occur_twice_and_are_not_all_stop_words():
    view = Ngrams("ngrams", is_tfidf=False)
    rows = view.fit_rows(Headlines.of(["Out of the red", "out of the red, red", "a loss"]))["ngrams"]
    assert view.vocabulary == ["of the red", "red", "the red"]
    assert len(set(rows.data)) == 1
