"""Steps a second of `tengen.env()` and of PettingZoo's own Go, in random games on 9x9.

pip install ".[env]" pygame && python benchmarks/env.py
"""

from __future__ import annotations

import random
import time
from typing import Any

from pettingzoo.classic.go import go

import tengen

SECONDS, ROUNDS = 1.0, 3


def speed(env: Any) -> float:
    """A step is `last()`, the draw of a legal action from its mask, and `step()`."""
    draws, steps, started = random.Random(0), 0, time.perf_counter()
    while time.perf_counter() - started < SECONDS:
        env.reset()
        for _ in env.agent_iter():
            seen, _, is_over, is_cut_off, _ = env.last()
            env.step(None if is_over or is_cut_off else draws.choice(seen["action_mask"].nonzero()[0]))
            steps += 1
    return steps / (time.perf_counter() - started)


if __name__ == "__main__":
    for _ in range(ROUNDS):
        ours, theirs, bare = map(
            speed, [tengen.env(game="go"), go.env(board_size=9), go.raw_env(board_size=9)]
        )
        print(
            f"Tengen {ours:,.0f}; PettingZoo {theirs:,.0f} ({ours / theirs:.1f} times), "
            f"and without its wrappers {bare:,.0f} ({ours / bare:.1f} times)"
        )
