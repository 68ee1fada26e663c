"""The engine's net in PyTorch. crates/net/src/nnue is its twin in integers."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from .. import _native
from .device import has_bf16
from .learner import padded_halves
from .settings import Settings
from .sight import (
    HIDDEN,
    NARROW,
    POOLED_OVER,
    SHAPES,
    EngineNet,
    Head,
    Logits,
    Sight,
    code_traits,
    factorised,
    neighbours,
    stored_weights,
)

ARMS, TERMS, SLICE = 64, 4, 32
# How widely the first weights vary for a code's traits, for a window's, and for each ring of the convolution.
CODE_SPREAD, WINDOW_SPREAD, KERNEL_SPREADS = 0.04, 0.025, [0.25, 0.1, 0.1]
EMPTY_POINT = 0b100
TRUNK = ["features", "kernel", "offset"]


def precision(device: torch.device) -> torch.dtype:
    """Half the bytes on a GPU that has bf16, where memory limits this layer's speed."""
    return torch.bfloat16 if device.type == "cuda" and has_bf16(device) else torch.float


def swapped(channels: Tensor) -> Tensor:
    """The same channels for the other colour: half of each slice is Black's, and half White's."""
    return torch.unflatten(channels, -1, (-1, 2, SLICE // 2)).flip(-2).flatten(-3)


def window_traits() -> Tensor:
    """For each window, its two arms and its shape."""
    longer, shorter, shape = torch.tensor(list(_native.Nnue.windows())).view(-1, 3).T
    arms = (functional.one_hot(longer, ARMS) + functional.one_hot(shorter, ARMS)) / 2
    return torch.cat([arms, functional.one_hot(shape, SHAPES)], 1)


def no_uncertainty(prefix: str = "") -> dict[str, Tensor]:
    """The weights that stand in where a net or a run was stored without these."""
    return {
        f"{prefix}head.uncertainty.weight": torch.zeros(2, NARROW),
        f"{prefix}head.uncertainty.bias": torch.zeros(2),
    }


class Factored(nn.Module):
    """Two tables that differ little: codes without fouls and with, or straight windows and diagonal ones."""

    traits: Tensor

    def __init__(self, traits: Tensor, width: int, spread: float) -> None:
        super().__init__()
        self.register_buffer("traits", traits, persistent=False)
        self.shared = nn.Parameter(torch.randn(2, traits.shape[1], width) * torch.tensor([[[spread]], [[0]]]))
        self.own = nn.Parameter(torch.zeros(2, len(traits), width))

    def forward(self) -> Tensor:
        first, difference = (self.traits @ self.shared + self.own).unbind()
        return torch.cat([first, first + difference])

    def adopt(self, rows: Tensor) -> None:
        first, second = rows.chunk(2)
        shared, own = factorised(torch.stack([first, second - first]), self.traits)
        self.shared.copy_(shared)
        self.own.copy_(own)


class ChancesHead(Head):
    def __init__(self, width: int) -> None:
        super().__init__(width, 2 * width)
        self.terms, self.draw = nn.Linear(TERMS, HIDDEN, bias=False), nn.Linear(NARROW, 1)
        self.uncertainty = nn.Linear(NARROW, 2)
        for weights in [self.terms.weight, *self.uncertainty.parameters()]:
            nn.init.zeros_(weights)

    def forward(self, pooled: Tensor, terms: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """The query, the value, the drawishness and the uncertainty."""
        hidden = (self.first(pooled) + self.terms(terms)).relu()
        narrow = self.second(hidden).relu()
        return self.query(hidden), self.value(narrow)[:, 0], self.draw(narrow)[:, 0], self.uncertainty(narrow)


class Nnue(EngineNet):
    OWN_DECAY = 0.2

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings, width = settings, settings.width
        self.codes = Factored(code_traits(), width, CODE_SPREAD)
        self.windows = Factored(window_traits(), width, WINDOW_SPREAD)
        # Both colours' halves of a slice are convolved alike. With negative weights a channel starts dead.
        spreads = torch.tensor(KERNEL_SPREADS).view(3, 1, 1)
        self.kernel = nn.Parameter(
            (torch.randn(3, width // SLICE, SLICE // 2).abs() * spreads).clamp(max=0.9)
        )
        self.offset = nn.Parameter(torch.zeros(1, width // SLICE, SLICE // 2))
        self.head = ChancesHead(width)

    def weights(self) -> Tensor:
        """A row for each feature, and then the convolution's. Feature 0 adds nothing."""
        codes, convolution = self.codes(), torch.cat([self.kernel, self.offset]).repeat(1, 1, 2).flatten(1)
        return torch.cat([torch.zeros_like(codes[:1]), codes[1:], self.windows(), convolution])

    def _points(self, features: Tensor) -> Tensor:
        """`[N, area, 2 * width]`: each point's activations, before the convolution and after it."""
        weights = self.weights()
        centre, along, across, offset = weights[-4:].to(precision(features.device))
        sums = functional.embedding_bag(features.flatten(0, 3).int(), weights[:-4], mode="sum")
        black, white = sums.to(offset.dtype).view(*features.shape[:4], -1).unbind(3)
        own = (black + swapped(white)).relu()
        convolved = (own * centre + neighbours(own * along, own * across) + offset).relu()
        return torch.cat([own, convolved], 3).flatten(1, 2)

    def forward(self, sight: Sight) -> Logits:
        # The head sees how each board differs from an empty one, which goes through the trunk with them.
        nothing = torch.full((1, *sight.features.shape[1:3]), EMPTY_POINT, dtype=torch.int16)
        empty, is_white = Sight.of(nothing, torch.zeros(1)).features.to(sight.terms.device), sight.is_white()
        points = self._points(torch.cat([sight.features, empty]))
        pooled = points.square().sum(1, dtype=torch.float) / POOLED_OVER
        gains = pooled[:-1] - pooled[-1]
        query, *outputs = self.head(torch.where(is_white, swapped(gains), gains), sight.terms)
        query = torch.where(is_white, swapped(query), query).to(points.dtype)
        return Logits(torch.bmm(points[:-1], query[..., None])[..., 0].float(), *outputs)

    def flat(self) -> Tensor:
        """All the weights, as crates/net/src/nnue/learning takes them."""
        head, slices = self.head, self.weights().view(-1, self.settings.width // SLICE, SLICE).transpose(0, 1)
        first, second, query, *outputs = (
            torch.cat([layer.weight.T, layer.bias[None]])
            for layer in [head.first, head.second, head.query, head.value, head.draw, head.uncertainty]
        )
        readout = functional.pad(torch.cat(outputs, 1), [0, SLICE - 4])
        parts = [slices, first[:-1], head.terms.weight.T, first[-1], second, query, readout]
        return torch.cat([part.flatten() for part in parts])

    def tensors(self) -> dict[str, Tensor]:
        weights = self.weights()
        trunk = dict(zip(TRUNK, [weights[:-4], weights[-4:-1], weights[-1]]))
        return trunk | self.head.state_dict(prefix="head.")

    def _widened(self, stored: dict[str, Tensor]) -> dict[str, Tensor]:
        """A narrower net's weights with this one's further slices, which the head does not yet read."""
        own, width = self.tensors(), stored["offset"].shape[-1]
        trunk = {name: torch.cat([stored[name], own[name][..., width:].cpu()], -1) for name in TRUNK}
        return (
            stored
            | trunk
            | {
                name: padded_halves(stored[name], axis, self.settings.width)
                for name, axis in [("head.first.weight", 1), ("head.query.weight", 0), ("head.query.bias", 0)]
            }
        )

    @torch.no_grad()
    def adopt(self, file: bytes) -> None:
        stored = self._widened(no_uncertainty() | stored_weights(file))
        self.codes.adopt(stored["features"][: 2 * len(self.codes.traits)])
        self.windows.adopt(stored["features"][2 * len(self.codes.traits) :])
        for name, halves in [("kernel", self.kernel), ("offset", self.offset)]:
            halves.copy_(stored[name].view(len(halves), -1, SLICE)[..., : SLICE // 2])
        self.head.load_state_dict({name: stored[f"head.{name}"] for name in self.head.state_dict()})
