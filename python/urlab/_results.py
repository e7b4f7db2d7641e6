"""What the commands return."""

import html
import io
import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import polars as pl

from . import _forks
from ._native import Answer


@dataclass(frozen=True)
class _Copy:
    """All that an `Answer` gives, as plain data that can be pickled."""

    _json: str
    _text: str
    _page: str
    _tables: dict[str, bytes]

    def json(self) -> str:
        return self._json

    def text(self) -> str:
        return self._text

    def page(self) -> str:
        return self._page

    def table_names(self) -> list[str]:
        return list(self._tables)

    def table(self, name: str) -> bytes:
        return self._tables[name]


class Results:
    """Tables by name, as polars DataFrames. `print` gives the command's text, and Jupyter the report."""

    def __init__(self, answer: Answer | _Copy) -> None:
        self._answer = answer

    def __reduce__(self) -> tuple[type["Results"], tuple[_Copy]]:
        _forks.start_threads()
        answer = self._answer
        tables = {name: answer.table(name) for name in self}
        return type(self), (_Copy(answer.json(), answer.text(), answer.page(), tables),)

    def __getitem__(self, name: str) -> pl.DataFrame:
        if name not in self:
            raise KeyError(f"there is no table {name!r}; the tables are: {', '.join(self)}")
        _forks.start_threads()
        return pl.read_parquet(io.BytesIO(self._answer.table(name)))

    def keys(self) -> list[str]:
        """The names of the tables."""
        return self._answer.table_names()

    def __iter__(self) -> Iterator[str]:
        return iter(self.keys())

    def __len__(self) -> int:
        return len(self.keys())

    def __contains__(self, name: object) -> bool:
        return name in self.keys()

    @cached_property
    def json(self) -> dict[str, Any]:
        """The document that the command prints with `--json`."""
        document: dict[str, Any] = json.loads(self._answer.json())
        return document

    def __repr__(self) -> str:
        return self._answer.text().rstrip()

    def _repr_html_(self) -> str:
        page = self._answer.page()
        # A frame keeps the report's styles and the notebook's apart.
        style = "width: 100%; height: 80vh; border: 0; background: white"
        return f'<iframe srcdoc="{html.escape(page)}" style="{style}"></iframe>'


class Figures(Results):
    """Results that also have single figures: each key of `json` is an attribute and an item."""

    def __getitem__(self, name: str) -> Any:
        return (
            self.json[name] if name in self.json and name not in self else super().__getitem__(name)
        )

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.json]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self.json:
            raise AttributeError(f"there is no figure {name!r}")
        return self.json[name]
