"""What dragging, a button or Play does to the controls, where several explorers do the same."""

from collections.abc import Sequence

from nnlib.explore.engine.gestures import Action, Play, Pointer, Stroke, Values


def drag(hint: str, x: str, y: str | None = None, *, digits: int = 1, axes: int = 0) -> Pointer:
    """Set the controls named `x` and `y` to the pointer's position, to `digits` decimal places."""

    def follow(stroke: Stroke, values: Values) -> Values:
        across, up = stroke.points[-1].round(digits)
        return {x: across} if y is None else {x: across, y: up}

    return Pointer(follow, hint, axes)


def increase(name: str, amount: int = 1) -> Action:
    return lambda now: {name: now[name] + amount}


def play_along(name: str, stops: Sequence[float], rate: float) -> Play:
    """Move the control `name` through `stops`, which are in increasing order."""

    def advance(now: Values) -> Values:
        return {name: next((stop for stop in stops if stop > now[name]), stops[-1])}

    return Play(advance, rate, lambda now: now[name] >= stops[-1], rewind={name: stops[0]})
