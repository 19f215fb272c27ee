"""A random forest for sparse, non-negative rows, such as term weights.

It grows the trees of `RandomForestClassifier`'s defaults (bootstrap, Gini, the square root of the
columns at each node, full depth) from other random draws. Each column is sorted once for the
whole forest, and a node reads only cells that are not zero. That is about four times faster than
scikit-learn, whose forest scikit-learn-intelex also falls back to on sparse input. Trees grow a
node at a time, since `tree_growth.grow` reads every column for a whole level.
"""

from typing import Any

import numpy as np
from numba import njit
from scipy import sparse
from sklearn.utils import Tags, check_random_state
from sklearn.utils.validation import check_non_negative

from fakenews_lab.errors import check_options
from fakenews_lab.models.sparse_products import SparseClassifier
from fakenews_lab.models.tree_growth import Tree, sum_of_leaves

# Cells are numbered by column and then by falling value. This holds each cell's row, column and
# value; where each column starts; and, row by row, the starts, columns and numbers of the cells.
_CELLS = "Tuple((u4[::1], u4[::1], f4[::1], i8[::1], i8[::1], u4[::1], u4[::1]))"
_NODES = "Tuple((i4[::1], f8[::1], i4[::1], f8[::1]))"


def _sorted_cells(X: sparse.csr_matrix) -> tuple[np.ndarray, ...]:
    rows = np.repeat(np.arange(X.shape[0], dtype=np.uint32), np.diff(X.indptr))
    columns = X.indices.astype(np.uint32)
    # The bits of positive floats sort as the floats do.
    order = np.argsort(columns.astype(np.uint64) << 32 | ~X.data.view(np.uint32))
    numbers = np.empty(X.nnz, np.uint32)
    numbers[order] = np.arange(X.nnz)
    starts = np.concatenate([[0], np.bincount(columns, minlength=X.shape[1]).cumsum()])
    by_row = X.indptr.astype(np.int64), columns, numbers
    return rows[order], columns[order], X.data[order], starts.astype(np.int64), *by_row


@njit(cache=True)
def _gather(cells: Any, rows: Any, columns: Any, inside: Any, marked: Any, found: Any) -> Any:
    """The cells of these rows in these columns, read by row or by column: whichever is less."""
    row_of, _, _, column_starts, row_starts, row_columns, row_cells = cells
    count, by_column = 0, 0
    for column in columns:
        by_column += column_starts[column + 1] - column_starts[column]
    if by_column < 2 * len(rows) * len(row_of) / len(inside):
        inside[rows] = True
        for column in columns:
            for cell in range(
                np.uint64(column_starts[column]), np.uint64(column_starts[column + 1])
            ):
                found[np.uint64(count)] = cell
                count += inside[row_of[cell]]
        inside[rows] = False
    else:
        marked[columns] = True
        for row in rows:
            for at in range(np.uint64(row_starts[row]), np.uint64(row_starts[row + 1])):
                if marked[row_columns[at]]:
                    found[count] = row_cells[at]
                    count += 1
        marked[columns] = False
        found[:count].sort()
    return found[:count]


@njit(cache=True, error_model="numpy")
def _best_cut(cells: Any, found: Any, weights: Any, total: float, fakes: float, luck: float) -> Any:
    """The cells above the best threshold, and that threshold. Each column draws up to `luck`."""
    row_of, column_of, value_of = cells[:3]
    best, first, last, threshold = -1.0, 0, 0, 0.0
    start, above, fakes_above, bonus = 0, 0.0, 0.0, luck * np.random.random()
    for at in range(len(found)):
        cell = found[at]
        above += weights[row_of[cell], 0]
        fakes_above += weights[row_of[cell], 1]
        ends = at + 1 == len(found) or column_of[found[at + 1]] != column_of[cell]
        lower = 0.0 if ends else value_of[found[at + 1]]
        if lower < value_of[cell] and above < total:
            # For two classes this ranks cuts as the fall in Gini impurity does.
            gain = (fakes_above * total - fakes * above) ** 2 / (above * (total - above) * total)
            if gain + bonus > best:
                best, first, last = gain + bonus, start, at + 1
                threshold = (lower + value_of[cell]) / 2
        if ends:
            start, above, fakes_above, bonus = at + 1, 0.0, 0.0, luck * np.random.random()
    return found[first:last], threshold


