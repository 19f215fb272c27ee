from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from fakenews_lab.corpora.corpus import Corpus
from fakenews_lab.evaluation import conclusions
from fakenews_lab.evaluation.claims import Block
from fakenews_lab.evaluation.metrics import score
from fakenews_lab.evaluation.reruns import over_reruns, rerun_range, with_reruns
from fakenews_lab.evaluation.results import Difference, Estimate, NotRun, Pick, Predictions
from fakenews_lab.evaluation.verdicts import EXCUSED, Ruling, compare, judge

BLOCK = Block(
    source="Table 1",
    dataset=["isot", "mcintire"],
    guessed=["mcintire"],
    settings={"runs": 10},
    values={"SVM": "0.95"},
)
WHOLE = Corpus("isot", np.zeros(4), title="ISOT", status="complete")
FAR = Estimate(0.9, 0.89, 0.91)


@pytest.mark.parametrize(
    ("measured", "changes", "runs", "verdict", "reason"),
    [
        (Estimate(0.936), {}, 10, "reproduced", "within"),
        (FAR, {}, 10, "not reproduced", "outside what reruns give"),
        (Estimate(0.99, 0.985, 0.995), {}, 10, "not reproduced", "outside what reruns give"),
        (Estimate(0.9, 0.87, 0.93), {}, 10, "inconclusive", "a rerun could"),
        (replace(FAR, reruns=(0.9, 0.88, 0.92)), {}, 10, "inconclusive", "a rerun could"),
        (0.5, {}, 10, "inconclusive", "one run"),
        (0.95, {}, 2, "indicative", "runs is 2, not 10"),
        (0.95, {}, None, "indicative", "runs is unset, not 10"),
        (0.95, {"status": "partial"}, 10, "indicative", "only part"),
        (0.95, {"sampled_from": 9}, 10, "indicative", "a sample of 4"),
        (0.95, {"name": "mcintire"}, 10, "indicative", "our guess"),
        (0.95, {"status": "generated"}, 10, "not tested", "generated"),
        (0.95, {"status": "own"}, 10, "not tested", "not on ISOT"),
        (0.95, {"name": "covid"}, 10, "not tested", "not on ISOT"),
        (NotRun("failed: no memory"), {}, 10, "not tested", "no memory"),
        (Estimate(np.nan), {}, 10, "not tested", "not measured"),
    ],
)
def test_verdicts(measured, changes, runs, verdict, reason):
    (ruling,) = judge(BLOCK, {("SVM", ""): measured}, replace(WHOLE, **changes), {"runs": runs})
    assert ruling.verdict == verdict
    assert reason in ruling.reason


@pytest.mark.parametrize(
    ("changes", "measured", "verdict", "reason"),
    [
        ({"turns_on": ["our grid"]}, FAR, "indicative", "would turn on our grid"),
        ({"readings": {"stem": False}}, FAR, "indicative", "not False (our reading)"),
        ({"may_explain": "our sample"}, FAR, "indicative", "may be our sample"),
        ({"may_explain": "our sample"}, Estimate(0.95), "reproduced", "within"),
        ({"needs_reruns": True}, FAR, "inconclusive", "one run"),
        ({"needs_reruns": True}, over_reruns([0.9, 0.901, 0.899]), "not reproduced", "outside"),
    ],
)
def test_our_guesses_and_single_runs_convict_nobody(changes, measured, verdict, reason):
    block = BLOCK.model_copy(update=changes)
    (ruling,) = judge(block, {("SVM", ""): measured}, WHOLE, {"runs": 10, "stem": True})
    assert ruling.verdict == verdict
    assert reason in ruling.reason


@pytest.mark.parametrize(
    ("printed", "kind", "measured", "verdict"),
    [
        ("95.801%", "score", 0.9481, "reproduced"),
        ("95.801%", "score", Estimate(0.9479, 0.9479, 0.9479), "not reproduced"),
        ("0.9", "score", 0.914, "reproduced"),
        ("3,119", "exact", 3119, "reproduced"),
        ("3,119", "exact", np.int64(3118), "not reproduced"),
        ("RBF", "exact", "rbf", "reproduced"),
        ("RBF", "exact", "linear", "inconclusive"),
        ("SVM", "exact", Pick("KNN", ["SVM"]), "inconclusive"),
        ("SVM", "exact", Pick("KNN", ["Tree"]), "not reproduced"),
        ("1.86e-9", "p", 0.04, "reproduced"),
        ("1.86e-9", "p", 0.06, "inconclusive"),
        ("lower, p = 0.014", "p", Difference(-0.1, p=0.01), "reproduced"),
        ("lower, p = 0.014", "p", Difference(0.1, 0.08, 0.12, p=0.001), "not reproduced"),
        ("lower, p = 0.014", "p", Difference(0.1, 0.01, 0.19, p=0.04), "inconclusive"),
        ("higher, p = 0.014", "p", Difference(0.1, -0.1, 0.3, p=0.2), "inconclusive"),
        ("higher, p = 0.45", "p", Difference(-0.1, p=0.2), "reproduced"),
        ("0.45", "p", Difference(0.1, 0.09, 0.11, p=0.001), "inconclusive"),
    ],
)
def test_the_rule(printed, kind, measured, verdict):
    assert compare(printed, measured, kind)[0] == verdict


def test_a_value_inside_our_interval_is_never_contradicted():
    rng = np.random.default_rng(0)
    for _ in range(200):
        low, printed, high = np.sort(rng.random(3)).round(3)
        measured = Estimate(rng.uniform(low, high), low, high, reruns=(high, high, high))
        assert compare(f"{printed:.3f}", measured, "score")[0] != "not reproduced"


