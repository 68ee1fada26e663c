"""Gradient steps for any net, and the running average of its weights, which is what plays."""

from __future__ import annotations

import copy
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from .. import _native
from .._samples import ScoredGames, Shard
from .settings import Settings

WARM_UP_STEPS = 20
# After this many steps the learning rate starts to fall, as one over the root of the steps.
STEADY_STEPS = 3000
# The average of the weights looks back over this share of the steps so far.
AVERAGED_SHARE = 0.02


class Trainable(nn.Module, ABC):
    """A net that can be written to a file, and read from one."""

    @abstractmethod
    def export(self, **notes: object) -> bytes:
        """The net's file, with `notes` among its metadata."""

    @abstractmethod
    def adopt(self, file: bytes) -> None:
        """Takes the weights of a net's file that has this shape, or for some nets a narrower one."""


def padded_halves(tensor: Tensor, axis: int, width: int) -> Tensor:
    """The same weights, with zeros that bring each half of `axis` to this width."""
    halves = torch.unflatten(tensor.movedim(axis, -1), -1, (2, -1))
    return nn.functional.pad(halves, [0, width - halves.shape[-1]]).flatten(-2).movedim(-1, axis)


Net = TypeVar("Net", bound=Trainable)
Tensors = dict[str, Tensor]
"""Samples on the learner's device, a row for each."""


def count(samples: Tensors) -> int:
    return len(samples["value"])


@dataclass(frozen=True)
class Material:
    """What one generation learns from and is tested on, and how much is new."""

    window: list[Tensors]
    """A part for each size of board."""
    unseen: Tensors | None
    games: int
    positions: int
    evaluations: int = 0
    goes_on: bool = False
    """Whether the games go on while the net learns."""


