"""Samples learned a second, by Rust's gradients and by PyTorch's. Usage: learning.py [THREADS]"""

import sys
import time

import torch

from tengen._learn.settings import Settings
from tengen._learn.zero import ZeroLearner

SAMPLES, STEPS = 1024, 8
SHAPES = {
    "Gomoku": Settings(),
    "Gomoku, 96 wide": Settings(width=96),
    "Go": Settings(game="go", size=9, komi=7.5, threats=True, varied=True),
    "6x6": Settings(size=6, row=4),
}


def speed(settings: Settings, device: str, threads: int) -> int:
    learner, size = ZeroLearner(settings, torch.device(device), threads), settings.size
    torch.set_num_threads(1 if device == "cpu" else threads)
    samples = {
        "points": torch.randint(8, (SAMPLES, size, size), dtype=torch.int16),
        "policy": torch.randint(1, 256, (SAMPLES, size * size + 1), dtype=torch.uint8),
        **{name: torch.zeros(SAMPLES) for name in ["reply", "result", "value"]},
    }
    learner.learn([samples], 2)
    started = time.monotonic()
    learner.learn([samples], STEPS)
    return round(STEPS * settings.batch / (time.monotonic() - started))


if __name__ == "__main__":
    threads = int(sys.argv[1]) if sys.argv[1:] else 1
    for name, settings in SHAPES.items():
        print(f"{name}: Rust {speed(settings, 'cpu', threads)}, PyTorch {speed(settings, 'cpu:0', threads)}")
