import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from fakenews_lab.corpora.download import blob_id, find
from fakenews_lab.corpora.generated import truthseeker_frame
from fakenews_lab.corpora.loading import load_corpus
from fakenews_lab.corpora.registry import REGISTRY
from fakenews_lab.corpora.truthseeker_columns import SECOND_LABEL
from fakenews_lab.errors import CorpusUnavailable, LabError
from fakenews_lab.evaluation.splits import folds


@pytest.fixture
def place(tmp_path, monkeypatch):
    monkeypatch.setenv("FAKENEWS_LAB_DATA", str(tmp_path))

    def write(name, content):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content, encoding="utf-8")

    return write


@pytest.mark.parametrize(
    ("name", "file", "content"),
    [
        ("mcintire", "fake_or_real_news.csv", "id,title,text,label\n1,A,b,FAKE\n2,null,,REAL\n"),
        ("kaggle-2018", "train.csv", "id,title,author,text,label\n1,A,x,b,1\n2,null,,,0\n"),
    ],
)
def test_layouts_of_corpora_that_are_not_at_hand(place, name, file, content):
    place(f"{name}/{file}", content)
    corpus = load_corpus(name)
    assert (corpus.text.tolist(), corpus.fake.tolist()) == (["A\nb", "null"], [1, 0])
    assert corpus.status == "partial"
    assert corpus.describe().startswith(f"2 of the published {corpus.published_rows:,} rows")


@pytest.mark.parametrize(
    "file", ["Twitter Analysis.csv", "Features_For_Traditional_ML_Techniques.csv"]
)
def test_truthseeker_under_either_name_gives_the_table_and_the_labels(place, file):
    frame = truthseeker_frame(300, np.random.default_rng(0))
    place(f"truthseeker/{file}", frame.to_csv())
    table, labels = load_corpus("truthseeker"), load_corpus("truthseeker-labels")
    assert frame.shape[1] + 1 == 64
    assert table.features.shape[1] == 59
    assert table.fake.tolist() == labels.fake.tolist() == (~frame["majority_target"]).tolist()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("title,text,label\nA,b,MAYBE\n", "row 1 has the label 'maybe'"),
        ("title,label\nA,FAKE\n", "no column 'text'"),
        ('title,text,label\nA,"cut off', "Cannot read"),
        ("title,text,label\nA,b,FAKE\n", "1 fake and 0 real"),
    ],
)
def test_a_damaged_file_is_an_error_even_where_stand_ins_are_allowed(place, content, message):
    place("mcintire/fake_or_real_news.csv", content)
    with pytest.raises(LabError, match=message):
        load_corpus("mcintire", allow_stand_in=True)


def test_matrix_rows_know_their_place_in_the_authors_program(place):
    place("insga2-matrices/Syrian.csv", "1;0;1\n0;0;0\n1;1;10\n1,0,0.4\n0;1;1\n")
    corpus = load_corpus("syria-matrix")
    assert corpus.fake.tolist() == [0, 1, 0]
    assert corpus.columns.to_dict("list") == {"authors_row": [-1, 0, 2], "authors_rows": [3] * 3}


def news_matrix(stems=137, fake=23_441, real=21_417):
    return ("1;" * stems + "0\n") * fake + ("0;" * stems + "1\n") * real


@pytest.mark.parametrize("shape", [{}, {"stems": 136, "fake": 23_481}])
def test_a_news_matrix_that_fits_table_2_is_read_and_marked_untried(place, shape):
    place("insga2-matrices/News.csv", news_matrix(**shape))
    corpus = load_corpus("news-matrix", rows=100)
    assert corpus.status == "complete"
    assert "untried" in corpus.describe()


@pytest.mark.parametrize(
    ("shape", "tail", "message"),
    [
        ({"stems": 20}, "", "it has 20 stems.*allows 136 or 137"),
        ({"fake": 21_417, "real": 23_441}, "", "21,417 fake and 23,441 real"),
        ({"fake": 5, "real": 5}, "2;" * 137 + "1\n", "1 of its rows hold something other"),
        ({"fake": 0, "real": 0}, "", "no rows of 0s and 1s"),
    ],
)
def test_any_other_news_matrix_is_refused(place, shape, tail, message):
    place("insga2-matrices/News.csv", news_matrix(**shape) + tail)
    with pytest.raises(LabError, match=message):
        load_corpus("news-matrix", allow_stand_in=True)


def test_tweets_keep_their_quotes_and_tabs(place):
    lines = '\ufeff__label__Fake\t"one\ttwo \r\n__label__NotFake\tNA\r\n\r\n'
    place("arabic-tweets/ManualAnnotatedFakeNewsDataset.txt", lines)
    corpus = load_corpus("arabic-tweets")
    assert (corpus.text.tolist(), corpus.fake.tolist()) == (['"one\ttwo', "NA"], [1, 0])


