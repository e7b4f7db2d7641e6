"""What a long call shows while it works."""

import sys
import traceback
import warnings

import numpy as np

from ._native import InputError


class Listener:
    """Shows notes and progress on standard error, and turns warnings into Python's."""

    def __init__(self, quiet: object) -> None:
        if not isinstance(quiet, bool | np.bool_):
            raise InputError(f"`quiet` cannot be {quiet!r}\nhelp: give True or False")
        self._quiet = quiet
        self._is_watched = "ipykernel" in sys.modules or (
            sys.stderr is not None and sys.stderr.isatty()
        )
        self._line = ""

    def note(self, text: str) -> None:
        if not self._quiet:
            self.finish()
            print(f"note: {text}", file=sys.stderr)

    def warn(self, text: str) -> None:
        self.finish()
        # The warning points at the first caller outside this package.
        frames = enumerate(traceback.walk_stack(sys._getframe()), 1)
        outside = (at for at, (frame, _) in frames if frame.f_globals.get("__package__") != "urlab")
        warnings.warn(text, stacklevel=next(outside, 1))

    def progress(self, done: int, total: int, unit: str) -> None:
        if self._is_watched and not self._quiet:
            self._show(f"{done:,} of {max(done, total):,} {unit}")

    def finish(self) -> None:
        if self._line:
            self._show("")

    def _show(self, line: str) -> None:
        print(f"\r{line:{len(self._line)}}", end="" if line else "\r", file=sys.stderr, flush=True)
        self._line = line
