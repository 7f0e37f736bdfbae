"""What every layer does without being told: list, guard and describe its parameters."""

from typing import Any

from nnlib._support.checks.arguments import parameters_of
from nnlib.arrays import Array, as_numbers

STARTING_ONLY = ("init", "seed")  # these choose the first weights, and then no longer matter
OTHER_LIBRARIES = ("weight", "biases", "w", "W", "b", "coef_", "intercept_")


class LayerBookkeeping:
    parameter_names: tuple[str, ...]

    def parameters(self) -> list[Array]:
        return [getattr(self, name) for name in self.parameter_names]

    def arguments(self) -> dict[str, Any]:
        """What `__init__` was given, so far as the layer keeps each under its own name."""
        names = parameters_of(type(self))
        return {name: getattr(self, name) for name in names if hasattr(self, name)}

    def settings(self) -> dict[str, Any]:
        """The arguments that rebuild this layer, apart from its weights."""
        return {
            name: value
            for name, value in self.arguments().items()
            if name not in (*STARTING_ONLY, *self.parameter_names)
        }

    def __setattr__(self, name: str, value: Any) -> None:
        """Copy assigned weights into the existing array, which its network also holds."""
        if name in self.parameter_names and name in vars(self):
            return assign(getattr(self, name), value, name)
        if name in self.parameter_names:
            value = as_numbers(value, name).copy()
        elif name in OTHER_LIBRARIES and is_built_in(type(self)):
            have = ", ".join(self.parameter_names) or "no parameters"
            raise AttributeError(f"{type(self).__name__} has no {name!r}. It has {have}.")
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        settings = ", ".join(f"{name}={value!r}" for name, value in self.settings().items())
        return f"{type(self).__name__}({settings})"


def is_built_in(kind: type) -> bool:
    return kind.__module__.startswith("nnlib.")


def assign(current: Array, value: Any, name: str) -> None:
    new = as_numbers(value, name)
    if new.ndim > 0 and new.squeeze().shape != current.squeeze().shape:
        raise ValueError(f"{name} must have shape {current.shape}; got {new.shape}.")
    current[...] = new.reshape(current.shape) if new.ndim else new
