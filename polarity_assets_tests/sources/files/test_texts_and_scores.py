import io
import json
import sys

import openpyxl
import pytest

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.labelled import read_labelled
from polarity_assets.sources.files.lexicons import read_lexicon
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.texts import open_texts


def texts_of(path, column=None):
    with open_texts(path, ReadOptions(columns={"text": column} if column else {})) as texts:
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
    pipe(b"id,remark\n1,Up\n")
    assert texts_of("-", "remark") == ["Up"]
    pipe(b"id,remark\n1,Up\n")
    with pytest.raises(PolarityError, match="standard input has no text column"):
        texts_of("-")


def test_a_long_file_comes_in_batches_and_in_order(file_of):
    expected = [f"text number {number} of many" for number in range(200_000)]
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


def test_an_unknown_label_is_left_out_or_given_a_meaning(file_of, warnings):
    path = file_of("text,label\nUp,1\nUp,great\n")
    assert read_labelled(path).scores.tolist() == [1]
    assert "row 3, column 'label': 'great' is neither a number nor positive" in warnings[0]
    assert read_labelled(path, ReadOptions(labels="Great=0.9")).scores.tolist() == [1, 0.9]


@pytest.mark.parametrize("codes", ["012", "123"])
def test_class_codes_are_asked_about(file_of, codes):
    path = file_of("text,label\n" + "".join(f"Up,{code}\n" for code in codes))
    with pytest.raises(PolarityError, match=f"class codes.*--labels {codes[0]}=negative"):
        read_labelled(path)
    stated = ReadOptions(labels="{}=neutral, {}=bearish, {}=positive".format(*codes))
    assert read_labelled(path, stated).scores.tolist() == [0, -1, 1]
    with pytest.raises(PolarityError, match="--labels gives no meaning"):
        read_labelled(path, ReadOptions(labels=f"{codes[0]}=neutral"))


UP, DOWN = "Sörvik said that sales rose , at last .", "Write to ir@talmar.example as orders slump ."


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("phrases.txt", f"{UP}@positive\r\n{DOWN}@negative\r\n".encode("cp1252")),
        ("no-header.csv", f'positive,"{UP}"\rnegative,"{DOWN}"\r'),
        ("no-header.tsv", f"{UP}\t1\n{DOWN}\t-1\n"),
        ("no-header.txt", f"{UP}\tpositive\n{DOWN}\tnegative\n"),
        ("total.csv", f'text,score\n"{UP}",1\n{DOWN},-1\nTotal,0\n'),
        (
            "posts.json",
            json.dumps([{"spans": t.split(" ", 1), "sentiment score": s} for t, s in [(UP, 1), (DOWN, -1)]]),
        ),
    ],
)
def test_labelled_sets_give_the_same_texts_for_training_and_scoring(file_of, name, content):
    labelled = read_labelled(file_of(content, name))
    assert (labelled.texts, labelled.scores.tolist()) == ([UP, DOWN], [1, -1])
    assert texts_of(file_of(content, name)) == [UP, DOWN]


INFO = [{"target": "A", "sentiment_score": "1"}, {"target": "B", "sentiment_score": "0"}]


@pytest.mark.parametrize(
    "content",
    [
        json.dumps({"7": {"sentence": "Up", "info": INFO}}),
        'S No.,Title,Decisions\n1,Up,"{""A"": ""positive"", ""B"": ""neutral""}"\n',
        "Title;Decisions\nUp;{'A': 'positive', 'B': 'neutral'}\n",
    ],
)
def test_a_text_may_have_a_label_for_each_company(file_of, content):
    labelled = read_labelled(file_of(content))
    assert (labelled.texts, labelled.companies, labelled.scores.tolist()) == (["Up"] * 2, ["A", "B"], [1, 0])


def test_one_column_with_no_header_keeps_its_first_row(file_of):
    lines = ["Profit rises", "Orders fall, again", "Chief quits"]
    assert texts_of(file_of("\n".join(lines))) == lines


def test_a_title_is_scored_with_the_start_of_its_body(file_of):
    path = file_of(f"title,body\nUp,{'x' * 700}\nDown,\n,Flat\n")
    assert texts_of(path) == ["Up\n\n" + "x" * 600, "Down", "Flat"]
    assert texts_of(path, "title") == ["Up", "Down", ""]


def test_two_tables_in_one_document_are_asked_about(file_of):
    with pytest.raises(PolarityError, match="under both 'train' and 'test'"):
        texts_of(file_of(json.dumps({"train": [{"text": "Up"}], "test": [{"text": "Down"}]})))


def test_other_languages_are_refused(file_of):
    path = file_of("text,score\n" + "Der Vorstand tritt zurück,-1\n" * 3)
    for read in (texts_of, read_labelled):
        with pytest.raises(PolarityError, match="mostly not English"):
            read(path)


@pytest.mark.parametrize(
    "content",
    [
        "term,score\nNULL,1\nfall short,-2\nfall short,0\n",
        "term,polarity,label\nnull,1,very positive\nfall short,-1,negative\n",
        "null\t1.0\t0.5\t[1, 1]\nfall short\t-1.0\t0.5\t[-1, -1]\n",
        "Word,Seq_num,Negative,Positive\nNULL,1,0,2009\nFALL SHORT,2,2009,0\nLEFT,3,-2020,0\nTHE,4,0,0\n",
        "Entry,Source,Positiv,Negativ\nNULL#1,H4,Positiv,\nNULL#2,H4,,\nFALL SHORT,H4,,Negativ\nTHE,H4,,\n",
        "word,sentiment\nnull,positive\nfall short,negative\nfall short,litigious\nmay,uncertainty\n",
        "null,positive\nfall short,negative\n",
        "null\tnegative\t0\nnull\tpositive\t1\nfall short\tnegative\t1\nfall short\tpositive\t0\n",
        '{"null": 1, "fall short": -1}',
        '{"positive": ["null"], "negative": ["fall short"], "litigious": ["sue", "court"]}',
        "Negative,Positive,Uncertainty\nFALL SHORT,NULL,MAY\n,,RISK\n",
    ],
)
def test_lexicon_layouts(file_of, content):
    assert read_lexicon(file_of(content)) == {"null": 1, "fall short": -1}


@pytest.mark.parametrize("header", [[], ["Word"]])
def test_a_workbook_may_have_a_sheet_for_each_category(tmp_path, header):
    book = openpyxl.Workbook()
    sheets = {
        "Documentation": ["About"],
        "Negative": ["LOSS", "FRAUD"],
        "Positive": ["ABLE"],
        "Uncertainty": ["MAY"],
    }
    for name, words in sheets.items():
        sheet = book.create_sheet(name)
        for word in [*header, *words]:
            sheet.append([word])
    book.save(tmp_path / "lists.xlsx")
    assert read_lexicon(tmp_path / "lists.xlsx") == {"loss": -1, "fraud": -1, "able": 1}


def test_total_is_a_word_in_a_word_list(file_of):
    assert read_lexicon(file_of("term,score\nTotal,0.5\n")) == {"total": 0.5}
    assert read_lexicon(file_of("term,score\nup,1\ndown,-3\nTotal,-2\n")) == {"up": 1, "down": -3}
