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

    With `objective="counters"`, `value` also gets an int32 array of shape [n, 3]: the purse of the
    side about to roll, the other purse, and the pool. It returns that side's mean leads at the end.
    """

    value: Callable[..., ArrayLike]
    name: str = "value-agent"
    objective: str = "race"

    def __post_init__(self) -> None:
        if not callable(self.value):
            raise InputError(
                "ValueAgent needs a function\nhelp: pass the function itself, not its result"
            )

        if not isinstance(self.name, str) or ":" in self.name:
            raise InputError(
                f"an agent cannot be called {self.name!r}\nhelp: give text with no colon"
            )

        if self.objective not in ["race", "counters"]:
            raise InputError(
                f'unknown objective {self.objective!r}\nhelp: give "race" or "counters"'
            )

    def _values(
        self, positions: NDArray[np.int8], counters: NDArray[np.int32]
    ) -> NDArray[np.float64]:
        count, is_race = len(positions), self.objective == "race"
        returned = self.value(positions) if is_race else self.value(positions, counters)
        try:
            values = np.asarray(returned, dtype=np.float64)
        except (TypeError, ValueError) as error:
            raise self._refusal(
                f"a {type(returned).__name__}", "return an array of numbers"
            ) from error
        if values.shape not in [(count,), (count, 1)]:
            raise self._refusal(
                f"the shape {list(values.shape)} for {count} positions",
                f"return one {'win chance' if is_race else 'lead'} for each position, in the shape [{count}]",
            )
        values = np.ascontiguousarray(values.reshape(count))
        is_chance = (values >= -ROUNDING) & (values <= 1 + ROUNDING)
        is_possible = is_chance if is_race else np.isfinite(values)
        if not is_possible.all():
            index = np.argmin(is_possible)
            what = "NaN" if np.isnan(values[index]) else f"{values[index]:.7g}"
            raise self._refusal(
                f"{what} for the position {positions[index].tolist()}",
                "return win chances from 0 to 1; values from -1 to 1 become (value + 1) / 2, "
                "and logits need a sigmoid"
                if is_race
                else "return finite leads, in counters",
            )
        return values

    def _refusal(self, returned: str, fix: str) -> InputError:
        return InputError(f"the agent `{self.name}` returned {returned}\nhelp: {fix}")
