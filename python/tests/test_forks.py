import multiprocessing
import subprocess
import sys
from pathlib import Path

import pytest

PROGRAM = """
import multiprocessing, pickle, sys
import polars as pl
import urlab

def play(seed):
    results = urlab.match("greedy", "random", games=100, seed=seed, out=f"out-{seed}")
    results._repr_html_()
    return results["summary"].filter(games=100).height, results

if __name__ == "__main__":
    results = urlab.match("greedy", "random", games=100)
    eval(sys.argv[2])
    with multiprocessing.get_context(sys.argv[1]).Pool(2) as pool:
        try:
            print(sum(rows for rows, _ in pool.map(play, [1, 2])), "rows")
        except RuntimeError as error:
            print(error)
"""


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.parametrize(
    ("method", "before", "printed"),
    [
        ("fork", "repr(results), results.json, results._repr_html_()", "2 rows"),
        ("fork", "results['summary']", '"spawn"'),
        ("fork", "pickle.dumps(results)", '"spawn"'),
        ("fork", "urlab.dice(rolls=10, out='dice')", '"spawn"'),
        ("fork", "urlab.match('random', 'random', games=9, gather='games')", "2 rows"),
        ("fork", "pl.DataFrame({'a': [1, 2]}).filter(a=1)", '"spawn"'),
        ("spawn", "results['summary']", "2 rows"),
    ],
)
def test_a_pool_works_or_names_the_cure(method, before, printed):
    Path("pool.py").write_text(PROGRAM)
    command = [sys.executable, "pool.py", method, before]
    assert printed in subprocess.check_output(command, text=True, timeout=120)
