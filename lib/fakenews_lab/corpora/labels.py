"""Which of a user's labels mean fake, and which real. No label becomes either by default."""

import re
import unicodedata
from collections.abc import Sequence

import pandas as pd

from fakenews_lab.corpora.columns import FOLDER_LABEL, listing
from fakenews_lab.corpora.headers import plain_name
from fakenews_lab.errors import LabError

MOST_LABELS = 20
# fmt: off
_FAKE = {
    "fake", "untrusted", "unreliable", "not credible", "hoax", "misinformation", "disinformation",
    "كاذب", "مزيف", "زائف",
}
_REAL = {
    "real", "true", "trusted", "reliable", "credible", "genuine", "legit", "not fake",
    "حقيقي", "صحيح",
}
_UNDECIDED = {"unknown", "undecided", "unverified", "unlabeled", "unlabelled", "unsure", "mixed"}
# fmt: on
_FILLER = {"news", "article", "articles", "label"}
_HEDGE = re.compile(
    r"\b(no[nt]?|never|un|half|part(ly|ially)|mostly|barely|hardly|غير|ليس)\b|n['’]t\b|snt\b"
)
_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "?"}


def _spelt(label: str) -> str:
    label = unicodedata.normalize("NFKC", label).strip().rstrip(".").casefold()
    if number := re.fullmatch(r"\+?(-?\d{1,100})(?:[.,]0+)?", label):
        return str(int(number[1]))
    return plain_name(label)


def spelling(label: str) -> str:
    """One spelling for the ways in which people and spreadsheets write a value. "" for none."""
    spelt = _spelt(label)
    return "" if spelt in _MISSING else spelt


def _value(spelt: str) -> str:
    """A spreadsheet turns 1 into TRUE and back, and YAML turns yes into true."""
    return {"true": "1", "yes": "1", "false": "0", "no": "0"}.get(spelt, spelt)


def _plainly_fake(labels: list[str]) -> list[str]:
    """Of two labels such as `Fake news` and `real`, or `gossipcop_fake` and `gossipcop_real`."""
    if len(labels) == 2:
        words = [label.split() for label in labels]
        shared = set(words[0]) & set(words[1])
        for dropped in (_FILLER, _FILLER | {word for word in shared if not _HEDGE.search(word)}):
            first, second = (" ".join(w for w in each if w not in dropped) for each in words)
            if first in _FAKE and second in _REAL:
                return labels[:1]
            if first in _REAL and second in _FAKE:
                return labels[1:]
    others = ", and which real with --real" if len(labels) > 2 else ""
    raise LabError(
        f"The labels are {listing(labels, MOST_LABELS)}. "
        f"Say which of them means fake with --fake{others}."
    )


def _named(given: Sequence[str], labels: list[str]) -> list[str]:
    values = {name: _value(_spelt(name)) for name in given}
    for name, value in values.items():
        if value not in map(_value, labels):
            every = listing(labels, MOST_LABELS)
            raise LabError(f"No row has the label '{name}'. The labels are {every}.")
    return [label for label in labels if _value(label) in values.values()]


def _speaks_against(label: str, side: str, named: list[str]) -> bool:
    """Whether the label's own words deny that it means `side`, beside the other class's `named`."""
    own, opposite = (_REAL, _FAKE) if side == "real" else (_FAKE, _REAL)
    if label in ("true", "false"):
        # They may answer "is it fake?", but not where the other label names its class.
        return (label == "true") != (side == "real") and bool((opposite - {"true"}) & set(named))
    hedged = bool(_HEDGE.search(label) and own & set(label.split()))
    return label not in own and (hedged or label in opposite | _UNDECIDED)


def _left_over(uses: pd.Series, named: list[str], side: str) -> list[str]:
    """The one label that is not `named`, which then means `side`."""
    other = "fake" if side == "real" else "real"
    rest = [label for label in uses.index if label not in named]
    if not rest:
        raise LabError(f"--{other} covers every label. Both fake and real rows are needed.")
    # A label that stands once beside the others is a slip, or the total below the table.
    used = [label for label in rest if uses[label] > 1] or rest
    if len(set(map(_value, used))) > 1 or _speaks_against(used[0], side, named):
        raise LabError(
            f"--{other} leaves {listing(rest, MOST_LABELS)}. Name each label that means fake with "
            "--fake, and each that means real with --real. Rows with any other are left out."
        )
    return used


def classes(
    cells: pd.Series, fake: Sequence[str], real: Sequence[str]
) -> tuple[pd.Series, pd.Series, str]:
    """Each row's class (1 fake, 0 real, -1 neither), whether it has a label, and a summary."""
    missing = _MISSING - ({_spelt(name) for name in (*fake, *real)} - {""})
    spelt = cells.map({cell: _spelt(cell) for cell in cells.unique()})
    uses = spelt[~spelt.isin(missing)].value_counts().sort_index()
    labels = list(uses.index)
    _refuse_unfit(str(cells.name), labels, any_number=bool(fake and real))
    fakes, reals = _named(fake, labels), _named(real, labels)
    if both := [label for label in fakes if label in reals]:
        raise LabError(f"{listing(both)} cannot be both --fake and --real.")
    if not fake:
        fakes = _left_over(uses, reals, "fake") if real else _plainly_fake(labels)
    if not real:
        reals = _left_over(uses, fakes, "real")
    note = f"fake is {listing(fakes, MOST_LABELS)} and real is {listing(reals, MOST_LABELS)}"
    codes = spelt.map(dict.fromkeys(fakes, 1) | dict.fromkeys(reals, 0)).fillna(-1)
    return codes, spelt.isin(labels), note


def _refuse_unfit(column: str, labels: list[str], any_number: bool) -> None:
    from_names = column == FOLDER_LABEL
    if len(labels) > MOST_LABELS and not any_number:
        raise LabError(
            f"There are {len(labels):,} names of files or folders, too many for labels. "
            "Give a folder with one file or one subfolder a class."
            if from_names
            else f"Column '{column}' has {len(labels):,} different values, too many for labels. "
            "Name the label column with --label, or its labels with both --fake and --real."
        )
    if len(set(map(_value, labels))) < 2:
        found = f"only the label {listing(labels)}" if labels else "no labels"
        holder = "The folder" if from_names else f"Column '{column}'"
        raise LabError(f"{holder} has {found}. Both fake and real rows are needed.")
