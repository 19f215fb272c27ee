"""Pretrained Hugging Face encoders: frozen embeddings, and fine-tuning as a classifier."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from scipy.special import softmax
from sklearn.utils.validation import check_is_fitted

from fakenews_lab.errors import ModelUnavailable
from fakenews_lab.models.binary import BinaryClassifier
from fakenews_lab.models.deep_learning import device, require, seeded_torch
from fakenews_lab.text.tokens import check_texts

_PREDICTION_BATCH = 32


def _load(model_name: str, kind: str, **options: Any) -> tuple[Any, Any]:
    """The tokenizer and the model of a name on the Hub, or of a folder."""
    require("torch", "transformers")
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(model_name)
        auto = getattr(transformers, kind)
        model = auto.from_pretrained(model_name, dtype=torch.float32, **options)
    except OSError as error:
        raise ModelUnavailable(f"{model_name} could not be downloaded") from error
    return tokenizer, model.to(device())


def _mixed_precision() -> Any:
    """bfloat16 where the processor has instructions for it. Emulated, it is slower than float32."""
    import torch

    if device().type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()
    return torch.autocast(device().type, torch.bfloat16, enabled=native)


def _token_ids(tokenizer: Any, texts: Iterable[str], max_length: int) -> list[list[int]]:
    check_texts(texts)
    # Every word is at least one token, so later words would be cut off in any case.
    heads = [" ".join(text.split(maxsplit=max_length)[:max_length]) for text in texts]
    return tokenizer(heads, truncation=True, max_length=max_length)["input_ids"]


def _padded(tokenizer: Any, ids: list[list[int]], rows: Iterable[int]) -> Any:
    """These rows, padded only to the longest among them."""
    batch = {"input_ids": [ids[row] for row in rows]}
    return tokenizer.pad(batch, return_tensors="pt").to(device())


def _outputs(tokenizer: Any, model: Any, texts: Iterable[str], max_length: int) -> np.ndarray:
    """A classifier's logits, or an encoder's state of the first token. Like lengths go together."""
    import torch

    ids = _token_ids(tokenizer, texts, max_length)
    by_length = np.argsort([len(row) for row in ids], kind="stable")
    parts = []
    with torch.inference_mode(), _mixed_precision():
        for start in range(0, len(ids), _PREDICTION_BATCH):
            output = model(**_padded(tokenizer, ids, by_length[start : start + _PREDICTION_BATCH]))
            part = output.logits if "logits" in output else output.last_hidden_state[:, 0]
            parts.append(part.float().cpu().numpy().copy())
    return np.concatenate(parts)[np.argsort(by_length)]


def embed(texts: Iterable[str], model_name: str, max_length: int = 128) -> np.ndarray:
    """One frozen vector a text: the encoder's last state of the first token."""
    tokenizer, model = _load(model_name, "AutoModel")
    return _outputs(tokenizer, model.eval(), texts, max_length)


class FineTunedTransformer(BinaryClassifier):
    """Trains every weight of an encoder on raw texts, with AdamW."""

    uses_all_cores = True

    def __init__(
        self,
        model_name: str = "FacebookAI/roberta-base",
        epochs: int = 3,
        batch_size: int = 16,
        learning_rate: float = 2e-5,
        max_length: int = 128,
        random_state: int | None = None,
    ) -> None:
        self.model_name = model_name
        self.epochs = epochs
        self.batch_size = batch_size
        self.learning_rate = learning_rate
        self.max_length = max_length
        self.random_state = random_state

    def fit(self, X: Iterable[str], y: Any) -> Self:
        require("torch", "transformers")
        import torch

        labels = self._learn_classes(y)
        targets = torch.tensor(labels, device=device())
        with seeded_torch(self.random_state):
            tokenizer, model = _load(
                self.model_name, "AutoModelForSequenceClassification", num_labels=2
            )
            ids = _token_ids(tokenizer, X, self.max_length)
            optimiser = torch.optim.AdamW(model.parameters(), self.learning_rate, fused=True)
            model.train()
            for _ in range(self.epochs):
                for batch in torch.randperm(len(ids)).split(self.batch_size):
                    inputs = _padded(tokenizer, ids, batch.tolist())
                    with _mixed_precision():
                        loss = model(**inputs, labels=targets[batch]).loss
                    loss.backward()
                    optimiser.step()
                    optimiser.zero_grad()
        self.tokenizer_, self.model_ = tokenizer, model.eval()
        return self

    def predict_proba(self, X: Iterable[str]) -> np.ndarray:
        check_is_fitted(self)
        logits = _outputs(self.tokenizer_, self.model_, X, self.max_length)
        return softmax(logits.astype(float), axis=1)
