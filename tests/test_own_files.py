"""A file as people really save it gives the same corpus as a clean one, or a clear message."""

import bz2
import gzip
import zipfile

import numpy as np
import pandas as pd
import pytest

from fakenews_lab.corpora import table_files
from fakenews_lab.corpora.generated import truthseeker_frame
from fakenews_lab.corpora.language import language_of
from fakenews_lab.corpora.own import read_corpus, stream_texts
from fakenews_lab.errors import LabError
from tests.own_files import ARABIC, CLEAN, TEXTS, assert_clean, counts, csv, saved, streamed


@pytest.mark.parametrize(
    "content",
    [
        csv(),
        csv(sep=";"),
        csv(sep="\t"),
        csv().encode("utf-8-sig"),
        csv(sep="\t").encode("utf-16"),
        csv().encode("cp1252"),
        csv().replace("\n", "\r\n"),
        "My corpus, collected in 2024\n\n" + csv(),
        "Text;\n;\n" + csv(sep=";"),
        "sep=;\n" + csv(sep=";"),
        csv(CLEAN.rename(columns={"text": " Text ", "label": "LABEL"})),
        csv(CLEAN.assign(label=[" FAKE", "Real ", "Fake", "real"] * 6)),
        csv(CLEAN.assign(label=["Fake", "TRUE"] * 12)),
        csv(CLEAN.rename(columns={"text": "what was said"})),
        CLEAN.to_csv(),
    ],
    ids=range(15),
)
def test_ways_of_saving_a_csv(tmp_path, content):
    assert_clean(read_corpus(saved(tmp_path, content)))


