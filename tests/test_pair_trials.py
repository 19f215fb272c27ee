from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.dummy import DummyClassifier
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import MultinomialNB
from sklearn.tree import DecisionTreeClassifier

from fakenews_lab.corpora.corpus import Corpus
from fakenews_lab.evaluation import pair_answers, pairing
from fakenews_lab.evaluation.feature_grid import UNSELECTED, FeatureGrid
from fakenews_lab.evaluation.pair_trials import Trials, gain, lead, mean_score
from fakenews_lab.evaluation.reruns import seeds_from
from fakenews_lab.evaluation.results import Difference, Estimate, NotRun, Predictions
from fakenews_lab.evaluation.runner import Runner
from fakenews_lab.evaluation.splits import random_split
from fakenews_lab.reporting import pair_text
from fakenews_lab.text.vectorisers import TermCounts

WIN, LOSS, TIE = Difference(0.02, p=0.01), Difference(-0.02, p=0.01), Difference(0.001, p=0.6)


def missing(*counts, rows=400):
    """One run a count, on the same rows, of which it gets the first so many wrong."""
    truth = np.arange(rows) % 2
    answers = [truth ^ (np.arange(rows) < count) for count in counts]
    return [Predictions(truth, answer, answer * 1.0, np.arange(rows)) for answer in answers]


def test_a_steady_gain_on_many_rows_is_found():
    found = gain(missing(10, 12, 8), missing(50, 50, 50))
    assert found.value == pytest.approx(0.1)
    assert found.direction == "better than"
    assert 0 < found.low < 0.1 < found.high


def test_a_gain_that_comes_and_goes_with_the_seed_is_not():
    found = gain(missing(0, 60, 5), missing(50, 50, 50))
    assert found.p == pytest.approx(stats.ttest_1samp([50, -10, 45], 0).pvalue)
    assert found.low < 0 < found.value


def test_four_rows_stay_four_rows_however_many_seeds_repeat_them():
    assert gain(missing(*[0] * 10), missing(*[4] * 10)).p == pytest.approx(0.125)


def test_one_seed_gets_no_test():
    found = lead(missing(0), [missing(100), missing(200)])
    assert (found.value, found.direction) == (0.25, "not distinguishable from")


def test_equal_models_are_rarely_told_apart_when_training_is_a_matter_of_luck():
    rng = np.random.default_rng(0)
    found = [gain(*(missing(*rng.integers(20, 120, 5)) for _ in "ab")).p for _ in range(100)]
    assert np.mean(np.array(found) < 0.05) <= 0.08


def test_a_lead_is_over_the_strongest_rival():
    pair, weak, close, strong = (missing(n, n, n) for n in (40, 100, 42, 10))
    assert lead(pair, [weak]).direction == "better than"
    assert lead(pair, [weak, close]).direction == "not distinguishable from"
    assert lead(pair, [weak, strong]).direction == "worse than"
    assert lead(pair, [weak, strong]).value == pytest.approx(-0.075)
    assert lead(pair, [weak, [NotRun("off")] * 3]) == NotRun("off")


def test_a_mean_is_as_unsure_as_its_seeds():
    found = mean_score(missing(80, 120, 160))
    assert found.value == pytest.approx(0.7)
    assert found.high == pytest.approx(0.7 + 4.303 * 0.1 / 3**0.5, abs=1e-3)


def test_neighbouring_seeds_share_no_rerun():
    assert seeds_from(42, 0) == [42]
    assert len({*seeds_from(42, 3), *seeds_from(43, 3)}) == 8


