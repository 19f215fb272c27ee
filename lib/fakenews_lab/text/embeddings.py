"""A text as the mean of its words' vectors, by Word2Vec or GloVe."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from sklearn.preprocessing import normalize
from sklearn.utils.validation import check_is_fitted

from fakenews_lab.errors import LabError, check_options
from fakenews_lab.text.glove import cooccurrences, train_glove
from fakenews_lab.text.tokens import TextTransformer, Tokens, WordCleaner, tokenise
from fakenews_lab.text.vectorisers import TermWeights

_MOST_PRETRAINED_WORDS = 400_000


@dataclass(frozen=True, eq=False)
class WordVectors:
    words: pd.Series
    vectors: np.ndarray


def read_vectors(path: str | None, cleaner: WordCleaner) -> WordVectors | None:
    """A file in GloVe's or word2vec's text format, or word2vec's binary one (`.bin`).

    Its words are cleaned as the texts are. Where several become one stem, the first is kept:
    these files list the most frequent words first.
    """
    if path is None:
        return None
    from gensim.models import KeyedVectors
    from gensim.utils import open as open_compressed

    file = Path(path).expanduser().resolve()
    try:
        with open_compressed(file, "rb") as lines:
            header = lines.readline().split()
        loaded = KeyedVectors.load_word2vec_format(
            file,
            binary=".bin" in file.suffixes,
            no_header=not (len(header) == 2 and all(map(bytes.isdigit, header))),
            limit=_MOST_PRETRAINED_WORDS,
        )
    except (OSError, EOFError, ValueError, TypeError) as error:
        raise LabError(f"Cannot read {path} as word vectors: {error}.") from error
    words = cleaner.transform(loaded.index_to_key)
    kept = ((words != "") & ~words.str.contains(" ") & ~words.duplicated()).to_numpy()
    if not kept.any() or not loaded.vector_size:
        raise LabError(f"Cannot read {path} as word vectors: it holds none.")
    return WordVectors(words[kept].reset_index(drop=True), loaded.vectors[kept])


def _only(columns: np.ndarray, tokens: Tokens) -> Tokens:
    renumbered = np.full(len(tokens.words), -1, np.int32)
    renumbered[columns] = np.arange(len(columns))
    ids = renumbered[tokens.ids]
    kept = np.flatnonzero(ids >= 0)
    return Tokens(ids[kept], np.searchsorted(kept, tokens.starts), tokens.words[columns])


class MeanVector(TextTransformer):
    """Learns vectors from the cleaned training texts, unless `pretrained` ones are given."""

    def __init__(
        self,
        method: Literal["word2vec", "glove"] = "word2vec",
        dimensions: int = 100,
        epochs: int = 5,
        window: int = 5,
        max_terms: int | None = None,
        min_rows: int = 1,
        pretrained: WordVectors | None = None,
        random_state: int | None = None,
    ) -> None:
        self.method = method
        self.dimensions = dimensions
        self.epochs = epochs
        self.window = window
        self.max_terms = max_terms
        self.min_rows = min_rows
        self.pretrained = pretrained
        self.random_state = random_state

    def fit(self, X: Iterable[str], y: Any = None) -> Self:
        check_options(self)
        if self.pretrained is not None:
            self.words_, self.vectors_ = self.pretrained.words.tolist(), self.pretrained.vectors
            return self
        tokens = tokenise(X)
        vocabulary = TermWeights("counts", self.max_terms, self.min_rows).fit(tokens.counts())
        tokens = _only(vocabulary.columns_, tokens)
        train = {"word2vec": self._word2vec, "glove": self._glove}[self.method]
        self.words_, self.vectors_ = tokens.words.tolist(), train(tokens)
        return self

    def _word2vec(self, tokens: Tokens) -> np.ndarray:
        from gensim.models import Word2Vec

        model = Word2Vec(
            [tokens.words[tokens.ids[a:b]].tolist() for a, b in pairwise(tokens.starts)],
            vector_size=self.dimensions,
            window=self.window,
            epochs=self.epochs,
            min_count=1,
            workers=1,  # with more, gensim is not repeatable
            seed=self.random_state or 0,
        )
        return model.wv[tokens.words.tolist()]

    def _glove(self, tokens: Tokens) -> np.ndarray:
        counts = cooccurrences(tokens.ids, tokens.starts, len(tokens.words), self.window)
        return train_glove(counts, self.dimensions, self.epochs, self.random_state)[0]

    def transform(self, X: Iterable[str]) -> np.ndarray:
        """A text with no known word is all zeros."""
        check_is_fitted(self)
        tokens = tokenise(X)
        row = pd.Index(self.words_).get_indexer(tokens.words)
        known = tokens.counts()[:, row >= 0]
        return (normalize(known, "l1") if known.nnz else known) @ self.vectors_[row[row >= 0]]
