from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier

from fakenews_lab.corpora.corpus import Corpus
from fakenews_lab.corpora.loading import load_corpus
from fakenews_lab.evaluation import model_choice, source_leaks
from fakenews_lab.evaluation.claims import ClaimsFile
from fakenews_lab.evaluation.results import NotRun
from fakenews_lab.evaluation.runner import Runner
from fakenews_lab.evaluation.splits import Holdout
from fakenews_lab.text.vectorisers import TermCounts
from tests.support import ROOT, lab, run_study

TINY = {
    "rows": 500,
    "grid_rows": 200,
    "max_terms": 300,
    "features": 40,
    "components": 5,
    "dimensions": 8,
    "embedding_epochs": 1,
    "network_epochs": 1,
    "network_width": 4,
    "training_shares": [0.5],
    "cv_folds": 2,
    "reruns": 0,
}


@pytest.fixture
def runner(tmp_path):
    return Runner(jobs=1, cache=tmp_path)


def test_the_planted_signal_and_the_planted_leaks_are_found(tmp_path):
    datasets = ["generated-isot", "generated-english"]
    results = run_study("ensemble", tmp_path, **TINY | {"reruns": 1}, datasets=datasets)
    headline = results.headline
    assert min(headline["pair_accuracy"], headline["dateline_rule_accuracy"]) > 0.96
    assert 0.7 < headline["pair_accuracy_leak_free"] < 0.95
    ladder = results.table("table-f")
    assert ladder.loc["subject rule", "as it comes"] == 1
    assert ladder.loc["“(Reuters)” rule", "no dateline"] < 0.6
    assert results.table("table-3")["accuracy"].astype(float).notna().sum() == 6
    assert set(results.claims["verdict"]) == {"not tested"}
    conclusions = results.summary["conclusions"]
    assert [c["holds_up"] for c in conclusions] == ["not tested"] * 5
    assert all(c["generated"] for c in conclusions)
    assert results.table("table-c")["stacked p"].between(0, 1).sum() == 10
    assert not (results.folder / "tables/table-b.csv").exists(), "a stand-in is nobody's corpus"


def test_shuffled_labels_of_ones_own_file_score_at_chance_even_when_tuned(tmp_path):
    corpus = load_corpus("generated-english", rows=500)
    labels = np.where(corpus.fake, "fake", "real")
    pd.DataFrame({"text": corpus.text, "label": labels}).to_csv(tmp_path / "own.csv", index=False)
    own = {"data": "own.csv", "text": ["text"], "label": "label", "fake": ["fake"]}
    results = run_study(
        "ensemble", tmp_path, **TINY, **own, shuffle_labels=True, networks=False, tune=True
    )
    assert list(results.headline.values()) == pytest.approx([0.5] * 3, abs=0.12)
    assert results.table("table-3").loc["CNN+LSTM", "accuracy"] == "not run in this profile"
    assert results.table("table-f").loc["RF+SVM", "and later dates"] == "no date column"
    assert len(results.table("tuned-settings")) == 6
    assert "no date column" in results.summary["conclusions"][2]["evidence"]


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("datasets", "[isot, isot]", "twice"),
        ("datasets", "[ans]", "arabic"),
        ("reruns", "101", "less than or equal to 100"),
        ("test_sizes", "[0.5]", "a share for each"),
        ("grid_selectors", "[chi2]", "chi-square"),
    ],
)
def test_impossible_parameters_are_refused(tmp_path, name, value, message):
    done = lab("run", "ensemble", "-p", name, value, cwd=tmp_path)
    assert done.returncode != 0
    assert message in " ".join(done.stderr.split())


def test_only_the_third_datasets_printed_f1_is_impossible():
    claims = ClaimsFile.read(ROOT / "params/claims/ensemble.yaml")
    assert [row["source"] for row in claims.impossible_scores()] == ["Section 5.4, Dataset 3"]


def test_no_text_repeats_and_no_day_is_shared_once_the_leaks_are_closed(runner):
    corpus = load_corpus("generated-isot", rows=400)
    corpus.columns.loc[0, "date"] = "not a date"
    conditions = source_leaks.closing_leaks(runner, corpus, 0.3)
    free, later = conditions[source_leaks.LEAK_FREE], conditions["and later dates"].split
    kept = free.text.iloc[np.concatenate([free.split.train, free.split.test])]
    assert kept.is_unique
    assert len(kept) == corpus.text.nunique() < 400
    dates = pd.to_datetime(corpus.columns["date"], format="%B %d, %Y", errors="coerce")
    assert dates[later.train].max() < dates[later.test].min()
    assert 0 not in {*later.train, *later.test}


def test_dates_that_part_the_classes_give_no_split():
    corpus = Corpus("own", np.repeat([0, 1], 50))
    dated = replace(corpus, columns=pd.DataFrame({"date": pd.date_range("2020", periods=100)}))
    assert isinstance(source_leaks.split_by_date(dated, np.ones(100, bool), 0.3), NotRun)


def test_a_model_is_scored_on_each_corpus_apart(runner):
    def corpus(real, fake, repeats):
        texts, y = pd.Series([real, fake] * repeats), np.tile([0, 1], repeats)
        return Holdout(texts, y, texts, y)

    texts = {"one": corpus("up", "down", 3), "reversed": corpus("down", "up", 5)}
    model = make_pipeline(TermCounts(), DecisionTreeClassifier())
    outcomes = source_leaks.across_corpora(runner, model, texts).values()
    assert [np.sum(o.predicted == o.truth) for o in outcomes] == [6, 0, 0, 10]


def test_tuning_finds_the_depth_that_a_pattern_needs_without_the_test_rows(runner):
    X = np.random.default_rng(0).integers(2, size=(200, 2))
    models = {"tree": DecisionTreeClassifier(), "absent": NotRun("off")}
    grids = {name: {"max_depth": [1, 2]} for name in models}
    data = Holdout(X, X[:, 0] ^ X[:, 1], None, None)
    assert model_choice.best_settings(runner, models, grids, data, 3) == {"tree": {"max_depth": 2}}
