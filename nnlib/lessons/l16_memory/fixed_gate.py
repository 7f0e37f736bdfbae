"""An ablation of the update gate: a gate that sees neither the input nor the state."""

from typing import Any

from nnlib.arrays import Array, Seed
from nnlib.layers import Gradients
from nnlib.recurrent import GatedRecurrent


class FixedGate(GatedRecurrent):
    """Only the gate's bias is learnt, so each unit keeps the same share at every step."""

    def __init__(self, steps: int, inputs: int, units: int, *, seed: Seed = 0) -> None:
        super().__init__(steps, inputs, units, seed=seed)
        self.gate_weights[:] = self.gate_recurrent_weights[:] = 0

    def backward(self, saved: Any, upstream: Array) -> tuple[Any, Gradients]:
        delta, gradients = super().backward(saved, upstream)
        for name in ("gate_weights", "gate_recurrent_weights"):
            gradients[self.parameter_names.index(name)][:] = 0  # so they stay at zero
        return delta, gradients
