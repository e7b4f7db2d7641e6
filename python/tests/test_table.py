import numpy as np
import pytest

import urlab


def test_values_are_the_published_ones():
    """The fractions are from github.com/jheled/royalur, and the start from an independent solver."""
    table = urlab.solve("finkel:pieces=3")
    assert table.first_win_probability == pytest.approx(0.5162011, abs=1e-6)
    expected = pytest.approx([4 / 7, 116 / 161], abs=1e-6)
    assert table.values(["14/14", "13/14"]) == expected
    assert table.values([[[14, 15, 15], [15, 14, 15]], [[13, 15, 15], [14, 15, 15]]]) == expected
    assert table.values([]).shape == (0,)


@pytest.mark.parametrize(
    ("positions", "cause"),
    [
        (["0/0", "8/8"], r"positions\[1\].*both players"),
        ([[[0, 0], [0, 0]], [[5, 5], [0, 0]]], r"positions\[1\].*two pieces"),
        ([[[15, 15], [0, 0]]], "the game is over"),
        ([[[0, 256], [0, 0]]], "out of range"),
        ([[[0, -1], [0, 0]]], "out of range"),
        (np.zeros((4, 2, 3), np.int8), "shape"),
        (np.zeros((4, 2, 2)), "float64"),
    ],
)
def test_an_impossible_position_is_refused(positions, cause):
    with pytest.raises(urlab.InputError, match=cause):
        urlab.solve("finkel:pieces=2").values(positions)


def test_a_knocked_off_bird_counts_in_text_and_in_arrays():
    table = urlab.solve("tablet:birds=3")
    expected = pytest.approx([0.35611, 0.25056], abs=1e-5)
    assert table.values(["0,0,k/7,14,0", "0,0,0/7,14,0"]) == expected
    assert table.values([[[0, 0, -1], [7, 14, 0]], [[0, 0, 0], [7, 14, 0]]]) == expected


@pytest.mark.parametrize("rules", ["finkel:pieces=2", "playur:pieces=2", "tablet:birds=2"])
def test_a_sample_is_seeded_and_has_the_values_of_its_positions(rules):
    table = urlab.solve(rules)
    positions, values = table.sample(5000, seed=3)
    assert (positions.shape, positions.dtype) == ((5000, 2, 2), np.int8)
    assert len(np.unique(positions, axis=0)) > 1000
    assert np.array_equal(positions, table.sample(5000, seed=3)[0])
    assert not np.array_equal(positions, table.sample(5000, seed=4)[0])

    def text(side):
        steps = [step for step in side if step < table.off or rules.startswith("tablet")]
        return ",".join(map(str, steps)).replace("-1", "k")

    assert (positions == -1).any() == rules.startswith("tablet")

    assert np.array_equal(values, table.values([f"{text(a)}/{text(b)}" for a, b in positions]))
    for count in [-1, True]:
        with pytest.raises(urlab.InputError, match="count"):
            table.sample(count)
