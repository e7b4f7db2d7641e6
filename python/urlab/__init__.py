"""Simulation, exact solutions and statistics for the Royal Game of Ur and its family.

>>> import urlab
>>> urlab.match("greedy", "random", games=1000)["summary"].height
1
"""

from typing import TYPE_CHECKING

from ._agent import ValueAgent
from ._commands import analyse, compare, dice, exact, match, replay, review, run, train, tune
from ._native import VERSION, InputError
from ._results import Figures, Results
from ._table import Table, solve

if TYPE_CHECKING:
    from ._env import Env

__version__ = VERSION
__all__ = [
    "Figures",
    "InputError",
    "Results",
    "Table",
    "ValueAgent",
    "analyse",
    "compare",
    "dice",
    "env",
    "exact",
    "match",
    "replay",
    "review",
    "run",
    "solve",
    "train",
    "tune",
]


def env(rules: str = "finkel", render_mode: str | None = None) -> "Env":
    """A PettingZoo AEC environment of any rule set, with action masks."""
    try:
        from ._env import Env
    except ModuleNotFoundError as error:
        message = "urlab.env needs PettingZoo; install it with: pip install pettingzoo"
        raise ImportError(message) from error
    return Env(rules, render_mode)
