"""A labelled corpus in the one form that every study reads. The positive class is fake."""

from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
import pandas as pd

Status = Literal["complete", "partial", "own", "generated"]


@dataclass(frozen=True, eq=False)
class Corpus:
    name: str
    fake: np.ndarray
    """1 for fake and 0 for real, one a row."""
    text: pd.Series | None = None
    features: pd.DataFrame | None = None
    """Ready-made numeric columns, where the corpus comes as a table or a matrix."""
    group: pd.Series | None = None
    """What must stay on one side of a fair split, such as the outlet. Missing where unknown."""
    columns: pd.DataFrame = field(default_factory=pd.DataFrame)
    """The file's other columns, for audits. Never model input."""
    title: str = ""
    status: Status = "own"
    language: str = "english"
    credit: str = ""
    checksum: str = ""
    published_rows: int | None = None
    sampled_from: int | None = None
    left_out: dict[str, int] = field(default_factory=dict)
    """Rows of the file that are not in the corpus, counted by reason."""
    notes: tuple[str, ...] = ()
    text_columns: tuple[str, ...] = ()
    """The columns of the user's table that were joined into `text`. Numbers, without a header."""

    def __len__(self) -> int:
        return len(self.fake)

    def __repr__(self) -> str:
        return f"<Corpus {self.name}: {len(self):,} rows, {self.status}>"

    @property
    def generated(self) -> bool:
        return self.status == "generated"

    def take(self, rows: np.ndarray) -> "Corpus":
        """The given rows (positions or a mask), numbered from zero again."""
        parts = {
            name: part.iloc[rows].reset_index(drop=True)
            for name in ("text", "features", "group", "columns")
            if (part := getattr(self, name)) is not None and len(part)
        }
        return replace(self, fake=self.fake[rows], **parts)

    def leave_out(self, rows: np.ndarray, reason: str) -> "Corpus":
        """Without the rows of a mask, which are counted under `reason`."""
        if not rows.any():
            return self
        return replace(self.take(~rows), left_out=self.left_out | {reason: int(rows.sum())})

    def without_empty_texts(self) -> "Corpus":
        return self if self.text is None else self.leave_out(np.array(self.text == ""), "no text")

    def sample(self, rows: int | None, seed: int) -> "Corpus":
        """At most `rows` rows, with the classes' shares and the file's order kept."""
        if rows is None or rows >= len(self):
            return self
        rng = np.random.default_rng(seed)
        fakes = round(rows * float(self.fake.mean()))
        picked = [
            rng.permutation(np.flatnonzero(self.fake == label))[:count]
            for label, count in ((1, fakes), (0, rows - fakes))
        ]
        kept = self.take(np.sort(np.concatenate(picked)))
        return replace(kept, sampled_from=self.sampled_from or len(self))

    def with_shuffled_labels(self, seed: int) -> "Corpus":
        """A negative control. The labels are no longer anyone's, so it counts as generated."""
        return replace(
            self,
            fake=np.random.default_rng(seed).permutation(self.fake),
            title=f"{self.title} with shuffled labels",
            status="generated",
        )

    def describe(self) -> str:
        """How much of what was used, in a few words."""
        at_hand = self.sampled_from or len(self)
        extent = f"{at_hand:,} rows"
        if self.status == "partial":
            extent = f"{at_hand:,} of the published {self.published_rows:,} rows"
        if self.sampled_from:
            extent = f"a sample of {len(self):,} from {extent}"
        dropped = [f"{count:,} left out ({reason})" for reason, count in self.left_out.items()]
        return "; ".join([extent, f"{int(self.fake.sum()):,} fake", *dropped, *self.notes])
