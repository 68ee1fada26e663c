"""A person's own `nn.Module`, trained as Tengen's nets are."""

from __future__ import annotations

import copy
from collections.abc import Sequence

import safetensors.torch
import torch
from torch import Tensor, nn
from torch.nn import functional

from .. import _native
from .._nets import guide
from .learner import Trainable
from .model import unpack
from .settings import Settings
from .zero import RESULT_WEIGHT, VALUE_WEIGHT, WEIGHT_DECAY, SampleLearner


class OwnNet(Trainable):
    """Its module maps planes to `(logits, value)`, as an evaluator does."""

    def __init__(self, settings: Settings, module: nn.Module) -> None:
        super().__init__()
        self.settings, self.module, self.threats = settings, module, settings.threats

    def forward(self, planes: Tensor) -> tuple[Tensor, Tensor]:
        """Logits with one for a pass, and either a value or the logits of a win, a draw and a loss."""
        logits, value = (output.reshape(len(planes), -1) for output in self.module(planes)[:2])
        area = planes[0, 0].numel()
        if logits.shape[1] not in (area, area + 1) or value.shape[1] not in (1, 3):
            raise ValueError(
                f"for each board the model should give {area} or {area + 1} logits and 1 or 3 values; "
                f"it gave {logits.shape[1]} and {value.shape[1]}"
            )
        return functional.pad(logits, [0, area + 1 - logits.shape[1]]), value

    def export(self, **notes: object) -> bytes:
        tensors = [
            (name, list(tensor.shape), tensor.float().cpu().numpy().tobytes())
            for name, tensor in self.module.state_dict().items()
        ]
        card = [(key, str(value)) for key, value in {"net": self.settings.net, **notes}.items()]
        return _native.Net.write(self.settings.variant(), self.threats, card, tensors)

    def adopt(self, file: bytes) -> None:
        self.module.load_state_dict(safetensors.torch.load(file))


class OwnLearner(SampleLearner[OwnNet]):
    def __init__(self, settings: Settings, device: torch.device, module: nn.Module) -> None:
        self._module = module
        super().__init__(settings, device)
        self.average(
            unpack(
                torch.zeros(2, settings.size, settings.size, dtype=torch.int16, device=device), self.planes
            )
        )

    def _new_model(self) -> OwnNet:
        return OwnNet(self.settings, copy.deepcopy(self._module)).train()

    def _new_optimisers(self) -> list[torch.optim.Optimizer]:
        return [torch.optim.AdamW(self.model.parameters(), betas=(0.9, 0.99), weight_decay=WEIGHT_DECAY)]

    def guide(self) -> _native.Guide:
        return guide(self.average)

    def restore(self, state: dict[str, Tensor]) -> None:
        try:
            super().restore(state)
        except RuntimeError as error:
            raise ValueError(f"the run was trained with another model: {error}") from None

    def _losses(self, model: OwnNet, batch: Sequence[Tensor]) -> dict[str, Tensor]:
        points, policy, _, result, value, *_ = batch
        moves, judged = model(unpack(points, self.planes))
        losses = {"policy_loss": functional.cross_entropy(moves, policy)}
        if judged.shape[1] == 3:
            losses["result_loss"], chances = functional.cross_entropy(judged, result), judged.softmax(1)
            judged = chances[:, :1] - chances[:, 2:]
        losses["value_loss"] = functional.mse_loss(judged[:, 0], value)
        loss = (
            losses["policy_loss"]
            + VALUE_WEIGHT * losses["value_loss"]
            + RESULT_WEIGHT * losses.get("result_loss", 0)
        )
        return losses | {"loss": loss, "accuracy": (moves.argmax(1) == policy.argmax(1)).float().mean()}

    def _update(self) -> None:
        """Batch normalisation's statistics are no weights, so the average takes the newest."""
        super()._update()
        for average, newest in zip(self.average.buffers(), self.model.buffers()):
            average.copy_(newest)
