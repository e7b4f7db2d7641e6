"""The commands that give results. Each keyword argument is the command's flag of that name."""

import difflib
import json
import os
from collections.abc import Iterable, Mapping
from numbers import Number
from typing import Any

import numpy as np

from . import _forks, _native
from ._agent import ValueAgent
from ._listener import Listener
from ._native import InputError
from ._results import Figures, Results
from ._rolls import as_log

Agent = str | ValueAgent
File = str | os.PathLike[str]


class _Command:
    """Turns Python's values into a command's words, and keeps the agents among them."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._agents: dict[str, ValueAgent] = {}
        self._takes = {flag.replace("-", "_"): takes for flag, takes in _native.flags(name)}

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

    def toml(self, value: object) -> str:
        """A TOML value. urlab reads quoted numbers as numbers, so every scalar is a string."""
        if isinstance(value, Mapping):
            return "{" + ", ".join(self.pairs(value)) + "}"
        if _is_list(value):
            return "[" + ", ".join(map(self.toml, _items(value))) + "]"
        return json.dumps(self.word(value), ensure_ascii=False)

    def pairs(self, table: Mapping[Any, object]) -> list[str]:
        """None leaves out a key that is also a keyword. Any other key could be a misspelling."""
        given = [
            pair for pair in table.items() if pair[1] is not None or pair[0] not in self._takes
        ]
        for key, value in given:
            if value is None:
                raise InputError(
                    f"`{key}` cannot be None\nhelp: give a value, or leave the key out"
                )
        return [f"{self.toml(key)} = {self.toml(value)}" for key, value in given]

    def flag(self, key: str, value: object) -> list[str]:
        """The words for one keyword."""
        if key not in self._takes:
            close = difflib.get_close_matches(key, self._takes, n=1)
            fix = f"did you mean `{close[0]}`?" if close else f"it has: {', '.join(self._takes)}"
            raise InputError(f"`{self._name}` has no keyword `{key}`\nhelp: {fix}")
        if value is None:
            return []
        flag, takes = "--" + key.replace("_", "-"), self._takes[key]
        is_bool = isinstance(value, bool | np.bool_)
        if takes == "switch":
            fits, wanted = is_bool, "True or False"
        elif takes in ["DIR", "FILE"]:
            fits, wanted = isinstance(value, str | os.PathLike), "a path"
        else:
            is_one = takes == "list" or not _is_list(value)
            fits, wanted = is_one and (takes == "YES|NO" or not is_bool), "text or a number"
        if not fits:
            raise InputError(f"`{key}` cannot be {value!r}\nhelp: give {wanted}, or leave it out")
        if takes == "switch":
            return [flag] if value else []
        return [f"{flag}={self.word(item)}" for item in _items(value)]

    def ask(
        self, arguments: Iterable[object], flags: dict[str, object], text: str | None = None
    ) -> _native.Answer:
        words = [word for key, value in flags.items() for word in self.flag(key, value)]
        words = ["urlab", self._name, *words, "--", *map(self.word, arguments)]
        agents = [(name, agent._chances) for name, agent in self._agents.items()]
        _forks.refuse_if_lost()
        if flags.get("out"):
            _forks.start_threads()
        answer = _native.ask(words, text, agents, Listener(flags.get("quiet") or False))
        if "games" in answer.table_names():
            _forks.start_threads()
        return answer


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _items(value: Any) -> list[object]:
    if not _is_list(value):
        return [value]
    # A loop over these gives their keys or labels, and not what they hold.
    if isinstance(value, Mapping) or hasattr(value, "columns") or getattr(value, "ndim", 1) == 0:
        raise InputError(f"a {type(value).__name__} does not belong here\nhelp: give a list")
    # The order of a set changes from one process to the next.
    return sorted(value, key=str) if isinstance(value, set | frozenset) else list(value)


def run(
    experiment: File | Mapping[str, object], *, out: File | None = None, **flags: object
) -> Results:
    """Runs an experiment file, or a dict with the same keys. With `out`, writes the folder too."""
    command, flags = _Command("run"), {**flags, "out": out}
    if isinstance(experiment, Mapping):
        return Results(
            command.ask(["experiment.toml"], flags, "\n".join(command.pairs(experiment)))
        )
    return Results(command.ask([experiment], flags))


def match(a: Agent, b: Agent, rules: str = "finkel", **flags: object) -> Results:
    """Plays one matchup: `match("greedy", "random", games=100_000, seed=1)`."""
    return Results(_Command("match").ask([a, b], {"rules": rules, **flags}))


def compare(*rules: str | Iterable[str], **flags: object) -> Results:
    """A scorecard of rule sets, of which the first is the baseline: `compare("finkel", "playur")`."""
    return Results(
        _Command("compare").ask([one for group in rules for one in _items(group)], flags)
    )


def exact(a: str, b: str, rules: str = "finkel", **flags: object) -> Figures:
    """The exact win chance and game length of two agents, with `a` starting."""
    if isinstance(a, ValueAgent) or isinstance(b, ValueAgent):
        raise InputError(
            "`exact` takes built-in agents only\nhelp: score a ValueAgent with `match`"
        )
    return Figures(_Command("exact").ask([a, b], {"rules": rules, **flags}))


def dice(
    log: File | Iterable[object] | None = None, dice: str = "four-binary", **flags: object
) -> Results:
    """Tests rolls against `dice`: those in a file, list, array or DataFrame, or else simulated ones."""
    command = _Command("dice")
    if not _is_list(log):
        return Results(command.ask([dice], {**flags, "log": log}))
    text, reading = as_log(log)
    unset = {key: value for key, value in reading.items() if flags.get(key) is None}
    return Results(command.ask([dice], {**flags, **unset, "log": "rolls"}, text))


def review(*files: File | Iterable[File], **flags: object) -> Figures:
    """Reviews recorded games: each player's luck, and what their mistakes lost."""
    return Figures(_Command("review").ask([one for group in files for one in _items(group)], flags))
