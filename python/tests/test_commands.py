import html
import inspect
import pickle
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import urlab


def test_a_match_has_the_commands_numbers_and_writes_nothing(command):
    results = urlab.match("greedy", "random", rules="blitz", games=2000, seed=7, gather=["drama"])
    assert list(Path().iterdir()) == []
    printed = command(
        "match greedy random --rules blitz --games 2000 --seed 7 --gather drama --out out --json"
    )
    assert results.json == printed
    for name in results:
        assert results[name].equals(pl.read_parquet(f"out/{name}.parquet")), name
    with pytest.raises(KeyError, match="summary"):
        results["sumary"]


def test_a_dict_runs_as_its_file_does():
    Path("study.toml").write_text(
        "title = 'a \"b\" é'\ngames = 300\nrules = ['short']\nagents = ['greedy', 'random']\n"
        "[rule.short]\nhop = true\n[sweep]\npieces = [2, 3]\n",
        encoding="utf-8",
    )
    of_file = urlab.run(Path("study.toml"))
    assert not Path("output").exists()
    of_dict = urlab.run(
        {
            "title": 'a "b" é',
            "games": 3e2,
            "rules": ["short"],
            "agents": ("greedy", "random"),
            "precision": None,
            "rule": {"short": {"hop": True}},
            "sweep": {"pieces": np.arange(2, 4)},
        },
        out="folder",
    )
    assert of_dict["summary"].height == 2
    assert of_dict["summary"].equals(of_file["summary"])
    assert of_dict["summary"].equals(pl.read_parquet("folder/summary.parquet"))


def test_a_notebook_shows_the_report():
    shown = urlab.run({"title": "<blink>", "games": 100, "agents": ["random"]})._repr_html_()
    assert shown.startswith("<iframe") and shown.count("<") == 2
    assert "<svg" in html.unescape(shown) and "<blink>" not in html.unescape(shown)


def test_wrong_input_raises_the_commands_own_message(command):
    with pytest.raises(ValueError, match="did you mean `greedy`") as caught:
        urlab.match("gredy", "random")
    assert isinstance(caught.value, urlab.InputError)
    assert command("match gredy random", status=2).stderr == f"error: {caught.value}\n"
    for call, cause in [
        (lambda: urlab.match("random", "random", gmes=5), "gmes"),
        (lambda: urlab.match("random", "random", games=-5), "out of range"),
        (lambda: urlab.match("--help", "random"), "unknown agent"),
        (lambda: urlab.run({"agents": ["random"], "gmes": 5}), "did you mean `games`"),
        (lambda: urlab.run("absent.toml"), "absent.toml"),
        (lambda: urlab.solve("finkel:pieces=0"), "1 to 15"),
    ]:
        with pytest.raises(urlab.InputError, match=cause):
            call()


def test_compare_gives_a_scorecard():
    scorecard = urlab.compare("finkel:pieces=2", "kendall:pieces=2", agent="greedy", games=500)[
        "scorecard"
    ]
    assert scorecard.filter(measure="rolls_mean")["rules"].to_list() == [
        "finkel:pieces=2",
        "kendall:pieces=2",
    ]
    assert list(Path().iterdir()) == []


def test_exact_agrees_with_an_independent_solver():
    exact = urlab.exact("greedy", "random", rules="finkel:pieces=2")
    assert exact.a_win_probability == pytest.approx(0.64588445, abs=1e-6)
    assert exact["rolls_mean"] == pytest.approx(34.984735, abs=1e-4)
    assert "64.5884%" in exact._repr_html_()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ({"gmes": False}, "did you mean `games`"),
        ({"sede": None}, "did you mean `seed`"),
        ({"colour": []}, "no keyword `colour`"),
        ({"games": False}, "`games` cannot be False"),
        ({"games": []}, r"`games` cannot be \[\]"),
        ({"seed": np.True_}, "`seed` cannot be"),
        ({"out": False}, "give a path"),
        ({"out": 5}, "give a path"),
        ({"fresh": "no"}, "True or False"),
        ({"quiet": "no"}, "True or False"),
        ({"gather": False}, "`gather` cannot be False"),
        ({"gather": {"luck": False}}, "a dict does not belong"),
    ],
)
def test_a_wrong_keyword_is_refused_whatever_its_value(flags, cause):
    for call in [
        lambda: urlab.match("random", "random", **flags),
        lambda: urlab.run({"agents": ["random"]}, **flags),
        lambda: urlab.compare("finkel", "blitz", agent="greedy", **flags),
    ]:
        with pytest.raises(urlab.InputError, match=cause):
            call()
    assert list(Path().iterdir()) == []


def test_a_wrong_key_of_a_dict_is_refused_whatever_its_value():
    for key, value in [("gmes", None), ("games", False), ("sweep", {"peices": None})]:
        with pytest.raises(urlab.InputError, match=r"None|False"):
            urlab.run({"agents": ["random"], key: value})


def test_out_replaces_other_results_only_by_force():
    urlab.match("greedy", "random", games=10, out="out", seed=None, force=False)
    urlab.match("greedy", "random", games=20, out="out")
    with pytest.raises(urlab.InputError, match="urlab match greedy random"):
        urlab.dice([1, 2, 3], out="out")
    assert pl.read_csv("out/summary.csv")["games"][0] == 20
    urlab.dice([1, 2, 3], out="out", force=True)
    assert not Path("out/summary.csv").exists()


