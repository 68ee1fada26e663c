"""The first design of the engine's net, for the runs and nets that users have of it.

crates/net/src/nnue/rings.rs is its twin in integers.
"""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from .settings import Settings
from .sight import (
    HIDDEN,
    POOLED_OVER,
    EngineNet,
    Head,
    Logits,
    Sight,
    code_traits,
    factorised,
    neighbours,
    stored_weights,
)

# How widely the first weights vary for a point itself, and for its two rings of neighbours.
SPREADS = [0.05, 0.01, 0.01]


def _swapped(tensor: Tensor, dim: int = -1) -> Tensor:
    """The same channels for the other colour: half of them are Black's, and half White's."""
    return tensor.roll(tensor.shape[dim] // 2, dim)


class RingHead(Head):
    def forward(self, pooled: Tensor) -> Tensor:
        """The query, and then the value."""
        hidden = self.first(pooled).relu()
        return torch.cat([self.query(hidden), self.value(self.second(hidden).relu())], 1)


class RingNet(EngineNet):
    """Where the rule treats both colours alike, it keeps only Black's weights."""

    OWN_DECAY = 2.0
    traits: Tensor

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings, self.sides, width = settings, 2 if settings.rule == "renju" else 1, settings.width
        self.register_buffer("traits", code_traits(), persistent=False)
        shared = torch.randn(self.sides, self.traits.shape[1], len(SPREADS), width)
        self.shared = nn.Parameter(shared * torch.tensor(SPREADS)[:, None])
        self.own = nn.Parameter(torch.zeros(self.sides, len(self.traits), len(SPREADS), width))
        self.heads = nn.ModuleList(RingHead(width, width) for _ in range(self.sides))

    def points(self) -> Tensor:
        """What each code adds, by colour, code and ring. Like the edge, code 0 adds nothing round it."""
        weights = (self.traits @ self.shared.flatten(2)).view_as(self.own) + self.own
        weights[:, 0, 1:] = 0
        return weights if self.sides == 2 else torch.cat([weights, _swapped(weights)])

    def forward(self, sight: Sight) -> Logits:
        codes = (sight.features[..., 0] % len(self.traits)).int().unbind(3)
        black, white = map(functional.embedding, codes, self.points().flatten(2))
        own, along, across = (black + white).chunk(3, -1)
        points = (own + neighbours(along, across)).relu().flatten(1, 2)
        pooled = torch.cat([points.square().sum(1) / POOLED_OVER, points.max(1).values], 1)
        outputs = torch.where(sight.is_white(), self.heads[-1](pooled), self.heads[0](pooled))
        return Logits(torch.bmm(points, outputs[:, :-1, None])[..., 0], outputs[:, -1])

    def tensors(self) -> dict[str, Tensor]:
        black, white = self.heads[0].state_dict(), self.heads[-1].state_dict()
        if self.sides == 1:
            white["first.weight"] = _swapped(white["first.weight"].view(HIDDEN, 2, -1)).flatten(1)
            white |= {name: _swapped(white[name], 0) for name in ["query.weight", "query.bias"]}
        tensors = {"points": self.points()}
        for color, head in [("black", black), ("white", white)]:
            tensors |= {f"{color}.{name}": tensor for name, tensor in head.items()}
        return tensors

    @torch.no_grad()
    def adopt(self, file: bytes) -> None:
        stored = stored_weights(file)
        shared, own = factorised(stored["points"][: self.sides].flatten(2), self.traits)
        self.shared.copy_(shared.view_as(self.shared))
        self.own.copy_(own.view_as(self.own))
        for color, head in zip(["black", "white"], self.heads):
            head.load_state_dict({name: stored[f"{color}.{name}"] for name in head.state_dict()})
