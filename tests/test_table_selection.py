"""The selectors of the TruthSeeker study, against scikit-learn and planted features."""

import random
from functools import partial
from itertools import starmap

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA
from sklearn.dummy import DummyClassifier
from sklearn.feature_selection import RFE, SelectKBest, chi2, f_classif, mutual_info_classif
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from fakenews_lab.evaluation.protocols import Protocol
from fakenews_lab.evaluation.reductions import Selectors, refit
from fakenews_lab.evaluation.results import Difference, NotRun, Predictions
from fakenews_lab.evaluation.runner import Runner
from fakenews_lab.evaluation.selection_contests import (
    MEAN,
    best_models,
    best_sizes,
    gains,
    selectors_win,
)
from fakenews_lab.evaluation.selection_tests import stability_index, tally
from fakenews_lab.models.dense_forest import DenseForest
from fakenews_lab.selection.genetic import GeneticSelector
from fakenews_lab.selection.rankings import elimination_order, univariate_order

PLANTED = [2, 7, 11]
TREE = DecisionTreeClassifier(random_state=0)


@pytest.fixture(scope="module")
def table():
    rng = np.random.default_rng(0)
    y, X = rng.integers(2, size=500), rng.normal(size=(500, 14))
    X[:, PLANTED] += 1.5 * y[:, None]
    X[:, 4] = 0
    return X, y


@parametrize_with_checks([GeneticSelector(GaussianNB(), 3, 1, folds=2, random_state=0)])
def test_the_genetic_selector_keeps_the_estimator_contract(estimator, check):
    check(estimator)


def test_the_genetic_selector_recovers_planted_features(table):
    search = GeneticSelector(GaussianNB(), 16, 8, random_state=0).fit(*table)
    assert search.support_[PLANTED].all() and not search.support_.all()
    best, mean = search.history_.T
    assert (np.diff(best) >= 0).all() and mean[-1] > mean[0]
    assert best[-1] == search.scores_[tuple(search.support_.astype(int))]


def test_no_subset_is_scored_twice_and_groups_stay_in_one_fold(table):
    groups, calls = np.arange(500) // 10, []

    def recording(function, batch):
        calls.extend(batch)
        return starmap(function, batch)

    X = np.column_stack([groups, table[0]])
    search = GeneticSelector(GaussianNB(), 10, 6, fitness_rows=200, random_state=0)
    search.fit(X, table[1], groups, recording)
    subsets = [call[-1] for call in calls]
    assert 10 < len(subsets) == len(set(subsets)) < 70
    _, sample, _, folds, _ = calls[0]
    assert len(sample) == 200 and len(folds) == 5
    assert not any(set(sample[train, 0]) & set(sample[test, 0]) for train, test in folds)


def test_the_search_depends_on_its_own_seed_and_leaves_pythons_alone(table):
    def subsets(seed):
        return GeneticSelector(GaussianNB(), 6, 3, random_state=seed).fit(*table).scores_

    state, first = random.getstate(), subsets(1)
    assert random.getstate() == state
    random.random()
    assert subsets(1) == first != subsets(2)


@pytest.mark.parametrize("ranker", [TREE, LogisticRegression(), DenseForest(20, random_state=0)])
def test_one_elimination_gives_what_rfe_keeps_at_every_size(table, ranker):
    X, y = table
    order = elimination_order(ranker, X * np.arange(1, 15), y, 3)
    assert sorted(order[:3]) == PLANTED
    for count in (3, 6, 10):
        kept = RFE(ranker, n_features_to_select=count).fit(scale(X), y).get_support(indices=True)
        assert sorted(order[:count]) == list(kept)


@pytest.mark.filterwarnings("ignore:.*(constant|invalid value)")
@pytest.mark.parametrize(
    ("name", "statistic"),
    [
        ("anova", f_classif),
        ("chi-square", chi2),
        ("mutual-information", partial(mutual_info_classif, random_state=0)),
    ],
)
def test_one_ranking_gives_what_select_k_best_keeps(table, name, statistic):
    X, y = table
    assert sorted(univariate_order(name, X, y)[:3]) == PLANTED
    X = X - X.min(axis=0)
    order = univariate_order(name, X, y)
    for count in (3, 8, 13):
        kept = SelectKBest(statistic, k=count).fit(X, y).get_support(indices=True)
        assert sorted(order[:count]) == list(kept)


