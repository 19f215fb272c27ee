"""Arabic cleaning: one spelling for each word."""

import re
import unicodedata
from collections.abc import Callable

import Stemmer
import stopwordsiso

from fakenews_lab.text.tokens import WordCleaner

_INVISIBLE = re.compile("[\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_MARKS = "[\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed\u08d3-\u08ff]"
DIACRITICS = re.compile(_MARKS)
# NFKC puts a space before a diacritic's isolated presentation form, which would split its word.
_SPACE_BEFORE_MARK = re.compile(f" (?={_MARKS})")
_TATWEEL = "\u0640"
_LETTER_VARIANTS = str.maketrans("أإآٱىیةؤئکھہ", "ااااييهويكهه")
_DIGITS = str.maketrans("٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹", "0123456789" * 2)
_REPEATED_LETTER = re.compile(r"([^\W\d_])\1+")
_WORD = re.compile(rf"(?:[^\W_]|{_MARKS})+")


class ArabicCleaner(WordCleaner):
    """Each step is a switch. Presentation forms, digits and direction marks are always unified."""

    def __init__(
        self,
        *,
        remove_diacritics: bool = True,
        remove_tatweel: bool = True,
        unify_letters: bool = True,
        collapse_repeats: bool = True,
        remove_punctuation: bool = True,
        remove_stop_words: bool = True,
        stem: bool = False,
    ) -> None:
        self.remove_diacritics = remove_diacritics
        self.remove_tatweel = remove_tatweel
        self.unify_letters = unify_letters
        self.collapse_repeats = collapse_repeats
        self.remove_punctuation = remove_punctuation
        self.remove_stop_words = remove_stop_words
        self.stem = stem

    def _words(self, chunk: str) -> list[str]:
        chunk = unicodedata.normalize("NFKC", _INVISIBLE.sub("", chunk)).lower().translate(_DIGITS)
        chunk = _SPACE_BEFORE_MARK.sub("", chunk)
        if self.remove_diacritics:
            chunk = DIACRITICS.sub("", chunk)
        if self.remove_tatweel:
            chunk = chunk.replace(_TATWEEL, "")
        if self.unify_letters:
            chunk = chunk.translate(_LETTER_VARIANTS)
        if self.collapse_repeats:
            chunk = _REPEATED_LETTER.sub(r"\1", chunk)
        return _WORD.findall(chunk) if self.remove_punctuation else chunk.split()

    def word_rewriter(self) -> Callable[[str], str]:
        listed = stopwordsiso.stopwords("ar") if self.remove_stop_words else ()
        # The list is cleaned like the text, or many of its words would stop matching.
        stop_words = {word for entry in listed for word in self._words(entry)}
        stemmer = Stemmer.Stemmer("arabic", 0)

        def rewrite(chunk: str) -> str:
            words = [word for word in self._words(chunk) if word not in stop_words]
            return " ".join(stemmer.stemWords(words) if self.stem else words)

        return rewrite
