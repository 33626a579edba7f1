"""What every widget shares: its styles, a stored picture, and errors that show."""

import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from importlib.resources import files
from typing import Any

import anywidget
import ipywidgets
import traitlets

from adversearch.base.progress import bars_shown_by
from adversearch.game import InputError
from adversearch.pictures.scene import Scene
from adversearch.pictures.svg import image, live_svg, plain, widget_css
from adversearch.server import STILL, WIDGET_VIEW
from adversearch.steps.record import Stuck

EXPORTING = "ADVERSEARCH_EXPORTING"  # set in a kernel whose outputs become static pages


def static(name: str) -> str:
    return files("adversearch.widgets").joinpath("static", name).read_text(encoding="utf-8")


STYLES = widget_css() + "".join(
    static(f"{sheet}.css") for sheet in ("widgets", "stepper", "panel", "explore")
)


def request() -> dict[str, Any]:
    """The message that the kernel is acting on: a cell to run, or a click. {} outside a kernel."""
    shell = sys.modules["IPython"].get_ipython()  # ipywidgets has imported it
    return dict(shell.kernel.get_parent() or {}) if hasattr(shell, "kernel") else {}


class WithStill:
    """One output holds the widget and a picture, which shows where the widget cannot."""

    model_id: str
    children: tuple[Any, ...]  # of a box, which holds at least one of our widgets

    def still(self) -> str:
        """HTML that needs no script, style sheet or kernel."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **_: Any) -> Any:
        ours: Any = self
        if not isinstance(ours, Widget):
            ours = next(child for child in self.children if isinstance(child, Widget))
        data, metadata = anywidget.AnyWidget._repr_mimebundle_(ours) or ({}, {})
        data[WIDGET_VIEW]["model_id"] = self.model_id
        data["text/plain"] = repr(self)
        data["text/html"] = f'<div class="{STILL}">{self.still()}</div>'
        return (data, metadata) if metadata else data  # Colab finds its widget manager by this


def still_html(scene: Scene | None, words: str, purpose: str) -> str:
    how = (
        "It needs Python: run the notebook"
        if EXPORTING in os.environ
        else "Run the cell (Shift+Enter)"
    )
    note = f"<p><em>This is a picture. {how} to {purpose}.</em></p>" if purpose else ""
    return f"{image(scene) if scene else ''}<p>{plain(words)}</p>{note}"


class Widget(WithStill, anywidget.AnyWidget):
    """The browser sends `{"key": ...}` messages, and `respond` acts on them."""

    _css = STYLES
    problem = traitlets.Unicode("").tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self.on_msg(lambda _widget, message, _buffers: self.receive(message))

    def receive(self, message: dict[str, Any]) -> None:
        with self.showing_busy(), self.showing_errors():
            self.respond(message)

    def respond(self, message: dict[str, Any]) -> None:
        raise NotImplementedError

    @contextmanager
    def showing_busy(self) -> Iterator[None]:
        self.send({"busy": True})
        try:
            yield
        finally:
            self.send({"busy": False})

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        """Jupyter drops an exception raised in a callback, so put it in the widget."""
        self.problem = ""
        try:
            yield
        except (InputError, Stuck) as error:
            self.problem = str(error)
        except Exception as error:
            self.problem = f"{type(error).__name__}: {error}"
        except KeyboardInterrupt:
            self.problem = "Stopped before it finished."
            if request().get("header", {}).get("msg_type") == "execute_request":
                raise  # a cell set this off, and must stop too


class Panel(Widget):
    """HTML written by Python. Whatever has `data-key` is clickable; `data-field` marks an input."""

    _esm = static("guard.js") + static("panel.js")
    html = traitlets.Unicode("").tag(sync=True)
    # A click says which edition it was made on. Raise this to drop those made on earlier ones.
    edition = traitlets.Int(0).tag(sync=True)
    # While its holder shows something else, this strip is all that is seen of the panel.
    strip = traitlets.Unicode("").tag(sync=True)
    # The ids of ipywidgets that it answers to. It looks busy as soon as one of them is moved.
    follows = traitlets.List[str]().tag(sync=True)
    holder: "Holder"

    def receive(self, message: dict[str, Any]) -> None:
        if message.get("edition", self.edition) == self.edition:
            super().receive(message)
        else:
            self.send({"busy": False})

    def respond(self, message: dict[str, Any]) -> None:
        try:
            if message["key"] == "back" and hasattr(self, "holder"):
                return self.holder.go_back()
            with self.showing_progress():
                self.press(message["key"], message.get("fields", {}))
        finally:
            self.html = self.render()

    def showing_progress(self) -> AbstractContextManager[None]:
        return bars_shown_by(lambda text: self.send({"bar": text}))

    def press(self, key: str, fields: dict[str, str]) -> None:
        raise NotImplementedError

    def render(self) -> str:
        raise NotImplementedError


class Holder(WithStill, ipywidgets.VBox):  # type: ignore[misc]
    """A panel, or in its place whatever the panel opens, such as a stepper."""

    def __init__(self, panel: Any) -> None:
        self.panel, panel.holder = panel, self
        super().__init__([panel])
        self.add_class("adv-holder")

    def show_instead(self, widget: Any, caption: str) -> None:
        """Over the widget stand a way back and `caption`, which is HTML and may hold buttons."""
        self.panel.strip = f"{button('back', '← Back')}<div>{caption}</div>"
        self._hold(widget)

    def go_back(self) -> None:
        self.panel.strip = ""
        self._hold()

    def _hold(self, *widgets: Any) -> None:
        old, self.children = self.children[1:], (self.panel, *widgets)
        for widget in old:
            widget.close()

    def still(self) -> str:
        return str(self.panel.still())

    def __repr__(self) -> str:
        return repr(self.panel)


def scrolling(scene: Scene | None, *, tabbed: bool = False) -> str:
    """A picture for a panel, which scrolls sideways if it is too wide."""
    return f'<div class="adv-scroll">{live_svg(scene, tabbed=tabbed)}</div>' if scene else ""


def button(
    key: str, label: str, *, on: bool | None = None, enabled: bool = True, main: bool = False
) -> str:
    """With `on`, it is a switch. A disabled one can still hold the keyboard's focus."""
    more = "" if on is None else f' aria-pressed="{str(on).lower()}"'
    more += ' aria-disabled="true"' * (not enabled) + ' class="adv-main"' * main
    return f'<button type="button" data-key="{plain(key)}"{more}>{plain(label)}</button>'


def button_bar(*buttons: str) -> str:
    return f'<div class="adv-bar">{"".join(buttons)}</div>'