def test_sweeps_equal_pipelines_and_selection_ignores_the_test_rows(table, tmp_path):
    X, y = table
    runner, protocol = Runner(0, 1, cache=tmp_path), Protocol(pd.DataFrame(X), y, 0.2, 0)
    selectors = Selectors([4, 8, 99], TREE, "anova", GeneticSelector(GaussianNB(), 4, 1))
    choice, data = selectors.fit(runner, protocol), protocol.holdout()
    assert choice.counts == [4, 8, 14]
    for method, step in {"RFE": RFE(TREE, n_features_to_select=8), "PCA": PCA(8)}.items():
        ours = refit(runner, {"NB": GaussianNB()}, data, choice, method)["NB", 8]
        stock = make_pipeline(step, GaussianNB()).fit(data.X_train, data.y_train)
        np.testing.assert_allclose(ours.score, stock.predict_proba(data.X_test)[:, 1], atol=1e-8)

    changed, before = X.copy(), runner.computed
    changed[protocol.split.test] = 1e6
    selectors.fit(runner, Protocol(pd.DataFrame(changed), y, 0.2, 0))
    assert runner.computed == before


@pytest.mark.filterwarnings("ignore:.*(constant|invalid value)")
def test_the_searchs_rivals_get_its_rows_and_its_size(table, tmp_path):
    X, y = table
    protocol = Protocol(pd.DataFrame(X), y, 0.2, 0)
    genetic = GeneticSelector(GaussianNB(), 4, 1, fitness_rows=100)
    alike = Selectors([4], TREE, "anova", genetic).fit_alike(Runner(0, 1, cache=tmp_path), protocol)
    seen, size = protocol.split.train[alike.genetic.rows_], alike.genetic.support_.sum()
    assert len(seen) == 100 and alike.counts == [size]
    stock = {"RFE": RFE(TREE, n_features_to_select=size), "SelectKBest": SelectKBest(k=size)}
    for method, selector in stock.items():
        kept = selector.fit(X[seen], y[seen]).get_support(indices=True)
        assert list(alike.columns(method, size)) == list(kept)


def test_selection_is_found_to_help_where_noise_drowns_planted_features(tmp_path):
    rng = np.random.default_rng(0)
    y, X = rng.integers(2, size=1000), rng.normal(size=(1000, 60))
    X[:, PLANTED] += 1.5 * y[:, None]
    runner, models = Runner(0, 1, cache=tmp_path), {"KNN": KNeighborsClassifier(1)}
    selectors = Selectors([3, 50, 99], LogisticRegression(), "anova", GeneticSelector(TREE))
    protocols = [Protocol(pd.DataFrame(X), y, 0.2, seed) for seed in range(5)]
    contests = [best_sizes(runner, models, selectors, protocol) for protocol in protocols]

    data = protocols[0].holdout()
    stock = make_pipeline(StandardScaler(), SelectKBest(k=3), models["KNN"])
    expected = stock.fit(data.X_train, data.y_train).predict(data.X_test)
    assert list(contests[0]["SelectKBest"]["KNN"].predicted) == list(expected)

    def answer(contests):
        means = [gains(contests, m, "all features", 0.2)[MEAN] for m in ("RFE", "SelectKBest")]
        return selectors_win(pd.Series(means), 60)

    assert (answer(contests), answer(contests[:1])) == ("yes", "inconclusive")


def test_a_narrow_table_cannot_speak_against_selection():
    losses = pd.Series([Difference(-0.05, -0.07, -0.03, p=0.001)] * 2)
    assert [selectors_win(losses, features) for features in (30, 31)] == ["inconclusive", "no"]


def test_a_side_fields_its_best_model_without_seeing_the_test_labels(table, tmp_path):
    X, y = table
    protocol = Protocol(pd.DataFrame(X), y, 0.2, 0)
    flipped = y.copy()
    flipped[protocol.split.test] ^= 1
    sides = {"side": {"guess": DummyClassifier(), "NB": GaussianNB()}}
    runner = Runner(0, 1, cache=tmp_path)
    contest = best_models(runner, sides, Protocol(pd.DataFrame(X), flipped, 0.2, 0))
    assert list(contest["side"]) == ["NB"]


def test_stability_by_hand():
    assert stability_index(np.array([[1, 1, 0, 0]] * 3)) == 1
    assert stability_index(np.array([[1, 1, 0, 0], [1, 0, 1, 0]])) == 0
    assert stability_index(np.array([[1, 1, 0, 0], [0, 0, 1, 1]])) == -1


def test_a_tally_counts_only_clear_differences():
    truth = np.arange(400) % 2

    def wrong_on(rows):
        predicted = truth ^ (np.arange(400) < rows)
        return Predictions(truth, predicted, predicted)

    good, close, bad = wrong_on(20), wrong_on(21), wrong_on(120)
    counts = tally([(good, bad), (good, bad), (bad, good), (good, close), (NotRun("absent"), bad)])
    assert counts == {"tests": 4, "better": 2, "worse": 1, "mean change": pytest.approx(0.063125)}
