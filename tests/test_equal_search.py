from dataclasses import replace

import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, roc_auc_score
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

from fakenews_lab.corpora.corpus import Corpus
from fakenews_lab.corpora.loading import load_corpus
from fakenews_lab.evaluation import leaderboard
from fakenews_lab.evaluation.equal_search import EqualSearch, Method
from fakenews_lab.evaluation.fair_protocol import fair_protocol
from fakenews_lab.evaluation.fitting import fit_model
from fakenews_lab.evaluation.results import NotRun
from fakenews_lab.evaluation.runner import Runner
from fakenews_lab.models.ngram_classifier import NgramClassifier
from fakenews_lab.models.standardised import Standardised

X, Y = make_classification(
    400, 30, n_informative=2, n_redundant=0, weights=[0.75], class_sep=1.5, random_state=0
)


def svm(gamma, C=1, k="all"):
    return make_pipeline(SelectKBest(k=k), SVC(C=C, gamma=gamma))


@pytest.fixture
def search(tmp_path):
    protocol = fair_protocol(Corpus("", Y), np.arange(len(Y)) // 2, 0.25, 3, seed=0)
    return EqualSearch(Runner(jobs=1, cache=tmp_path), protocol, Y)


def folds_of(search):
    return [(fold.train, fold.test) for fold in search.protocol.validation]


def test_the_choice_is_that_of_scikit_learns_cross_validation(search):
    gammas, train = [0.0001, 0.02, 3], search.protocol.split.train
    tuned = search.run({"svm": Method(svm, X, {"gamma": gammas})})[0]["svm"]
    options = {"cv": folds_of(search), "method": "decision_function"}
    margins = [cross_val_predict(svm(gamma), X[train], Y[train], **options) for gamma in gammas]
    areas = [roc_auc_score(Y[train], margin) for margin in margins]
    assert list(leaderboard.candidates({"": tuned})["AUC"].map(float)) == pytest.approx(areas)
    assert tuned.chosen == f"gamma = {gammas[np.argmax(areas)]}"


def test_a_second_round_builds_on_the_first_and_must_beat_it(search):
    grid = {"gamma": [3, 0.1]}
    methods = {"helps": Method(svm, X, grid, {"k": [2]}), "hurts": Method(svm, X, grid, {"k": [0]})}
    tuned = search.run(methods)[0]
    assert tuned["helps"].chosen == "gamma = 0.1, k = 2"
    assert tuned["hurts"].chosen == "gamma = 0.1"


def test_the_cut_rescues_a_method_that_ranks_well_but_names_one_class(search):
    split = search.protocol.split
    assert not LogisticRegression(C=1e-4).fit(X[split.train], Y[split.train]).predict(X).any()
    tested = search.run({"": Method(LogisticRegression, X, {"C": [1e-4]})})[0][""].tested
    assert f1_score(tested.truth, tested.predicted, average="macro") > 0.8


class Drifting(LogisticRegression):
    """Ranks alike in every fit, with a margin that depends on the number of rows."""

    def fit(self, X, y):
        super().fit(X, y)
        self.intercept_ += len(y)
        return self


@pytest.mark.parametrize("target", ["fake", "real"])
def test_a_standardised_margin_keeps_its_cut_from_the_folds_to_the_final_fit(search, target):
    methods = {
        "drifting": Method(Drifting, X, {}),
        "steady": Method(lambda: Standardised(Drifting(), target), X, {}),
    }
    drifting, steady = (each.tested for each in search.run(methods)[0].values())
    assert drifting.one_class
    assert f1_score(steady.truth, steady.predicted, average="macro") > 0.8
    model = Standardised(Drifting(), target).fit(X, np.where(Y, "fake", "real"))
    assert np.mean((model.predict(X) == "fake") == Y) > 0.7


def test_the_test_rows_labels_change_no_choice(search):
    methods = {
        "wide": Method(svm, X, {"gamma": [0.01, 0.1]}),
        "narrow": Method(svm, X, {"gamma": [1]}),
    }
    flipped = Y.copy()
    flipped[search.protocol.split.test] ^= 1
    first, second = search.run(methods)[0], replace(search, fake=flipped).run(methods)[0]
    assert leaderboard.strongest(first, methods) == leaderboard.strongest(second, methods) == "wide"
    assert np.array_equal(first["wide"].tested.predicted, second["wide"].tested.predicted)


def test_a_capped_search_is_stated_and_its_winner_trains_on_every_row(search):
    methods, quick = {"svm": Method(svm, X, {"gamma": [0.02]})}, replace(search, search_rows=50)
    whole, cut = search.run(methods)[0]["svm"], quick.run(methods)[0]["svm"]
    ranked_on = len(cut.tried[cut.chosen].score)
    assert ranked_on <= 50 * len(search.protocol.validation)
    assert not np.array_equal(whole.tried[whole.chosen].score, cut.tried[cut.chosen].score)
    assert np.array_equal(whole.tested.score, cut.tested.score)
    assert not search.caps(methods)
    assert "50 rows a fold" in quick.caps(methods)[0]


def test_a_method_that_fails_is_shown_as_failed(search):
    methods = {"bad": Method(svm, X, {"gamma": [-1]}), "good": Method(svm, X, {"gamma": [-1, 0.1]})}
    tuned = search.run(methods)[0]
    assert isinstance(tuned["bad"].tested, NotRun)
    assert list(leaderboard.winners(tuned).index) == ["good", "bad"]
    assert tuned["good"].chosen == "gamma = 0.1"


def test_the_ngram_models_own_cut_is_the_one_that_its_rivals_get(search):
    corpus = load_corpus("generated-english", rows=len(Y))
    texts = np.where(Y, "hoax ", "audit ") + corpus.text
    model = NgramClassifier([["words"]], [1], cv=folds_of(search), random_state=0)
    fitted, tested = fit_model(model, search.protocol.split.of(texts, Y))
    validated = search.as_tuned(fitted, tested).validated
    assert np.array_equal(validated.predicted, validated.score >= fitted.scorer_.threshold)
