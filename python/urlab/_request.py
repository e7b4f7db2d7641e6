"""From the arguments of a call to the request that the library answers."""

import difflib
import functools
import inspect
import json
import os
from collections.abc import Callable, Iterable, Mapping
from numbers import Number
from typing import Any, ParamSpec, TypeVar

import numpy as np

from . import _forks, _native
from ._agent import ValueAgent
from ._listener import Listener
from ._native import InputError

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

# The keywords that are not one text or number.
_SWITCHES = {"force", "fresh", "quiet", "allow_external", "skip_invalid", "skip_invalid_cells"}
_PATHS = {"out", "log", "file", "folder"}
_LISTS = {"gather", "column", "count", "where", "sheet", "sides"}
_SETTINGS = {"games", "seed", "precision", "decide", "position", "confidence", "max_rolls"}
_SETTINGS |= {"objective", "gather", "moves_games", "baseline", "focus", "judge", "fresh"}


def checked(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """Refuses an unknown keyword as wrong input, with the nearest one that `function` has."""
    all_of_them = inspect.signature(function).parameters.values()
    known = [one.name for one in all_of_them if one.kind != one.VAR_POSITIONAL]

    @functools.wraps(function)
    def call(*arguments: Parameters.args, **keywords: Parameters.kwargs) -> Result:
        for key in keywords.keys() - known:
            close = difflib.get_close_matches(key, known, n=1)
            fix = f"did you mean `{close[0]}`?" if close else f"it has: {', '.join(known)}"
            if key == "threads":
                fix = "set the environment variable RAYON_NUM_THREADS before the first call"
            raise InputError(f"`{function.__name__}` has no keyword `{key}`\nhelp: {fix}")
        return function(*arguments, **keywords)

    return call


def is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def items(value: Any) -> list[object]:
    if not is_list(value):
        return [value]
    # A loop over these gives their keys or labels, and not what they hold.
    if isinstance(value, Mapping) or hasattr(value, "columns") or getattr(value, "ndim", 1) == 0:
        raise InputError(f"a {type(value).__name__} does not belong here\nhelp: give a list")
    # The order of a set changes from one process to the next.
    return sorted(value, key=str) if isinstance(value, set | frozenset) else list(value)


class Request:
    """The fields of one request, and the caller's own agents among them."""

    def __init__(self, name: str, arguments: Mapping[str, object], *besides: str) -> None:
        """Takes each of `arguments`, but for those `besides`, as the field of its name."""
        self._name = name
        self._agents: dict[str, ValueAgent] = {}
        given = {key: value for key, value in arguments.items() if key not in besides}
        self.fields = {
            key: self._field(key, value) for key, value in given.items() if value is not None
        }

    def word(self, value: object) -> str:
        if isinstance(value, ValueAgent):
            if self._agents.setdefault(value.name, value) != value:
                raise InputError(
                    f"two agents are called `{value.name}`\nhelp: give each its own `name`"
                )
            return value.name
        if isinstance(value, os.PathLike):
            return str(os.fspath(value))
        if isinstance(value, str | Number | np.bool_):
            return str(value)
        fix = "wrap it: urlab.ValueAgent(function)" if callable(value) else "give text or a number"
        raise InputError(f"a {type(value).__name__} does not belong here\nhelp: {fix}")

    def words(self, groups: Iterable[object]) -> list[str]:
        return [self.word(one) for group in groups for one in items(group)]

    def _field(self, key: str, value: object) -> Any:
        is_bool = isinstance(value, bool | np.bool_)
        if key in _SWITCHES:
            fits, wanted = is_bool, "True or False"
        elif key in _PATHS:
            fits, wanted = isinstance(value, str | os.PathLike), "a path"
        else:
            is_one = key in _LISTS or not is_list(value)
            fits, wanted = is_one and (key == "header" or not is_bool), "text or a number"
        if not fits:
            raise InputError(f"`{key}` cannot be {value!r}\nhelp: give {wanted}, or leave it out")
        if key in _SWITCHES:
            return bool(value)
        return self.words([value]) if key in _LISTS else self.word(value)

    def _toml(self, value: object) -> str:
        """A TOML value. urlab reads quoted numbers as numbers, so every scalar is a string."""
        if isinstance(value, Mapping):
            return "{" + ", ".join(self.toml_pairs(value)) + "}"
        if is_list(value):
            return "[" + ", ".join(map(self._toml, items(value))) + "]"
        return json.dumps(self.word(value), ensure_ascii=False)

    def toml_pairs(self, table: Mapping[Any, object]) -> list[str]:
        """None leaves out a key that is also a keyword. Any other key could be a misspelling."""
        for key, value in table.items():
            if value is None and key not in {*_SETTINGS, "rolls"}:
                raise InputError(
                    f"`{key}` cannot be None\nhelp: give a value, or leave the key out"
                )
        given = [pair for pair in table.items() if pair[1] is not None]
        return [f"{self._toml(key)} = {self._toml(value)}" for key, value in given]

    def ask(self) -> _native.Answer:
        fields, out, force = self.fields, None, False
        listener = Listener(fields.pop("quiet", False))
        # A net's `out` is a file, and a part of its request.
        if self._name != "train":
            out, force = fields.pop("out", None), fields.pop("force", False)
        if self._name in ["run", "match", "compare", "tune"]:
            fields["settings"] = {key: fields.pop(key) for key in _SETTINGS & fields.keys()}
        agents = [
            (name, it._values, it.objective == "counters") for name, it in self._agents.items()
        ]
        _forks.refuse_if_lost()
        if out is not None:
            _forks.start_threads()
        return _native.ask(json.dumps({self._name: fields}), out, force, agents, listener)
