import threading

import numpy as np
import pytest

import urlab


def ahead(positions):
    gone = positions.sum(axis=2)
    return 0.5 + (gone[:, 0] - gone[:, 1]) / 400


@pytest.mark.parametrize(
    "rules",
    ["finkel:pieces=3", "tablet:birds=2", "tablet:birds=2,entry_order=free", "tablet:birds=3"],
)
def test_an_agent_with_the_exact_values_gives_nothing_away(rules):
    agent = urlab.ValueAgent(urlab.solve(rules).values, name="exact")
    measures = urlab.match(agent, "random", rules=rules, games=10_000, gather="errors")["measures"]
    mine, theirs = measures.filter(measure="loss_per_game")["estimate"]
    assert mine < 1e-6 and theirs > 0.01


def test_positions_come_in_large_batches_on_the_callers_thread():
    seen = []

    def value(positions):
        seen.append(
            (len(positions), positions.shape[1:], positions.dtype, threading.current_thread())
        )
        return ahead(positions)

    urlab.match(urlab.ValueAgent(value), "greedy", games=4000)
    assert max(count for count, *_ in seen) > 1000
    assert {batch[1:] for batch in seen} == {
        ((2, 7), np.dtype(np.int8), threading.current_thread())
    }


def test_it_can_be_decided_and_listed_in_an_experiment():
    agent = urlab.ValueAgent(ahead, name="Ahead")
    assert urlab.match(agent, "random", decide=0.02)["summary"]["verdict"][0] == "a"
    summary = urlab.run({"games": 200, "agents": [agent, "random", "back"]})["summary"]
    assert summary["agent_a"].to_list() == ["ahead", "ahead", "random"]


def test_a_folder_does_not_reuse_the_games_of_a_function_that_may_have_changed():
    def rate(value):
        return urlab.match(urlab.ValueAgent(value), "random", games=300, out="out")["summary"][
            "a_win_rate"
        ][0]

    assert rate(ahead) > 0.5 > rate(lambda positions: 1 - ahead(positions))


def test_an_exception_comes_back_as_it_is():
    raised = ZeroDivisionError("mine")

    def value(_):
        raise raised

    with pytest.raises(ZeroDivisionError) as caught:
        urlab.match(urlab.ValueAgent(value), "random")
    assert caught.value is raised


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (lambda positions: positions.sum(axis=2), r"the shape \[\d+, 2\]"),
        (lambda positions: np.full(len(positions), np.nan), "NaN for the position"),
        (lambda positions: np.full(len(positions), np.inf), "inf for the position"),
        (lambda positions: 2 * ahead(positions) - 1, r"-0\.\d+ for the position"),
        (lambda positions: 100 * ahead(positions), r"\d\d[.\d]* for the position"),
        (lambda _: None, "the shape"),
        (lambda _: {}, "a dict"),
    ],
)
def test_a_wrong_answer_is_refused(value, cause):
    with pytest.raises(urlab.InputError, match=f"`mine` returned {cause}"):
        urlab.match(urlab.ValueAgent(value, name="mine"), "random", games=100)


def test_rounding_may_take_a_chance_just_past_its_range():
    agent = urlab.ValueAgent(lambda positions: np.where(ahead(positions) > 0.5, 1 + 2e-7, -2e-7))
    assert urlab.match(agent, "random", games=10)["summary"]["games"][0] == 10


def test_names_must_tell_agents_apart():
    for call, cause in [
        (lambda: urlab.match(urlab.ValueAgent(ahead), urlab.ValueAgent(abs)), "two agents"),
        (lambda: urlab.match(urlab.ValueAgent(ahead, name="greedy"), "greedy"), "built-in"),
        (lambda: urlab.ValueAgent(ahead, name="a:b"), "colon"),
        (lambda: urlab.match(ahead, "greedy"), "wrap it"),
    ]:
        with pytest.raises(urlab.InputError, match=cause):
            call()


def test_an_agent_that_sees_the_counters_can_play_perfectly_for_them():
    rules = "tablet:birds=2,debt=true"
    table = urlab.solve(rules, objective="counters")
    assert table.first_lead == pytest.approx(0.3317966, abs=1e-5)  # from an independent solver
    assert not hasattr(table, "first_win_probability")

    def lead(positions, counters):
        assert (counters.sum(axis=1) == 50).all()
        return counters[:, 0] - counters[:, 1] + table.values(positions)

    agent = urlab.ValueAgent(lead, objective="counters")
    measures = urlab.match(agent, "random", rules=rules, games=5000, gather="errors")["measures"]
    mine, theirs = measures.filter(measure="lead_loss_per_game")["estimate"]
    assert mine < 1e-4 and theirs > 1

    endless = urlab.ValueAgent(lambda _, counters: counters[:, 0] * np.inf, objective="counters")
    with pytest.raises(urlab.InputError, match="finite leads"):
        urlab.match(endless, "random", rules=rules, games=10)
    with pytest.raises(urlab.InputError, match="tablet"):
        urlab.match(agent, "random", games=10)
