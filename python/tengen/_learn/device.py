"""A net that judges self-play's positions in PyTorch, on a GPU or any other device."""

from __future__ import annotations

import torch

from .. import _native
from .model import Model, unpack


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


class DeviceNet:
    """The net in a file, which any number of threads may ask at once."""

    def __init__(self, file: bytes, device: torch.device) -> None:
        self._model = Model.of(file).to(device).requires_grad_(False)
        self._device = device
        self.guide: _native.Guide = (self._evaluate, self._model.threats)

    def follow(self, file: bytes) -> None:
        """Takes newer weights, even while the threads play."""
        self._model.adopt(file)

    def _evaluate(self, size: int, encoded: bytes) -> bytes:
        points = torch.frombuffer(bytearray(encoded), dtype=torch.int16).view(-1, size, size).to(self._device)
        moves, results, ownership, _ = self._model(unpack(points, self._model.threats).float())
        return torch.cat([moves, results.softmax(1), ownership.tanh()], 1).cpu().numpy().tobytes()
