"""The seven classifiers and eleven ensembles of the TruthSeeker paper, at library defaults."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from catboost import CatBoostClassifier
from lightgbm import LGBMClassifier
from sklearn import ensemble
from sklearn.base import BaseEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier
from xgboost import XGBClassifier

from fakenews_lab.models.binary import BinaryClassifier, fake_position
from fakenews_lab.models.classical import nearest_neighbours
from fakenews_lab.models.dense_forest import DenseForest
from fakenews_lab.models.dense_svm import DenseSVM
from fakenews_lab.models.perceptron import MultilayerPerceptron

ISOLATION_FOREST = "Isolation Forest"


class OutlierIsFake(BinaryClassifier):
    """An isolation forest as a classifier. Of the labels it takes only their spelling."""

    def __init__(self, random_state: Any = None) -> None:
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        self._learn_classes([0, 1] if y is None else y)
        self.fake_at_ = fake_position(self.classes_)
        self.forest_ = ensemble.IsolationForest(random_state=self.random_state).fit(X)
        return self

    def decision_function(self, X: Any) -> np.ndarray:
        usual = self.forest_.decision_function(X)
        return -usual if self.fake_at_ else usual


def classifiers(trees: int = 100) -> dict[str, BaseEstimator]:
    """Table 4's rows."""
    return {
        "NB": GaussianNB(),
        "LR": LogisticRegression(),
        "KNN": nearest_neighbours(algorithm="brute"),
        "MLP": MultilayerPerceptron(),
        "SVM": DenseSVM(),
        "DT": DecisionTreeClassifier(),
        "RF": DenseForest(trees),
    }


def ensembles(
    members: Mapping[str, BaseEstimator],
    *,
    trees: int = 100,
    catboost_rounds: int = 1000,
    adaboost_depth: int | None = None,
    seed: int = 0,
) -> dict[str, BaseEstimator]:
    """Table 5's rows. `members` vote, and are stacked."""
    return {
        "AdaBoost": ensemble.AdaBoostClassifier(DecisionTreeClassifier(max_depth=adaboost_depth)),
        "Bagging": ensemble.BaggingClassifier(DecisionTreeClassifier()),
        "CatBoost": CatBoostClassifier(
            iterations=catboost_rounds,
            random_seed=seed,
            thread_count=1,
            verbose=False,
            allow_writing_files=False,
        ),
        "Extra Trees": ensemble.ExtraTreesClassifier(trees),
        "Gradient Boosting": ensemble.GradientBoostingClassifier(n_estimators=trees),
        "HistGradient Boosting": ensemble.HistGradientBoostingClassifier(max_iter=trees),
        ISOLATION_FOREST: OutlierIsFake(),
        "LightGBM": LGBMClassifier(n_estimators=trees, n_jobs=1, verbose=-1, force_col_wise=True),
        "Stacking": ensemble.StackingClassifier(list(members.items()), LogisticRegression()),
        "Voting": ensemble.VotingClassifier(list(members.items()), voting="soft"),
        "XGBoost": XGBClassifier(n_estimators=trees, n_jobs=1),
    }
