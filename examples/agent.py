"""An agent for urlab that plays every race game and the tablet game.

    urlab match "external:command=python3 examples/agent.py" greedy --games 1000

The protocol is in docs/own-agent.md. To make an agent of your own, change `worth`.
"""

import json
import random
import sys
from typing import Any

Message = dict[str, Any]


def worth(action: Message) -> float:
    """How many steps an action gains, roughly."""
    if action["converts"]:
        # The tablet game's gamble: half the time we move by a larger throw.
        return max(worth(move) for move in action["actions"]) / 2
    steps = action["to"] - action["from"]
    bonus = action["to"] * action["captures"] + 3 * action["rosette"]
    return float(steps + bonus - action["risk"] * action["to"])


def answer(message: Message) -> None:
    """Write one line. Without the flush, urlab would wait for it in vain."""
    print(json.dumps(message), flush=True)


def main() -> None:
    """Answer urlab until it closes our input."""
    chance = random.Random()
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "hello":
            answer({"protocol": 1})
        elif message["type"] == "game":
            # With this seed, a game replays the same whichever worker plays it.
            chance.seed(message["seed"])
        elif message["type"] == "choose":
            best = max(message["actions"], key=lambda a: (worth(a), chance.random()))
            answer({"id": message["id"], "action": best["action"]})


if __name__ == "__main__":
    main()
