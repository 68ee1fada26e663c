"""What the engine's net sees of some boards, and what both of its designs have in common."""

from __future__ import annotations

from abc import abstractmethod
from itertools import combinations
from typing import NamedTuple

import safetensors.torch
import torch
from torch import Tensor, nn
from torch.nn import functional

from .. import _native
from .learner import Trainable
from .settings import Settings

RULES = ["standard", "freestyle", "renju"]
SHAPES, HIDDEN, NARROW = 14, 64, 32
POOLED_OVER = 16
# The integer that stands for 1 in each tensor of a file, by the last part of its name.
UNITS = {"features": 512, "offset": 512, "kernel": 32768, "points": 512, "weight": 4096, "bias": 256}
LARGEST = 32767


def raw(tensor: Tensor) -> bytes:
    return tensor.detach().numpy().tobytes()


def sights(points: Tensor, rules: Tensor, threads: int) -> _native.Sights:
    """Of `[N, size, size]` encoded boards, each under the rule with its number in `RULES`."""
    return _native.Sights(points.shape[1], raw(rules.byte()), raw(points), threads)


class Sight(NamedTuple):
    features: Tensor
    """`[N, size, size, 2, 5]`: each colour's code and windows. Black moves, unless it is White in renju."""
    is_asked: Tensor
    """`[N, area]`: the moves that the search would ask about."""
    terms: Tensor
    """`[N, 4]`: the rule and the size."""

    @classmethod
    def of(cls, points: Tensor, rules: Tensor, threads: int = 1) -> Sight:
        features, is_asked, terms = (
            torch.frombuffer(bytearray(buffer), dtype=kind).view(len(rules), -1)
            for buffer, kind in zip(
                sights(points, rules, threads).arrays(), [torch.int16, torch.bool, torch.float]
            )
        )
        return cls(features.view(*points.shape, 2, -1), is_asked, terms)

    def is_white(self) -> Tensor:
        """`[N, 1]`. Only White's opponent can foul."""
        return self.terms[:, 2:3] != 0


class Logits(NamedTuple):
    moves: Tensor
    value: Tensor
    drawishness: Tensor | None = None
    uncertainty: Tensor | None = None
    """`[N, 2]`: the upside and the downside."""


def neighbours(along: Tensor, across: Tensor) -> Tensor:
    """For `[N, size, size, width]` images, one's sum along the lines plus the other's on the diagonals."""

    def both_sides(image: Tensor, dim: int) -> Tensor:
        padded = functional.pad(image, [0, 0] * (3 - dim) + [1, 1])
        return padded.narrow(dim, 0, image.shape[dim]) + padded.narrow(dim, 2, image.shape[dim])

    # A diagonal neighbour lies one step sideways, and one up or down.
    return both_sides(along, 2) + both_sides(along + both_sides(across, 2), 1)


def code_traits() -> Tensor:
    """For each code, how often it holds each shape and each pair of shapes, counted from code 0."""
    shapes = functional.one_hot(torch.tensor(list(_native.Nnue.codes())).view(-1, 4), SHAPES).float()
    pairs = [
        shapes[:, first, :, None] * shapes[:, second, None] for first, second in combinations(range(4), 2)
    ]
    traits = torch.cat([shapes.sum(1), torch.stack(pairs).sum(0).flatten(1) / 2], 1)
    return (traits - traits[0])[:, traits.any(0)]


def unit(name: str) -> int:
    return UNITS[name.rpartition(".")[2]]


def stored_weights(file: bytes) -> dict[str, Tensor]:
    return {name: tensor / unit(name) for name, tensor in safetensors.torch.load(file).items()}


def factorised(rows: Tensor, traits: Tensor) -> tuple[Tensor, Tensor]:
    """The shared part of some rows, and their own. As much as possible is shared, since the rest decays."""
    shared = torch.linalg.pinv(traits.cpu(), rtol=1e-4) @ rows
    return shared, rows - traits.cpu() @ shared


class EngineNet(Trainable):
    """Features share most of their weights with others of like traits, so rare ones borrow from common."""

    settings: Settings
    OWN_DECAY: float
    """The decay of the weights named `own`, which would soon learn the games' luck by heart."""

    @abstractmethod
    def forward(self, sight: Sight) -> Logits: ...

    @abstractmethod
    def tensors(self) -> dict[str, Tensor]:
        """The weights as the file has them."""

    @torch.no_grad()
    def confine(self) -> None:
        """Keeps the weights within what their integers can hold."""
        for name, weights in self.named_parameters():
            if name.endswith(("weight", "kernel")):
                weights.clamp_(-LARGEST / unit(name), LARGEST / unit(name))

    @torch.no_grad()
    def export(self, **notes: object) -> bytes:
        settings = self.settings
        notes = {"features": settings.design, "width": settings.width, **notes}
        notes |= {"varied": "true"} if settings.varied else {}
        integers = {
            name: (tensor * unit(name)).round().clamp(-LARGEST, LARGEST).cpu().numpy().astype("<i2")
            for name, tensor in self.tensors().items()
        }
        parts = [(name, list(array.shape), array.tobytes()) for name, array in integers.items()]
        return _native.Nnue.write(
            settings.variant(), [(key, str(value)) for key, value in notes.items()], parts
        )


class Head(nn.Module):
    def __init__(self, width: int, query: int) -> None:
        super().__init__()
        self.first, self.query = nn.Linear(2 * width, HIDDEN), nn.Linear(HIDDEN, query)
        self.second, self.value = nn.Linear(HIDDEN, NARROW), nn.Linear(NARROW, 1)