def test_other_formats(tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        pd.DataFrame({"About": ["notes"]}).to_excel(book, sheet_name="Cover", index=False)
        CLEAN.to_excel(book, sheet_name="Rows", index=False, startrow=2)
        book.sheets["Rows"]["A1"] = "A title"
        book.sheets["Rows"]["A9"].data_type = "s"
    CLEAN.to_parquet(tmp_path / "a.parquet")
    CLEAN.to_json(tmp_path / "a.jsonl", orient="records", lines=True)
    CLEAN.to_json(tmp_path / "a.json", orient="records", indent=2)
    saved(tmp_path, gzip.compress(csv().encode("cp1252")), "a.CSV.GZ")
    saved(tmp_path, bz2.compress((tmp_path / "a.jsonl").read_bytes()), "a.jsonl.bz2")
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.tsv", csv(sep="\t"))
        archive.writestr("__MACOSX/._a.tsv", "")
    for path in sorted(tmp_path.iterdir()):
        assert_clean(read_corpus(path))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1256"])
def test_arabic_encodings(tmp_path, encoding):
    corpus = read_corpus(saved(tmp_path, csv(CLEAN.assign(text=ARABIC)).encode(encoding)))
    assert (corpus.text.tolist(), corpus.language) == (ARABIC, "arabic")


def test_odd_looking_utf_8_is_still_utf_8(tmp_path):
    texts = [f"{text} 铂故雕疯" for text in TEXTS[4:]] + TEXTS[:4]
    assert read_corpus(saved(tmp_path, csv(CLEAN.assign(text=texts)))).text.tolist() == texts


def test_a_very_long_article_with_the_first_accent_far_into_the_file(tmp_path):
    texts = ["the word " * 300_000 + "end", *TEXTS[1:]]
    path = saved(tmp_path, csv(CLEAN.assign(text=texts)).encode("cp1252"))
    assert read_corpus(path).text.tolist() == texts


@pytest.mark.parametrize("pair", [("1", "0"), ("1.0", "0.0"), ("TRUE", "FALSE"), ("1,0", "0,0")])
@pytest.mark.parametrize("fake", ["1", "true", "1.0"])
def test_labels_as_a_spreadsheet_rewrites_them(tmp_path, pair, fake):
    path = saved(tmp_path, csv(CLEAN.assign(label=list(pair) * 12)))
    assert_clean(read_corpus(path, fake=[fake]))
    with pytest.raises(LabError, match="Say which of them means fake with --fake"):
        read_corpus(path)


def test_several_fake_values_and_every_row_left_out_is_counted(tmp_path):
    table = CLEAN.assign(
        label=["false", "true", "pants-fire", "half-true"] * 6, outlet=["A", "a ", ""] * 8
    )
    extra = "\n,,\ntext,label,outlet\nunlabelled,,A\n ,true,A\nTotal,24,\n"
    corpus = read_corpus(
        saved(tmp_path, csv(table) + extra),
        fake=["False", "Pants fire"],
        real=["true", "half-true"],
        group="Outlet",
    )
    assert_clean(corpus)
    assert corpus.left_out == {
        "empty row": 2,
        "repeats the header": 1,
        "another label": 1,
        "no label": 1,
        "no text": 1,
    }
    assert "fake is 'false', 'pants fire' and real is 'half true', 'true'" in corpus.describe()
    assert (corpus.group.nunique(), corpus.group.isna().sum()) == (1, 8)


def test_folders_with_a_file_or_a_subfolder_a_class(tmp_path):
    for name, texts in {"Fake": TEXTS[::2], "True": TEXTS[1::2]}.items():
        (tmp_path / "tables").mkdir(exist_ok=True)
        saved(tmp_path / "tables", csv(pd.DataFrame({"Text": texts})), f"{name}.csv")
        (folder := tmp_path / "texts" / name).mkdir(parents=True)
        for number, text in enumerate(texts):
            saved(folder, text, f"{number:02}.txt")
    saved(tmp_path / "texts", "About this corpus", "README.txt")
    for folder in ("tables", "texts"):
        corpus = read_corpus(tmp_path / folder)
        assert corpus.text.tolist() == TEXTS[::2] + TEXTS[1::2]
        assert corpus.fake.tolist() == [1] * 12 + [0] * 12
        assert corpus.columns.empty


def test_a_numeric_table_without_its_row_numbers(tmp_path):
    table = pd.DataFrame({"id": range(24), "a": np.arange(24) / 4, "b": 7, "label": CLEAN["label"]})
    table.loc[3, "a"] = np.nan
    corpus = read_corpus(saved(tmp_path, csv(table, sep=";", decimal=",")), numeric=True)
    assert corpus.features.to_numpy().tolist() == table[["a", "b"]].dropna().to_numpy().tolist()
    assert corpus.left_out == {"a number is missing": 1}
    with pytest.raises(LabError, match="'b' holds numbers, but row 1 has '1,234'"):
        read_corpus(saved(tmp_path, csv(table.assign(b=["1,234", *"5" * 23]))), numeric=True)


def test_truthseekers_layout_is_known_under_any_name(tmp_path):
    frame = truthseeker_frame(200, np.random.default_rng(0))
    corpus = read_corpus(saved(tmp_path, frame.to_csv(), "Twitter Analysis.csv"))
    assert (corpus.name, corpus.status, corpus.features.shape) == (
        "truthseeker",
        "partial",
        (200, 59),
    )
    assert corpus.fake.tolist() == (~frame["majority_target"]).astype(int).tolist()


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (csv(), {"text": ["txet"]}, "no column 'txet'. The nearest is 'text'"),
        (csv(), {"text": ["label"]}, "both the text and the label"),
        (csv(), {"fake": ["bogus"]}, "No row has the label 'bogus'"),
        (csv(), {"fake": ["fake", "real"]}, "covers every label"),
        (csv(), {"label": "text", "text": ["label"]}, "too many for labels"),
        (csv(), {"languages": ["arabic"]}, "cleans Arabic text, and my.csv is in English"),
        (csv(CLEAN.assign(label="fake")), {}, "only the label 'fake'"),
        (csv(CLEAN.assign(label=["fake", "real", "satire"] * 8)), {}, "--fake"),
        (csv(CLEAN.assign(outlet=["", " ", "N/A"] * 8)), {"group": "outlet"}, "'outlet' is empty"),
        (csv(), {"encoding": "hex"}, "no encoding 'hex'"),
        (csv().encode("cp1252"), {"encoding": "utf-8"}, "byte 0xe9.*--encoding"),
        (csv(CLEAN.assign(text="")), {}, r"0 real; 24 left out \(no text\)"),
        (csv(CLEAN[:8]), {}, "Too few rows"),
        (csv(CLEAN.rename(columns={"text": "body"}).assign(tweet="x")), {}, "Choose with --text"),
        (csv(CLEAN.rename(columns={"label": "kind"})), {}, "No column is obviously the label"),
        (csv() + "one, two,fake\n", {}, "line 27: it has 3 cells"),
        (csv() + '"never closed,fake\nmore,real\n', {}, "line 27"),
        ("text,text,label\na,b,fake\n", {}, "Several columns"),
        ("", {}, "no rows"),
        (b"\x89PNG\0\0\0\xff\xfe\x01", {}, "not text"),
    ],
    ids=range(20),
)
def test_bad_input_gets_one_clear_line(tmp_path, content, options, message):
    with pytest.raises(LabError, match=message) as caught:
        read_corpus(saved(tmp_path, content), **options)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize("name", ["a.xlsx", "a.parquet", "a.csv.gz", "a.zip", "a.jsonl"])
def test_a_damaged_file_is_an_error(tmp_path, name):
    with pytest.raises(LabError, match="Cannot read"):
        read_corpus(saved(tmp_path, "not what its name says", name))


