"""The TruthSeeker study from end to end, and the protocols that close its leaks."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import train_test_split

from fakenews_lab.corpora.corpus import Corpus
from fakenews_lab.corpora.generated import truthseeker_frame
from fakenews_lab.corpora.loading import load_corpus
from fakenews_lab.corpora.own import read_corpus
from fakenews_lab.corpora.truthseeker_columns import FEATURES, SECOND_LABEL
from fakenews_lab.corpora.truthseeker_sources import corpus_to_study, load_labels
from fakenews_lab.evaluation.claims import ClaimsFile
from fakenews_lab.evaluation.protocols import (
    Protocol,
    copy_second_label,
    label_cross_table,
    protocols_for,
)
from fakenews_lab.evaluation.results import Estimate
from fakenews_lab.evaluation.second_label import Agreement, accuracy_holds_up
from fakenews_lab.evaluation.verdicts import judge
from fakenews_lab.reporting.feature_tables import extreme
from fakenews_lab.reporting.selection_text import accuracy_evidence, seed_search
from fakenews_lab.running.settings import plan
from tests.support import ROOT, lab, run_study

TINY = {
    "rows": 1000,
    "trees": 10,
    "catboost_rounds": 10,
    "feature_counts": [5, 30],
    "population": 4,
    "generations": 1,
    "fitness_trees": 5,
    "fitness_rows": 200,
    "splits": 1,
    "stability_seeds": 3,
    "use_spacy": False,
}


def holds_up(results):
    return [conclusion["holds_up"] for conclusion in results.summary["conclusions"]]


@pytest.fixture
def tweets_only(tmp_path, monkeypatch):
    """A data folder with CONSTRAINT's files, in which fake tweets shout, and a labels.csv."""
    corpus = load_corpus("generated-constraint", rows=450)
    marks = np.where(corpus.fake ^ (np.arange(450) % 10 == 0), "!!", "")
    table = pd.DataFrame(
        {"tweet": corpus.text + marks, "label": np.where(corpus.fake, "fake", "real")}
    )
    data = tmp_path / "data"
    for folder in ("constraint", "truthseeker"):
        (data / folder).mkdir(parents=True)
    names = "Constraint_Train.csv", "Constraint_Val.csv", "english_test_with_labels.csv"
    for start, name in enumerate(names):
        table[start::3].to_csv(data / "constraint" / name, index_label="id")
    frame = truthseeker_frame(5000, np.random.default_rng(0))
    frame[["majority_target", SECOND_LABEL]].to_csv(data / "truthseeker/labels.csv", index=False)
    monkeypatch.setenv("FAKENEWS_LAB_DATA", str(data))
    return data


def test_the_real_labels_agree_as_often_as_the_papers_models_are_right(real_data):
    labels = load_labels("truthseeker-labels", 42, False)
    protocol = Protocol(labels.features, labels.fake, 0.2, 42)
    copied = copy_second_label(protocol)
    assert ((copied.predicted == copied.truth).sum(), len(copied.truth)) == (25_713, 26_840)
    assert np.trace(label_cross_table(protocol)["test rows"]) == 25_713
    agreement = Agreement.of(protocol)
    assert agreement.matching_seeds == [42]
    sentence = seed_search(agreement, labels)
    assert "Of 200 random splits, only seed 42" in sentence
    assert ("reassembled" in sentence) == (not list(real_data.glob("truthseeker/[FT]*.csv")))


def test_agreement_is_counted_on_scikit_learns_splits():
    rng = np.random.default_rng(0)
    fake, differs = rng.integers(2, size=500), rng.random(500) < 0.2
    protocol = Protocol(pd.DataFrame({SECOND_LABEL: 1 - (fake ^ differs)}), fake, 0.2, 0)
    agreement = Agreement.of(protocol, [3, 4])
    for seed in (3, 4):
        in_test = train_test_split(differs, test_size=0.2, random_state=seed)[1]
        assert agreement.by_seed[seed] == 100 - in_test.sum()
    assert agreement.agreeing == 500 - differs.sum()
    assert (agreement.matching_seeds, agreement.chance) == ([], 0)