def test_mce_watch_is_still_read_from_a_joined_file(place):
    place("extra/mce-watch.csv", "text,label,source\none,untrusted,a\ntwo,trusted,\n")
    corpus = load_corpus("mce-watch")
    assert (corpus.fake.tolist(), corpus.group.fillna("?").tolist()) == ([1, 0], ["a", "?"])


def test_mce_watch_from_the_real_archive(real_data):
    corpus = load_corpus("mce-watch")
    assert (corpus.status, len(corpus), corpus.left_out) == ("complete", 5880, {"no text": 22})
    assert corpus.group.notna().sum() == 1058


def test_half_a_corpus_is_an_error(place):
    place("isot/Fake.csv", "title,text\n")
    with pytest.raises(LabError, match=r"lacks True\.csv"):
        load_corpus("isot", allow_stand_in=True)


@pytest.mark.parametrize("name", REGISTRY)
def test_a_stand_in_replaces_a_missing_corpus_only_if_allowed(name):
    with pytest.raises(CorpusUnavailable):
        load_corpus(name)
    corpus = load_corpus(name, rows=200, allow_stand_in=True)
    assert (corpus.name, corpus.status, len(corpus)) == (f"generated-{name}", "generated", 200)


@pytest.mark.parametrize("name", ["generated-english", "generated-arabic"])
def test_text_stand_ins_are_seeded_and_hold_their_signal(name):
    corpus = load_corpus(name, rows=1500, seed=3)
    assert corpus.text.equals(load_corpus(name, rows=1500, seed=3).text)
    assert not corpus.text.equals(load_corpus(name, rows=1500, seed=4).text)
    model = make_pipeline(TfidfVectorizer(min_df=20), LogisticRegression())
    assert 0.86 < cross_val_score(model, corpus.text, corpus.fake, cv=3).mean() < 0.94
    shuffled = corpus.with_shuffled_labels(0).fake
    assert abs(cross_val_score(model, corpus.text, shuffled, cv=3).mean() - 0.5) < 0.05


def test_the_truthseeker_stand_in_has_the_leak_and_features_worth_about_seventy_percent():
    corpus = load_corpus("generated-truthseeker", rows=12_000)
    assert np.mean(corpus.features[SECOND_LABEL] != corpus.fake) == pytest.approx(0.957, abs=0.01)
    model = make_pipeline(StandardScaler(), LogisticRegression())
    splits = [(fold.train, fold.test) for fold in folds(corpus.fake, 3, 0, corpus.group)]
    honest = corpus.features.drop(columns=SECOND_LABEL)
    assert 0.67 < cross_val_score(model, honest, corpus.fake, cv=splits).mean() < 0.73


def test_a_sample_keeps_class_shares_and_rows_together():
    corpus = load_corpus("generated-isot", rows=1000)
    sample = corpus.sample(200, seed=1)
    assert (len(sample), sample.sampled_from) == (200, 1000)
    assert sample.fake.mean() == pytest.approx(corpus.fake.mean(), abs=0.005)
    assert pd.crosstab(sample.columns["subject"], sample.fake).min(axis=1).sum() == 0


@pytest.mark.parametrize(
    ("name", "fake", "real", "status"),
    [
        ("covid", 1058, 2061, "complete"),
        ("fa-kes", 378, 426, "complete"),
        ("gossipcop", 5323, 16817, "complete"),
        ("constraint", 5100, 5600, "complete"),
        ("ans", 1475, 3072, "complete"),
        ("arabic-tweets", 835, 702, "complete"),
        ("covid-matrix", 1058, 2061, "complete"),
        ("syria-matrix", 377, 425, "complete"),
        ("truthseeker-labels", 65213, 68985, "complete"),
        ("isot", 2597, 2491, "partial"),
    ],
)
def test_real_corpora(real_data, name, fake, real, status):
    corpus = load_corpus(name)
    assert (corpus.fake.sum(), len(corpus) - corpus.fake.sum(), corpus.status) == (
        fake,
        real,
        status,
    )
    if name.endswith("-matrix"):
        total = {"covid-matrix": 3118, "syria-matrix": 802}[name]
        assert set(corpus.columns["authors_rows"]) == {total}
        assert corpus.columns["authors_row"].iloc[[0, -1]].tolist() == [-1, total - 1]
    if name == "syria-matrix":
        assert corpus.left_out == {"not a row of the matrix": 28, "not 0 or 1": 1}


@pytest.mark.parametrize(
    "name",
    ["covid", "fa-kes", "constraint", "ans", "arabic-tweets", "covid-matrix", "syria-matrix"],
)
def test_pinned_checksums_match_the_unchanged_files(real_data, name):
    entry = REGISTRY[name]
    assert [blob_id(path) for path in find(entry)] == [file.blob_id for file in entry.downloads]
