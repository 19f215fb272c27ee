"""The published corpora: what they hold, whom to credit, and where their files are."""

from dataclasses import dataclass, replace
from urllib.parse import quote

from fakenews_lab.errors import LabError, nearest


@dataclass(frozen=True)
class RemoteFile:
    name: str
    url: str
    blob_id: str
    """Git's checksum of the file: SHA-1 of `blob <size>\\0` and the bytes."""


@dataclass(frozen=True)
class RemoteArchive:
    """The archive of a commit. Its bytes may change, so the rows that it gives are checked."""

    name: str
    url: str
    rows_digest: str


_ARCHIVE_LAYOUTS = (("[!.]*.tar.gz",), ("[!.]*.tar.xz",), ("[!.]*.tar",))


@dataclass(frozen=True)
class Entry:
    name: str
    title: str
    credit: str
    page: str
    fake: int
    real: int
    words: int
    """Typical length of a text, which shapes the corpus's stand-in."""
    kind: str = "english"
    """What the rows are: english or arabic text, a stem matrix, a feature table, or labels."""
    subfolder: str = ""
    downloads: tuple[RemoteFile, ...] = ()
    archive: RemoteArchive | None = None
    other_layouts: tuple[tuple[str, ...], ...] = ()
    elsewhere: str = ""
    """One file outside the corpus's folder that also holds it, from the data folder down."""
    kaggle: str = ""
    by_hand: str = ""
    """Why it cannot be downloaded, if it cannot."""
    untried: str = ""
    """A warning shown wherever the corpus is listed or used, if we have never seen its file."""

    @property
    def folder(self) -> str:
        return self.subfolder or self.name

    @property
    def layouts(self) -> tuple[tuple[str, ...], ...]:
        """The sets of file names under which the corpus is recognised."""
        if self.archive:
            return ((self.archive.name,), *_ARCHIVE_LAYOUTS, *self.other_layouts)
        downloaded = tuple(file.name for file in self.downloads)
        return ((downloaded,) if downloaded else ()) + self.other_layouts


def _github(repository: str, commit: str, blob_ids: dict[str, str]) -> tuple[RemoteFile, ...]:
    base = f"https://raw.githubusercontent.com/{repository}/{commit}"
    return tuple(
        RemoteFile(path.rpartition("/")[2], f"{base}/{quote(path)}", blob_id)
        for path, blob_id in blob_ids.items()
    )


def _github_archive(repository: str, commit: str, rows_digest: str) -> RemoteArchive:
    name = f"{repository.partition('/')[2]}-{commit}.tar.gz"
    url = f"https://github.com/{repository}/archive/{commit}.tar.gz"
    return RemoteArchive(name, url, rows_digest)


def _matrix(name: str, title: str, fake: int, real: int, file: str, blob_id: str) -> Entry:
    repository = "CebrailBARUT/FakeNewsDetection"
    return Entry(
        name, title, "Barut et al. 2025", f"https://github.com/{repository}", fake, real, 135,
        kind="matrix",
        subfolder="insga2-matrices",
        downloads=_github(
            repository, "87fe5c71d3523961b9577a534571b9b9619ed876", {f"DataSet/{file}": blob_id}
        ),
    )  # fmt: skip


_ISOT = "Original Downloads/Fake and real news dataset (Kaggle)"
_TWEETS_FILE = "Datasets/ManualAnnotatedFakeNewsDataset.txt"
_TRUTHSEEKER_FILE = "dataset/TruthSeeker2023/Features_For_Traditional_ML_Techniques.csv"

