"""Plain ipywidgets controls around whatever a function returns."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from types import GeneratorType
from typing import Any

import ipywidgets
import traitlets

from adversearch.base import limits
from adversearch.base.drawable import Drawable
from adversearch.game import InputError, brief
from adversearch.pictures.stills import scene_of
from adversearch.pictures.svg import image, plain
from adversearch.widgets.kept import Kept
from adversearch.widgets.rewording import read_like, reworded
from adversearch.widgets.stepper import EditableStepper
from adversearch.widgets.widget import Panel, WithStill, scrolling, still_html


def explore(function: Callable[..., Any], /, *, button: str = "", **controls: Any) -> "Explorer":
    """Show `function(**values)`, and show it again whenever a control changes.

    A control is an ipywidget, or short for one as in `ipywidgets.interact`: (low, high) or
    (low, high, step) for a slider, a list for a menu, True or False for a tick box, text for a box.
    (low, high, step, start) also says where a slider starts. With `button`, the function runs only
    when a button with that label is pressed. What is typed in a box is kept beside the notebook.
    A function that yields has each result shown as it comes.
    """
    if not callable(function):
        raise InputError(f"The first argument must be a function, not {brief(function)}.")
    return Explorer(function, {name: _control(name, c) for name, c in controls.items()}, button)


def _control(name: str, given: Any) -> Any:
    if isinstance(given, ipywidgets.ValueWidget):
        given.description = given.description or name
        return given
    if isinstance(given, str):
        control = ipywidgets.Textarea(given, rows=_rows(given)).add_class("adv-paste")
        control.observe(lambda change: control.set_trait("rows", _rows(change.new)), "value")
    elif isinstance(given, tuple) and len(given) == 4:
        control = ipywidgets.interactive.widget_from_abbrev(given[:3], given[3])
    else:
        control = ipywidgets.interactive.widget_from_abbrev(given)
    if control is None:
        raise InputError(
            f"{name}={brief(given)} is no control. Give (low, high), a list, True, False or text."
        )
    control.description = name.replace("_", " ")
    control.style.description_width = "initial"
    return control


def _rows(text: str) -> int:
    """For a browser that cannot fit a box to its text. The style sheet limits the height."""
    return max(2, text.count("\n") + 1)


def _button(label: str, action: Callable[[], None]) -> Any:
    """guard.js holds back further clicks while it has the class adv-busy."""
    button = ipywidgets.Button(description=label, layout={"width": "auto"}).add_class("adv-once")

    def pressed(_: object) -> None:
        button.add_class("adv-busy")
        try:
            action()
        finally:
            button.remove_class("adv-busy")

    button.on_click(pressed)
    return button


class Explorer(WithStill, ipywidgets.VBox):  # type: ignore[misc]
    """`controls` holds the ipywidgets by name, and `result` is what the function last returned."""

    def __init__(self, function: Callable[..., Any], controls: dict[str, Any], button: str) -> None:
        self.function, self.controls, self._waits = function, controls, bool(button)
        self.name = getattr(function, "__name__", "a function")
        self.result: Any = None
        self.panel, self._made, self._html = Panel(), list[Any](), ""
        self._ran_with: dict[str, Any] = {}
        self._edits: dict[Any, Any] = {}  # those that no box can hold, by the example as it was
        self._firsts: dict[EditableStepper, Any] = {}  # each one's example as it was
        self._setting = False
        self._samples = {
            name: control.value
            for name, control in controls.items()
            if type(control.value) in (str, bool, int, float)
            and not isinstance(control, ipywidgets.Password)
        }
        texts = ipywidgets.Text | ipywidgets.Textarea
        boxes = [name for name in self._samples if isinstance(controls[name], texts)]
        self._kept = Kept(self.name, self._samples, boxes)
        self._back = _button("", self._go_back)
        self._earlier = _button("Back to my earlier text", self._go_earlier)
        row = [
            *controls.values(),
            self._earlier,
            self._back,
            *([_button(button, self._pressed)] if button else []),
        ]
        self._row = ipywidgets.HBox(row).add_class("adv-controls")
        super().__init__([self._row, self.panel])
        self.add_class("adv-explorer")
        self.panel.follows = [] if button else [control.model_id for control in controls.values()]
        self._open()
        for control in controls.values():
            control.observe(self._changed, "value")

    def _open(self) -> None:
        for name, value in self._kept.opening().items():
            with suppress(traitlets.TraitError):  # a menu may have lost that choice
                self.controls[name].value = value
        if self._waits:
            self._draw()
        elif not self._retyped():
            self._run()  # here an exception stops the cell, as anywhere else
        else:
            try:
                self.refresh()  # half-typed text must not cost the reader the box that holds it
            except KeyboardInterrupt:
                self._kept.set_aside()
                raise

    def _values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def _retyped(self) -> bool:
        return any(self.controls[box].value != self._samples[box] for box in self._kept.boxes)

    def _set(self, texts: dict[str, str], *, displacing: bool = False) -> None:
        """Fill in boxes, and run nothing."""
        self._setting = True
        for box, text in texts.items():
            self.controls[box].value = text
        self._setting = False
        self._kept.keep(self._values(), displacing=displacing)

    def _changed(self, _: object = None) -> None:
        if not self._setting:
            self._kept.keep(self._values())
            if self._waits:
                self._draw()
            else:
                # ipywidgets sends a control's next value only when this ends, and only the latest.
                with self.panel.showing_busy():
                    self.refresh()

    def _go_back(self) -> None:
        if self._edits:
            self._edits.clear()
            self.refresh()
        else:
            samples = {box: self._samples[box] for box in self._kept.boxes}
            self._set(samples if self._retyped() else self._kept.own())
            self._changed()

    def _go_earlier(self) -> None:
        samples = {box: self._samples[box] for box in self._kept.boxes}
        self._set(samples | self._kept.earlier(), displacing=True)
        self._changed()

    def _pressed(self) -> None:
        """The run may be long, and an earlier result must not pass for its answer meanwhile."""
        self.panel.html = '<p class="adv-busy">Working…</p>'
        self.remove_class("adv-stale")
        self.refresh()

    def refresh(self, _: object = None) -> None:
        with self.panel.showing_errors(), self.panel.showing_progress():
            try:
                self._run()
            except KeyboardInterrupt as stop:
                if stop.args:  # what it had so far, which says that it was cut short
                    self.result, self._ran_with, self._firsts = stop.args[0], {}, {}
                    self._lay_out()
                raise
        if self.panel.problem and self._ran_with:
            self.panel.problem += " The result shown is from before."
            self.add_class("adv-stale")
        self._draw()

    def _run(self, edited: EditableStepper | None = None) -> None:
        values = self._values()
        result = self.function(**values)
        if isinstance(result, GeneratorType):
            stages, result = result, None
            for result in stages:
                self.result, self._ran_with, self._firsts = result, {}, {}
                self._lay_out()
        shown, self._firsts = list(parts(result)), {}
        for index, part in enumerate(shown):
            if isinstance(part, EditableStepper) and part.show.editable:
                if edited is not None and edited is not part and part.data == edited.data:
                    part.close()  # the one on screen has the reader's step, zoom and focus
                    part = shown[index] = edited
                    edited = None
                part.on_edit, self._firsts[part] = self._edit, part.example
        self.result = tuple(shown) if type(result) is tuple else shown[0]
        self._ran_with = values
        self._lay_out()

    def _edit(self, stepper: EditableStepper, example: Any) -> None:
        """Write an edit into the box that the example came from, so that everything follows it."""
        boxes, texts, old = self._kept.boxes, self._ran_with, stepper.example
        if any(self.controls[box].value != texts[box] for box in boxes):
            raise InputError("This is no longer the example in the box. Mend or run that first.")
        box = next((box for box in boxes if read_like(old, texts[box]) == old), None)
        stepper.load(example)
        text = box and reworded(texts[box], old, example)
        if box and (text or read_like(example, str(example)) == example):
            self._set({box: text or str(example)}, displacing=not text)
            with self.panel.showing_errors(), self.panel.showing_progress():
                self._run(stepper)
            if self.panel.problem:
                self._html = ""  # it spoke of the example before the edit
                self._draw()
        else:
            self._edits[self._firsts[stepper]] = example
            self._lay_out()

    def _lay_out(self) -> None:
        self.remove_class("adv-stale")
        shown = parts(self.result)
        edited = [stepper for stepper, first in self._firsts.items() if first in self._edits]
        for stepper in edited:
            if stepper.example != (example := self._edits[self._firsts[stepper]]):
                stepper.load(example)
        old, self._made = self._made, [p for p in shown if isinstance(p, ipywidgets.Widget)]
        rest = tuple(part for part in shown if not isinstance(part, ipywidgets.Widget))
        self._html = html_of(rest, live=True)
        if edited and self._html:
            self._html = "<p>The other results are hidden, since they do not know of your edit.</p>"
        self.children = (self._row, self.panel, *self._made)
        for widget in old:
            if widget not in self._made:
                widget.close()
        self._draw()

    def _draw(self) -> None:
        kept, back = self._kept, self._back
        trouble = f'<p class="adv-problem">{plain(kept.trouble)}</p>' if kept.trouble else ""
        self.panel.html = trouble + self._html
        if self._edits:
            back.description = "Undo my edits"
        elif kept.own() and not self._retyped():
            back.description = "Back to my text"
        else:
            back.description = "Back to the sample"
        back.disabled = not (self._edits or kept.own())
        back.layout.display = None if self._edits or kept.boxes else "none"
        self._earlier.layout.display = None if kept.earlier() else "none"

    def still(self) -> str:
        shown = html_of(self.result, live=False)
        if not any(isinstance(part, WithStill) for part in parts(self.result)):
            said = ", ".join(f"{c.description} = {brief(c.value)}" for c in self.controls.values())
            shown += still_html(None, said, "get the controls")
        if self._kept.live:
            shown += "<p><em>Whatever you typed here comes back when you run the cell.</em></p>"
        return shown

    def __repr__(self) -> str:
        return f"<Controls for {self.name}>"


def parts(result: Any) -> tuple[Any, ...]:
    """A function may return several things to show, in a plain tuple."""
    return result if type(result) is tuple else (result,)


def html_of(result: Any, *, live: bool) -> str:
    """`live` HTML stands in a widget, which brings the styles."""
    return "".join(_html(part, live) for part in parts(result))


def _html(thing: object, live: bool) -> str:
    if isinstance(thing, WithStill):
        return thing.still()
    if thing is None:
        return ""
    if isinstance(thing, Drawable):
        try:
            scene = copy(scene_of(thing))
        except limits.LimitError as error:
            return f"<p>Not drawn. {plain(error)}</p>"
        scene.targets = []  # nothing here answers a click
        return scrolling(scene) if live else image(scene)
    if isinstance(thing, str) and "\n" not in thing:
        return f"<p>{plain(thing)}</p>"
    return f"<pre>{plain(thing)}</pre>"
