"""The optimiser of the engine's net."""

import copy

import torch

from tengen._learn.soap import Soap

BETAS = (0.9, 0.99)


def fit(weights, optimiser, steps):
    """Least squares on inputs that have nearly everything in common. Gives the last loss."""
    random = torch.Generator().manual_seed(0)
    inputs = torch.randn(256, 1, generator=random) + 0.05 * torch.randn(256, 12, generator=random)
    targets = inputs @ torch.randn(12, 4, generator=random)
    optimiser.param_groups[0]["lr"] = 0.03
    for _ in range(steps):
        optimiser.zero_grad()
        loss = (inputs @ weights - targets).square().mean()
        loss.backward()
        optimiser.step()
    return loss.item()


def start(kind):
    weights = torch.zeros(12, 4, requires_grad=True)
    return weights, kind([weights], betas=BETAS, weight_decay=0)


def test_it_fits_correlated_inputs_far_sooner_than_adamw():
    assert fit(*start(Soap), 200) < fit(*start(torch.optim.AdamW), 200) / 10


def resumed(weights, optimiser):
    later, soap = start(Soap)
    later.data.copy_(weights)
    soap.load_state_dict(soap.state_dict() | {"state": copy.deepcopy(optimiser.state_dict()["state"])})
    return later, soap


def test_its_state_is_all_that_a_step_depends_on():
    first = start(Soap)
    fit(*first, 15)
    second = resumed(*first)
    assert fit(*first, 10) == fit(*second, 10)


def test_it_goes_on_from_adamws_state_as_adamw_would():
    adamw = start(torch.optim.AdamW)
    fit(*adamw, 12)
    soap = resumed(*adamw)
    for run in [adamw, soap]:
        fit(*run, 5)
    torch.testing.assert_close(soap[0], adamw[0])