@pytest.mark.parametrize(
    "sentence",
    [
        "Le ministre a déclaré que les écoles de la ville seront fermées pour une semaine",
        "El gobierno dijo que las escuelas de la ciudad estarán cerradas por una semana",
        "Министр заявил, что школы города будут закрыты",
        "وزیر گفت که مدرسه‌های این شهر برای یک هفته تعطیل می‌شوند",
    ],
)
def test_other_languages_are_told_apart(sentence):
    assert language_of(pd.Series([sentence])) == "other"


def test_streaming_keeps_every_row_in_order(tmp_path, monkeypatch):
    monkeypatch.setattr(table_files, "CHUNK_ROWS", 2)
    chunks = list(stream_texts(saved(tmp_path, 'Headline\none, with a comma\n\n"NA"\n \nlast\n')))
    assert [chunk.tolist() for chunk in chunks] == [["one, with a comma", ""], ["NA", ""], ["last"]]
    with pytest.raises(LabError, match="--no-header"):
        list(stream_texts(saved(tmp_path, "A headline\nAnother\n")))


@pytest.mark.parametrize(
    ("path", "options", "expected"),
    [
        ("isot", {}, (2597, 2491, "english")),
        ("gossipcop", {}, (5323, 16817, "english")),
        ("constraint", {}, (5100, 5600, "english")),
        ("ans", {"fake": ["1"]}, (1475, 3072, "arabic")),
        ("fa-kes/FA-KES-Dataset.csv", {"fake": ["0"]}, (378, 426, "english")),
        ("covid/fake_new_dataset.xlsx", {"fake": ["0"]}, (1058, 2061, "english")),
        ("extra/isot-titles.csv", {}, (23481, 21417, "english")),
    ],
)
def test_real_corpora_as_own_files(real_data, path, options, expected):
    corpus = read_corpus(real_data / path, **options)
    assert (corpus.fake.sum(), (corpus.fake == 0).sum(), corpus.language) == expected


def test_cells_that_look_like_column_names_are_not_taken_for_the_header(tmp_path):
    assert_clean(read_corpus(saved(tmp_path, csv(CLEAN.assign(kind=["article", "news"] * 12)))))
    unusual = CLEAN.set_axis(["sentence", "y"], axis=1).assign(kind="article")
    assert_clean(read_corpus(saved(tmp_path, csv(unusual)), text=["sentence"], label="y"))
    (chunk,) = stream_texts(saved(tmp_path, "headline\nMan bites dog | News | Fake\nOther\n"))
    assert chunk.tolist() == ["Man bites dog | News | Fake", "Other"]


def test_plain_tsv_whose_texts_open_with_a_quote(tmp_path):
    texts = [f'"Wow," he said on day {n}' for n in range(24)]
    lines = [f"{text}\t{label}\n" for text, label in zip(texts, CLEAN["label"], strict=True)]
    assert read_corpus(saved(tmp_path, "text\tlabel\n" + "".join(lines))).text.tolist() == texts
    (chunk,) = stream_texts(saved(tmp_path, "\n".join(["text", *texts])))
    assert chunk.tolist() == texts


def test_json_with_half_an_emoji_is_read_and_json_by_columns_is_refused(tmp_path):
    lines = CLEAN.to_json(orient="records", lines=True).replace("null", r"cut \ud83d")
    assert read_corpus(saved(tmp_path, "\n" + lines, "a.jsonl")).text[0] == "cut ?"
    with pytest.raises(LabError, match="records"):
        read_corpus(saved(tmp_path, CLEAN.to_json(), "a.json"))


def test_yes_and_no_as_yaml_hands_them_over(tmp_path):
    path = saved(tmp_path, csv(CLEAN.assign(label=["no", "yes"] * 12)))
    assert_clean(read_corpus(path, fake=["False"]))


def test_folders_split_for_training_or_with_one_text_a_line(tmp_path):
    for name, texts in {"fake": TEXTS[6:18], "real": TEXTS[12:]}.items():
        (tmp_path / "lines").mkdir(exist_ok=True)
        saved(tmp_path / "lines", "\r\n".join(texts) + "\r\n", f"{name}.txt")
        for number, text in enumerate(texts):
            folder = tmp_path / "split" / ("train" if number else "test") / name
            folder.mkdir(parents=True, exist_ok=True)
            saved(folder, text, f"{number}.txt")
    for corpus in map(read_corpus, (tmp_path / "lines", tmp_path / "split")):
        assert sorted(corpus.text[corpus.fake == 1]) == sorted(TEXTS[6:18])
        assert len(corpus) == 24


