"""No row vanishes as a supposed header or title, and none merges with another."""

import random

import pandas as pd
import pytest

from fakenews_lab.corpora.own import read_corpus
from fakenews_lab.errors import LabError
from tests.own_files import CLEAN, TEXTS, assert_clean, counts, csv, saved, streamed

BARE = pd.DataFrame(
    {"id": [f"{n}.json" for n in range(24)], "label": CLEAN["label"], "text": TEXTS}
).assign(a=[0] * 5 + [2] + [0] * 18, b=[0] * 5 + [3] + [0] * 18)
HEADLINES = ["Council approves budget", "Shocking secret", "News", "Ministry vote", "Hoax exposed"]
STRAY = ['"We will win says the mayor', "Road reopens", 'and that is final"', "Plan approved"]


@pytest.mark.parametrize("name", ["a.tsv", "a.csv", "semicolons.csv", "a.txt", "a.xlsx"])
def test_a_table_without_a_header(tmp_path, name):
    separator = {"a.csv": ",", "semicolons.csv": ";"}.get(name, "\t")
    path = saved(tmp_path, csv(BARE, header=False, sep=separator), name)
    if name == "a.xlsx":
        with pd.ExcelWriter(path) as book:
            BARE.to_excel(book, header=False, index=False)
            book.sheets["Sheet1"]["C6"].data_type = "s"
    for options in ({}, {"label": "2", "text": ["3"]}):
        with pytest.raises(LabError, match=r"seems to have no header.*--no-header"):
            read_corpus(path, **options)
    corpus = read_corpus(path, header=False, label="2", text=["3"])
    assert_clean(corpus)
    assert corpus.text_columns == ("3",)
    assert streamed(path, "3", header=False) == TEXTS


def test_a_first_row_whose_label_is_also_a_columns_name(tmp_path):
    with pytest.raises(LabError, match="no header"):
        read_corpus(saved(tmp_path, csv(header=False)))
    assert_clean(read_corpus(saved(tmp_path, csv(CLEAN.rename(columns={"label": "fake"})))))


def test_without_a_header_an_unquoted_comma_does_not_cut_a_text(tmp_path):
    path = saved(tmp_path, "1,fake,Calm\n2,real,Rain, wind\n3,fake,Snow, ice\n")
    with pytest.raises(LabError, match="line 2: it has 4 cells"):
        streamed(path, "3", header=False)


def test_a_header_that_also_holds_years_and_a_question(tmp_path):
    table = CLEAN.assign(**{"How sure are you of this rating": "very", "2020": 5, "2021": 7})
    assert_clean(read_corpus(saved(tmp_path, csv(table))))


def test_stray_quotes_in_rows_whose_last_tab_was_trimmed(tmp_path):
    rows = [
        f"{n}\t{text}\tchecked".removesuffix("\tchecked" * (n == 1)) for n, text in enumerate(STRAY)
    ]
    with pytest.raises(LabError, match="line 2: a quote joins"):
        streamed(saved(tmp_path, "\n".join(["id\ttext\tnote", *rows]), "a.tsv"))


def test_headers_that_pandas_writes(tmp_path):
    numbered = saved(tmp_path, csv(CLEAN.set_axis([0, 1], axis=1)))
    assert_clean(read_corpus(numbered, text=["0"], label="1"))
    assert streamed(saved(tmp_path, CLEAN[["text"]].to_csv())) == TEXTS


@pytest.mark.parametrize(
    "lines",
    [
        HEADLINES,
        HEADLINES[2:],
        ["Council approves budget", "Man bites dog | News | Fake", "Other", "Last"],
        ["Rain, wind and snow", "Mayor resigns, at last", "Taxes rise, again"],
        ["", "After an empty line", "", "And another"],
        STRAY,
    ],
)
def test_one_text_a_line(tmp_path, lines):
    path = saved(tmp_path, "\n".join(lines) + "\n", "new.txt")
    with pytest.raises(LabError, match=r"--no-header|line 1"):
        streamed(path)
    assert streamed(path, header=False) == streamed(path, "1", header=False) == lines


