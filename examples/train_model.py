"""Trains a small neural net on exact values, and scores it against perfect play.

Usage: python examples/train_model.py [RULES]
"""

import sys

import numpy as np
from numpy.typing import NDArray

import urlab

Floats = NDArray[np.float32]
HIDDEN, BATCH, STEP_SIZE = 32, 256, 0.01


class Net:
    """One hidden layer. Its inputs count each side's pieces on each step."""

    def __init__(self, off: int) -> None:
        # The last row is for -1, a bird of the tablet game that was knocked off.
        self.steps = np.eye(off + 2, dtype=np.float32)
        random = np.random.default_rng(1)
        self.weights: list[Floats] = [
            random.normal(0, 0.2, shape).astype(np.float32)
            for shape in [(2 * (off + 2), HIDDEN), (HIDDEN,)]
        ]

    def forward(self, positions: NDArray[np.int8]) -> tuple[Floats, Floats, Floats]:
        inputs = self.steps[positions].sum(axis=2).reshape(len(positions), -1)
        hidden = np.maximum(inputs @ self.weights[0], 0)
        return inputs, hidden, 0.5 + 0.5 * np.tanh(hidden @ self.weights[1])

    def value(self, positions: NDArray[np.int8]) -> Floats:
        return self.forward(positions)[2]

    def train(self, positions: NDArray[np.int8], values: NDArray[np.float64]) -> None:
        """One pass of RMSProp on the cross-entropy, with steps that shrink to nothing."""
        squares = [np.ones_like(weights) for weights in self.weights]
        for start in range(0, len(values), BATCH):
            inputs, hidden, guess = self.forward(positions[start : start + BATCH])
            error = (guess - values[start : start + BATCH]).astype(np.float32)
            gradients = [
                inputs.T @ (np.outer(error, self.weights[1]) * (hidden > 0)),
                hidden.T @ error,
            ]
            step = STEP_SIZE * (1 - start / len(values))
            for weights, gradient, square in zip(self.weights, gradients, squares, strict=True):
                square += 0.02 * (gradient**2 - square)
                weights -= step * gradient / np.sqrt(square + 1e-8)


def main() -> None:
    table = urlab.solve(sys.argv[1] if len(sys.argv) > 1 else "finkel:pieces=3")
    net = Net(table.off)
    net.train(*table.sample(1_000_000, seed=1))

    positions, values = table.sample(10_000, seed=2)
    print(f"Mean error on fresh positions: {np.abs(net.value(positions) - values).mean():.4f}")
    agent = urlab.ValueAgent(net.value, name="net")
    print(urlab.match(agent, "perfect", rules=table.rules, games=10_000, gather=["errors", "luck"]))


if __name__ == "__main__":
    main()