class Learner(ABC, Generic[Net]):
    MOST_AVERAGED = 300
    """The most steps that the average looks back over."""

    def __init__(self, settings: Settings, device: torch.device, threads: int = 1) -> None:
        self.settings, self.device, self.threads, self.steps = settings, device, threads, 0
        self.fade = 1.0
        """The share of the learning rate that annealing has left."""
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(settings.seed)
            self.model: Net = self._new_model().to(device)
        self.average: Net = copy.deepcopy(self.model).eval().requires_grad_(False)
        self.optimisers = self._new_optimisers()
        # For each size and each of the game's symmetries, the action that each logit comes from.
        self.symmetries = {
            kind.size: torch.tensor(settings.variant(kind).symmetries(), device=device)
            for kind in settings.kinds()
        }

    @abstractmethod
    def _new_model(self) -> Net: ...

    @abstractmethod
    def _new_optimisers(self) -> list[torch.optim.Optimizer]: ...

    @abstractmethod
    def prepare(self, shard: Shard | ScoredGames) -> Tensors: ...

    def _usable(self, samples: Tensors, rows: Tensor) -> Tensor:
        """Those of these rows that can be learned from, on the device that holds the samples."""
        return rows.to(self.device, non_blocking=True)

    @abstractmethod
    def _batch(self, samples: Tensors, rows: Tensor, turns: Tensor) -> list[Tensor]:
        """These rows, each under its own symmetry."""

    @abstractmethod
    def _losses(self, model: Net, batch: Sequence[Tensor]) -> dict[str, Tensor]:
        """What to report, by name. `loss` is what the steps reduce."""

    def guide(self) -> _native.Guide | None:
        """What plays in place of the net's file, if Rust cannot run that."""
        return None

    def adopt(self, file: bytes) -> None:
        self.model.adopt(file)
        self.average.adopt(file)

    def blended(self, file: bytes, share: float) -> Net:
        """A copy of the net that plays, with this share of the weights in `file` mixed in."""
        net = copy.deepcopy(self.average)
        net.adopt(file)
        torch._foreach_lerp_(list(net.parameters()), list(self.average.parameters()), 1 - share)
        return net

    def _draw(self, window: list[Tensors], step: int) -> list[Tensor]:
        """A batch from one part of the window. It depends on the seed and the step."""
        random, counts = (
            np.random.default_rng([self.settings.seed, step]),
            np.array([count(part) for part in window]),
        )
        samples = window[random.choice(len(window), p=counts / counts.sum()) if len(window) > 1 else 0]

        def draw(end: int) -> Tensor:
            return torch.from_numpy(random.integers(end, size=self.settings.batch))

        rows = self._usable(samples, draw(count(samples)))
        while len(rows) < self.settings.batch:
            rows = torch.cat([rows, self._usable(samples, draw(count(samples)))])
        turns = draw(len(self.symmetries[self.settings.size])).to(self.device, non_blocking=True)
        return self._batch(samples, rows[: self.settings.batch], turns)

    def learn(self, window: list[Tensors], steps: int) -> dict[str, float]:
        """Takes `steps` steps, and gives their mean losses."""
        history = []
        for _ in range(steps):
            losses = self._losses(self.model, self._draw(window, self.steps))
            self.model.zero_grad()
            torch.autograd.backward(losses["loss"])
            self._update()
            history.append(torch.stack(list(losses.values())).detach())
        totals = dict(zip(losses, torch.stack(history).mean(0).tolist()))
        self._check_finite(totals["loss"])
        return totals

    @torch.no_grad()
    def _check_finite(self, loss: float = 0) -> None:
        if not (np.isfinite(loss) and all(weights.isfinite().all() for weights in self.model.parameters())):
            raise FloatingPointError(
                f"the loss is no longer finite at step {self.steps}, so this net was not saved"
            )

    @torch.no_grad()
    def _update(self) -> None:
        self.steps += 1
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), 2.0)
        share = min(self.steps / WARM_UP_STEPS, 1, (STEADY_STEPS / self.steps) ** 0.5)
        for optimiser in self.optimisers:
            group = optimiser.param_groups[0]
            group["lr"] = self.settings.rate * share * self.fade * group.get("share", 1)
            optimiser.step()
        pull = 1 / min(1 + AVERAGED_SHARE * self.steps, self.MOST_AVERAGED)
        torch._foreach_lerp_(list(self.average.parameters()), list(self.model.parameters()), pull)

    @torch.no_grad()
    def test(self, samples: Tensors, most: int = 4096) -> dict[str, float]:
        """The played net's mean losses on samples that it has not learned from."""
        rows = self._usable(samples, torch.from_numpy(np.random.default_rng(0).permutation(count(samples))))[
            :most
        ]
        totals: Counter[str] = Counter()
        for part in filter(len, torch.split(rows, self.settings.batch)):
            losses = self._losses(self.average, self._batch(samples, part, torch.zeros_like(part)))
            totals.update(
                {f"test_{name}": loss.item() * len(part) / len(rows) for name, loss in losses.items()}
            )
        return dict(totals)

    def state(self) -> dict[str, Tensor]:
        """Everything that the next step depends on, by name."""
        state = {"steps": torch.tensor(self.steps)}
        state |= self.model.state_dict(prefix="model/") | self.average.state_dict(prefix="average/")
        for number, optimiser in enumerate(self.optimisers):
            for index, moments in optimiser.state_dict()["state"].items():
                state |= {f"optimiser{number}/{index}/{name}": moment for name, moment in moments.items()}
        return {name: tensor.cpu().contiguous() for name, tensor in state.items()}

    def restore(self, state: dict[str, Tensor]) -> None:
        def under(prefix: str) -> dict[str, Tensor]:
            return {
                name.removeprefix(prefix): tensor for name, tensor in state.items() if name.startswith(prefix)
            }

        self.steps = int(state["steps"])
        self.model.load_state_dict(under("model/"))
        self.average.load_state_dict(under("average/"))
        for number, optimiser in enumerate(self.optimisers):
            indices = {name.split("/")[0] for name in under(f"optimiser{number}/")}
            moments = {int(index): under(f"optimiser{number}/{index}/") for index in indices}
            optimiser.load_state_dict({**optimiser.state_dict(), "state": moments})
