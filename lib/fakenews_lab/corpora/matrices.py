"""The INSGA-2 authors' matrices: a line of 0s and 1s a document, ending in 0 for fake."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from fakenews_lab.corpora.corpus import Corpus

_NOT_BITS = "not 0 or 1"
# Table 2 gives General News 136 stems; the other two matrices have one more than it says.
_NEWS_STEMS = (136, 137)
_NEWS_REAL = 21_417
# Table 2's total less its real rows; ISOT's own count; and the count that Table 2 prints.
_NEWS_FAKE = (23_441, 23_481, 24_441)


def read_matrix(files: list[Path]) -> Corpus:
    """The well-formed rows, with each one's place among the rows of the authors' program.

    That program takes the first line as a header and keeps every other line of full width,
    whatever its values. `authors_row` counts from 0 among those, and is -1 for the first line.
    """
    lines = files[0].read_text(encoding="utf-8-sig").split()
    width = lines[0].count(";") + 1 if lines else 0
    full = [line for line in lines if line.count(";") + 1 == width]
    well_formed = re.compile(r"([01];)+[01]")
    places = [place for place, line in enumerate(full) if well_formed.fullmatch(line)]
    if not places:
        raise ValueError("it holds no rows of 0s and 1s separated by semicolons")
    left_out = {
        "not a row of the matrix": len(lines) - len(full),
        _NOT_BITS: len(full) - len(places),
    }
    digits = np.frombuffer("".join(full[n] for n in places).replace(";", "").encode(), np.uint8)
    bits = (digits - ord("0")).reshape(-1, width)
    return Corpus(
        name="",
        fake=(bits[:, -1] == 0).astype(np.int8),
        features=pd.DataFrame(bits[:, :-1], columns=[f"stem {n}" for n in range(1, width)]),
        columns=pd.DataFrame({"authors_row": np.array(places) - 1, "authors_rows": len(full) - 1}),
        left_out={reason: count for reason, count in left_out.items() if count},
    )


def read_news_matrix(files: list[Path]) -> Corpus:
    """`News.csv`, whose contents we have not seen: it must be what the paper's Table 2 says."""
    corpus = read_matrix(files)
    assert corpus.features is not None
    if bad := corpus.left_out.get(_NOT_BITS):
        raise ValueError(f"{bad:,} of its rows hold something other than 0s and 1s")
    stems, fake = corpus.features.shape[1], int(corpus.fake.sum())
    real = len(corpus) - fake
    if stems not in _NEWS_STEMS or real != _NEWS_REAL or fake not in _NEWS_FAKE:
        raise ValueError(
            f"it has {stems} stems, {fake:,} fake and {real:,} real rows, where the paper's "
            f"Table 2 allows {_either(_NEWS_STEMS)} stems, {_either(_NEWS_FAKE)} fake "
            f"and {_NEWS_REAL:,} real rows"
        )
    return corpus


def _either(numbers: tuple[int, ...]) -> str:
    return " or ".join(f"{number:,}" for number in numbers)
