"""How a U-Net or a ResNet learns: its batches, its losses and its optimisers."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import torch
from torch import Tensor
from torch.nn import functional

from .. import _native
from .._samples import ScoredGames, Shard
from .device import PROCESSOR, has_bf16
from .learner import Learner, Net, Tensors
from .model import Model, unpack
from .muon import Muon32
from .native import native_features

RESULT_WEIGHT, VALUE_WEIGHT = 0.5, 1.0
# A score's error counts in units of this share of the board, and only linearly beyond one unit.
OWNERSHIP_WEIGHT, SCORE_WEIGHT, SCORE_UNIT = 3.0, 0.2, 0.1
WEIGHT_DECAY = 0.02


class SampleLearner(Learner[Net]):
    """Learns from encoded boards, under the game's symmetries."""

    @cached_property
    def planes(self) -> int:
        return self.settings.variant().planes(self.settings.threats)

    def prepare(self, shard: Shard | ScoredGames) -> Tensors:
        shard = shard.dense()
        arrays = shard.arrays | {"points": shard.arrays["points"].view("<i2")}
        return {name: torch.tensor(array, device=self.device) for name, array in arrays.items()}

    def _batch(self, samples: Tensors, rows: Tensor, turns: Tensor) -> list[Tensor]:
        drawn = {name: tensor[rows] for name, tensor in samples.items()}
        symmetries = self.symmetries[drawn["points"].shape[1]]
        sources = symmetries[turns]
        points = drawn["points"].flatten(1).gather(1, sources[:, :-1])
        policy, reply = drawn["policy"].gather(1, sources).float().square(), drawn["reply"].long()
        batch = [
            points.view_as(drawn["points"]),
            policy / policy.sum(1, keepdim=True),
            symmetries.argsort()[turns, reply].where((reply >= 0) & (reply < points.shape[1]), -1),
            1 - drawn["result"].long(),
            drawn["value"],
            drawn.get("komi", torch.zeros_like(drawn["value"])),
        ]
        if "ownership" in drawn:
            batch.append(drawn["ownership"].flatten(1).gather(1, sources[:, :-1]).float())
        return batch


class ZeroLearner(SampleLearner[Model]):
    def _new_model(self) -> Model:
        return Model(self.settings)

    def _new_optimisers(self) -> list[torch.optim.Optimizer]:
        named = list(self.model.named_parameters())
        is_inner = [name.startswith(("trunk", "hidden")) and weights.ndim == 2 for name, weights in named]
        inner, outer = (
            [pair for pair, kind in zip(named, is_inner) if kind == wanted] for wanted in (True, False)
        )
        muon = torch.optim.Muon if has_bf16(self.device) else Muon32
        return [
            muon(inner, weight_decay=WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(outer, betas=(0.9, 0.99), weight_decay=0),
        ]

    @cached_property
    def _passes(self) -> _native.Backpropagation:
        return _native.Backpropagation(self.threads)

    def _outputs(self, model: Model, points: Tensor, komis: Tensor) -> Sequence[Tensor]:
        if self.device == PROCESSOR:
            self._check_finite()
            return model.heads(native_features(self._passes, model, points, komis), komis)
        with torch.autocast(self.device.type, torch.bfloat16, enabled=has_bf16(self.device)):
            return [output.float() for output in model(unpack(points, self.planes), komis)]

    def _losses(self, model: Model, batch: Sequence[Tensor]) -> dict[str, Tensor]:
        points, policy, reply, result, value, komis, *owned = batch
        moves, results, ownership, replies = self._outputs(model, points, komis)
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
