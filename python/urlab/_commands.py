"""The commands that give results. Each keyword argument is the command's flag of that name."""

import json
import os
from collections.abc import Iterable, Mapping
from numbers import Number
from typing import Any

import numpy as np

from . import _native
from ._agent import ValueAgent
from ._listener import Listener
from ._native import InputError
from ._results import Figures, Results

Agent = str | ValueAgent
File = str | os.PathLike[str]


class _Command:
    """Turns Python's values into a command's words, and keeps the agents among them."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._agents: dict[str, ValueAgent] = {}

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
        given = [(key, value) for key, value in table.items() if value is not None]
        return [f"{self.toml(key)} = {self.toml(value)}" for key, value in given]

    def ask(
        self, arguments: Iterable[object], flags: dict[str, object], text: str | None = None
    ) -> _native.Answer:
        listener = Listener(quiet=bool(flags.pop("quiet", False)))
        words = ["urlab", self._name]
        for key, value in flags.items():
            flag = "--" + key.replace("_", "-")
            if isinstance(value, bool | np.bool_):
                words += [flag] if value else []
            elif value is not None:
                words += [f"{flag}={self.word(item)}" for item in _items(value)]
        words += ["--", *map(self.word, arguments)]
        agents = [(name, agent._chances) for name, agent in self._agents.items()]
        return _native.ask(words, text, agents, listener)


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _items(value: Any) -> list[object]:
    return list(value) if _is_list(value) else [value]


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
    """Tests the rolls in a file or in a list against `dice`. With neither, tests simulated rolls."""
    command = _Command("dice")
    if not _is_list(log):
        return Results(command.ask([dice], {**flags, "log": log}))
    rolls = ""
    for index, roll in enumerate(_items(log)):
        # The keys of a tally would pass for rolls, and an empty line for no roll at all.
        if (
            isinstance(log, Mapping)
            or not isinstance(roll, str | Number)
            or str(roll) in ["", "nan"]
        ):
            what = (
                "a dict is not a list of rolls"
                if isinstance(log, Mapping)
                else f"item {index} is not a roll"
            )
            raise InputError(f"{what}\nhelp: give one number for each roll, or a file's name")
        rolls += f"{roll}\n"
    return Results(command.ask([dice], {"layout": "list", **flags, "log": "rolls"}, rolls))


def review(*files: File | Iterable[File], **flags: object) -> Figures:
    """Reviews recorded games: each player's luck, and what their mistakes lost."""
    return Figures(_Command("review").ask([one for group in files for one in _items(group)], flags))
