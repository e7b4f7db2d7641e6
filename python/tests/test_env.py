import copy

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import urlab


# PettingZoo warns of any observation that has an action mask, and of an empty board.
@pytest.mark.filterwarnings("ignore:Observation")
@pytest.mark.parametrize(
    "rules", ["finkel", "masters", "playur", "rc-bell", "tablet", "tablet:birds=2"]
)
def test_pettingzoos_own_tests_pass(rules):
    api_test(urlab.env(rules), num_cycles=500)
    seed_test(lambda: urlab.env(rules))


def test_random_play_wins_as_often_as_an_independent_solver_says():
    env, random, games, wins = urlab.env("finkel:pieces=1"), np.random.default_rng(1), 4000, 0
    env.reset(seed=1)
    for _ in range(games):
        env.reset()
        while not any(env.terminations.values()):
            env.step(random.choice(np.flatnonzero(env.last()[0]["action_mask"])))
        assert sorted(env.rewards.values()) == [-1, 1]
        wins += env.rewards["player_0"] == 1
    assert wins / games == pytest.approx(0.53004984, abs=4 * 0.5 / games**0.5)


def test_an_illegal_action_is_refused_and_changes_nothing():
    env = urlab.env(render_mode="ansi")
    env.reset(seed=1)
    before = env.render()
    for action in [3, 99, None]:
        with pytest.raises(urlab.InputError):
            env.step(action)
    assert env.render() == before


def test_a_copy_goes_on_as_the_original_does_and_leaves_it_alone():
    def move(env):
        env.step(env.last()[0]["action_mask"].argmax())
        return env.last()[0]["observation"].tolist()

    env = urlab.env("finkel")
    with pytest.raises(urlab.InputError, match="reset"):
        env.last()
    env.reset(seed=3)
    for _ in range(10):
        move(env)
    twin = copy.deepcopy(env)
    assert [move(twin) for _ in range(10)] == [move(env) for _ in range(10)]
