"""The PyTorch modules behind `NeuralClassifier`. Each maps (rows, steps, width) to one logit."""

from typing import Literal

from torch import Tensor, cat, nn

from fakenews_lab.errors import check_option

Cell = Literal["rnn", "lstm", "bilstm"]


class Recurrent(nn.Module):
    def __init__(self, kind: Cell, width: int, layers: int, hidden: int, dropout: float) -> None:
        super().__init__()
        check_option("kind", kind, Cell)
        self.directions = 2 if kind == "bilstm" else 1
        shared = {"batch_first": True, "dropout": dropout if layers > 1 else 0.0}
        if kind == "rnn":
            self.cells = nn.RNN(width, hidden, layers, nonlinearity="relu", **shared)
        else:
            self.cells = nn.LSTM(width, hidden, layers, bidirectional=kind == "bilstm", **shared)
        self.head = nn.Sequential(nn.Dropout(dropout), nn.Linear(self.directions * hidden, 1))

    def forward(self, rows: Tensor) -> Tensor:
        state = self.cells(rows)[1]
        final = state[0] if isinstance(state, tuple) else state
        return self.head(cat(tuple(final[-self.directions :]), dim=1)).squeeze(1)


class Convolutional(nn.Module):
    """Blocks of a width-3 convolution and a width-2 pooling, then one dense layer."""

    def __init__(self, steps: int, width: int, layers: int, hidden: int, dropout: float) -> None:
        super().__init__()
        blocks: list[nn.Module] = []
        for depth in range(layers):
            filters = 32 * 2**depth
            convolution = nn.Conv1d(width, filters, 3, padding=1)
            blocks += [convolution, nn.ReLU(), nn.MaxPool1d(2, ceil_mode=True)]
            width, steps = filters, (steps + 1) // 2
        dense = [nn.Linear(width * steps, hidden), nn.ReLU(), nn.Dropout(dropout)]
        self.layers = nn.Sequential(*blocks, nn.Flatten(), *dense, nn.Linear(hidden, 1))

    def forward(self, rows: Tensor) -> Tensor:
        return self.layers(rows.transpose(1, 2)).squeeze(1)
