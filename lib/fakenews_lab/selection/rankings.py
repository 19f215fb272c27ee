"""Columns in order of merit. One ranking serves every number of features."""

from typing import Any, Literal

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.feature_selection import RFE, chi2, f_classif, mutual_info_classif
from sklearn.preprocessing import scale

from fakenews_lab.errors import check_option

UnivariateScore = Literal["anova", "chi-square", "mutual-information"]


def elimination_order(ranker: BaseEstimator, X: Any, y: np.ndarray, fewest: int = 1) -> np.ndarray:
    """Best first. The first k, for any k from `fewest` up, are the columns that `RFE` keeps."""
    X = np.asarray(X, float)
    if fewest >= X.shape[1]:
        return np.arange(X.shape[1])
    if hasattr(clone(ranker), "decision_function"):
        X = scale(X)  # coefficients compare only on one scale
    return np.argsort(RFE(ranker, n_features_to_select=fewest).fit(X, y).ranking_, kind="stable")


def univariate_order(score: str, X: Any, y: np.ndarray, seed: int = 0) -> np.ndarray:
    """Best first. The first k are the columns that `SelectKBest` keeps, ties included."""
    check_option("score", score, UnivariateScore)
    X = np.asarray(X, float)
    if score == "anova":
        merit = f_classif(X, y)[0]
    elif score == "chi-square":
        merit = chi2(X - np.minimum(X.min(axis=0), 0), y)[0]  # it refuses negative values
    else:
        merit = mutual_info_classif(X, y, random_state=seed)
    return np.argsort(np.where(np.isnan(merit), -np.inf, merit), kind="stable")[::-1]
