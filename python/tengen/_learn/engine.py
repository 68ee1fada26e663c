"""How the engine's net learns: its batches, its losses and its optimisers."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from .._samples import NO_RESULT, ScoredGames, Shard
from .learner import Learner, Tensors
from .nnue import EMPTY_POINT, Nnue, no_uncertainty
from .rings import RingNet
from .sight import RULES, EngineNet, Sight, raw, sights
from .soap import Soap

# The value's loss has a weight of 1.
LOSS_WEIGHTS = {"policy_loss": 0.15, "draw_loss": 0.2, "uncertainty_loss": 0.15}
WEIGHT_DECAY = 0.03
# The value's error counts up to so many logits.
MAX_ERROR = 3
# The logits of the share of that by which a search usually raises a value, and lowers it.
USUAL_ERRORS = [-1.7, -2.4]
BETAS = (0.9, 0.99)
# A feature's own weights learn at this share of the rate.
OWN_RATE = 0.3
# The bits of an encoded point that hold the mover's stone, its opponent's, and whether the mover can foul.
OWN_STONE, OTHER_STONE, CAN_FOUL = 0b1, 0b10, 0b1000


def positions(moves: Tensors, rows: Tensor) -> Tensor:
    """The encoded boards before these rows of the engine's games."""
    plies, size = moves["ply"][rows].long(), int(moves["size"][0])
    back = torch.arange(1, int(plies.max()) + 1)
    gaps = moves["gap"][rows, None] * (back > moves["line"][rows, None])
    earlier = moves["point"][(rows[:, None] - back - gaps).clamp(min=0)].long()
    stones = torch.where(back % 2 == 0, OWN_STONE, OTHER_STONE) * (back <= plies[:, None])
    can_foul = (moves["rule"][rows] == RULES.index("renju")) & (plies % 2 == 0)
    points = (EMPTY_POINT + CAN_FOUL * can_foul)[:, None].repeat(1, size * size)
    return points.scatter_add_(1, earlier, stones).short().view(-1, size, size)


def divergences(wanted: Tensor, logits: Tensor) -> Tensor:
    """How far each chance that has one of these logits is from the wanted one."""
    outcomes = functional.logsigmoid(torch.stack([logits, -logits]))
    chances = torch.stack([wanted, 1 - wanted]).clamp(min=0)
    return functional.kl_div(outcomes, chances, reduction="none").sum(0)


def uncertainty_loss(chance: Tensor, lead: Tensor, uncertainty: Tensor) -> Tensor:
    """The upside learns how far the chance lies above the net's lead, and the downside how far below."""
    error = (chance.clamp(0, 1).logit() - lead) / MAX_ERROR
    wanted = torch.stack([error, -error], 1).clamp(0, 1)
    evenness = 4 * lead.sigmoid() * (-lead).sigmoid()
    return (evenness * divergences(wanted, uncertainty + uncertainty.new_tensor(USUAL_ERRORS)).sum(1)).mean()


def losses(model: EngineNet, batch: Sequence[Tensor], threads: int) -> dict[str, Tensor]:
    """The policy's and the value's are divergences, which would be 0 for a perfect net."""
    device = next(model.parameters()).device
    *seen, roots, chance, result = (
        tensor.to(device, non_blocking=True)
        for tensor in [*Sight.of(batch[0], batch[1], threads), *batch[2:]]
    )
    sight = Sight(*seen)
    moves, lead, drawishness, uncertainty = model(sight)
    moves, weights = moves.masked_fill(~sight.is_asked, -1e4), roots.float().square() * sight.is_asked
    policy = weights / weights.sum(1, keepdim=True).clamp(min=1)
    found = {
        "policy_loss": functional.kl_div(moves.log_softmax(1), policy, reduction="batchmean"),
        "value_loss": divergences(chance, lead).mean(),
    }
    if drawishness is not None:
        draw = drawishness.sigmoid() * 2 * (-lead.detach().abs()).sigmoid()
        surprise = -torch.where(result == 0, draw, 1 - draw).add(1e-6).log()
        found["draw_loss"] = (surprise * (result != NO_RESULT)).mean()
    if uncertainty is not None:
        found["uncertainty_loss"] = uncertainty_loss(chance, lead.detach(), uncertainty)
    is_best = policy.gather(1, moves.argmax(1, True)) == policy.amax(1, True)
    return found | {"accuracy": is_best.float().mean(), "loss": _weighted(found)}


