from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest

import urlab

COUNTS = [2, 9, 11, 8, 2]
ROLLS = np.repeat(range(5), COUNTS).tolist()
TABLE = {"pupil": ["Ann", "Ben, Jr"] * 16, "roll": ROLLS}
MARKS = [[1] * roll + [0] * (4 - roll) for roll in ROLLS]


def counts(results):
    return results["dice"]["count"].to_list()[:5]


@pytest.mark.parametrize(
    "rolls",
    [
        ROLLS,
        list(map(str, ROLLS)),
        np.array(ROLLS, dtype=float),
        pd.Series(ROLLS, index=range(100, 132)),
        pl.Series(ROLLS),
        pd.DataFrame(ROLLS),
        pd.DataFrame(MARKS),
        pd.DataFrame({"roll": [*ROLLS, None]}),
        pd.DataFrame(TABLE).value_counts("roll").reset_index(),
        pd.DataFrame(TABLE).value_counts("roll").to_frame(),
        pl.DataFrame(TABLE)["roll"].value_counts(),
    ],
)
def test_rolls_are_counted_however_they_are_held(rolls):
    assert counts(urlab.dice(rolls)) == COUNTS


@pytest.mark.parametrize(
    "frame", [pd.DataFrame(TABLE), pd.DataFrame(TABLE).set_index("pupil"), pl.DataFrame(TABLE)]
)
def test_a_frame_is_tested_as_its_file_is(frame):
    pl.DataFrame(TABLE).write_csv("rolls.csv")
    for flags in [{}, {"column": "roll", "by": "none"}, {"where": "pupil=Ann"}]:
        of_file = urlab.dice(Path("rolls.csv"), **flags)
        assert urlab.dice(frame, **flags)["dice_tests"].equals(of_file["dice_tests"])


@pytest.mark.parametrize(
    "not_rolls",
    [
        {0: 6, 1: 25, 2: 37},
        {1, 2, 3},
        [None, 1, 2],
        [1.0, np.nan],
        ["lost", 1, 2],
        ["1,2", "3"],
        MARKS,
        np.array(MARKS),
        np.array(3),
        pd.Series([1, 1, 2, 3]).value_counts(),
        pd.DataFrame({"roll": [1, 1, 2, 3]}).groupby("roll").size(),
    ],
)
def test_what_is_no_list_of_rolls_is_refused(not_rolls):
    with pytest.raises(urlab.InputError, match="not a"):
        urlab.dice(not_rolls)


def test_an_impossible_roll_is_named():
    with pytest.raises(urlab.InputError, match="7"):
        urlab.dice([1, 7, 2], dice="d6")
