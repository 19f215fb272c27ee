"""Texts as arrays of word numbers, so that per-word work is done once a distinct word."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags

from fakenews_lab.errors import InvalidValue, check_options


@dataclass(frozen=True)
class Tokens:
    """Text `i` consists of `words[ids[starts[i]:starts[i + 1]]]`."""

    ids: np.ndarray
    starts: np.ndarray
    words: np.ndarray

    def counts(self) -> sparse.csr_matrix:
        """One row a text and one column a word."""
        shape = (len(self.starts) - 1, len(self.words))
        ones = np.ones(len(self.ids), np.float32)
        matrix = sparse.csr_matrix((ones, self.ids.copy(), self.starts.copy()), shape=shape)
        matrix.sum_duplicates()
        return matrix


def check_texts(texts: Iterable[str]) -> None:
    """Looped over, a string would pass for its letters and a table for its column names."""
    if isinstance(texts, str):
        raise InvalidValue("Expected several texts, not one string.")
    if isinstance(texts, Mapping) or getattr(texts, "ndim", 1) != 1:
        raise InvalidValue("Expected one column of texts, not a table.")


def _as_arrow(texts: Iterable[str]) -> pa.Array:
    check_texts(texts)
    given = texts if isinstance(texts, pd.Series | np.ndarray | list) else list(texts)
    array = pa.array(given, pa.large_string(), from_pandas=True)
    return (array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array).fill_null("")


def _without(dropped: np.ndarray, ids: np.ndarray, starts: np.ndarray) -> tuple[np.ndarray, ...]:
    gone = np.flatnonzero(dropped)
    return ids[~dropped], starts - np.searchsorted(gone, starts)


def tokenise(texts: Iterable[str]) -> Tokens:
    """Split at white space. Words are numbered in alphabetical order."""
    lists = pc.utf8_split_whitespace(_as_arrow(texts))
    encoded = lists.flatten().dictionary_encode()
    order = pc.sort_indices(encoded.dictionary).to_numpy()
    words = encoded.dictionary.take(order).to_numpy(zero_copy_only=False)
    ids = np.argsort(order).astype(np.int32)[encoded.indices.to_numpy()]
    starts = lists.offsets.to_numpy().astype(np.int64)
    if len(words) and words[0] == "":  # left by white space at either end of a text
        ids, starts = _without(ids == 0, ids - 1, starts)
        words = words[1:]
    return Tokens(ids, starts, words)


def rewrite_words(texts: Iterable[str], rewrite: Callable[[str], str]) -> pd.Series:
    """Replace each word by `rewrite(word)`, which may be several words or none."""
    tokens = tokenise(texts)
    rewritten = [rewrite(word) for word in tokens.words]
    empty = np.array([not word for word in rewritten], bool)
    ids, starts = _without(empty[tokens.ids], tokens.ids, tokens.starts)
    lists = pa.LargeListArray.from_arrays(starts, pa.array(rewritten, pa.large_string()).take(ids))
    return pd.Series(pc.binary_join(lists, pa.scalar(" ", pa.large_string())), dtype=str)


class TextTransformer(TransformerMixin, BaseEstimator):
    """A transformer whose input is one string a row."""

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags


class WordCleaner(TextTransformer):
    """Turns each text into its cleaned words, joined by spaces. It learns nothing from data."""

    def word_rewriter(self) -> Callable[[str], str]:
        raise NotImplementedError

    def fit(self, X: Iterable[str], y: Any = None) -> Self:
        check_options(self)
        return self

    def transform(self, X: Iterable[str]) -> pd.Series:
        check_options(self)
        return rewrite_words(X, self.word_rewriter())

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        return tags
