"""Solved games."""

from collections.abc import Sequence
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._listener import Listener
from ._native import InputError

_MOST_SAMPLES = 1_000_000_000


class Table:
    """The exact win chance, or lead in counters, of every position of a game. `solve` makes one."""

    def __init__(self, native: _native.Table, quiet: bool) -> None:
        self._native = native
        self._quiet = quiet

    @property
    def rules(self) -> str:
        """The rule set, as a spec."""
        return self._native.rules

    @property
    def first_win_probability(self) -> float:
        """The chance that the player who starts wins."""
        return self._first("first_win_probability", self._native.is_race)

    @property
    def first_lead(self) -> float:
        """In a game that is solved for counters, the mean lead of the player who starts."""
        return self._first("first_lead", not self._native.is_race)

    def _first(self, name: str, is_known: bool) -> float:
        if not is_known:
            raise AttributeError(
                f"this table has no `{name}`\nhelp: solve for the other `objective`"
            )
        return self._native.first_returns

    @property
    def pieces(self) -> int:
        """The pieces of each player."""
        return self._native.pieces

    @property
    def off(self) -> int:
        """The step of a piece that has been borne off."""
        return self._native.off

    def values(self, positions: Sequence[str] | ArrayLike) -> NDArray[np.float64]:
        """The win chance or lead of the side to roll, for positions as text or as an array [n, 2, pieces]."""
        help_ = f'help: give a list such as ["0,0,8/5,13"], or whole numbers in the shape [n, 2, {self.pieces}]'
        try:
            array = np.atleast_1d(np.asarray(positions))
        except ValueError as error:
            raise InputError(f"the positions differ in shape\n{help_}") from error
        if array.ndim == 1 and (array.size == 0 or array.dtype.kind in "UOT"):
            texts = [str(text) for text in array]
            return np.array(self._native.of_texts(texts, Listener(self._quiet)), dtype=np.float64)
        if array.shape[1:] != (2, self.pieces) or array.dtype.kind not in "iu":
            raise InputError(
                f"the positions are {array.dtype}, in the shape {list(array.shape)}\n{help_}"
            )
        lowest = self._native.lowest
        if array.size and (array.min() < lowest or array.max() > self.off):
            index = np.argwhere((array < lowest) | (array > self.off))[0][0]
            raise InputError(
                f"positions[{index}]: {array[index].tolist()} has a step that is out of range\n"
                f"help: give steps from 0, the hand, to {self.off}, borne off"
                + (", or -1 for a bird that was knocked off" if lowest else "")
            )
        return self._native.of_steps(
            np.ascontiguousarray(array, dtype=np.uint8), Listener(self._quiet)
        )

    def sample(
        self, count: int, seed: int = 1, noise: float = 0.25
    ) -> tuple[NDArray[np.int8], NDArray[np.float64]]:
        """`count` positions and their values, to train on.

        They come, in random order, from games of perfect play in which each choice is random with
        the chance `noise`.
        """
        for name, number, kind, most in [
            ("count", count, Integral, _MOST_SAMPLES),
            ("seed", seed, Integral, 2**64 - 1),
            ("noise", noise, Real, 1),
        ]:
            is_number = isinstance(number, kind) and not isinstance(number, bool)
            if not (is_number and 0 <= number <= most):
                what = "a whole number" if kind is Integral else "a number"
                raise InputError(
                    f"`{name}` cannot be {number!r}\nhelp: give {what} from 0 to {most}"
                )
        positions = self._native.sample(count, seed, noise, Listener(self._quiet)).view(np.int8)
        return positions, self.values(positions)

    def __repr__(self) -> str:
        first = self._native.first_returns
        result = f"wins {first:.4%}" if self._native.is_race else f"leads by {first:.5f} counters"
        return f"<urlab.Table of {self.rules}: the first player {result}>"


def solve(rules: str = "finkel", *, objective: str = "race", quiet: bool = False) -> Table:
    """Solves a game, or opens its table from the cache that the command uses."""
    return Table(_native.solve(str(rules), str(objective), Listener(quiet)), quiet)
