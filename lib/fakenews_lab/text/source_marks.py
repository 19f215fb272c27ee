"""Removing what says where an article was published, as opposed to what it reports."""

from collections.abc import Iterable

import pandas as pd

from fakenews_lab.errors import check_option
from fakenews_lab.text.tokens import check_texts

DATELINE = "dateline"
SOURCE_MARKS = {
    DATELINE: r"(?m:^[^\n(]{0,60})?\(Reuters\)\s*[-–—]?",
    "outlet names": r"(?i:\b(?:thomson )?reuters\b|21st century wire(?: says)?|21wire(?:\.tv)?)",
    "picture credits": (
        r"(?i:(?:featured (?:image|photo)|(?:photo|image)s? (?:by|via|credit))[^\n.]{0,80}"
        r"|getty(?: images)?|screen ?(?:shot|grab|capture))"
    ),
    "links": r"https?://\S+|pic\.twitter\.com\S*",
    "media tags": r"(?i:[\[(](?:videos?|tweets?|images?|audio|details|watch)[^\])\n]{0,20}[\])])",
    "pointers": r"(?i:\b(?:read more|continue (?:this story|reading))\b|\b(?:via|h/t|watch) ?:)",
}
"""Written for ISOT, from the boilerplate of its outlets. A house style survives them."""


def without_marks(texts: Iterable[str], marks: Iterable[str] = tuple(SOURCE_MARKS)) -> pd.Series:
    """The texts with these kinds of `SOURCE_MARKS` blanked."""
    check_texts(texts)
    given, kinds = pd.Series(texts, dtype=str), [marks] if isinstance(marks, str) else list(marks)
    for kind in kinds:
        check_option("Each of marks", kind, SOURCE_MARKS)
    pattern = "|".join(SOURCE_MARKS[kind] for kind in kinds)
    return given.str.replace(pattern, " ", regex=True) if pattern else given
