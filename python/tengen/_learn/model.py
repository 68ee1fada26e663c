"""The net in PyTorch. crates/net/src/net.rs is its twin.

It has no normalisation, so what is trained is what is played. Instead, each block starts as the identity.
"""

from __future__ import annotations

import math
from collections import Counter
from typing import NamedTuple

import safetensors.torch
import torch
from torch import Tensor, nn
from torch.nn import functional

from .. import _native
from .learner import Trainable, padded_halves
from .settings import Settings, shape_of

HIDDEN = 64
TERMS, LEAD_SCALES = 4, [0.5, 2.0, 8.0]
# Where a U-Net's blocks go, in turn: the level, and before or after the level below.
# Most stay at full resolution.
PLACES = [
    (0, "before"),
    (0, "after"),
    (1, "before"),
    (0, "before"),
    (0, "after"),
    (2, "before"),
    (1, "after"),
]
Contents = tuple[_native.Variant, bool, list[tuple[str, str]], list[tuple[str, list[int], bytes]]]
"""What makes a net's file: its game, whether it sees threats, its notes and its tensors."""


class Conv(nn.Module):
    """A convolution whose weights are one matrix, in channels-last order, since Muon takes only matrices."""

    def __init__(self, inputs: int, outputs: int, side: int, gain: float = 2.0) -> None:
        super().__init__()
        self.side = side
        self.weight = nn.Parameter(torch.randn(outputs, side * side * inputs) * (gain / inputs) ** 0.5 / side)
        self.bias = nn.Parameter(torch.zeros(outputs))

    def filters(self) -> Tensor:
        return self.weight.view(len(self.weight), self.side, self.side, -1).permute(0, 3, 1, 2)

    def forward(self, image: Tensor) -> Tensor:
        return functional.conv2d(image, self.filters(), self.bias, padding=self.side // 2)


class Block(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.first, self.second = Conv(width, width, 3), Conv(width, width, 3, gain=0)

    def forward(self, image: Tensor) -> Tensor:
        change: Tensor = self.second(self.first(image).relu_())
        return change.add_(image).relu_()


class Level(nn.Module):
    """The blocks at one resolution, before and after those at half that resolution."""

    def __init__(self, widths: list[int], blocks: Counter[tuple[int, str]], level: int = 0) -> None:
        super().__init__()
        width = widths[level]
        self.before = nn.Sequential(*(Block(width) for _ in range(blocks[level, "before"])))
        self.after = nn.Sequential(*(Block(width) for _ in range(blocks[level, "after"])))
        self.below = Level(widths, blocks, level + 1) if blocks[level + 1, "before"] else None
        if self.below:
            self.down, self.up = (
                Conv(width, widths[level + 1], 1),
                Conv(widths[level + 1], width, 1, gain=0.1),
            )

    def forward(self, image: Tensor) -> Tensor:
        image = self.before(image)
        if self.below:
            half = self.down(functional.max_pool2d(image, 2, ceil_mode=True)).relu_()
            doubled = functional.interpolate(self.up(self.below(half)), scale_factor=2)
            image = (image + doubled[:, :, : image.shape[2], : image.shape[3]]).relu_()
        output: Tensor = self.after(image)
        return output


def unpack(points: Tensor, planes: int) -> Tensor:
    """Boards of `[N, size, size]` bit sets as `[N, planes, size, size]` zeros and ones."""
    bits = torch.arange(planes, dtype=points.dtype, device=points.device)
    return (points[..., None] >> bits & 1).movedim(-1, 1).float()


def terms(size: int, komis: Tensor) -> Tensor:
    """What a varied net is told of each game. crates/net/src/komi.rs explains this and the standing."""
    phase, lines = math.pi * (komis + size % 2), torch.full_like(komis, (size - 9) / 8)
    return torch.stack([(komis / size).clamp(-4, 4), phase.sin(), phase.cos().relu(), lines], 1)


def standing(size: int, komis: Tensor, ownership: Tensor) -> Tensor:
    lead = (ownership.sum(1) + komis) / ((1 - ownership.square()).sum(1) + 0.5).sqrt()
    return torch.cat([terms(size, komis), 2 * (lead[:, None] / lead.new_tensor(LEAD_SCALES)).tanh()], 1)


class Features(NamedTuple):
    """What the convolutions make of some boards."""

    points: Tensor
    """`[N, 2 or 3, size, size]`: the logits of the move, of the reply, and in Go of the owner."""
    pooled: Tensor
    """`[N, 2 * width, 1, 1]`: each channel's mean, and then each channel's greatest."""


class Model(Trainable):
    """From planes to the logits of the moves, of a win, a draw and a loss, of who will own each point
    (in Go), and of the opponent's replies.
    """

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings, self.threats, width = settings, settings.threats, settings.width
        places = PLACES if settings.net == "unet" else PLACES[:1]
        game = settings.variant()
        self.planes, self.has_ownership = game.planes(settings.threats), game.has_ownership()
        self.stem = Conv(self.planes, width, 3)
        self.trunk = Level(
            [width, 2 * width, 2 * width], Counter(places[n % len(places)] for n in range(settings.depth))
        )
        self.policy = Conv(width, 2 + self.has_ownership, 1, gain=0.01)
        self.hidden, self.value = Conv(2 * width, HIDDEN, 1, gain=0.5), Conv(HIDDEN, 4, 1, gain=0.01)
        if settings.varied:
            self.terms = Conv(TERMS, width, 1, gain=0)
            self.standing = Conv(TERMS + len(LEAD_SCALES), HIDDEN, 1, gain=0)

    @classmethod
    def of(cls, file: bytes) -> Model:
        """The net in a file."""
        model = cls(Settings.usual(**shape_of(file)))
        model.adopt(file)
        return model

    def forward(self, planes: Tensor, komis: Tensor | None = None) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Only a varied net reads the komis, which are the mover's."""
        return self.heads(self.features(planes, komis), komis)

    def features(self, planes: Tensor, komis: Tensor | None) -> Features:
        size = planes.shape[2]
        trunk = self.stem(planes.contiguous(memory_format=torch.channels_last)).relu_()
        if self.settings.varied and komis is not None:
            trunk = (trunk + self.terms(terms(size, komis)[..., None, None])).relu_()
        trunk = self.trunk(trunk)
        pooled = [functional.adaptive_avg_pool2d(trunk, 1), functional.max_pool2d(trunk, size)]
        return Features(self.policy(trunk), torch.cat(pooled, 1))

    def heads(self, features: Features, komis: Tensor | None) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        size, points = features.points.shape[2], features.points.flatten(2)
        hidden = self.hidden(features.pooled)
        if self.settings.varied and komis is not None:
            ownership = points[:, 2].detach().float().tanh()
            hidden = hidden + self.standing(standing(size, komis, ownership)[..., None, None])
        value = self.value(hidden.relu_()).flatten(1)
        return (
            torch.cat([points[:, 0], value[:, 3:]], 1),
            value[:, :3],
            points[:, 2:].flatten(1),
            points[:, 1],
        )

    def _tensors(self) -> dict[str, Tensor]:
        """Views of the weights in PyTorch's usual layouts, which the file has."""
        tensors: dict[str, Tensor] = {}
        for name, layer in self.named_modules():
            if isinstance(layer, Conv):
                tensors[f"{name}.weight"] = layer.filters() if layer.side > 1 else layer.weight
                tensors[f"{name}.bias"] = layer.bias
        return {name: tensor.detach() for name, tensor in tensors.items()}

    def export(self, **notes: object) -> bytes:
        return _native.Net.write(*self._contents(notes))

    def native(self) -> _native.Net:
        return _native.Net.of(*self._contents({}))

    def _contents(self, notes: dict[str, object]) -> Contents:
        settings = self.settings
        notes = {"net": settings.net, "width": settings.width, "depth": settings.depth, **notes}
        notes |= {"varied": "true"} if settings.varied else {}
        tensors = [
            (name, list(t.shape), t.cpu().numpy().astype("<f4").tobytes())
            for name, t in self._tensors().items()
        ]
        card = [(key, str(value)) for key, value in notes.items()]
        return settings.variant(), self.threats, card, tensors

    def adopt(self, file: bytes) -> None:
        """Channels that the file lacks keep their weights, but the others do not yet read them."""
        stored = safetensors.torch.load(file)
        stored["hidden.weight"] = padded_halves(stored["hidden.weight"], 1, self.settings.width)
        for name, tensor in self._tensors().items():
            if name in stored or not name.startswith(("terms", "standing")):
                weights = stored[name]
                if weights.ndim > 1:
                    unread = weights.new_zeros(
                        len(weights), tensor.shape[1] - weights.shape[1], *weights.shape[2:]
                    )
                    weights = torch.cat([weights, unread], 1)
                tensor[: len(weights)] = weights