def test_each_seed_has_its_own_split_training_luck_and_tuning(tmp_path):
    bits = np.random.default_rng(0).integers(2, size=(200, 2))
    words = pd.Series([f"news {'left' * a} {'right' * b}" for a, b in bits])
    corpus = Corpus("own", bits[:, 0] ^ bits[:, 1], words)
    runner = Runner(jobs=1, cache=tmp_path)
    grid = FeatureGrid({"counts": TermCounts()}, {"chi": SelectKBest(chi2)}, runner)
    members = {
        "tree": DecisionTreeClassifier(max_depth=1),
        "coin": DummyClassifier(strategy="uniform"),
    }
    cell = ("counts", UNSELECTED)
    trials = Trials(grid, members, cell, {"tree": {"max_depth": [1, 2]}}, 3)
    splits = {seed: random_split(corpus.fake, 0.3, seed) for seed in seeds_from(0, 3)}

    def entrants(members):
        return {name: (model, cell) for name, model in members.items()}

    runs = trials.run(corpus, words, splits, entrants)
    assert mean_score(runs["tree"]).value == 1
    assert (
        mean_score(replace(trials, search={}).run(corpus, words, splits, entrants)["tree"]).value
        < 0.7
    )
    assert [list(run.groups) for run in runs["tree"]] == [list(s.test) for s in splits.values()]
    assert len({run.predicted.tobytes() for run in runs["coin"]}) == 4
    assert runner.seed == 0


def test_a_stack_is_a_logistic_regression_on_out_of_fold_scores():
    X = np.random.default_rng(0).random((90, 4))
    y = (X[:, 0] > X[:, 1]).astype(int)
    members = {"NB": MultinomialNB(), "DT": DecisionTreeClassifier(random_state=0)}
    stack = pairing.stacked_pairs(["NB+DT"], members, 3)["NB+DT"].fit(X, y)
    scores = [cross_val_predict(m, X, y, cv=3, method="predict_proba") for m in members.values()]
    by_hand = LogisticRegression().fit(np.column_stack([s[:, 1] for s in scores]), y)
    assert stack.final_estimator_.coef_ == pytest.approx(by_hand.coef_)


def test_a_ranking_names_the_contenders_that_noise_allows():
    outcomes = dict(zip("abc", missing(12, 10, 60), strict=True))
    most, least = pairing.extreme(outcomes, "max"), pairing.extreme(outcomes, "min")
    assert (most.best, most.contenders, least.best, least.contenders) == (
        "b",
        ("a", "b"),
        "c",
        ("c",),
    )


@pytest.mark.parametrize(
    ("guess", "others", "tuned", "expected"),
    [
        (TIE, LOSS, True, "inconclusive"),
        (WIN, LOSS, True, "inconclusive"),
        (LOSS, LOSS, True, "no"),
        (LOSS, LOSS, False, "inconclusive"),
        (WIN, WIN, False, "yes"),
        (NotRun("off"), NotRun("off"), True, "not tested"),
    ],
)
def test_other_corpora_cannot_outvote_our_guess_at_the_papers(guess, others, tuned, expected):
    tests = {"ISOT": guess, "COVID": others, "CONSTRAINT": others}
    assert pair_answers.apart(tests, ["ISOT"], tuned=tuned) == expected


def test_the_reading_that_does_best_decides():
    assert pair_answers.kindest(["no", "no", "yes"]) == "yes"
    assert pair_answers.kindest(["no", "inconclusive", "no"]) == "inconclusive"


def test_a_small_run_can_confirm_an_accuracy_but_not_refute_it():
    high, low = Estimate(0.98, 0.97, 0.99), Estimate(0.9, 0.88, 0.92)
    assert pair_answers.reaches([high], 0.97, full_size=False) == "yes"
    assert pair_answers.reaches([low], 0.97, full_size=False) == "inconclusive"
    assert pair_answers.reaches([low], 0.97, full_size=True) == "no"
    assert pair_answers.reaches([], 0.97, full_size=True) == "not tested"


def test_sentences_follow_the_tests():
    found = pair_text.standings({"A": WIN, "B": LOSS, "C": TIE, "D": LOSS})
    assert found.split("; ") == [
        "ahead on A by 2.0 points",
        "behind on B by 2.0 points and D by 2.0 points",
        "not clearly different on C",
    ]
    leads = pd.DataFrame({"stacked": [WIN, LOSS, LOSS, TIE, NotRun("off")]})
    assert pair_text.tally(leads) == "Stacked: ahead in 1 of 4, behind in 2."
