"""The parameters that every study has, and the one place where all of them are validated.

Defaults live in each notebook's parameters cell, where people read and change them.
"""

from collections.abc import Collection, Mapping
from pathlib import Path, PurePath
from typing import Annotated, Any, ClassVar, Self, get_args, get_origin

import yaml
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
)
from pydantic_core import ErrorDetails

from fakenews_lab.corpora.file_options import FILE_OPTIONS, FileOptions
from fakenews_lab.corpora.registry import entry_for
from fakenews_lab.errors import LabError, nearest
from fakenews_lab.parameters import namespace

REPLACED_BY_DATA = ("dataset", "datasets", "labels", "stems", "test_sizes")
"""The parameters about published corpora, whose place the user's own corpus takes."""


def _existing(path: str) -> str:
    if not Path(path).expanduser().exists():
        raise ValueError(f"{path} does not exist")
    return path


def corpus_of(*kinds: str) -> AfterValidator:
    """For `Annotated[str, ...]`: the name of a corpus, or a stand-in, of one of these kinds."""

    def check(name: str) -> str:
        try:
            kind = entry_for(name).kind
        except LabError as error:
            raise ValueError(f"{error} For a file of your own, set 'data'") from error
        if kind not in kinds:
            raise ValueError(f"'{name}' is of kind {kind}, and this takes {' or '.join(kinds)}")
        return name

    return AfterValidator(check)


ExistingPath = Annotated[str, AfterValidator(_existing)]
"""Provenance keeps only the file name of a parameter of this type."""
PretrainedModel = Annotated[
    str | Path, AfterValidator(lambda name: Path(name) if name and Path(name).is_dir() else name)
]
"""A name on Hugging Face, or a folder. As a `Path`, new weights in it are noticed by the cache."""
Count = Annotated[int, Field(ge=1)]
Share = Annotated[float, Field(gt=0, lt=1)]
Rows = Annotated[int, Field(ge=100)]
Folds = Annotated[int, Field(ge=2, le=20)]


def _alternatives(annotation: Any) -> list[Any]:
    """An annotation and every type or constraint nested in it."""
    return [annotation, *(part for arg in get_args(annotation) for part in _alternatives(arg))]


class Parameters(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False
    )
    study: ClassVar[str]

    seed: Annotated[int, Field(ge=0, lt=2**31)]
    rows: Rows | None
    allow_stand_ins: bool
    shuffle_labels: bool
    data: ExistingPath | None
    text: list[str]
    label: str | None
    fake: list[str]
    real: list[str] = []
    header: bool = True
    encoding: str | None = None
    group: str | None
    jobs: Count | None
    scheduler: str | None

    def corpora(self) -> list[str]:
        """The named corpora that the run will load. They are fetched before any fitting."""
        return []

    def file_options(self) -> dict[str, Any]:
        """The arguments of `read_corpus` for the user's own file."""
        return self.model_dump(include={*FILE_OPTIONS, "rows", "seed"})

    @field_validator("*", mode="before")
    @classmethod
    def _as_typed_on_a_command_line(cls, value: Any, info: ValidationInfo) -> Any:
        """papermill's -p hands over `null` and `[1, 2]` as strings, and `True` as a boolean."""
        parts = _alternatives(cls.model_fields[str(info.field_name)].annotation)
        if isinstance(value, PurePath):
            return str(value)
        if type(None) in parts and (value is None or value in ("null", "None")):
            return None
        container = next((get_origin(p) for p in parts if get_origin(p) in (list, dict)), None)
        if container and isinstance(value, str) and value.lstrip().startswith(("[", "{")):
            try:
                value = yaml.safe_load(value)
            except (yaml.YAMLError, RecursionError) as error:
                raise ValueError("it is not a well-formed list or mapping") from error
        if container is list:
            items = list(value) if isinstance(value, list | tuple | range) else [value]
            return [str(item) if isinstance(item, bool) else item for item in items]
        if isinstance(value, bool) and bool not in parts:
            return str(value)
        return value

    @classmethod
    def read(cls, values: Mapping[str, Any]) -> Self:
        """Validate parameters, given as a mapping or as a notebook's `globals()`."""
        has_run = any(isinstance(value, Parameters) for value in values.values())
        given = namespace.meant_as_parameters(values, cls.model_fields, has_run)
        return cls.of(given, overridden=namespace.injected(values, cls.model_fields))

    @classmethod
    def of(cls, given: Mapping[str, Any], overridden: Collection[str]) -> Self:
        """Validate exactly these values. No parameter in `overridden` may go unused."""
        try:
            parameters = cls.model_validate(given)
        except ValidationError as error:
            # A misspelt name also leaves the right one missing, so unknown names come first.
            first = min(error.errors(), key=lambda details: details["type"] != "extra_forbidden")
            raise LabError(cls._explain(first)) from None
        parameters._refuse_unused(overridden)
        return parameters

    def _refuse_unused(self, overridden: Collection[str]) -> None:
        options = FileOptions.of(**self.model_dump(include=FILE_OPTIONS)).given()
        if options and not self.data:
            raise LabError(f"Parameter '{options[0]}' describes your own file, so it needs 'data'.")
        for name in REPLACED_BY_DATA:
            if self.data and name in overridden and getattr(self, name, None):
                raise LabError(
                    f"Parameter '{name}' would be ignored, since 'data' takes its place. "
                    "Give only one of the two."
                )

    @classmethod
    def _explain(cls, error: ErrorDetails) -> str:
        message = error["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        if not error["loc"]:
            return f"The parameters of {cls.study} conflict: {message}."
        name, value = error["loc"][0], error["input"]
        if error["type"] in ("extra_forbidden", "invalid_key"):
            close = nearest(name, cls.model_fields)
            return f"{cls.study} has no parameter '{name}'. The nearest is '{close}'."
        if error["type"] == "missing":
            return f"Parameter '{name}' is missing from the notebook's parameters cell."
        if error["type"] == "literal_error":
            parts = _alternatives(cls.model_fields[str(name)].annotation)
            if choices := [part for part in parts if isinstance(part, str)]:
                message += f". The nearest is '{nearest(value, choices)}'"
        return f"Parameter '{name}' cannot be {value!r}: {message}."

    def without_local_paths(self) -> dict[str, Any]:
        """The parameters as provenance: file names without folders, and no cluster address."""
        values = self.model_dump(mode="json")
        for name, field in type(self).model_fields.items():
            parts = [*_alternatives(field.annotation), *field.metadata]
            is_path = AfterValidator(_existing) in parts or isinstance(getattr(self, name), Path)
            if values[name] and is_path:
                values[name] = Path(values[name]).resolve().name
        return values | {"scheduler": "a Dask cluster" if self.scheduler else None}