# fmt: off
_TRUTHSEEKER = Entry(
    "truthseeker", "TruthSeeker", "Dadkhah et al. 2023",
    "https://www.unb.ca/cic/datasets/truthseeker-2023.html", 65_213, 68_985, 35,
    kind="table",
    downloads=_github("akash3patel/Truthseeker", "b327104c461d97f51d35a9f4a9137d6b35ea0842", {
        _TRUTHSEEKER_FILE: "fff7ec9f60b8d1f1843ceaaf805a8999cfba0f5b",
    }),
    other_layouts=(("Twitter Analysis.csv",),),
)
_ENTRIES = (
    _TRUTHSEEKER,
    replace(
        _TRUTHSEEKER, name="truthseeker-labels", title="TruthSeeker's labels", kind="labels",
        subfolder="truthseeker", other_layouts=(("Twitter Analysis.csv",), ("labels.csv",)),
    ),
    Entry(
        "isot", "ISOT", "Ahmed et al. 2018", "https://onlineacademiccommunity.uvic.ca/isot",
        23_481, 21_417, 410,
        downloads=_github("NathanHoy96/FN-Datasets", "4aac1973954286f66c4a34dde4fbdea7f0084e76", {
            f"{_ISOT}/Fake.csv": "d7058b4f5534fdee5620d1503e79237b82917123",
            f"{_ISOT}/True.csv": "03805733ab6dea2d4666a05bacc81d40fc6e639d",
        }),
    ),
    Entry(
        "covid", "COVID", "Koirala 2021, CC BY 4.0", "https://doi.org/10.17632/zwfdmp5syg.1",
        1_058, 2_061, 500,
        downloads=_github(
            "konstantinschulz/credibility-ensemble", "495a5983b7852b8e1a362a9e82b99e07b4c983ca",
            {"data/fake_new_dataset.xlsx": "c9a886b2d03f49dc11926bd7f773088dde0e2fca"},
        ),
    ),
    Entry(
        "fa-kes", "FA-KES", "Abu Salem et al. 2019", "https://zenodo.org/records/2607278",
        378, 426, 320,
        downloads=_github("Pitaz1/AI_BootCamp_Group1", "ffa5379e1f94a69f314a453d22ded4758534a58e", {
            "FA-KES-Dataset.csv": "2f7168790c2d3bdf68a987209376a72705d45770",
        }),
    ),
    Entry(
        "gossipcop", "GossipCop", "Shu et al. 2020", "https://github.com/KaiDMML/FakeNewsNet",
        5_323, 16_817, 11,
        downloads=_github("KaiDMML/FakeNewsNet", "654361e1c8d5baa751baf1dac5032df621652280", {
            "dataset/gossipcop_fake.csv": "3b94959a692bf184011b030a2e23b48cd97e1b89",
            "dataset/gossipcop_real.csv": "3af20d86cc5f96bfd43e6b9b878fb2c98f166502",
        }),
    ),
    Entry(
        "constraint", "CONSTRAINT", "Patwa et al. 2021",
        "https://github.com/diptamath/covid_fake_news", 5_100, 5_600, 27,
        downloads=_github("diptamath/covid_fake_news", "030deba36d118c124709fd72d7d5f14c7bc69053", {
            "data/Constraint_Train.csv": "b1dcfea5f02af8c4a7480b37e1818560c80b58d1",
            "data/Constraint_Val.csv": "337facc9f6ff3f3e73c35b412a31b2d6bd964b40",
            "data/english_test_with_labels.csv": "bb2329c0084586b548c1633954861c79e4beb37c",
        }),
    ),
    Entry(
        "mcintire", "McIntire", "George McIntire", "https://github.com/lutzhamel/fake-news",
        3_164, 3_171, 770,
        downloads=_github("lutzhamel/fake-news", "220379e3da2b9841fe62e01652aa0e37dda91e93", {
            "data/fake_or_real_news.csv": "8175c4655a7f9a6f199c0a8a20dcb62ab197d804",
        }),
    ),
    Entry(
        "kaggle-2018", "Kaggle 2018", "Kaggle's Fake News competition, 2018",
        "https://www.kaggle.com/c/fake-news", 10_413, 10_387, 760,
        other_layouts=(("train.csv",),), by_hand="it needs a login",
    ),
    _matrix("covid-matrix", "COVID matrix", 1_058, 2_061,
            "Covid.csv", "bc1aed6e9260e191afbf476061084474b26c7181"),
    _matrix("syria-matrix", "Syria matrix", 377, 425,
            "Syrian.csv", "594c164d16a5445415c3071f0bda14784d70dbc0"),
    replace(
        _matrix("news-matrix", "General News matrix", 23_441, 21_417,
                "News.csv", "650da4866ece4a0e825f201be63add05ed1007dc"),
        untried="untried: we have not seen this file, and check it only against Table 2",
    ),
    Entry(
        "ans", "ANS", "Khouja 2020", "https://github.com/latynt/ans", 1_475, 3_072, 9,
        kind="arabic",
        downloads=_github("latynt/ans", "9c5f313ab225880b9f60f4e795e6afb4da3352c8", {
            "data/claim/train.csv": "69e438a8fa94fcaff7efab5a708b032973da73c1",
            "data/claim/dev.csv": "383b58569db270267a30b68ab1323161ff27f0a9",
            "data/claim/test.csv": "78ab13eaa72e0c58ebc663e0b101951a4662bd84",
        }),
    ),
    Entry(
        "mce-watch", "MCE Watch", "Hammad and Hemayed 2013, Apache-2.0",
        "https://github.com/ibraaaa/news-credibility", 4_369, 1_533, 190,
        kind="arabic",
        archive=_github_archive(
            "ibraaaa/news-credibility", "cae1009d9def17c058342c3dee969f2babcd0c9e",
            "1754cc6859627d823751585c9bc3e707d99581821b649d8b895a5a4d1a90499f",
        ),
        elsewhere="extra/mce-watch.csv",
    ),
    Entry(
        "arabic-tweets", "Arabic COVID tweets", "Mahlous and Al-Laith 2021, MIT",
        "https://github.com/yemen2016/FakeNewsDetection", 835, 702, 26,
        kind="arabic",
        downloads=_github(
            "yemen2016/FakeNewsDetection", "e516a3c0ef5725ca52fb1fd43f528424dae23713",
            {_TWEETS_FILE: "a6f0abff1c7a2e53ee5e4c0b1c02673d7cc81095"},
        ),
    ),
    Entry(
        "afnd", "AFND", "Khalil et al. 2022", "https://doi.org/10.17632/67mhx6hhzd.1",
        167_233, 207_310, 200,
        kind="arabic",
        other_layouts=(("AFND",), ("*.zip",), ("*/AFND",), ("sources.json",)),
        kaggle="murtadhayaseen/arabic-fake-news-dataset-afnd/versions/1",
    ),
)
# fmt: on

REGISTRY = {entry.name: entry for entry in _ENTRIES}

GENERATED = "generated-"
_PLAIN_STAND_INS = {
    "english": Entry("english", "English", "", "", 1_000, 1_000, 60),
    "arabic": Entry("arabic", "Arabic", "", "", 1_000, 1_000, 60, kind="arabic"),
}


def entry_for(name: str) -> Entry:
    """The entry of a corpus, or of the corpus that a stand-in such as `generated-isot` imitates."""
    stand_ins = {GENERATED + key: entry for key, entry in (REGISTRY | _PLAIN_STAND_INS).items()}
    known = REGISTRY | stand_ins
    if name not in known:
        raise LabError(f"There is no corpus '{name}'. The nearest is '{nearest(name, known)}'.")
    return known[name]
