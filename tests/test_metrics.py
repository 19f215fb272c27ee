import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics as stock
from sklearn.model_selection import train_test_split

from benchmarks.calibration import false_differences
from fakenews_lab.errors import LabError
from fakenews_lab.evaluation import metrics
from fakenews_lab.evaluation.results import Difference, NotRun, Predictions
from fakenews_lab.evaluation.splits import folds, grouped_split, random_split


def guesses(truth, seed, skill=1.0, groups=None):
    score = (skill * truth + np.random.default_rng(seed).normal(size=len(truth))).round(1)
    return Predictions(truth, (score > skill / 2).astype(np.int8), score, groups)


TRUTH = (np.random.default_rng(99).random(500) < 0.3).astype(np.int8)


@pytest.mark.parametrize("average", ["macro", "weighted", "fake", "real"])
def test_scores_equal_scikit_learns(average):
    model = guesses(TRUTH, 0)
    how = {"average": average}
    if average in ("fake", "real"):
        how = {"average": "binary", "pos_label": int(average == "fake")}
    expected = [
        stock.accuracy_score(TRUTH, model.predicted),
        *stock.precision_recall_fscore_support(TRUTH, model.predicted, **how)[:3],
        stock.roc_auc_score(TRUTH, model.score),
    ]
    assert [e.value for e in metrics.scores(model, average=average).values()] == pytest.approx(
        expected
    )


def test_intervals_cover_the_true_value_about_95_times_in_100():
    true = {"accuracy": stats.norm.cdf(0.55), "AUC": stats.norm.cdf(1.1 / np.sqrt(2))}
    runs = [metrics.scores(guesses(TRUTH, seed, 1.1), list(true)) for seed in range(200)]
    for name, value in true.items():
        assert 0.9 <= np.mean([run[name].low <= value <= run[name].high for run in runs]) <= 0.99


@pytest.mark.parametrize("metric", ["accuracy", "AUC"])
def test_copies_within_a_group_do_not_narrow_an_interval(metric):
    once = guesses(TRUTH, 0)
    parts = [
        np.repeat(part, 9) for part in (once.truth, once.predicted, once.score, np.arange(500))
    ]
    alone, grouped, rowwise = (
        metrics.score(model, metric)
        for model in (once, Predictions(*parts), Predictions(*parts[:3]))
    )
    assert grouped.high - grouped.low == pytest.approx(alone.high - alone.low, rel=0.12)
    assert rowwise.high - rowwise.low == pytest.approx((alone.high - alone.low) / 3, rel=0.12)


def test_the_paired_test_keeps_its_level_and_finds_a_real_gap():
    null = [metrics.paired_test(guesses(TRUTH, s), guesses(TRUTH, s + 1000)).p for s in range(200)]
    assert np.mean(np.less(null, 0.05)) < 0.09
    strong, weak = guesses(TRUTH, 0, 2.5), guesses(TRUTH, 1)
    assert metrics.paired_test(strong, weak, "F1").direction == "better than"
    assert metrics.paired_test(weak, strong).direction == "worse than"
    assert metrics.paired_test(weak, weak).p == 1


def test_hand_worked_tests_over_runs():
    assert metrics.paired_runs(np.arange(1, 31), np.zeros(30)).p == pytest.approx(2 / 2**30)
    mean = metrics.spread([1, 2, 3])
    assert (mean.value, mean.high) == pytest.approx((2, 2 + 4.3027 / np.sqrt(3)), abs=1e-3)
    corrected = metrics.paired_splits([1, 2, 3], [0, 0, 0], test_size=0.2)
    assert corrected.high == pytest.approx(2 + 4.3027 * np.sqrt(1 / 3 + 1 / 4), abs=1e-3)
    family = pd.Series(
        [Difference(1, p=0.04), NotRun("no"), Difference(1, p=0.01), Difference(1, p=0.03)]
    )
    assert [cell.p for cell in metrics.holm(family).drop(1)] == pytest.approx([0.06, 0.03, 0.06])


def test_a_table_keeps_models_that_did_not_run_and_calls_out_one_class():
    flat = Predictions(TRUTH, np.zeros(500, np.int8), np.zeros(500))
    table = metrics.score_table({"flat": flat, "absent": NotRun("why")})
    assert table.loc["flat", "F1"].remark == "predicts one class only"
    assert table.loc["absent"].tolist() == [NotRun("why")] * 5


def test_a_random_split_is_scikit_learns():
    expected = train_test_split(np.arange(500), test_size=0.2, random_state=42)[1]
    assert np.array_equal(random_split(TRUTH, 0.2, 42, stratify=False).test, expected)


