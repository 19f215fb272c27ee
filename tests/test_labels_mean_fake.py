"""Whatever speaks of fake means fake, or refuses labels that do not say."""

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.ensemble import IsolationForest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import get_scorer, precision_score, recall_score, roc_auc_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MaxAbsScaler
from sklearn.svm import LinearSVC

from fakenews_lab.errors import LabError
from fakenews_lab.evaluation.fitting import fit_and_predict
from fakenews_lab.evaluation.runner import Runner
from fakenews_lab.evaluation.shortcuts import ColumnRule
from fakenews_lab.evaluation.splits import Holdout, folds, grouped_split, random_split
from fakenews_lab.models.binary import fake_codes, fake_position
from fakenews_lab.models.boosted_pair import BoostedPair
from fakenews_lab.models.classical import predict_with_score
from fakenews_lab.models.dense_forest import DenseForest
from fakenews_lab.models.dense_svm import DenseSVM
from fakenews_lab.models.evolved_rules import EvolvedRuleClassifier
from fakenews_lab.models.perceptron import MultilayerPerceptron
from fakenews_lab.models.similarity_rules import SimilarityRuleClassifier
from fakenews_lab.models.sparse_forest import SparseForest
from fakenews_lab.models.sparse_neighbours import SparseNeighbours
from fakenews_lab.models.sparse_svm import SparseSVM
from fakenews_lab.models.sparse_trees import DecisionTree, GradientBoosting
from fakenews_lab.models.tabular import OutlierIsFake

RNG = np.random.default_rng(0)
FAKE = (RNG.random(400) < 0.3).astype(int)
WORDS = np.where(FAKE, "fake", "real")
X = (RNG.random((400, 12)) < np.where(FAKE, 0.5, 0.1)[:, None]).astype(float)
STEMS = list("abcdefghijkl")


@pytest.mark.parametrize(
    "labels",
    [
        [1, 0, 1],
        [1.0, 0.0, 1.0],
        [True, False, True],
        ["fake", "real", "fake"],
        ["FAKE", "Real", "fake "],
        pd.Series(["fake", "real", "fake"], index=[7, 8, 9], dtype="category"),
        pd.Series([True, False, True], dtype="boolean"),
    ],
)
def test_labels_that_say_which_is_fake(labels):
    assert fake_codes(labels).tolist() == [1, 0, 1]


@pytest.mark.parametrize(
    "labels",
    [
        [1, 2],
        [-1, 1],
        ["0", "1"],
        ["true", "false"],
        ["fake", "real", "satire"],
        ["fake", None],
        [1, np.nan],
        pd.Series([1, None], dtype="Int64"),
    ],
)
def test_labels_that_do_not_say_are_refused(labels):
    with pytest.raises(LabError, match="do not say which rows are fake"):
        fake_codes(labels)


def test_the_place_of_fake_among_sorted_classes():
    assert [fake_position(np.unique(pair)) for pair in ([1, 0], ["real", "fake"])] == [1, 0]
    with pytest.raises(LabError, match="One fake and one real"):
        fake_position(["FAKE", "fake"])


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(
    "model",
    [
        BoostedPair(LogisticRegression(), LogisticRegression(), 0),
        DecisionTree(),
        DenseForest(10, 0),
        DenseSVM(),
        EvolvedRuleClassifier(generations=5, random_state=0),
        GradientBoosting(10),
        KNeighborsClassifier(2),
        make_pipeline(MaxAbsScaler(), LinearSVC()),
        MultilayerPerceptron(random_state=0),
        OutlierIsFake(0),
        SimilarityRuleClassifier(generations=20, random_state=0),
        SparseForest(10, random_state=0),
        SparseNeighbours(),
        SparseSVM(),
    ],
    ids=lambda model: type(model).__name__,
)
def test_a_model_fitted_on_words_keeps_both_conventions(model):
    fitted = clone(model).fit(X, WORDS)
    assert fitted.classes_.tolist() == ["fake", "real"]
    assert get_scorer("roc_auc")(fitted, X, WORDS) > 0.8
    flagged, score = predict_with_score(fitted, X)
    assert np.array_equal(flagged, fitted.predict(X) == "fake")
    assert roc_auc_score(FAKE, score) > 0.8
    assert flagged[FAKE == 1].mean() > flagged[FAKE == 0].mean() + 0.3


@pytest.mark.parametrize("learner", [EvolvedRuleClassifier, SimilarityRuleClassifier])
def test_rules_fitted_on_words_are_the_rules_for_fake(learner):
    model = learner(generations=20, min_precision=0.9, validation_size=0.3, random_state=0)
    on_words, on_codes = (clone(model).fit(X, y) for y in (WORDS, FAKE))
    assert np.array_equal(on_words.front_, on_codes.front_)
    assert on_words.describe(STEMS) == on_codes.describe(STEMS)
    model.set_params(validation_size=None).fit(X, WORDS)
    assert precision_score(WORDS, model.predict(X), pos_label="fake") >= 0.9
    assert recall_score(WORDS, model.pick(min_recall=0.7).predict(X), pos_label="fake") >= 0.7


@pytest.mark.parametrize(
    "use",
    [
        lambda model, y: model.set_params(min_precision=0.9).fit(X, y),
        lambda model, y: model.pick(min_recall=0.9),
        lambda model, y: model.front_,
        lambda model, y: model.describe(STEMS),
        lambda model, y: predict_with_score(model, X),
        lambda model, y: OutlierIsFake().fit(X, y),
        lambda model, y: Holdout(X, y, X, y),
        lambda model, y: random_split(y, 0.2, 0),
        lambda model, y: grouped_split(y, np.arange(400) // 4, 0.2, 0),
        lambda model, y: folds(y, 3, 0),
    ],
)
@pytest.mark.parametrize("labels", [(2, 1), ("trusted", "hoax")])
def test_nothing_speaks_of_fake_on_labels_that_do_not_say(use, labels):
    y = np.array(labels)[FAKE]
    model = EvolvedRuleClassifier(generations=0, random_state=0).fit(X, y)
    assert model.score(X, y) > 0.8
    with pytest.raises(LabError, match="do not say which rows are fake"):
        use(model, y)


@pytest.mark.parametrize(
    "divide",
    [
        lambda y: random_split(y, 0.3, 0),
        lambda y: grouped_split(y, np.arange(400) // 2, 0.3, 0),
        lambda y: folds(y, 3, 0)[1],
    ],
)
def test_the_runner_gives_words_the_results_of_codes(divide, tmp_path):
    words = pd.Series(WORDS, index=np.arange(400)[::-1])
    models = {"rule": ColumnRule()}
    on_words, on_codes = (
        Runner(0, 1, cache=tmp_path).fit(models, divide(y).of(X.sum(axis=1), y))["rule"]
        for y in (words, FAKE)
    )
    assert np.array_equal(on_words.truth, FAKE[divide(FAKE).test])
    assert np.array_equal(on_words.score, on_codes.score)
    assert np.mean(on_words.predicted == on_words.truth) > 0.8


def test_answers_that_are_not_labels_are_refused():
    with pytest.raises(LabError, match="do not say"):
        fit_and_predict(IsolationForest(n_estimators=5, random_state=0), Holdout(X, FAKE, X, FAKE))
