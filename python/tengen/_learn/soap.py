"""SOAP (Vyas and others, 2024): AdamW, in the eigenbases of the gradients' rows and columns.

A point's traits and the pooled channels are strongly correlated. AdamW moves all their weights at once, which
overshoots along what they have in common and crawls along the rest.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

import torch
from torch import Tensor

SIDES = ("rows", "columns")
# The eigenbases are found again after this many steps, and after each of the first so many.
REFRESH_STEPS = 10


def _first_state(matrix: Tensor) -> dict[str, Tensor]:
    """In these bases it is AdamW, so it can go on from that optimiser's state."""
    state = {"step": torch.tensor(0.0)}
    for side, length in zip(SIDES, matrix.shape[-2:]):
        identity = torch.eye(length, device=matrix.device).repeat(*matrix.shape[:-2], 1, 1)
        state |= {f"{side}_basis": identity, f"{side}_covariance": torch.zeros_like(identity)}
    return state


def _refresh(state: dict[str, Tensor], variance: Tensor) -> None:
    """Finds the eigenbases, and carries the gradient's `variance` over to them."""
    overlaps = []
    for side in SIDES:
        # Not every GPU has this routine. It refuses what is not finite, which the learner reports better.
        basis = torch.linalg.eigh(
            state[f"{side}_covariance"].cpu().double().nan_to_num(0, 0, 0)
        ).eigenvectors.to(variance)
        overlaps.append((basis.mT @ state[f"{side}_basis"]).square())
        state[f"{side}_basis"] = basis.contiguous()
    variance.copy_(overlaps[0] @ variance @ overlaps[1].mT)


class Soap(torch.optim.Optimizer):
    """A vector counts as a matrix of one row, and a larger tensor as a stack of matrices."""

    def __init__(self, weights: Iterable[Tensor], betas: tuple[float, float], weight_decay: float) -> None:
        super().__init__(weights, {"lr": 0.0, "betas": betas, "weight_decay": weight_decay})

    def step(self, closure: Callable[[], float] | None = None) -> Any:
        for group in self.param_groups:
            for weights in (weights for weights in group["params"] if weights.grad is not None):
                gradient = weights.grad if weights.ndim > 1 else weights.grad.view(1, -1)
                change = self._direction(weights, gradient, *group["betas"]).view_as(weights)
                weights.data.mul_(1 - group["lr"] * group["weight_decay"]).sub_(change, alpha=group["lr"])

    def _direction(self, weights: Tensor, gradient: Tensor, beta1: float, beta2: float) -> Tensor:
        state = self.state[weights]
        if "rows_basis" not in state:
            moments = {name: torch.zeros_like(weights) for name in ["exp_avg", "exp_avg_sq"]}
            state.update(_first_state(gradient) | moments | state)
        mean, variance = (state[name].view_as(gradient) for name in ["exp_avg", "exp_avg_sq"])
        step = int(state["step"].add_(1))
        state["rows_covariance"].lerp_(gradient @ gradient.mT, 1 - beta2)
        state["columns_covariance"].lerp_(gradient.mT @ gradient, 1 - beta2)
        if step < REFRESH_STEPS or step % REFRESH_STEPS == 0:
            _refresh(state, variance)
        rows, columns = state["rows_basis"], state["columns_basis"]
        mean.lerp_(gradient, 1 - beta1)
        variance.lerp_((rows.mT @ gradient @ columns).square(), 1 - beta2)
        deviation = (variance / (1 - beta2**step)).sqrt() + 1e-8
        direction: Tensor = rows @ (rows.mT @ mean @ columns / deviation) @ columns.mT
        return direction / (1 - beta1**step)