@pytest.mark.parametrize("seed", range(10))
def test_groups_stay_on_one_side(seed):
    groups = np.random.default_rng(seed).integers(40, size=500) * 2 + TRUTH
    holdout, five = grouped_split(TRUTH, groups, 0.2, seed), folds(TRUTH, 5, seed, groups)
    for split in (holdout, *five):
        assert not set(groups[split.train]) & set(groups[split.test])
        assert sorted([*split.train, *split.test]) == list(range(500))
        assert 75 <= len(split.test) <= 125
        assert TRUTH[split.test].mean() == pytest.approx(TRUTH.mean(), abs=0.07)
    assert sorted(np.concatenate([fold.test for fold in five])) == list(range(500))


def test_too_few_rows_or_groups_is_a_clear_error():
    with pytest.raises(LabError, match="each class needs 5"):
        folds(np.array([0] * 20 + [1] * 4), 5, 0)
    with pytest.raises(LabError, match="Too few groups"):
        grouped_split(TRUTH, TRUTH, 0.2, 0)


def answers(truth, wrong, groups=None):
    predicted = truth ^ wrong
    return Predictions(truth, predicted, predicted, groups)


@pytest.mark.parametrize(("first_only", "second_only"), [(4, 0), (6, 0), (9, 2), (30, 14)])
def test_on_rows_the_paired_test_is_mcnemars_exact_test(first_only, second_only):
    rows = np.arange(500)
    first, second = answers(TRUTH, rows < second_only), answers(TRUTH, rows >= 500 - first_only)
    test = metrics.paired_test(first, second)
    assert test.p == pytest.approx(stats.binomtest(first_only, first_only + second_only).pvalue)
    assert test.p < 0.05 or test.low <= 0


def test_on_groups_the_paired_test_is_scipys_permutation_test():
    groups = np.arange(500) % 7
    pair = guesses(TRUTH, 0, 1.6, groups), guesses(TRUTH, 1, 1, groups)

    def gap(*sides):
        first, second = (
            np.choose(side.astype(int)[groups], [model.predicted for model in pair])
            for side in sides
        )
        return stock.f1_score(TRUTH, first) - stock.f1_score(TRUTH, second)

    expected = stats.permutation_test((np.zeros(7), np.ones(7)), gap, permutation_type="samples")
    assert metrics.paired_test(*pair, "F1", "fake").p == pytest.approx(expected.pvalue)


@pytest.mark.parametrize(("groups", "error"), [(4, 0.2), (10, 0.2), (100, 0.2), (500, 0.005)])
def test_the_paired_test_holds_its_level(groups, error):
    # A true level of 0.05 passes 0.085 in one such simulation of a hundred.
    assert false_differences(groups, error, 200) <= 0.085


@pytest.mark.parametrize("metric", metrics.METRICS)
def test_a_perfect_score_has_an_interval_that_narrows_with_the_evidence(metric):
    rows, groups = (
        metrics.score(answers(TRUTH, False, group), metric) for group in (None, np.arange(500) % 20)
    )
    assert groups.low < rows.low < rows.value == rows.high == 1
    if metric == "accuracy":
        assert rows.low == pytest.approx(stats.binomtest(500, 500).proportion_ci().low)


def test_models_that_agree_on_every_row_may_still_differ_a_little():
    same = metrics.paired_test(answers(TRUTH, False), answers(TRUTH, False))
    assert (same.p, same.low, same.high) == pytest.approx((1, -0.00735, 0.00735), abs=1e-5)


def test_a_test_without_a_p_neither_counts_nor_spoils_the_family():
    family = pd.Series([Difference(1, p=p) for p in (0.04, np.nan, 0.01)])
    adjusted = [cell.p for cell in metrics.holm(family)]
    assert adjusted == pytest.approx([0.04, np.nan, 0.02], nan_ok=True)


@pytest.mark.parametrize(("metric", "average"), [("F1", "Fake"), ("f1", "macro"), ("AUC", "micro")])
def test_unknown_options_are_errors(metric, average):
    with pytest.raises(ValueError, match="is one of"):
        metrics.score(guesses(TRUTH, 0), metric, average)


def test_predictions_given_as_words_score_the_fake_class():
    truth, predicted = np.array(["fake", "fake", "real"]), np.array(["fake", "real", "real"])
    assert metrics.score(Predictions(truth, predicted, np.zeros(3)), "recall", "fake").value == 0.5
