"""A slider for each weight of an evaluation, and what each feature adds on a board."""

from collections.abc import Sequence
from decimal import Decimal
from functools import partial
from typing import Any

import ipywidgets
import traitlets

from adversearch.base.exact import show
from adversearch.game import InputError, State, brief, shorten, starting_state
from adversearch.pictures.boards import board_scene
from adversearch.pictures.scene import Picture, Scene
from adversearch.pictures.styles import text_width
from adversearch.solvers.features import Share, WeightedSum
from adversearch.widgets.explore import Explorer
from adversearch.widgets.play import LiveGame

_ROW, _BAR = 28, 66
_NOTCHES = 12  # on each side of zero: few enough to see and to hit


class _WeightSlider(ipywidgets.FloatSlider):  # type: ignore[misc]
    """It starts on a notch, at most halfway to its end."""

    max: float

    def __init__(self, name: str, weight: float) -> None:
        size = abs(weight) or 1.0
        steps = (s for s in (0.05, 0.1, 0.25, 0.5, 1) if round(size / s, 6) in range(1, 7))
        step = next(steps, size / 4)
        super().__init__(weight, min=-_NOTCHES * step, max=_NOTCHES * step, step=step)
        self.description, self.readout_format = name, ".2f" if step >= 0.05 else ".3g"
        self.style.description_width = "80px"
        self.add_class("adv-notched")

    @traitlets.validate("value")
    def _validate_value(self, proposal: Any) -> Any:
        """A program may set any weight. The ends make room for it."""
        reach = abs(proposal["value"])
        if reach > self.max:
            self.min, self.max = -reach, reach
            self.remove_class("adv-notched")
        return proposal["value"]


def tune(evaluate: WeightedSum, position: State | LiveGame | None = None) -> Explorer:
    """Sliders that change `evaluate`'s weights, with each feature's share on a position.

    Given a game from `adv.play`, it shows that game too and follows its board.
    """
    if not isinstance(evaluate, WeightedSum):
        raise InputError(f"Give an adv.WeightedSum to tune, not {brief(evaluate)}.")
    match = position if isinstance(position, LiveGame) else None
    fixed = starting_state(evaluate.game, match.state if match else position)
    sliders = {name: _WeightSlider(name, weight) for name, weight in evaluate.weights.items()}

    def shares(**weights: float) -> Any:
        if weights != evaluate.weights:
            evaluate.set_weights(weights)
            if match:
                match.think_again()
        if match:
            return match
        board = evaluate.game.appearance(fixed).board
        table = Picture(shares_scene(evaluate, fixed))
        return (
            (Picture(board_scene(board, 32 if len(board) > 5 else 40)), table) if board else table
        )

    if match:
        match.aside = partial(shares_scene, evaluate)
        match.html = match.render()
    return Explorer(shares, sliders, "")


def _written(shares: Sequence[Share], total: float) -> list[tuple[str, str, str]]:
    """Value, weight and share, then the sum. ≈ marks what the numbers shown do not give exactly."""

    def rounded(number: float, small: bool = False) -> Decimal:
        return Decimal(f"{number:.3g}" if small and abs(number) < 1 else f"{round(number, 2):.6g}")

    def result(shown: Decimal, by_hand: Decimal) -> str:
        return "≈" * (shown != by_hand) + show(float(shown))

    rows = []
    for share in shares:
        value, weight = rounded(share.value, True), rounded(share.weight, True)
        product = result(rounded(share.share), value * weight)
        rows.append((show(float(value)), show(float(weight)), product))
    added = sum((rounded(share.share) for share in shares), Decimal(0))
    return [*rows, ("", "", result(rounded(total), added))]


def shares_scene(evaluate: WeightedSum, state: State) -> Scene:
    shares, game = evaluate.shares(state), evaluate.game
    scene, left = Scene(0, 0, ""), 2
    names = [shorten(share.name, 24) for share in shares]
    table = left + max(map(text_width, ("Feature", *names)))
    total = sum(share.share for share in shares)
    largest = max(1.0, abs(total), *(abs(share.share) for share in shares))
    rows = _written(shares, total)
    wide = max(60, *(text_width(text) + 12 for row in rows for text in row))
    middle, bottom = table + 3 * wide + 12 + _BAR, 30 + _ROW * len(rows)
    scene.text(left, 16, "small-strong", "Feature", "start")
    for column, heading in enumerate(("Value", "Weight", "Share"), 1):
        scene.text(table + wide * column, 16, "small-strong", heading, "end")
    scene.text(middle + 8, 16, "small-muted", f"for {game.players[0]}", "start")
    scene.text(middle - 8, 16, "small-muted", f"for {game.players[1]}", "end")
    for row, (name, share) in enumerate(
        zip([*names, "Sum"], [*(s.share for s in shares), total], strict=True)
    ):
        y, ink = 30 + _ROW * (row + 0.5), "text-strong" if row == len(shares) else "text"
        scene.text(left, y, ink, name, "start")
        for column, text in enumerate(rows[row], 1):
            scene.text(table + wide * column, y, ink, text, "end")
        end = middle + _BAR * share / largest
        scene.block((middle, y - 8), (end, y + 8), "max-done" if end > middle else "min-done")
    scene.line((middle, 8), (middle, bottom), "grid")
    scene.line((left, bottom - _ROW), (middle + _BAR, bottom - _ROW), "grid")
    how = "The game is over, so it is worth" if game.is_terminal(state) else "The estimate is"
    verdict = f"{how} {show(round(float(evaluate(state)), 2))} for {game.players[0]}."
    scene.text(left, bottom + 16, "text", verdict, "start")
    scene.width, scene.height = middle + _BAR + 8, bottom + 32
    scene.description = f"What each feature adds. {verdict}"
    return scene
