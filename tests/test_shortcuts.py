import numpy as np
import pandas as pd
import pytest

from fakenews_lab.evaluation.shortcuts import ColumnRule, ContainsRule


def test_contains_rule_learns_the_side_and_takes_the_token_literally():
    texts = ["A (Reuters) x", "B (Reuters) y", "Reuters said", "z"]
    rule = ContainsRule("(Reuters)").fit(texts, [0, 0, 1, 1])
    assert list(rule.predict(["(Reuters)", "Reuters", ""])) == [0, 1, 1]


def test_column_rule_gives_an_unseen_value_the_larger_class():
    rule = ColumnRule().fit(pd.Series(["a", "a", "b", "b", None]), [0, 0, 1, 1, 1])
    assert list(rule.predict(pd.Series(["a", "b", "new", None]))) == [0, 1, 1, 1]


@pytest.mark.parametrize("spell", [int, str])
def test_column_rule_finds_a_range_of_long_numbers(spell):
    rule = ColumnRule().fit(
        [spell(10**12 + n) for n in range(0, 100, 2)], [30 <= n < 60 for n in range(0, 100, 2)]
    )
    assert list(rule.predict([spell(10**12 + n) for n in (11, 45, 91)])) == [False, True, False]


def test_evidence_by_hand():
    # Two pure bins of two rows. The second row of a bin follows the first with chance
    # 1.5 / 2 under the loose prior, and 11 / 21 under the firm one; by chance alone, 1 / 2.
    expected = 0.9 * (0.75 / 0.5) ** 2 + 0.1 * (11 / 21 / 0.5) ** 2
    assert np.exp(ColumnRule().evidence(list("aabb"), [0, 0, 1, 1])) == pytest.approx(expected)
    assert ColumnRule().evidence(list("abcd"), [0, 0, 0, 1]) == pytest.approx(0)


def test_column_rule_refuses_two_columns():
    with pytest.raises(ValueError, match="one column"):
        ColumnRule().fit(np.zeros((4, 2)), [0, 1, 0, 1])
