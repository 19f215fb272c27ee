"""The study's parts on hand-worked cases, its notebook, and its targets on the real corpora."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import yaml
from scipy import stats
from sklearn.model_selection import KFold

from benchmarks import calibration
from benchmarks import insga2 as benchmark
from fakenews_lab.corpora.corpus import Corpus
from fakenews_lab.corpora.loading import load_corpus
from fakenews_lab.evaluation import (
    front_tables,
    fronts,
    listed_rules,
    printed_fronts,
    rule_baselines,
    stem_folds,
)
from fakenews_lab.evaluation.claims import ClaimsFile
from fakenews_lab.evaluation.results import Difference, Predictions
from fakenews_lab.evaluation.runner import Runner
from fakenews_lab.evaluation.splits import Split, folds
from fakenews_lab.evaluation.stem_data import stem_data
from fakenews_lab.models.evolved_rules import EvolvedRuleClassifier
from fakenews_lab.models.similarity_rules import SimilarityRuleClassifier
from fakenews_lab.reporting import front_conclusions
from fakenews_lab.reporting.front_text import wins
from fakenews_lab.text.stems import count_stems, frequency_weights
from tests.support import ROOT, lab, run_study

TINY = {
    "rows": 600,
    "folds": 3,
    "runs": 2,
    "paired_runs": 6,
    "random_runs": 5,
    "generations": 30,
    "improved_runs": 1,
    "network_datasets": [],
}


@pytest.fixture
def runner(tmp_path):
    return Runner(seed=42, jobs=1, cache=tmp_path / "cache")


def test_equation_1_weighs_cleaned_stems():
    counts, stems = count_stems(
        ["The 2 viruses are spreading!", "Spread, spreads; virus 19 spread"]
    )
    assert frequency_weights(counts, stems).to_dict() == {"spread": 1.0, "virus": 0.5}


def test_the_vocabulary_comes_from_training_rows(runner):
    texts = pd.Series(["cat cat dog", "cat dog owl", "fox fox fox fox dog"])
    corpus, split = Corpus("", np.array([0, 1, 1]), texts), Split(np.array([0, 1]), np.array([2]))
    data = stem_data(corpus, [split], 2, runner)
    assert data.vocabularies[0].tolist() == ["cat", "dog"]
    assert data.matrices[0].X_test.tolist() == [[0, 1]]


def test_hypervolume_is_the_area_under_the_steps():
    front = np.array([[0.9, 0.2], [0.5, 0.6], [0.4, 0.5], [0.3, 1.0]])
    assert fronts.hypervolume(front) == pytest.approx(0.9 * 0.2 + 0.5 * 0.4 + 0.3 * 0.4)


def test_fold_statistics_are_those_of_one_run_and_remember_each():
    two = [np.array([[0.2, 1], [0.4, 0.8]]), np.array([[0.9, 0.3]])]
    runs = pd.DataFrame({"method": "m", "fold": 0, "front": two})
    precision = front_tables.fold_statistics(runs).loc["m", "1"]["precision"]
    assert [float(cell) for cell in precision] == pytest.approx([0.6, 0.55, 0.65, 0.05])
    assert precision["mean"].reruns == pytest.approx((0.3, 0.9))


def test_listed_rules_are_chosen_on_training_rows():
    trained = np.array([[0.9, 0.5], [0.6, 0.95], [0.5, 1]])
    held_out = np.array([[0.1, 1], [0.2, 0.4], [0.8, 0.9]])
    runs = pd.DataFrame({"dataset": ["d"], "front": [held_out], "trained": [trained]})
    listed = listed_rules.listed(runs, {"d": 0.93})
    assert listed["front"][0].tolist() == held_out[1:].tolist()
    assert listed_rules.most_precise(listed)["front"][0].tolist() == [[0.2, 0.4]]


def test_recall_is_compared_with_as_many_rows_flagged():
    # The rule flags 4 rows and catches 2 of 3 fakes. The rival's top 4 hold 2 and half of a tie.
    truth, score = np.array([1, 1, 0, 1, 0, 0]), np.array([9, 8, 7, 5, 5, 1])
    runs = pd.DataFrame({"dataset": "d", "fold": [0, 1], "front": [np.array([[0.5, 2 / 3]])] * 2})
    rival = {("d", "b"): [Predictions(truth, truth, score)] * 2}
    assert listed_rules.recall_leads(runs, rival, "b")["d"].value == pytest.approx(-0.5 / 3)
    at_its_own_cut = listed_rules.recall_leads(runs, rival, "b", as_many_flags=False)
    assert at_its_own_cut["d"].value == pytest.approx(2 / 3 - 1)


def test_the_fair_folds_have_no_dateline_and_no_copy_in_training(runner):
    corpus = load_corpus("generated-english", rows=100)
    text = corpus.text.where(corpus.fake == 1, "PARIS (Reuters) - " + corpus.text)
    twice = replace(corpus, text=text).take(np.tile(np.arange(100), 2))
    closed = stem_folds.without_leaks(twice)
    found = stem_folds.leaks(
        {
            "open": stem_data(twice, stem_folds.papers_folds(twice, 5, 0), 20, runner),
            "closed": stem_data(closed, folds(closed.fake, 5, 0, closed.group), 20, runner),
        }
    )
    assert found.loc["open"].tolist() == [pytest.approx(160, abs=20), 100, 0]
    assert found.loc["closed"].tolist() == [0, 0, 0]
    assert {type(count) for count in found.to_numpy().flat} == {int}


def test_the_ablation_sees_no_test_row(runner):
    corpus = load_corpus("generated-covid-matrix", rows=200)
    data = stem_data(corpus, folds(corpus.fake, 4, 0), 0, runner)
    for outer, inner in zip(data.splits, fronts.inside_training(data, 0).splits, strict=True):
        assert sorted([*inner.train, *inner.test]) == sorted(outer.train)


def test_the_ablation_keeps_ten_outlets_apart(runner):
    corpus = load_corpus("generated-covid-matrix", rows=200)
    corpus = replace(corpus, group=pd.Series(np.arange(200) % 5 + 5 * corpus.fake))
    data = stem_data(corpus, folds(corpus.fake, 5, 0, corpus.group), 0, runner)
    for outer, inner in zip(data.splits, fronts.inside_training(data, 0).splits, strict=True):
        assert sorted([*inner.train, *inner.test]) == sorted(outer.train)
        assert not set(corpus.group[inner.train]) & set(corpus.group[inner.test])


def test_each_cut_adds_the_most_hypervolume():
    rng = np.random.default_rng(0)
    wanted = rng.integers(2, size=60)
    scores = wanted + rng.normal(size=60)

    def area(cuts):
        return fronts.hypervolume(fronts.front_of(scores[:, None] >= np.array(cuts), wanted))

    cuts = fronts.best_cuts(scores, wanted, 60)
    for count in range(4):
        best = max(area([*cuts[:count], cut]) for cut in scores)
        assert area(cuts[: count + 1]) == pytest.approx(best)
    assert area(cuts) == pytest.approx(area(scores))


def two_folds():
    return pd.DataFrame(
        {"dataset": "d", "target": "fake", "method": "m", "fold": [0, 1]}
        | {"front": [np.array([[0.2, 0.9]]), np.array([[0.4, 0.7]])]}
    )


def test_table_14_is_welchs_test_with_its_sign():
    truth = np.array([0, 0, 1, 1])
    parts = [Predictions(truth, guess, guess) for guess in (truth, np.array([0, 1, 1, 1]))]
    gap = rule_baselines.t_tests({("d", "b"): parts}, two_folds(), ["m"]).iloc[0]["m", "recall"]
    welch = stats.ttest_ind([0.9, 0.7], [1, 0.75], equal_var=False)
    expected = [-0.075, *welch.confidence_interval(), welch.pvalue]
    assert [gap.value, gap.low, gap.high, gap.p] == pytest.approx(expected)


def test_the_slip_is_named_only_where_random_rules_match_and_the_rest_is_said():
    assert "slip" in front_conclusions.on_printed_scores(pd.Series([0.004, -0.011]), 0.015)
    assert "slip" not in front_conclusions.on_printed_scores(pd.Series([0.004, 0.2]), 0.015)
    rows = [("A", "fake", "precision"), ("B", "fake", "precision")]
    index = pd.MultiIndex.from_tuples(rows, names=["dataset", "class", "score"])
    means = pd.DataFrame({printed_fronts.PAPER: [0.34, 0.54], "random": [0.34, 0.24]}, index)
    sentence = front_conclusions.on_unexplained(means, "random", 0.015)
    assert sentence.endswith("our version of B, fake class (0.54 against 0.24).")


def test_only_a_significant_gain_is_a_win():
    tests = {"A": Difference(0.1, p=0.01), "B": Difference(0.1, p=0.3), "C": Difference(-1, p=0.0)}
    assert wins(pd.Series(tests), "chance") == (
        "beats chance on A, and loses to it on C, and cannot be told from it on B"
    )


def test_the_benchmark_scripts_find_the_same_fronts(tmp_path, monkeypatch):
    monkeypatch.setattr(benchmark, "RUNS", 1)
    monkeypatch.setattr(benchmark, "FOLDS", 2)
    data = benchmark.prepare(200)
    ours = benchmark.ours(data, Runner(jobs=1, cache=tmp_path))
    for script in (benchmark.plain, *benchmark.PEERS.values()):
        theirs = script(data, 1)
        assert ours.noisy == pytest.approx(theirs.noisy)
        assert all(np.mean(ours.exact[key] == theirs.exact[key]) > 0.98 for key in theirs.exact)


def test_the_notebook_finds_the_planted_signal(tmp_path):
    results = run_study("insga2", tmp_path, datasets=["covid-matrix", "gossipcop"], **TINY)
    headline = results.headline
    assert headline["random_precision"] == pytest.approx(0.34, abs=0.03)
    assert headline["hypervolume_improved"] > 0.85
    assert headline["hypervolume_improved"] > headline["hypervolume_cdl"]
    assert (
        min(headline["hypervolume_cd"], headline["hypervolume_cdl"])
        > headline["hypervolume_random"]
    )
    assert set(results.claims["verdict"]) == {"not tested"}
    assert {(c["reproduces"], c["holds_up"]) for c in results.summary["conclusions"]} == {
        ("not tested", "not tested")
    }
    rule = results.table("table-m")["stems"]
    assert "hoax" in " ".join(rule.iloc[: len(rule) // 2])


def test_an_own_file_with_shuffled_labels_scores_at_chance(tmp_path):
    corpus = load_corpus("generated-english", rows=600)
    table = {"text": corpus.text, "label": np.where(corpus.fake, "fake", "real")}
    pd.DataFrame(table).to_csv(tmp_path / "mine.csv", index=False)
    results = run_study("insga2", tmp_path, "--data", "mine.csv", shuffle_labels=True, **TINY)
    headline = results.headline
    assert headline.pop("authors_folds_largest_gap") is None
    assert all(0.42 < value < 0.62 for value in headline.values())
    assert "The improved learner cannot be told from chance" in results.html


@pytest.mark.parametrize(
    ("name", "value"),
    [("datasets", ["ans"]), ("datasets", ["isot", "generated-isot"]), ("tau", 45),
     ("pretrained_datasets", ["covid-matrix"]), ("similarity", "AND"), ("validation_size", 0.9)],
)  # fmt: skip
def test_impossible_parameters_are_refused(tmp_path, name, value):
    (tmp_path / "given.yaml").write_text(yaml.safe_dump({name: value}))
    done = lab("run", "insga2", "-f", "given.yaml", cwd=tmp_path)
    assert done.returncode != 0
    assert f"'{name}'" in done.stderr


def held_out_runs(name, methods, runner):
    corpus = load_corpus(name)
    data = stem_data(corpus, folds(corpus.fake, 5, 42), 135, runner)
    return fronts.run_fronts(runner, methods, {name: data}, 2, ["fake"])


def test_on_the_covid_matrix_random_rules_match_table_5_and_ours_detect(real_data, runner):
    methods = {"random": SimilarityRuleClassifier(generations=0), "ours": EvolvedRuleClassifier()}
    runs = held_out_runs("covid-matrix", methods, runner)
    precision, recall = front_tables.fold_means(front_tables.where(runs, method="random")).mean(0)
    assert 0.32 < precision < 0.35 and 0.81 < recall < 0.93
    assert front_tables.where(runs, method="ours")["held_out"].mean() >= 0.65


@pytest.mark.parametrize(("name", "file"), [("covid", "Covid"), ("syria", "Syrian")])
def test_the_folds_are_those_of_the_authors_program(real_data, name, file):
    rows = (
        pd.read_csv(real_data / "insga2-matrices" / f"{file}.csv", sep=";").dropna().astype(float)
    )
    corpus = load_corpus(f"{name}-matrix")
    theirs = KFold(5, shuffle=True, random_state=42).split(rows)
    for ours, (_, test) in zip(stem_folds.papers_folds(corpus, 5, 7), theirs, strict=True):
        expected = rows.iloc[test].query(f"`{rows.columns[-1]}` <= 1").iloc[:, :-1]
        assert np.array_equal(corpus.features.iloc[ours.test], expected)


def test_random_rules_match_every_printed_fold_precision(real_data, runner):
    claims = ClaimsFile.read(ROOT / "params/claims/insga2.yaml").claims
    keys = [(name, target) for name in calibration.MATRICES for target in fronts.CLASSES]
    printed = {key: claims[f"Table {number}"] for number, key in enumerate(keys, 5)}
    table = printed_fronts.fold_precisions(calibration.arm_runs(runner, ["public code"]), printed)
    assert len(table) == 20
    assert (table["printed"] - table["public code"]).abs().max() < 0.015


def test_the_rule_keeps_our_own_results_and_rejects_shifted_ones(real_data, tmp_path):
    rates = calibration.verdict_rates(["public code"], tmp_path, jobs=1).loc["public code"]
    assert rates["another seed"] <= 0.02
    assert rates["means shifted by 0.10"] >= 0.8


@pytest.mark.parametrize("name", ["isot", "gossipcop"])
def test_the_rules_come_near_logistic_regression(real_data, runner, name):
    learner = EvolvedRuleClassifier()
    runs = held_out_runs(name, {"ours": learner, "linear": fronts.LinearReference(learner)}, runner)
    volumes = runs.groupby("method")["held_out"].mean()
    assert volumes["ours"] > volumes["linear"] - 0.02
