"""Finding rows that repeat each other."""

import re
import unicodedata
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from fakenews_lab.evaluation.splits import group_codes
from fakenews_lab.text.arabic import DIACRITICS
from fakenews_lab.text.ngrams import count_words_and_pairs
from fakenews_lab.text.tokens import rewrite_words

# What is left of an accent typed alone, and what only sets an emoji's style or replaces a bad byte.
_NOISE = re.compile(r"(?<= )[\u0300-\u036f]+|[\ufe00-\ufe0f\ufffc\ufffd]")
# Two texts that share 70% of their terms agree on a whole band 999 times in 1,000.
_BANDS, _HASHES_A_BAND = 25, 4
_PAIRS_AT_A_TIME = 20_000


@cache
def _spelt(character: str) -> str:
    """Letters, digits and vowel signs stay. An emoji or a Chinese character is a word by itself."""
    kind, name = unicodedata.category(character), unicodedata.name(character, "")
    if kind in ("So", "Co", "Cn") or name.startswith(("CJK", "EMOJI")):
        return f" {character} "
    if DIACRITICS.match(character):  # optional in Arabic, and no model here sees them
        return ""
    return character if kind[0] in "LMN" else " "


def _plain_word(word: str) -> str:
    word = _NOISE.sub(" ", unicodedata.normalize("NFKC", word).casefold())
    return " ".join("".join(map(_spelt, word)).split())


def _plain(texts: pd.Series) -> pd.Series:
    """Each text's words. A text that has none is one word: its punctuation."""
    plain = rewrite_words(texts, _plain_word)
    bare = np.flatnonzero(plain == "")
    given = pd.Series(texts, dtype=str).iloc[bare].fillna("")
    plain.iloc[bare] = ["".join(text.split()) for text in given]
    return plain


def exact_duplicate_groups(texts: pd.Series) -> np.ndarray:
    """One number a row, shared by texts that differ only in case, spacing or punctuation."""
    return pd.factorize(_plain(texts))[0]


def _components(first: np.ndarray, second: np.ndarray, size: int) -> np.ndarray:
    links = sparse.coo_matrix((np.ones(len(first), bool), (first, second)), shape=(size, size))
    return connected_components(links, directed=False)[1]


def _min_hashes(terms: sparse.csr_matrix) -> np.ndarray:
    """Two rows agree in a column about as often as they share a term."""
    rng = np.random.default_rng(0)
    hashes = np.empty((terms.shape[0], _BANDS * _HASHES_A_BAND), np.uint32)
    for column in hashes.T:
        drawn = rng.integers(2**32, size=terms.shape[1], dtype=np.uint32)
        column[:] = np.minimum.reduceat(drawn.take(terms.indices), terms.indptr[:-1])
    return hashes


def _candidates(hashes: np.ndarray) -> np.ndarray:
    """Rows that agree on a band. Each meets two others of its bucket, so the work stays linear."""
    size, pairs = len(hashes), []
    for band in np.split(hashes, _BANDS, axis=1):
        key = pd.util.hash_pandas_object(pd.DataFrame(band), index=False).to_numpy()
        order = np.argsort(key, kind="stable")
        ordered = key[order]
        later = 1 + np.flatnonzero(ordered[1:] == ordered[:-1])
        for earlier in (later - 1, np.searchsorted(ordered, ordered[later])):
            pairs.append(order[earlier] * size + order[later])
    return np.column_stack(np.divmod(np.unique(np.concatenate(pairs)), size))


def _similar_pairs(terms: sparse.csr_matrix, similarity: float) -> np.ndarray:
    hashes, sizes = _min_hashes(terms), np.diff(terms.indptr)
    candidates, found = _candidates(hashes), []
    for pairs in np.array_split(candidates, 1 + len(candidates) // _PAIRS_AT_A_TIME):
        pairs = pairs[(hashes[pairs[:, 0]] == hashes[pairs[:, 1]]).mean(1) >= similarity - 0.2]
        shared = np.diff(terms[pairs[:, 0]].multiply(terms[pairs[:, 1]]).tocsr().indptr)
        found.append(pairs[shared / (sizes[pairs].sum(1) - shared) >= similarity])
    return np.concatenate(found)


def near_duplicate_groups(texts: pd.Series, similarity: float = 0.7) -> np.ndarray:
    """One number a row, shared by exact duplicates and by chains of similar texts.

    Two texts are similar if `similarity` of the words and word pairs in either are in both.
    MinHash proposes the pairs and each is then measured, so no link is false.
    """
    exact, distinct = pd.factorize(_plain(texts))
    terms, _ = count_words_and_pairs(pd.Series(distinct))
    worded = np.flatnonzero(np.diff(terms.indptr))
    if len(worded) < 2:
        return exact
    first, second = worded[_similar_pairs(terms[worded], similarity)].T
    return _components(first, second, len(distinct))[exact]


def merged_groups(*groupings: Any) -> np.ndarray:
    """Rows that share a group in any of the groupings share one here. None is passed over."""
    codes = [group_codes(grouping) for grouping in groupings if grouping is not None]
    first_of_group = [np.unique(code, return_index=True)[1][code] for code in codes]
    rows = np.arange(len(codes[0]))
    return _components(np.tile(rows, len(codes)), np.concatenate(first_of_group), len(rows))
