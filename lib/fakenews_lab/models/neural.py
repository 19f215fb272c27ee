"""Convolutional and recurrent networks as one scikit-learn classifier."""

import math
from typing import Any, Literal, Self

import numpy as np
from scipy import sparse
from scipy.special import expit
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from fakenews_lab.errors import check_options
from fakenews_lab.models.binary import BinaryClassifier
from fakenews_lab.models.deep_learning import device, require, seeded_torch

_PREDICTION_BATCH = 256


class NeuralClassifier(BinaryClassifier):
    """Reads a row of features as a sequence, and trains with Adam, on a GPU if there is one.

    With `steps=None` each column is a step. Fewer steps fold neighbouring columns into one.
    """

    def __init__(
        self,
        architecture: Literal["cnn", "rnn", "lstm", "bilstm"] = "cnn",
        layers: int = 2,
        hidden: int = 128,
        dropout: float = 0.3,
        epochs: int = 50,
        batch_size: int = 32,
        learning_rate: float = 1e-3,
        steps: int | None = None,
        random_state: int | None = None,
    ) -> None:
        self.architecture = architecture
        self.layers = layers
        self.hidden = hidden
        self.dropout = dropout
        self.epochs = epochs
        self.batch_size = batch_size
        self.learning_rate = learning_rate
        self.steps = steps
        self.random_state = random_state

    def _shape(self) -> tuple[int, int]:
        width = math.ceil(self.n_features_in_ / (self.steps or self.n_features_in_))
        return math.ceil(self.n_features_in_ / width), width

    def _sequences(self, rows: Any) -> Any:
        """One batch. A sparse matrix is made dense only this far."""
        import torch

        steps, width = self._shape()
        padded = np.zeros((rows.shape[0], steps * width), np.float32)
        padded[:, : rows.shape[1]] = rows.toarray() if sparse.issparse(rows) else rows
        return torch.from_numpy(padded).reshape(-1, steps, width).to(device())

    def _new_network(self) -> Any:
        from fakenews_lab.models.networks import Convolutional, Recurrent

        steps, width = self._shape()
        if self.architecture == "cnn":
            return Convolutional(steps, width, self.layers, self.hidden, self.dropout)
        return Recurrent(self.architecture, width, self.layers, self.hidden, self.dropout)

    def fit(self, X: Any, y: Any) -> Self:
        check_options(self)
        require("torch")
        import torch

        X, y = validate_data(self, X, y, accept_sparse="csr", dtype=np.float32)
        labels = self._learn_classes(y)
        targets = torch.tensor(labels, dtype=torch.float32, device=device())
        with seeded_torch(self.random_state):
            network = self._new_network().to(device())
            optimiser = torch.optim.Adam(network.parameters(), self.learning_rate, fused=True)
            for _ in range(self.epochs):
                for batch in torch.randperm(len(labels)).split(self.batch_size):
                    logits = network(self._sequences(X[batch.numpy()]))
                    loss = torch.nn.functional.binary_cross_entropy_with_logits
                    optimiser.zero_grad()
                    loss(logits, targets[batch]).backward()
                    # A ReLU recurrence can otherwise overflow on long rows.
                    torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0)
                    optimiser.step()
        self.network_ = network.eval()
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        import torch

        X = validate_data(self, X, accept_sparse="csr", dtype=np.float32, reset=False)
        with torch.inference_mode():
            logits = [
                self.network_(self._sequences(X[start : start + _PREDICTION_BATCH])).cpu().numpy()
                for start in range(0, X.shape[0], _PREDICTION_BATCH)
            ]
        positive = expit(np.concatenate(logits).astype(float))
        return np.column_stack([1 - positive, positive])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags
