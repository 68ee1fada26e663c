"""Muon (Jordan and others, 2024) in 32-bit floats.

PyTorch's own always works in bf16. On a processor that has to emulate that, it takes a quarter of each step.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor


def _orthogonalised(matrix: Tensor, coefficients: tuple[float, float, float], steps: int) -> Tensor:
    """Newton and Schulz's iteration, which brings every singular value near to 1."""
    a, b, c = coefficients
    is_tall = matrix.shape[0] > matrix.shape[1]
    wide: Tensor = (matrix.T if is_tall else matrix) / matrix.norm().clamp(min=1e-7)
    for _ in range(steps):
        gram = wide @ wide.T
        wide = a * wide + (b * gram + c * gram @ gram) @ wide
    return wide.T if is_tall else wide


class Muon32(torch.optim.Muon):
    """It has the same state, so a run can move between the two. Its steps match AdamW's in size."""

    def step(self, closure: Callable[[], float] | None = None) -> Any:
        for group in self.param_groups:
            for weights in group["params"]:
                mean = self.state[weights].setdefault("momentum_buffer", torch.zeros_like(weights))
                ahead = weights.grad.lerp(mean.lerp_(weights.grad, 1 - group["momentum"]), group["momentum"])
                change = _orthogonalised(ahead, group["ns_coefficients"], group["ns_steps"])
                weights.data.mul_(1 - group["lr"] * group["weight_decay"])
                weights.data.sub_(change, alpha=0.2 * max(weights.shape) ** 0.5 * group["lr"])
