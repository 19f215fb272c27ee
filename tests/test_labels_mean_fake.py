"""Whatever speaks of fake means fake, or refuses labels that do not say."""

import numpy as np
import pandas as pd
import pytest

from fakenews_lab.errors import LabError
from fakenews_lab.models.binary import fake_codes, fake_position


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
