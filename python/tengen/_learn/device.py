"""A net that judges self-play's positions in PyTorch, on a GPU or any other device."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

import torch

from .. import _native
from .model import Model, unpack

# PyTorch crashes when two threads use one of these at once.
SINGLE_THREADED = {"mps"}
# Here Rust plays and finds the gradients. On any other device PyTorch does both, even on `cpu:0`.
PROCESSOR = torch.device("cpu")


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


class Turns:
    """Lets one thread at a time use a device that cannot be shared. On any other, it holds nobody back.

    The learner's thread has the device except while it has given it up, and the others take turns then.
    """

    def __init__(self, device: torch.device) -> None:
        self._is_shared = device.type not in SINGLE_THREADED
        self._turn, self._is_free = threading.Condition(), False

    @contextmanager
    def take(self) -> Iterator[None]:
        if self._is_shared:
            yield
        else:
            with self._turn:
                self._turn.wait_for(lambda: self._is_free)
                yield

    @contextmanager
    def given_up(self) -> Iterator[None]:
        self._set_free(True)
        try:
            yield
        finally:
            self._set_free(False)

    def _set_free(self, is_free: bool) -> None:
        with self._turn:
            self._is_free = is_free
            self._turn.notify_all()


class DeviceNet:
    """The net in a file, which any number of threads may ask at once."""

    def __init__(
        self,
        file: bytes,
        device: torch.device,
        turn: Callable[[], AbstractContextManager[None]] = nullcontext,
    ) -> None:
        self._model = Model.of(file).to(device).requires_grad_(False)
        self._device, self._turn = device, turn
        self.guide: _native.Guide = (self._evaluate, self._model.threats)

    def follow(self, file: bytes) -> None:
        """Takes newer weights, even while the threads play."""
        self._model.adopt(file)

    def _evaluate(self, size: int, encoded: bytes, komis: bytes) -> bytes:
        with self._turn():
            return self._forward(size, encoded, komis)

    def _forward(self, size: int, encoded: bytes, komis: bytes) -> bytes:
        points = torch.frombuffer(bytearray(encoded), dtype=torch.int16).view(-1, size, size).to(self._device)
        movers = torch.frombuffer(bytearray(komis), dtype=torch.float).to(self._device)
        moves, results, ownership, _ = self._model(unpack(points, self._model.planes), movers)
        return torch.cat([moves, results.softmax(1), ownership.tanh()], 1).cpu().numpy().tobytes()