def test_a_leak_is_inferred_only_where_the_labels_explain_the_printed_accuracy():
    corpus = Corpus("", np.arange(2), title="T")
    near = Agreement(134_198, 128_470, 26_840, pd.Series([25_712, 25_713, 25_714]))
    far = replace(near, agreeing=100_000)
    assert near.matching_seeds == [1]
    assert near.chance == pytest.approx(0.011, abs=0.001)  # normal density: mean 25,694.4, sd 29.6
    answers = [accuracy_holds_up(found, None) for found in (near, far, None)]
    assert answers == ["no", "inconclusive", "not tested"]
    assert "We infer" in accuracy_evidence(near, None, corpus)
    assert "leak" not in accuracy_evidence(far, None, corpus)
    assert "leak" not in accuracy_evidence(near, None, replace(corpus, status="generated"))
    measured = [Estimate(value, value - 0.02, value + 0.02) for value in (0.7, 0.94, 0.955)]
    assert [accuracy_holds_up(near, one) for one in measured] == ["no", "inconclusive", "yes"]


def test_only_scores_that_turn_on_no_guess_can_go_against_the_paper_and_only_with_reruns():
    blocks = ClaimsFile.read(ROOT / "params/claims/truthseeker.yaml").claims
    corpus = Corpus("truthseeker", np.arange(2), status="complete")
    parameters = plan("truthseeker", "paper", {}).parameters.model_dump()

    def against(measured):
        return {
            name
            for name, block in blocks.items()
            for ruling in judge(block, dict.fromkeys(block.printed(), measured), corpus, parameters)
            if ruling.verdict == "not reproduced"
        }

    once = Estimate(0.1, 0.09, 0.11)
    assert against(once) == set()
    assert against(replace(once, reruns=(0.1, 0.101, 0.102))) == {"Table 4", "Table 5"}


def test_a_ranking_keeps_the_models_that_noise_allows():
    levels = {"a": 0.9, "b": 0.89, "c": 0.5}
    cells = pd.Series({name: Estimate(x, x - 0.01, x + 0.01) for name, x in levels.items()})
    top, bottom = extreme(cells, highest=True), extreme(cells, highest=False)
    assert (top.best, top.contenders, bottom.best, bottom.contenders) == (
        "a",
        ["a", "b"],
        "c",
        ["c"],
    )


def test_the_fallback_replaces_only_a_missing_feature_table(tweets_only):
    assert corpus_to_study("truthseeker", "constraint") == "constraint"
    assert corpus_to_study("truthseeker", None) == "truthseeker"
    assert corpus_to_study("truthseeker", "isot") == "truthseeker"
    assert corpus_to_study("isot", "constraint") == "isot"
    assert corpus_to_study("generated-truthseeker", "constraint") == "generated-truthseeker"
    frame = truthseeker_frame(200, np.random.default_rng(0))
    frame.to_csv(tweets_only / "truthseeker/Twitter Analysis.csv")
    assert corpus_to_study("truthseeker", "constraint") == "truthseeker"


def test_without_the_table_real_tweets_are_studied_and_the_stand_in_shows_the_leak(
    tmp_path, tweets_only
):
    results = run_study("truthseeker", tmp_path, **TINY | {"splits": 2})
    assert results.headline == {
        "label_agreement": pytest.approx(0.957, abs=0.02),
        "best_accuracy": pytest.approx(0.9, abs=0.1),
    }
    summary = results.summary
    opening = [*summary["conclusions"], *summary["findings"], *summary["headline_details"].values()]
    assert not any(entry["generated"] for entry in opening)
    assert holds_up(results)[0] == "no" and "not tested" not in holds_up(results)
    assert set(results.claims["verdict"]) == {"not tested"}
    assert "reassembled" not in results.html  # this labels.csv is another one
    marked = [
        path.stem
        for path in (results.folder / "tables").glob("*.tex")
        if "Generated data" in path.read_text("utf-8")
    ]
    assert marked == ["stand-in"]


@pytest.mark.parametrize(
    "name", ["Twitter Analysis.csv", "Features_For_Traditional_ML_Techniques.csv"]
)
def test_neither_the_row_index_nor_the_second_label_reaches_a_leak_free_model(tmp_path, name):
    def protocols(frame):
        frame.to_csv(tmp_path / name)
        corpus = read_corpus(tmp_path / name, languages=["english"], numeric=True)
        return protocols_for(corpus, corpus.features, 0.2, 42)

    frame = truthseeker_frame(400, np.random.default_rng(0))
    first = protocols(frame)
    second = protocols(frame.assign(**{SECOND_LABEL: 1 - frame[SECOND_LABEL]}).rename(lambda n: -n))
    assert list(first) == ["as published", "no second label", "unseen statements"]
    assert list(first["as published"].features) == [SECOND_LABEL, *FEATURES]
    for protocol in first:
        one, other = (vars(found[protocol].holdout(scaled=True)) for found in (first, second))
        same = all(np.array_equal(one[part], other[part]) for part in one)
        assert same == (protocol != "as published")

    strictest, statements = first["unseen statements"], frame["statement"].to_numpy()
    outer, inner = strictest.split, strictest.training_part().split
    parts = outer.train[inner.train], outer.train[inner.test], outer.test
    assert sum(len(set(statements[rows])) for rows in parts) == len(set(statements))


