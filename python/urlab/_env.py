"""The PettingZoo environment. Only `urlab.env` imports this, since PettingZoo is optional."""

from numbers import Integral
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ._native import InputError, Play

Observation = dict[str, NDArray[np.int8]]
_RENDER_MODES = ["ansi", "human"]


class Env(AECEnv[str, Any, Any]):
    """`player_0` starts. The dice are thrown for the players, and rolls with no move are skipped."""

    metadata = {"name": "urlab_v0", "render_modes": _RENDER_MODES, "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, rules: str, render_mode: str | None) -> None:
        if render_mode not in [None, *_RENDER_MODES]:
            raise InputError(
                f"unknown render_mode `{render_mode}`\nhelp: the choices are: ansi, human"
            )
        self.render_mode = render_mode
        self.possible_agents = ["player_0", "player_1"]
        self.agents = []
        self._rules = str(rules)
        self._play = Play(self._rules)
        self._game_seed = 0
        self._actions: list[int] = []
        self._seeds = np.random.default_rng()
        size, actions = len(self._play.observe(0)), self._play.actions
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                {
                    "observation": spaces.Box(0, self._play.largest, (size,), np.int8),
                    "action_mask": spaces.Box(0, 1, (actions,), np.int8),
                }
            )
            for agent in self.possible_agents
        }

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "_play"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A copy plays the game so far again, and so has the same dice to come."""
        vars(self).update(state)
        self._actions = list(self._actions)
        self._play = Play(self._rules)
        self._play.reset(self._game_seed)
        for action in self._actions:
            self._play.step(action)

    def last(self, observe: bool = True) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        self._require_game()
        return super().last(observe)

    def _require_game(self) -> None:
        if not self.agents:
            raise InputError("no game is under way\nhelp: call reset() first")

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            if isinstance(seed, bool) or not (isinstance(seed, Integral) and seed >= 0):
                raise InputError(f"`seed` cannot be {seed!r}\nhelp: give a whole number from 0")
            self._seeds = np.random.default_rng(seed)
        self._game_seed, self._actions = int(self._seeds.integers(2**63)), []
        self._play.reset(self._game_seed)
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos = {agent: {} for agent in self.agents}
        self._settle()

    def observe(self, agent: str) -> Observation:
        seat = self.possible_agents.index(agent)
        mask = np.zeros(self._play.actions, np.int8)
        mask[self._play.legal()] = seat == self._play.mover()
        return {
            "observation": np.frombuffer(self._play.observe(seat), np.int8).copy(),
            "action_mask": mask,
        }

    def step(self, action: int | None) -> None:
        self._require_game()
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        index = np.asarray(action)[()]
        if not isinstance(index, Integral) or not 0 <= int(index) < self._play.actions:
            raise InputError(
                f"{action!r} is not an action\nhelp: choose among {self._play.legal()}"
            )
        self._play.step(int(index))
        self._actions.append(int(index))
        self._settle()
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def _settle(self) -> None:
        """Says whose turn it is, and how the game has ended if it has."""
        mover, is_won = self.possible_agents[self._play.mover()], self._play.has_winner()
        self.agent_selection = mover
        self.rewards = {agent: (1 if agent == mover else -1) * is_won for agent in self.agents}
        self.terminations = dict.fromkeys(self.agents, is_won)
        self.truncations = dict.fromkeys(self.agents, not is_won and not self._play.legal())

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self._play.picture())
        return self._play.picture() if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""
