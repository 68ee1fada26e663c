"""Gradient steps: the losses, the optimisers, and the running average of the weights that is played."""

from __future__ import annotations

import copy
from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from .._nets import unpack
from .._samples import Shard
from .model import Model
from .muon import Muon32
from .settings import Settings

RESULT_WEIGHT, VALUE_WEIGHT = 0.5, 1.0
# A score's error counts in units of this share of the board, and only linearly beyond one unit.
OWNERSHIP_WEIGHT, SCORE_WEIGHT, SCORE_UNIT = 3.0, 0.2, 0.1
WEIGHT_DECAY = 0.02
WARM_UP_STEPS = 20
# After this many steps the learning rate starts to fall, as one over the root of the steps.
STEADY_STEPS = 3000
# The average of the weights looks back over this share of the steps so far, and over this many at most.
AVERAGED_SHARE, MOST_AVERAGED = 0.02, 300


def find_device(name: str) -> torch.device:
    try:
        return torch.zeros(1, device=name).cpu().to(name).device
    except (RuntimeError, AssertionError, ImportError) as error:
        raise ValueError(f"cannot use the device {name!r}: {str(error).splitlines()[0]}") from None


def has_bf16(device: torch.device) -> bool:
    """Whether bf16 is done in hardware. Emulated, it is slower than fp32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    probes = [getattr(torch.cpu, f"_is_{name}_supported", bool) for name in ["avx512_bf16", "amx_tile"]]
    return device.type == "cpu" and any(probe() for probe in probes)


def symmetries(size: int) -> np.ndarray:
    """For each of the eight, where every logit comes from. A pass stays last."""
    grid = np.arange(size * size).reshape(size, size)
    return np.array(
        [[*np.rot90(side, turns).ravel(), size * size] for side in (grid, grid.T) for turns in range(4)]
    )


class Learner:
    def __init__(self, settings: Settings, device: torch.device) -> None:
        self.settings, self.device, self.steps = settings, device, 0
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(settings.seed)
            self.model = Model(settings).to(device)
        self.average = copy.deepcopy(self.model).eval().requires_grad_(False)
        named = list(self.model.named_parameters())
        is_inner = [name.startswith(("trunk", "hidden")) and weights.ndim == 2 for name, weights in named]
        inner, outer = (
            [pair for pair, kind in zip(named, is_inner) if kind == wanted] for wanted in (True, False)
        )
        muon = torch.optim.Muon if has_bf16(device) else Muon32
        self.optimisers = [
            muon(inner, weight_decay=WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(outer, betas=(0.9, 0.99), weight_decay=0),
        ]
        self._sources = symmetries(settings.size)
        self._destinations = self._sources.argsort()

    def adopt(self, file: bytes) -> None:
        self.model.adopt(file)
        self.average.adopt(file)

    def _batch(self, shard: Shard, rows: np.ndarray, turns: np.ndarray) -> list[Tensor]:
        """These rows of a shard, each under its own symmetry."""
        arrays, sources = {name: array[rows] for name, array in shard.arrays.items()}, self._sources[turns]
        points = np.take_along_axis(arrays["points"].reshape(len(rows), -1), sources[:, :-1], 1)
        planes = unpack(points.reshape(arrays["points"].shape), shard.threats)
        policy = np.take_along_axis(arrays["policy"], sources, 1).astype(np.float32) ** 2
        reply = np.where(
            np.isin(arrays["reply"], (-1, points.shape[1])), -1, self._destinations[turns, arrays["reply"]]
        )
        batch = [
            planes,
            policy / policy.sum(1, keepdims=True),
            reply,
            1 - arrays["result"].astype(np.int64),
            arrays["value"],
        ]
        if "ownership" in arrays:
            owned = np.take_along_axis(arrays["ownership"].reshape(len(rows), -1), sources[:, :-1], 1)
            batch.append(owned.astype(np.float32))
        return [torch.from_numpy(array).to(self.device) for array in batch]

    def _losses(self, model: Model, batch: Sequence[Tensor]) -> dict[str, Tensor]:
        planes, policy, reply, result, value, *owned = batch
        with torch.autocast(self.device.type, torch.bfloat16, enabled=has_bf16(self.device)):
            moves, results, ownership, replies = (output.float() for output in model(planes))
        chances = results.softmax(1)
        losses = {
            "policy_loss": functional.cross_entropy(moves, policy),
            "result_loss": functional.cross_entropy(results, result),
            "value_loss": functional.mse_loss(chances[:, 0] - chances[:, 2], value),
            "reply_loss": functional.cross_entropy(replies, reply, ignore_index=-1, reduction="sum")
            / len(reply),
        }
        weights = [1, RESULT_WEIGHT, VALUE_WEIGHT, self.settings.reply, OWNERSHIP_WEIGHT, SCORE_WEIGHT]
        for target in owned:
            losses["ownership_loss"] = functional.binary_cross_entropy_with_logits(
                2 * ownership, (1 + target) / 2
            )
            losses["score_loss"] = functional.huber_loss(
                ownership.tanh().mean(1) / SCORE_UNIT, target.mean(1) / SCORE_UNIT
            )
        losses["loss"] = torch.stack([weight * loss for weight, loss in zip(weights, losses.values())]).sum()
        losses["accuracy"] = (moves.argmax(1) == policy.argmax(1)).float().mean()
        return losses

    def learn(self, shard: Shard, steps: int) -> dict[str, float]:
        """Takes `steps` steps, and gives their mean losses. A batch depends on the seed and the step."""
        totals: Counter[str] = Counter()
        for _ in range(steps):
            random, count = np.random.default_rng([self.settings.seed, self.steps]), self.settings.batch
            losses = self._losses(
                self.model,
                self._batch(shard, random.integers(len(shard), size=count), random.integers(8, size=count)),
            )
            self.model.zero_grad()
            torch.autograd.backward(losses["loss"])
            self._update()
            totals.update({name: loss.item() / steps for name, loss in losses.items()})
        is_finite = np.isfinite(totals["loss"]) and all(
            weights.isfinite().all() for weights in self.model.parameters()
        )
        if not is_finite:
            raise FloatingPointError(
                f"the loss is no longer finite at step {self.steps}, so this net was not saved"
            )
        return dict(totals)

    @torch.no_grad()
    def _update(self) -> None:
        self.steps += 1
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), 2.0)
        share = min(self.steps / WARM_UP_STEPS, 1, (STEADY_STEPS / self.steps) ** 0.5)
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = self.settings.rate * share
            optimiser.step()
        pull = 1 / min(1 + AVERAGED_SHARE * self.steps, MOST_AVERAGED)
        for mean, weights in zip(self.average.parameters(), self.model.parameters()):
            mean.lerp_(weights, pull)

    @torch.no_grad()
    def test(self, shard: Shard, most: int = 4096) -> dict[str, float]:
        """The played net's mean losses on samples that it has not learned from."""
        rows = np.random.default_rng(0).permutation(len(shard))[:most]
        totals: Counter[str] = Counter()
        for part in np.array_split(rows, -(-len(rows) // 512)):
            losses = self._losses(self.average, self._batch(shard, part, np.zeros_like(part)))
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