def test_repeated_texts_get_a_protocol_of_their_own():
    def names(texts):
        corpus = Corpus("", np.arange(100) % 2, text=pd.Series(texts))
        return list(protocols_for(corpus, pd.DataFrame(index=range(100)), 0.2, 0))

    assert names([f"text {n}" for n in range(100)]) == ["as published"]
    assert names([f"text {n % 90}" for n in range(100)]) == ["as published", "unseen texts"]


def test_a_publishers_file_shows_the_leak_and_the_planted_signal(tmp_path):
    frame = truthseeker_frame(1500, np.random.default_rng(0))
    frame.to_csv(tmp_path / "Twitter Analysis.csv")
    results = run_study("truthseeker", tmp_path, "--data", "Twitter Analysis.csv", **TINY, reruns=3)
    assert holds_up(results) == ["no", "inconclusive", "inconclusive", "inconclusive"]
    assert results.headline["label_agreement"] == pytest.approx(0.957, abs=0.03)
    assert results.headline["best_accuracy_as_published"] > 0.9
    assert 0.57 < results.headline["best_accuracy_leak_free"] < 0.8
    first_split = results.table("table-c").loc["as published"].set_index("model")["AUC"]
    assert results.table("table-4")["AUC"].to_dict().items() <= first_split.to_dict().items()
    assert SECOND_LABEL in results.table("table-6").index
    claims = results.claims
    counts_left_out = claims["claim"].str.contains("/ 1[05],")
    assert set(claims["verdict"][~counts_left_out]) == {"indicative"}
    assert "Statement 1" not in results.html


def test_shuffled_labels_score_at_chance_on_stand_ins(tmp_path):
    results = run_study("truthseeker", tmp_path, **TINY, shuffle_labels=True)
    assert list(results.headline.values()) == pytest.approx([0.5] * 3, abs=0.1)
    assert results.table("table-c")["AUC"].mean() == pytest.approx(0.5, abs=0.05)
    assert set(results.claims["verdict"]) == set(holds_up(results)) == {"not tested"}


def test_raw_text_runs_on_style_features(tmp_path):
    corpus = load_corpus("generated-constraint", rows=400)
    marks = np.where(corpus.fake ^ (np.arange(400) % 10 == 0), "!!", "")
    table = pd.DataFrame(
        {"text": corpus.text + marks, "label": np.where(corpus.fake, "fake", "real")}
    )
    table.to_csv(tmp_path / "own.csv", index=False)
    results = run_study("truthseeker", tmp_path, "--data", "own.csv", **TINY)
    assert results.headline == {"best_accuracy": pytest.approx(0.9, abs=0.1)}
    assert "15 features: 5 text, 10 lexical" in results.html
    assert "without entities and parts of speech" in results.html
    assert set(results.table("figure-1-values")["features"]) == {5, 15}


def test_a_numeric_table_runs_with_its_groups(tmp_path):
    rng = np.random.default_rng(0)
    fake = np.arange(400) >= 200
    table = pd.DataFrame(rng.normal(size=(400, 3)) + np.outer(fake, [3, 0, 0]), columns=list("abc"))
    table = table.assign(label=np.where(fake, "fake", "real"), site=np.arange(400) % 40)
    table.to_csv(tmp_path / "own.csv")
    results = run_study("truthseeker", tmp_path, "--data", "own.csv", "--group", "site", **TINY)
    assert list(results.table("features").index) == ["a", "b", "c"]
    assert set(results.table("table-c").index) == {"as published", "unseen groups"}
    assert results.headline["best_accuracy"] > 0.8
    assert holds_up(results) == ["not tested", "inconclusive", "not tested", "not tested"]


@pytest.mark.parametrize(
    ("name", "value"), [("members", "[LR, SVM]"), ("feature_counts", "[5, 5]"), ("flip", "2")]
)
def test_impossible_parameters_stop_the_run(tmp_path, name, value):
    done = lab("run", "truthseeker", "-p", name, value, cwd=tmp_path)
    assert done.returncode and f"'{name}' cannot be" in done.stderr