@pytest.mark.parametrize(
    "content",
    [
        "ann,Road reopens\nbob,News\ncid,Plan approved\n",
        "1,news,The road to the north reopens today\n2,sport,A draw\n",
        "1,News\n2,Road reopens\n3,Plan approved\n",
        "news,Road reopens\nnews,Plan approved\n",
    ],
)
def test_a_cell_that_reads_like_a_name_does_not_make_a_header(tmp_path, content):
    with pytest.raises(LabError, match="no header"):
        streamed(saved(tmp_path, content))


def test_titles_above_a_header_of_several_columns_are_not_rows(tmp_path):
    assert streamed(saved(tmp_path, "New texts\n\nnr,text\n1,one\n2,two\n")) == ["one", "two"]


def test_stray_quotes_between_tabs_are_text(tmp_path):
    rows = "".join(f"{n}\t{text}\n" for n, text in enumerate(STRAY))
    assert streamed(saved(tmp_path, "id\ttext\n" + rows, "a.tsv")) == STRAY
    assert streamed(saved(tmp_path, rows, "a.tsv"), "2", header=False) == STRAY


@pytest.mark.parametrize(
    ("header", "row", "name"),
    [
        ("id,text", "{n},{text}", "a.csv"),
        ("url,text", "https://example.org/{n}a,{text}", "a.csv"),
        ("text;label", "{text};fake", "a.csv"),
        ("id,text,label", "a{n},{text},real", "a.csv"),
        ("id\ttext\tnote", "{n}\t{text}", "a.tsv"),
        ("text", "{text}", "a.tsv"),
        ("text", "{text}", "a.csv"),
    ],
)
def test_other_stray_quotes_are_refused_by_their_line(tmp_path, header, row, name):
    texts = [*STRAY, "Rain, again"] if header == "text" else STRAY
    lines = [header, *(row.format(n=n, text=text) for n, text in enumerate(texts))]
    with pytest.raises(LabError, match="line 2: a quote joins"):
        streamed(saved(tmp_path, "\n".join(lines), name))


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize(
    "names", [["text"], ["id", "text"], ["text", "label"], ["id", "text", "label"]]
)
def test_well_quoted_texts_of_several_lines_are_never_split(tmp_path, separator, names):
    rng = random.Random(0)
    pieces = ["word", "2020, a year", "1,000", "up 3,5", "a,b", "Dear all,", '"so"', "x; y", "7"]
    texts = ["\n".join(rng.choices(pieces, k=rng.randint(1, 3))) for _ in range(400)]
    table = pd.DataFrame({"id": range(400), "text": texts, "label": [0, 1] * 200})
    content = csv(table[names], sep=separator if len(names) > 1 else ",")
    assert streamed(saved(tmp_path, content)) == texts


def test_liar_as_published(real_data):
    path = real_data / "liar/train.tsv"
    with pytest.raises(LabError, match="seems to have no header"):
        read_corpus(path)
    options = {"header": False, "label": "2", "text": ["3"]}
    with pytest.raises(LabError, match="'pants fire'"):
        read_corpus(path, fake=["false"], **options)
    fake, real = ["pants-fire", "false", "barely-true"], ["half-true", "mostly-true", "true"]
    assert len(read_corpus(path, fake=fake, real=real, **options)) == 10_269
    assert len(read_corpus(path.parent, fake=fake, real=real, **options)) == 12_836
    assert len(streamed(path, "3", header=False)) == 10_269


def test_arabic_tweets_as_published(real_data):
    options = {"header": False, "label": "1", "text": ["2"], "fake": ["__label__Fake"]}
    assert counts(read_corpus(real_data / "arabic-tweets", **options)) == (835, 702)
