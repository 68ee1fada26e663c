"""A U-Net's or a ResNet's convolutions in Rust, as one step of PyTorch's autograd."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from .. import _native
from .model import Features, Model
from .sight import raw


def _floats(numbers: bytes) -> Tensor:
    return torch.frombuffer(bytearray(numbers), dtype=torch.float)


class _Passes(torch.autograd.Function):
    @staticmethod
    def forward(
        ctx: Any, passes: _native.Backpropagation, model: Model, points: Tensor, komis: Tensor, *_: Tensor
    ) -> Tensor:
        ctx.passes, ctx.model, ctx.net = passes, model, model.native()
        numbers = passes.forward(ctx.net, points.shape[1], raw(points), raw(komis.float()))
        return _floats(numbers).view(len(points), -1)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        found = ctx.passes.backward(ctx.net, raw(gradients[0]))
        by_weights = (
            _floats(found[name]).view_as(weights) if name in found else None
            for name, weights in ctx.model.named_parameters()
        )
        return None, None, None, None, *by_weights


def native_features(passes: _native.Backpropagation, model: Model, points: Tensor, komis: Tensor) -> Features:
    """What `model.features` gives for these encoded boards. `passes` remembers only its last batch."""
    numbers = _Passes.apply(passes, model, points, komis, *model.parameters())
    logits, pooled = numbers.tensor_split([-2 * model.settings.width], 1)
    return Features(logits.unflatten(1, (-1, *points.shape[1:])), pooled[..., None, None])