def native_losses(model: Nnue, batch: Sequence[Tensor], threads: int) -> dict[str, Tensor]:
    """The same, with the gradients that Rust finds."""
    weights = model.flat()
    means, gradients = sights(batch[0], batch[1], threads).gradients(
        (model.settings.width, raw(weights), [*LOSS_WEIGHTS.values()]), *map(raw, batch[2:])
    )
    names = ["policy_loss", "value_loss", "draw_loss", "uncertainty_loss", "accuracy"]
    found = dict(zip(names, torch.tensor(means)))
    slope = weights.dot(torch.frombuffer(bytearray(gradients), dtype=torch.float))
    return found | {"loss": _weighted(found) + (slope - slope.detach())}


def _weighted(found: dict[str, Tensor]) -> Tensor:
    return found["value_loss"] + sum(weight * found.get(name, 0) for name, weight in LOSS_WEIGHTS.items())


class NnueLearner(Learner[EngineNet]):
    """Its samples stay on the processor, which makes each batch's features."""

    MOST_AVERAGED = 1000

    def _new_model(self) -> EngineNet:
        return (RingNet if self.settings.design == 1 else Nnue)(self.settings)

    def _new_optimisers(self) -> list[torch.optim.Optimizer]:
        named = list(self.model.named_parameters())
        rest, own = (
            [weights for name, weights in named if name.endswith("own") == is_own] for is_own in (False, True)
        )
        # A teacher's labels have no luck in them.
        own_decay = WEIGHT_DECAY if self.settings.teacher else self.model.OWN_DECAY
        adamw = partial(torch.optim.AdamW, betas=BETAS, fused=self.device.type in ("cpu", "cuda"))
        if self.settings.design == 1:
            return [adamw(rest, weight_decay=WEIGHT_DECAY), adamw(own, weight_decay=own_decay)]
        return [
            Soap(rest, BETAS, WEIGHT_DECAY),
            adamw([{"params": own, "share": OWN_RATE}], weight_decay=own_decay),
        ]

    def prepare(self, shard: Shard | ScoredGames) -> Tensors:
        """A row `is_open` if the search would ask the net about its position."""
        if isinstance(shard, ScoredGames):
            arrays, rule = shard.rows(), shard.rule
        else:
            arrays = {name: shard.arrays[name] for name in ["policy", "value", "result"]}
            arrays, rule = arrays | {"points": shard.arrays["points"].view("<i2")}, self.settings.rule
        for name, fact in [("rule", RULES.index(rule)), ("size", shard.size)]:
            arrays[name] = np.full(len(arrays["value"]), fact, np.uint8)
        samples = {name: torch.tensor(array) for name, array in arrays.items()}
        if "points" in samples:
            parts = zip(torch.split(samples["points"], 4096), torch.split(samples["rule"], 4096))
            samples["is_open"] = torch.cat([Sight.of(*part, self.threads).is_asked.any(1) for part in parts])
        if not samples["is_open"].any():
            raise ValueError("the threats decide every position of these games, so there is nothing to learn")
        return samples

    def _usable(self, samples: Tensors, rows: Tensor) -> Tensor:
        return rows[samples["is_open"][rows]]

    def _batch(self, samples: Tensors, rows: Tensor, turns: Tensor) -> list[Tensor]:
        """The net is the same under every symmetry, so none is applied."""
        if "points" in samples:
            points, roots = samples["points"][rows], samples["policy"][rows, :-1]
        else:
            points = positions(samples, rows)
            roots = torch.zeros(len(rows), points[0].numel(), dtype=torch.uint8)
            roots.scatter_(1, samples["point"][rows, None].long(), 1)
        return [
            points,
            samples["rule"][rows],
            roots,
            (1 + samples["value"][rows]) / 2,
            samples["result"][rows],
        ]

    def _losses(self, model: EngineNet, batch: Sequence[Tensor]) -> dict[str, Tensor]:
        if isinstance(model, Nnue) and self.device.type == "cpu":
            return native_losses(model, batch, self.threads)
        return losses(model, batch, self.threads)

    def restore(self, state: Tensors) -> None:
        if isinstance(self.model, Nnue):
            state = no_uncertainty("model/") | no_uncertainty("average/") | state
        super().restore(state)

    def _update(self) -> None:
        super()._update()
        self.model.confine()