@njit(f"{_NODES}({_CELLS}, f4[:, ::1], i8)", cache=True)
def _grow(cells: Any, weights: Any, seed: int) -> Any:
    """A `Tree`'s arrays and each node's share of fakes. `weights` is draws, and draws if fake."""
    np.random.seed(seed)
    row_of, column_of, width = cells[0], cells[1], len(cells[3]) - 1
    rows = np.flatnonzero(weights[:, 0]).astype(np.uint32)
    columns, drawn = np.arange(width).astype(np.uint32), max(1, int(np.sqrt(width)))
    inside, marked = np.zeros(len(weights), np.bool_), np.zeros(width, np.bool_)
    found = np.empty(len(row_of) + 1, np.uint32)
    column, left = np.zeros(2 * len(rows), np.int32), np.zeros(2 * len(rows), np.int32)
    cut, share, size = np.zeros(len(left)), np.zeros(len(left)), 1
    pending = [
        (0, 0, len(rows), float(len(weights)), float(weights[:, 1].astype(np.float64).sum()))
    ]
    while pending:
        node, start, stop, total, fakes = pending.pop()
        share[node] = fakes / total
        if fakes == 0 or fakes == total:
            continue
        for at in range(drawn):
            other = at + int(np.random.random() * (width - at))
            columns[at], columns[other] = columns[other], columns[at]
        here = rows[start:stop]
        seen = _gather(cells, here, columns[:drawn], inside, marked, found)
        upper, threshold = _best_cut(cells, seen, weights, total, fakes, 1e-9)
        if not len(upper):
            # Every drawn column is constant here, so any one that varies is taken, by luck alone.
            seen = _gather(cells, here, columns, inside, marked, found)
            upper, threshold = _best_cut(cells, seen, weights, total, fakes, 1e9)
        if not len(upper):
            continue
        above, fakes_above, middle = 0.0, 0.0, start
        for cell in upper:
            inside[row_of[cell]] = True
            above += weights[row_of[cell], 0]
            fakes_above += weights[row_of[cell], 1]
        for row in here:
            rows[middle] = row
            middle += not inside[row]
        for at, cell in enumerate(upper):
            rows[middle + at], inside[row_of[cell]] = row_of[cell], False
        column[node], cut[node], left[node] = column_of[upper[0]], threshold, size
        pending.append((size, start, middle, total - above, fakes - fakes_above))
        pending.append((size + 1, middle, stop, above, fakes_above))
        size += 2
    return column[:size].copy(), cut[:size].copy(), left[:size].copy(), share[:size].copy()


class SparseForest(SparseClassifier):
    bootstrap = True
    _floats = (np.float32,)

    def __init__(
        self, n_estimators: int = 100, oob_score: bool = False, random_state: int | None = None
    ) -> None:
        self.n_estimators = n_estimators
        self.oob_score = oob_score
        self.random_state = random_state

    def _learn(self, X: sparse.csr_matrix, y: np.ndarray) -> None:
        check_options(self)
        check_non_negative(X, "SparseForest")
        if self.n_estimators < 1:
            raise ValueError("A forest needs at least one tree.")
        rng, cells = check_random_state(self.random_state), _sorted_cells(X)
        self.trees_: list[Tree] = []
        self.answers_: list[np.ndarray] = []
        bag_votes, times_left_out = np.zeros(len(y)), np.zeros(len(y))
        for _ in range(self.n_estimators):
            draws = np.bincount(rng.randint(len(y), size=len(y)), minlength=len(y))
            weights = np.column_stack([draws, draws * y]).astype(np.float32)
            column, threshold, left, share = _grow(cells, weights, rng.randint(2**31 - 1))
            self.trees_.append(Tree(column, threshold, left))
            self.answers_.append(share)
            if self.oob_score:
                bag_votes[draws == 0] += sum_of_leaves(self.trees_[-1:], [share], X[draws == 0])
                times_left_out += draws == 0
        if self.oob_score:
            undecided = np.full(len(y), 0.5)  # for a row that every tree drew
            share = np.divide(bag_votes, times_left_out, out=undecided, where=times_left_out > 0)
            self.oob_decision_function_ = np.column_stack([1 - share, share])
            self.oob_score_ = float(np.mean((share > 0.5) == y))

    def votes(self, X: Any) -> np.ndarray:
        """Each tree's answer for each row: the first n of them are the forest of n trees."""
        rows = self._rows(X)
        trees = zip(self.trees_, self.answers_, strict=True)
        return np.column_stack([sum_of_leaves([tree], [shares], rows) for tree, shares in trees])

    def predict_proba(self, X: Any) -> np.ndarray:
        rows = self._rows(X)
        share = sum_of_leaves(self.trees_, self.answers_, rows) / len(self.trees_)
        return np.column_stack([1 - share, share])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = True
        return tags
