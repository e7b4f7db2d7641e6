"""An agent of your own."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import ROUNDING, InputError


@dataclass(frozen=True)
class ValueAgent:
    """Makes the move that leads to the position that `value` likes best.

    `value` gets an int8 array of shape [n, 2, pieces]: the step of every piece, for the side about
    to roll and then for the other. In the tablet game, -1 stands for the `k` of a written position.
    It returns that first side's n win chances, from 0 to 1.
    `name` labels the agent in results, in lower case and with hyphens, and
    the games' dice derive from it.
    """

    value: Callable[[NDArray[np.int8]], ArrayLike]
    name: str = "value-agent"

    def __post_init__(self) -> None:
        if not callable(self.value):
            raise InputError(
                "ValueAgent needs a function\nhelp: pass the function itself, not its result"
            )

        if not isinstance(self.name, str) or ":" in self.name:
            raise InputError(
                f"an agent cannot be called {self.name!r}\nhelp: give text with no colon"
            )

    def _chances(self, positions: NDArray[np.int8]) -> NDArray[np.float64]:
        count = len(positions)
        returned = self.value(positions)
        try:
            chances = np.asarray(returned, dtype=np.float64)
        except (TypeError, ValueError) as error:
            raise self._refusal(
                f"a {type(returned).__name__}", "return an array of numbers"
            ) from error
        if chances.shape not in [(count,), (count, 1)]:
            raise self._refusal(
                f"the shape {list(chances.shape)} for {count} positions",
                f"return one win chance for each position, in the shape [{count}]",
            )
        chances = np.ascontiguousarray(chances.reshape(count))
        is_chance = (chances >= -ROUNDING) & (chances <= 1 + ROUNDING)
        if not is_chance.all():
            index = np.argmin(is_chance)
            what = "NaN" if np.isnan(chances[index]) else f"{chances[index]:.7g}"
            raise self._refusal(
                f"{what} for the position {positions[index].tolist()}",
                "return win chances from 0 to 1; values from -1 to 1 become (value + 1) / 2, "
                "and logits need a sigmoid",
            )
        return chances

    def _refusal(self, returned: str, fix: str) -> InputError:
        return InputError(f"the agent `{self.name}` returned {returned}\nhelp: {fix}")
