"""Rolls that are held in Python, as the text of a log."""

import csv
import io
import re
from collections.abc import Mapping
from numbers import Number
from typing import Any

import polars as pl

from ._native import InputError

_NUMBER = re.compile(r"[+-]?\d+(\.\d*)?")
_WORD = re.compile(r"\w+")


def as_log(rolls: Any) -> tuple[str, dict[str, object]]:
    """The text of a list, array, Series or DataFrame, and the flags that say how to read it."""
    if isinstance(rolls, pl.DataFrame):
        text = io.StringIO()
        csv.writer(text).writerows([rolls.columns, *rolls.iter_rows()])
        return text.getvalue(), {"header": True}
    if hasattr(rolls, "columns") and hasattr(rolls, "to_csv"):
        # pandas numbers the columns that were given no names.
        header = type(rolls.columns).__name__ != "RangeIndex"
        return rolls.to_csv(index=any(rolls.index.names), header=header), {"header": header}
    if isinstance(rolls, Mapping | set | frozenset) or getattr(rolls, "ndim", 1) != 1:
        raise InputError(
            f"this {type(rolls).__name__} is not a list of rolls\n"
            "help: give one number for each roll; a table or a tally goes in a DataFrame"
        )
    names = getattr(getattr(rolls, "index", None), "names", [])
    if any(names) or getattr(rolls, "name", None) in ["count", "proportion"]:
        raise InputError(
            "this Series could be a tally, and so not a list of rolls\n"
            "help: for a tally, pass series.rename_axis('roll').reset_index(name='count'); "
            "for rolls, pass series.to_numpy()"
        )
    words = [str(roll).strip() if isinstance(roll, str | Number) else "" for roll in rolls]
    for index, word in enumerate(words):
        is_word = _WORD.fullmatch(word) and word != "nan"
        # A word before numbers would be passed over as their heading.
        if not _NUMBER.fullmatch(word) and (
            not is_word or (index == 0 and any(map(_NUMBER.fullmatch, words)))
        ):
            raise InputError(
                f"item {index} is not a roll\nhelp: give one number for each roll, or a file's name"
            )
    return "".join(f"{word}\n" for word in words), {"layout": "list"}
