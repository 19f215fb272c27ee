"""No label becomes fake or real unless the user, or its own name, says so."""

import pandas as pd
import pytest

from fakenews_lab.corpora.own import read_corpus
from fakenews_lab.errors import LabError
from tests.own_files import counts, csv, saved

GRADES = ["pants-fire", "false", "half-true", "true"]


def labelled(tmp_path, labels):
    texts = [f"The story of day {n}" for n in range(15 * len(labels))]
    return saved(tmp_path, csv(pd.DataFrame({"text": texts, "label": labels * 15})))


def test_with_both_options_other_labels_are_left_out_and_counted(tmp_path):
    corpus = read_corpus(labelled(tmp_path, GRADES), fake=["false", "pants-fire"], real=["true"])
    assert corpus.fake.tolist() == [1, 1, 0] * 15
    assert corpus.left_out == {"another label": 15}


@pytest.mark.parametrize(
    ("labels", "options", "message"),
    [
        (GRADES, {"fake": ["false"]}, "leaves 'half true', 'pants fire', 'true'"),
        (GRADES, {"real": ["true"]}, "leaves 'false', 'half true', 'pants fire'"),
        (["Fake", "True", "FALSE"], {"fake": ["fake"]}, "leaves 'false', 'true'"),
        (["fake", "unknown"], {"fake": ["fake"]}, "leaves 'unknown'"),
        (["fake", "false"], {"fake": ["fake"]}, "leaves 'false'"),
        (["real", "true"], {"real": ["real"]}, "leaves 'true'"),
        (["fake", "isn't true"], {"fake": ["fake"]}, "leaves .isn't true"),
        (["false", "half-true"], {"fake": ["false"]}, "leaves 'half true'"),
        (["hoax", "fake"], {"fake": ["hoax"]}, "leaves 'fake'"),
        (GRADES, {"fake": ["false"], "real": ["FALSE"]}, "both --fake and --real"),
        (GRADES, {"fake": ["false"], "real": ["ture"]}, "No row has the label 'ture'"),
    ],
)
def test_labels_that_are_left_over_are_listed(tmp_path, labels, options, message):
    with pytest.raises(LabError, match=message):
        read_corpus(labelled(tmp_path, labels), **options)


@pytest.mark.parametrize(
    "labels",
    [
        ["fake", "real", "isn't true"],
        ["fake", "real", "hoax"],
        ["fake", "isn't true"],
        ["fake", "hardly credible"],
        ["possibly fake", "real"],
        ["not fake", "not real"],
        ["isn't fake", "isn't true"],
        ["fake", "true-meta-information"],
        ["false", "true"],
    ],
)
def test_no_guess_unless_two_labels_plainly_name_the_classes(tmp_path, labels):
    with pytest.raises(LabError, match="Say which of them means fake"):
        read_corpus(labelled(tmp_path, labels))


@pytest.mark.parametrize(
    ("labels", "options"),
    [
        (["Fake news", "real"], {}),
        (["fake", "not fake"], {}),
        (["not credible", "credible"], {}),
        (["__label__Fake", "__label__Real"], {}),
        (["gossipcop_fake", "gossipcop_real"], {}),
        (["true", "false"], {"fake": ["true"]}),
        (["true", "false"], {"real": ["false"]}),
        (["false", "true"], {"real": ["true"]}),
        (["fake", "non-fake"], {"fake": ["fake"]}),
        (["not real", "real"], {"real": ["real"]}),
        (["satire", "report"], {"real": ["report"]}),
        (["rumour", "none"], {"real": ["None"]}),
        (["rumour", "none"], {"fake": "rumour", "real": "none"}),
    ],
)
def test_the_first_of_these_labels_is_fake(tmp_path, labels, options):
    assert read_corpus(labelled(tmp_path, labels), **options).fake.tolist() == [1, 0] * 15


def test_a_total_below_the_table_is_left_out(tmp_path):
    path = labelled(tmp_path, ["1", "0"])
    corpus = read_corpus(saved(tmp_path, path.read_text() + "Total,15\n"), fake=["1"])
    assert (counts(corpus), corpus.left_out) == ((15, 15), {"no label, or one used only once": 1})


def test_the_spanish_corpus_spells_fake_in_two_ways(real_data):
    with pytest.raises(LabError, match="leaves 'false', 'true'"):
        read_corpus(real_data / "spanish", label="category", fake=["fake"])
    corpus = read_corpus(real_data / "spanish", label="category", fake=["fake", "false"])
    assert counts(corpus) == (338 + 142 + 286, 338 + 153 + 286)
