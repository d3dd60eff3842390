import io
import sys

import pytest

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.labelled import read_labelled
from polarity_assets.sources.files.lexicons import read_lexicon
from polarity_assets.sources.files.texts import open_texts


def texts_of(path, column=None):
    with open_texts(path, column) as texts:
        return [text for batch in texts.batches for text in batch.texts.to_pylist()]


def test_texts_keep_every_column_as_typed(file_of):
    with open_texts(file_of("id,Company,Text,id\n007,NA, up ,1.50\n,,,\n")) as texts:
        (batch,) = texts.batches
    assert texts.header == ["id", "Company", "Text", "id"]
    assert [column.to_pylist() for column in batch.columns] == [
        ["007", ""],
        ["NA", ""],
        [" up ", ""],
        ["1.50", ""],
    ]
    assert batch.companies.to_pylist() == ["NA", ""]


@pytest.mark.parametrize(
    ("name", "header"), [("lines.txt", ""), ("lines.txt", "text\n"), ("one-column.csv", "Headline\r\n")]
)
def test_one_text_a_line(file_of, name, header):
    lines = ["Up, up; and away", "", '"Grief": a deal', "[Update] news"]
    assert texts_of(file_of(header + "\n".join(lines) + "\n", name)) == lines


def test_a_row_is_not_taken_for_the_header(file_of):
    assert texts_of(file_of("who,kind,text\nAcme,blog,Up\nTarget,news,Down\nAcme,blog,Flat\n")) == [
        "Up",
        "Down",
        "Flat",
    ]


def test_standard_input(monkeypatch):
    def pipe(content):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))

    pipe(b"Up, again\nDown, again\n")
    assert texts_of("-") == ["Up, again", "Down, again"]
    pipe(b"id,tweet\n1,Up\n")
    assert texts_of("-", "tweet") == ["Up"]
    pipe(b"id,tweet\n1,Up\n")
    with pytest.raises(PolarityError, match="standard input has no text column"):
        texts_of("-")


def test_a_long_file_comes_in_batches_and_in_order(file_of):
    expected = [f"text number {number} of many" for number in range(400_000)]
    with open_texts(file_of("text\n" + "\n".join(expected))) as texts:
        batches = [batch.texts.to_pylist() for batch in texts.batches]
    assert len(batches) > 1
    assert [text for batch in batches for text in batch] == expected


def test_labels_are_numbers_or_words(file_of):
    labelled = read_labelled(
        file_of("Sentence;Entity;Sentiment\nUp;A;Positive\nDown;;-0,5\nFlat;B;neutral\nx;;\n;;1\n")
    )
    assert (labelled.texts, labelled.companies) == (["Up", "Down", "Flat"], ["A", "", "B"])
    assert (labelled.scores.tolist(), labelled.left_out) == ([1, -0.5, 0], 2)


def test_an_unknown_label_is_refused(file_of):
    with pytest.raises(PolarityError, match=r"row 3.*'great' is neither a number nor positive"):
        read_labelled(file_of("text,label\nUp,1\nUp,great\n"))


@pytest.mark.parametrize(
    "content",
    [
        "term,score\nNULL,1\nfall short,-2\nfall short,0\n",
        "term,polarity,label\nnull,1,very positive\nfall short,-1,negative\n",
        "null\t1.0\t0.5\t[1, 1]\nfall short\t-1.0\t0.5\t[-1, -1]\n",
        "Word,Seq_num,Negative,Positive\nNULL,1,0,2009\nFALL SHORT,2,2009,0\nLEFT,3,-2020,0\nTHE,4,0,0\n",
    ],
)
def test_lexicon_layouts(file_of, content):
    assert read_lexicon(file_of(content)) == {"null": 1, "fall short": -1}