def test_class_files_with_other_text_columns_are_refused(tmp_path):
    saved(tmp_path, csv(pd.DataFrame({"title": TEXTS, "text": TEXTS})), "Fake.csv")
    saved(tmp_path, csv(pd.DataFrame({"title": TEXTS, "body": TEXTS})), "True.csv")
    with pytest.raises(LabError, match=r"in True\.csv\. Give the columns the same names"):
        read_corpus(tmp_path)


LEGACY = {
    "cp1254": "Belediye meclisi ağustos ayında açılışı yapılacak köprüyü görüştü",
    "cp1251": "Городской совет утвердил бюджет на следующий год",
    "gbk": "市议会通过了明年的预算方案",
    "cp1250": "Rada miasta zatwierdziła budżet na przyszły rok",
    "cp1252": "O conselho não aprovou o orçamento da “educação”",
}


@pytest.mark.parametrize("encoding", LEGACY)
@pytest.mark.parametrize("english_rows", [0, 6000])
def test_legacy_encodings_also_below_many_rows_of_ascii(tmp_path, encoding, english_rows):
    texts = [TEXTS[-1]] * english_rows + [f"{LEGACY[encoding]} {n}" for n in range(24)]
    table = pd.DataFrame({"text": texts, "label": ["fake", "real"] * (len(texts) // 2)})
    path = saved(tmp_path, csv(table).encode(encoding))
    corpus = read_corpus(path)
    assert corpus.text.tolist() == streamed(path) == texts
    assert corpus.notes[-1] == f"read as {encoding.replace('gbk', 'gb18030')}"


@pytest.mark.parametrize("word", ["½", "it’s", "£5", "café", "€5", "5°C"])
def test_windows_1252_with_a_single_sign(tmp_path, word):
    texts = [f"The council said that a new road plan was approved {word}", *TEXTS[6:], *TEXTS[6:11]]
    path = saved(tmp_path, csv(CLEAN.assign(text=texts)).encode("cp1252"))
    assert read_corpus(path).text.tolist() == texts


def test_bzip2_is_known_at_any_level(tmp_path):
    assert_clean(read_corpus(saved(tmp_path, bz2.compress(csv().encode(), 1))))


def test_latin_1_with_bytes_that_windows_1252_lacks(tmp_path):
    texts = [f"{text} \x95\x81 at 5 µg" for text in TEXTS[6:]] + TEXTS[6:12]
    path = saved(tmp_path, csv(CLEAN.assign(text=texts)).encode("latin-1"))
    assert read_corpus(path).text.tolist() == texts


@pytest.mark.parametrize(("saved_as", "named"), [("mac-roman", "MacRoman"), ("utf-8-sig", "utf8")])
def test_the_encoding_can_be_named(tmp_path, saved_as, named):
    path = saved(tmp_path, csv().encode(saved_as))
    assert_clean(read_corpus(path, encoding=named))
    assert streamed(path, encoding=named) == TEXTS


@pytest.mark.parametrize("short", ["title", "article"])
def test_a_title_or_an_id_beside_longer_texts_is_never_the_text_alone(tmp_path, short):
    table = pd.DataFrame({short: [f"No. {n}" for n in range(24)], "full_text": TEXTS})
    path = saved(tmp_path, csv(table.assign(label=CLEAN["label"])))
    for read in (read_corpus, streamed):
        with pytest.raises(LabError, match=f"--text {short} --text full_text"):
            read(path)
    corpus = read_corpus(path, text=[short.upper(), "full text"])
    assert corpus.text_columns == (short, "full_text")
    assert corpus.text[23] == streamed(path, *corpus.text_columns)[23] == f"No. 23\n{TEXTS[23]}"
    with pytest.raises(LabError, match="no column 'full_text'"):
        streamed(saved(tmp_path, csv(table[[short]])), *corpus.text_columns)


def test_links_and_ids_beside_titles_are_not_texts(tmp_path):
    table = CLEAN.rename(columns={"text": "title"}).assign(
        link="example.org/" + "a-long-name-" * 20, shares="123456789\t" * 50
    )
    assert_clean(read_corpus(saved(tmp_path, csv(table))))


def test_texts_of_emoji_alone_are_read_whole(tmp_path):
    texts = [chr(0x1F600 + n) * 3 for n in range(24)]
    assert read_corpus(saved(tmp_path, csv(CLEAN.assign(text=texts)))).text.tolist() == texts


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_hidden_sheets_are_passed_over(tmp_path, state):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        CLEAN[:20].assign(id=1).to_excel(book, sheet_name="Old", index=False)
        CLEAN.to_excel(book, sheet_name="New", index=False)
        book.sheets["New"]["A7"].data_type = "s"
        book.sheets["Old"].sheet_state = state
    corpus = read_corpus(tmp_path / "a.xlsx")
    assert_clean(corpus)
    assert counts(corpus) == (12, 12)
