from pathlib import Path

import numpy as np
import pytest

from fakenews_lab.evaluation.claims import Block, ClaimsFile, impossible_f1


def test_printed_scores_that_cannot_all_be_true():
    assert "at most 0.956" in impossible_f1("0.969", "0.943", "0.958", averaged=True)
    assert "at least 0.99" in impossible_f1("100%", "99%", "98%", averaged=False)
    assert impossible_f1("58.89%", "52.28%", "43.73%", averaged=True) is None
    assert impossible_f1("0.96", "0.94", "0.95", averaged=False) is None


@pytest.mark.parametrize("average", ["binary", "macro", "weighted"])
def test_real_scores_are_never_flagged(average):
    from sklearn.metrics import precision_recall_fscore_support

    rng = np.random.default_rng(0)
    for _ in range(100):
        truth, predicted = rng.random((2, 30)) < rng.uniform(0.2, 0.8, (2, 1))
        three = precision_recall_fscore_support(truth, predicted, average=average, zero_division=0)
        printed = [f"{value:.2f}" for value in three[:3]]
        assert impossible_f1(*printed, averaged=average != "binary") is None


def test_several_printed_lines_make_one_claim():
    lines = [["0.7", "1"], ["0.61", "0.9"], ["0.55", "0.974"]]
    block = Block(source="", dataset=["covid"], columns=["a", "b"], means={"rules": lines})
    assert block.printed() == {("rules", "a"): "0.62", ("rules", "b"): "0.958"}
    assert block.derivation(("rules", "a")) == "the mean of 3 printed lines"


def test_a_claims_file_of_the_first_release_opens_whole():
    claims = ClaimsFile.read(Path(__file__).parent / "fixtures" / "format-1-claims.yaml")
    assert sum(len(block.printed()) for block in claims.claims.values()) == 46
    assert claims.conclusions == {}


def test_a_conclusion_must_rest_on_claims_that_exist():
    with pytest.raises(ValueError, match="rests on 'Table 9'"):
        ClaimsFile.model_validate(
            {
                "paper": {"title": "", "authors": "", "claim": ""},
                "conclusions": {"it works": {"statement": "", "rests_on": ["Table 9"]}},
                "claims": {},
            }
        )