def test_a_replayed_game_is_reviewed(command):
    urlab.solve("finkel:pieces=2")
    command("match perfect random --rules finkel:pieces=2 --games 1 --out out")
    Path("game.txt").write_text(command("replay out --record").stdout)
    review = urlab.review("game.txt")
    assert review.rolls == command("replay out --json")["rolls"]
    assert "&lt;svg" in review._repr_html_()
    assert review.players[0]["loss"] == pytest.approx(0, abs=1e-6)


def test_shortfalls_are_warnings():
    with pytest.warns(UserWarning, match="unfinished"):
        urlab.match("random", "random", games=10, max_rolls=20)


def test_other_threads_run_during_a_call_and_ctrl_c_stops_it():
    # A background job inherits an ignored SIGINT. The handler is set before polars adds its own.
    program = """
import os, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
import urlab
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    urlab.match("random", "random", games=10**12)
except KeyboardInterrupt:
    print("stopped")
"""
    assert (
        subprocess.check_output([sys.executable, "-c", program], timeout=60).strip() == b"stopped"
    )


def test_the_example_learns_to_play_nearly_as_well_as_perfect():
    example = Path(__file__).parents[2] / "examples" / "train_model.py"
    printed = subprocess.run(
        [sys.executable, example], capture_output=True, text=True, check=True
    ).stdout
    assert float(printed.splitlines()[0].split()[-1]) < 0.02
    assert "perfect" in printed


def test_results_survive_pickling():
    played = urlab.match("greedy", "random", games=100)
    exact = urlab.exact("greedy", "random", rules="finkel:pieces=1")
    played_again, exact_again = pickle.loads(pickle.dumps([played, exact]))
    assert played_again["summary"].equals(played["summary"])
    assert (repr(played_again), played_again._repr_html_()) == (repr(played), played._repr_html_())
    assert exact_again.a_win_probability == exact.a_win_probability


@pytest.mark.parametrize(
    "name", ["run", "match", "compare", "exact", "dice", "review", "analyse", "train", "replay"]
)
def test_each_flag_of_a_command_is_a_keyword_that_an_editor_can_see(command, name):
    flags = re.findall(r"^ +(?:-\w, )?--([a-z-]+)", command(f"{name} --help").stdout, re.MULTILINE)
    parameters = inspect.signature(getattr(urlab, name)).parameters
    of_terminals = {"help", "json", "threads", "color", "dry-run", "shard", "record", "verbose"}
    assert {flag.replace("-", "_") for flag in set(flags) - of_terminals} <= set(parameters)
    assert all(one.kind != one.VAR_KEYWORD for one in parameters.values())


def test_analyse_gives_the_published_endgames(command):
    one = urlab.analyse("finkel:pieces=2", "13/14", roll=1)
    assert one.json == command("analyse finkel:pieces=2 13/14 --roll 1 --json")
    many = urlab.analyse("finkel:pieces=2", ["14/14", "13/14", "14/13"])["positions"]
    assert many["win_probability"].to_list() == pytest.approx(
        [4 / 7, 116 / 161, 74 / 161], abs=1e-6
    )
    with pytest.raises(urlab.InputError, match="item 1"):
        urlab.analyse("finkel:pieces=2", ["14/14", "14"])


@pytest.mark.filterwarnings("ignore:.*too weak")
def test_a_trained_net_plays_from_its_file():
    trained = urlab.train("finkel:pieces=2", training=100, out="small.net")
    from_file, from_recipe = (
        urlab.match(agent, "random", rules="finkel:pieces=2", games=500)["summary"]["a_wins"][0]
        for agent in [trained.agent, "learned:training=100"]
    )
    assert "small.net" in trained.agent
    assert from_file == from_recipe


def test_replay_gives_the_stored_game(command):
    games = urlab.match("greedy", "random", games=5, gather="games", out="out")["games"]
    replayed = urlab.replay("out", game=3)
    assert replayed.rolls == games["rolls"][2]
    assert replayed.record == command("replay out --game 3 --record").stdout


def test_searches_moves_and_openings_have_the_commands_numbers(command):
    tuned = urlab.tune("priority", "greedy", "blitz", length=1, games=2000)
    assert tuned.json == command(
        "tune priority --against greedy --rules blitz --length 1 --games 2000 --json"
    )
    assert tuned.agent == tuned["shortlist"]["agent"][0]
    assert urlab.match(tuned.agent, "greedy", "blitz", seed=2)["summary"]["a_win_low"][0] > 0.5
    opened = urlab.analyse("finkel:pieces=2", openings=2)
    assert opened["openings"].height == 5 + 25


def test_a_python_agent_takes_part_in_a_search_and_has_its_moves_listed():
    table = urlab.solve("finkel:pieces=2")
    mine = urlab.ValueAgent(table.values, name="mine")
    search = {
        "rules": ["finkel:pieces=2"],
        "agents": [mine, "greedy"],
        "games": 2000,
        "sweep": {"noise": [0, 0.5, 1]},
        "find": {"maximise": "a_win_rate"},
    }
    with pytest.warns(UserWarning, match="weakest form of the second agent"):
        found = urlab.run(search)
    assert found["shortlist"]["noise"].to_list() == [1, 0.5, 0]
    played = urlab.match(mine, "random", "finkel:pieces=2", games=300, gather=["moves", "games"])
    lengths = played["moves"].group_by("game", maintain_order=True).len()["len"]
    assert lengths.to_list() == played["games"]["rolls"].to_list()
