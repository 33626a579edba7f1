"""An evaluation made of named features, each with a weight."""

import math
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

from adversearch.game import MAX, Game, InputError, Number, State, brief, starting_state
from adversearch.wrappers import innermost

Feature: TypeAlias = Callable[[State], Any]


class Share(NamedTuple):
    name: str
    value: float  # what the feature gives
    weight: float
    share: float  # their product


class WeightedSum:
    """`evaluate(state)`: the sum of weight × feature(state), squeezed inside the utility range.

    A feature is larger the better the state is for MAX. The squeeze, sum / (scale + |sum|), keeps
    the order of states and leaves every estimate short of a win. At the end it is the utility.
    """

    def __init__(
        self,
        game: Game,
        features: Mapping[str, Feature] | Iterable[Feature],
        *,
        weights: Mapping[str, Number] | None = None,
        scale: Number = 1,
    ) -> None:
        starting_state(game, None)
        self.game = innermost(game)
        self.features = _named(features)
        self.scale = _finite(scale, "scale")
        if self.scale <= 0:
            raise InputError(f"scale must be above 0, not {brief(scale)}.")
        self._low, self._high = map(float, self.game.utility_range)
        self._weights = dict.fromkeys(self.features, 1.0)
        self.set_weights({} if weights is None else weights)

    @property
    def weights(self) -> Mapping[str, float]:
        """To change them, use `set_weights`."""
        return MappingProxyType(self._weights)

    def set_weights(self, weights: Mapping[str, Number]) -> None:
        """Change the weights that are named, and keep the others."""
        if not isinstance(weights, Mapping):
            example = {next(iter(self.features)): 2}
            raise InputError(f"Give weights by name, as in {example}, not {brief(weights)}.")
        for name in weights:
            if name not in self.features:
                raise InputError(
                    f"No feature is called {brief(name)}. Use one of {list(self.features)}."
                )
        self._weights |= {n: _finite(w, f"The weight of {n!r}") for n, w in weights.items()}

    def shares(self, state: State) -> tuple[Share, ...]:
        """What each feature adds to the sum, before the squeeze."""
        self.game.check_state(state)
        values = ((name, self._value(name, state), w) for name, w in self._weights.items())
        return tuple(Share(name, value, w, value * w + 0.0) for name, value, w in values)

    def __call__(self, state: State) -> Number:
        if self.game.is_terminal(state):
            return self.game.utility(state, MAX)
        total = 0.0
        for name, weight in self._weights.items():  # not sum(), whose rounding varies by version
            total += weight and weight * self._value(name, state)
        low, high = self._low, self._high
        if math.isinf(high - low):
            squeezed = total
        else:
            ratio = (
                math.copysign(1, total) if math.isinf(total) else total / (self.scale + abs(total))
            )
            squeezed = (low + high) / 2 + ratio * (high - low) / 2
        if low < squeezed < high:
            return squeezed
        return min(max(squeezed, math.nextafter(low, high)), math.nextafter(high, low))

    def _value(self, name: str, state: State) -> float:
        given = self.features[name](state)
        value = _as_float(given)
        if not math.isfinite(value):
            raise InputError(
                f"The feature {name!r} gives {brief(given)} in the state {brief(state)}. "
                "It must return one finite number."
            )
        return value

    def __repr__(self) -> str:
        terms = " + ".join(f"{weight:g} × {name}" for name, weight in self._weights.items())
        return f"WeightedSum({terms})"


def _named(features: Mapping[str, Feature] | Iterable[Feature]) -> dict[str, Feature]:
    pairs: list[tuple[str, Feature]] = []
    if isinstance(features, Mapping):
        pairs = list(features.items())
    elif isinstance(features, Iterable):
        pairs = [(getattr(feature, "__name__", "<lambda>"), feature) for feature in features]
    if not pairs or not all(callable(feature) for _, feature in pairs):
        raise InputError(
            'Give the features as functions of the state, as in {"centre": centre}, '
            f"not {brief(features)}."
        )
    if len(dict(pairs)) < len(pairs) or "<lambda>" in dict(pairs):
        raise InputError('Each feature needs a name of its own. Write {"name": function, ...}.')
    return dict(pairs)


def _as_float(given: Any) -> float:
    """NaN for anything but one number. True counts as 1, NumPy's too."""
    try:
        several = isinstance(given, str) or getattr(given, "shape", ()) != ()
        return math.nan if several else float(given)
    except (TypeError, ValueError, OverflowError):
        return math.nan


def _finite(given: object, what: str) -> float:
    if not math.isfinite(number := _as_float(given)):
        raise InputError(f"{what} must be a finite number, not {brief(given)}.")
    return number
