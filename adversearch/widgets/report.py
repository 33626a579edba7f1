"""`check`, and how its report shows in a notebook."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import ipywidgets

from adversearch.pictures.svg import plain
from adversearch.practice.checks.check import compare
from adversearch.practice.checks.runner import Report
from adversearch.textbook.search import alphabeta
from adversearch.widgets.fold import Fold
from adversearch.widgets.quiz_steps import opened
from adversearch.widgets.stepper import Stepper
from adversearch.widgets.watch import CallStepper
from adversearch.widgets.widget import Panel, WithStill

# A title and a colour, which suits both themes, for each value of `correct`.
_OUTCOMES = {
    True: ("✓ Passed.", "0,158,115"),
    False: ("✗ Not passed.", "204,60,140"),
    None: ("? Undecided.", "230,159,0"),
}
_UNWRITTEN = ("○ To do.", "128,128,128")


def check(
    function: Callable[..., Any],
    *,
    like: Callable[..., Any] = alphabeta,
    example: Any = None,
    **options: Any,
) -> "ShownReport":
    """Try your function on many small cases. If it differs from `like`, see where and why.

    For a search of any other shape than (game, state), give as `example` the arguments of a call.
    """
    if options and callable(function):
        function = partial(function, **options)
    report = compare(function, like, example)
    stepper = opened(report.steps) if report.steps else None
    if report.watched:
        stepper = CallStepper(report.watched).opened_at(report.at)
    return ShownReport(**vars(report), stepper=stepper)


@dataclass(frozen=True, repr=False)
class ShownReport(Report):
    stepper: Stepper | None = None
    hidden: bool = False

    def folded(self) -> "ShownReport":
        """For a bug hunt: say whether it passes, and keep the diagnosis until the reader asks."""
        return replace(self, hidden=True)

    def _repr_mimebundle_(self, **_: Any) -> Any:
        box = None if self.stepper is None else _ReportBox(self, self.stepper)
        if self.hidden and self.written and self.correct is False:
            heading = _banner(self, "Can you see why?")
            inside = box or replace(self, hidden=False)
            return Fold(inside, "Show the diagnosis", heading)._repr_mimebundle_()
        if box:
            return box._repr_mimebundle_()
        return {"text/plain": self.message, "text/html": _banner(self, self.message)}


def _banner(report: Report, words: str) -> str:
    """It carries its own style, since a stored output has no style sheet."""
    title, hue = _OUTCOMES[report.correct] if report.written else _UNWRITTEN
    style = f"border-left:4px solid rgb({hue});background-color:rgba({hue},0.14);"
    style += "margin:0;padding:6px 10px"
    return f'<div class="adv-verdict" style="{style}"><b>{title}</b> {plain(words)}</div>'


class _ReportBox(WithStill, ipywidgets.VBox):  # type: ignore[misc]
    def __init__(self, report: Report, stepper: Stepper) -> None:
        self.report, self.stepper = report, stepper
        note = Panel()
        note.html = _banner(report, report.message)
        super().__init__([note, stepper])
        self.add_class("adv-holder")  # the two share the height of one

    def still(self) -> str:
        return _banner(self.report, self.report.message) + self.stepper.still()

    def __repr__(self) -> str:
        return self.report.message