def rates(measure, runs=400):
    """How often another run's value is contradicted: as it is, and shifted by 0.10."""
    pairs = [(measure(), measure().value) for _ in range(runs)]
    return [
        np.mean([compare(f"{v - shift:.3f}", e, "score")[0] == "not reproduced" for e, v in pairs])
        for shift in (0, 0.1)
    ]


@pytest.mark.parametrize(("rows", "skill"), [(100, 0.7), (600, 0.8), (600, 0.995), (5000, 0.7)])
def test_the_rule_on_scores_of_other_test_rows(rows, skill):
    rng = np.random.default_rng(rows)
    truth = np.arange(rows) % 2

    def measure():
        predicted = truth ^ (rng.random(rows) > skill)
        return score(Predictions(truth, predicted, predicted), "accuracy")

    false_alarms, power = rates(measure)
    assert false_alarms <= 0.02
    assert power >= 0.8 or rows == 100


@pytest.mark.parametrize(("reruns", "noise"), [(3, 0.005), (10, 0.015), (10, 0.2)])
def test_the_rule_on_reruns(reruns, noise):
    rng = np.random.default_rng(reruns)
    runs = [
        (over_reruns(rng.normal(0.7, noise, reruns)), rng.normal(0.7, noise)) for _ in range(500)
    ]
    false_alarms, power = (
        np.mean([compare(f"{v - shift:.3f}", e, "score")[0] == "not reproduced" for e, v in runs])
        for shift in (0, 0.1)
    )
    assert false_alarms <= 0.02
    assert power >= 0.8 or noise > 0.1


def test_reruns_are_attached_cell_by_cell():
    table = pd.DataFrame({"F1": [FAR, NotRun("no"), 0.5]}, index=["a", "b", "c"])
    other = pd.DataFrame({"F1": [NotRun("no"), 0.7, Estimate(0.8)]}, index=["c", "b", "a"])
    a, b, c = with_reruns(table, [other])["F1"]
    assert (a, b, c.reruns) == (replace(FAR, reruns=(0.9, 0.8)), NotRun("no"), (0.5,))
    # Student's t at 95% with two degrees of freedom is 4.303.
    reach = 4.303 * 0.1 * np.sqrt(4 / 3)
    assert rerun_range(over_reruns([0.4, 0.5, 0.6])) == pytest.approx(
        (0.5 - reach, 0.5 + reach), abs=1e-3
    )


GAIN, LOSS = Difference(0.1, 0.05, 0.15, p=0.01), Difference(-0.1, -0.15, -0.05, p=0.01)
UNCLEAR, TINY = Difference(0, -0.1, 0.1, p=1), Difference(0, -0.001, 0.001, p=1)


@pytest.mark.parametrize(
    ("tests", "smallest", "answer"),
    [
        ([GAIN, GAIN, UNCLEAR, NotRun("no")], 0, "yes"),
        ([GAIN, GAIN, LOSS], 0, "inconclusive"),
        ([LOSS, LOSS, UNCLEAR], 0, "no"),
        ([LOSS, LOSS, GAIN], 0, "inconclusive"),
        ([UNCLEAR], 0.01, "inconclusive"),
        ([TINY], 0, "inconclusive"),
        ([TINY], 0.01, "no"),
        ([NotRun("no")], 0, "not tested"),
    ],
)
def test_whether_tests_support_a_conclusion(tests, smallest, answer):
    assert conclusions.supported(tests, smallest) == answer


@pytest.mark.parametrize(
    ("verdicts", "found", "answer"),
    [
        (["reproduced"] * 2 + ["inconclusive", "not tested"], None, "yes"),
        (["reproduced", "not reproduced"], None, "inconclusive"),
        (["not reproduced", "indicative"], None, "no"),
        (["not reproduced"], "yes", "yes"),
        (["indicative"], "no", "inconclusive"),
        (["not tested"], "no", "not tested"),
    ],
)
def test_a_conclusion_reproduces_only_on_the_papers_own_terms(verdicts, found, answer):
    rulings = [Ruling(("", ""), "", "", "", 0, verdict, "") for verdict in verdicts]
    assert conclusions.reproduces(rulings, found) == answer


def test_excused_mismatches_are_no_support():
    match = Ruling(("", ""), "", "", "", 0, "reproduced", "")
    excused = replace(match, verdict="indicative", reason=f"{EXCUSED} our sample")
    assert conclusions.reproduces([match, excused, excused]) == "inconclusive"


@pytest.mark.parametrize(
    ("corpora", "answer"),
    [
        ([("covid", "complete")], "inconclusive"),
        ([("truthseeker", "own")], "inconclusive"),
        ([("truthseeker-labels", "complete")], "no"),
        ([("covid", "complete"), ("isot", "partial")], "no"),
    ],
)
def test_one_other_corpus_is_too_little_for_a_no(corpora, answer):
    on = [replace(WHOLE, name=name, status=status) for name, status in corpora]
    assert conclusions.holds_up("no", on, ["truthseeker"]) == answer


def test_a_ranking_answers_a_conclusion():
    winners = [Pick("RF"), Pick("SVM", ["RF"]), Pick("SVM"), NotRun("no")]
    found = [conclusions.among(winner, ["RF"]) for winner in winners]
    assert found == ["yes", "inconclusive", "no", "not tested"]
