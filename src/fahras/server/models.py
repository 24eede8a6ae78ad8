"""The trained models that a server offers. Clients choose among them by name, never by path."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from fahras import storage
from fahras.errors import FahrasError
from fahras.server.problems import ProblemError

Kind = Literal["tags", "keyphrases", "classes"]

BASE = "base"
"""The name of using no model."""
_KINDS: dict[str, Kind] = {"tag model": "tags", "keyphrase model": "keyphrases", "class model": "classes"}


@dataclass(frozen=True, slots=True)
class Model:
    name: str
    kind: Kind
    folder: Path


class Models:
    def __init__(self, folders: Iterable[Path]) -> None:
        self.all = [Model(folder.absolute().name, _kind_of(folder), folder.resolve()) for folder in folders]
        names = [BASE, *(model.name for model in self.all)]
        for model in self.all:
            if names.count(model.name) > 1:
                raise FahrasError(
                    f"{model.folder}: a model is named after its folder, and this name is taken. Rename it."
                )

    def of(self, kind: Kind) -> list[Model]:
        return [model for model in self.all if model.kind == kind]

    def folder(self, kind: Kind, name: str | None = None) -> Path | None:
        """Without a name, the first model of the kind, if there is one."""
        if name == BASE:
            return None
        for model in self.all:
            if model.kind == kind and name in (None, model.name):
                return model.folder
        if name is not None:
            names = ", ".join(model.name for model in self.of(kind)) or "none"
            raise ProblemError(404, f"No model for {kind} has that name. The server has: {names}.")
        return None


def _kind_of(folder: Path) -> Kind:
    try:
        return _KINDS[json.loads((folder / storage.MANIFEST).read_bytes())["kind"]]
    except (OSError, ValueError, LookupError, TypeError):
        raise FahrasError(f"{folder}: this is not a model. Give a folder that `fahras train` made.") from None
