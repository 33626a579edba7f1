"""`folded`: an output that stays out of sight until the reader asks."""

import io
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Any

from IPython import display
from IPython.core import formatters
from ipywidgets import widget_serialization

from adversearch.pictures.svg import plain
from adversearch.server import WIDGET_VIEW
from adversearch.widgets.widget import Holder, Panel, WithStill, button


def folded(thing: object = None, *, label: str = "Show the answer") -> "Fold":
    """Show a value, a picture or a widget only when the reader clicks on the label.

    What is printed inside `with adv.folded():` is folded in the same way.
    """
    return Fold(thing, label)


@dataclass(repr=False)
class Fold:
    thing: object
    label: str
    heading: str = ""  # HTML that stays in sight

    def __enter__(self) -> None:
        self._printing = redirect_stdout(io.StringIO())
        self._printed = self._printing.__enter__()

    def __exit__(self, *error: Any) -> None:
        self._printing.__exit__(*error)
        self.thing = self._printed.getvalue().rstrip()
        show: Any = display.display
        show(self)

    def _repr_mimebundle_(self, **_: Any) -> Any:
        formatter: Any = formatters.DisplayFormatter
        data = formatter().format(self.thing)[0]
        text = self.thing if isinstance(self.thing, str) else data.get("text/plain", "")
        inside = data.get("text/html") or f"<pre>{plain(text)}</pre>"
        if WIDGET_VIEW not in data:
            return {"text/plain": repr(self), "text/html": self.around(inside)}
        model = f"IPY_MODEL_{data[WIDGET_VIEW]['model_id']}"
        return Holder(
            _Lid(self, widget_serialization["from_json"](model, None))
        )._repr_mimebundle_()

    def around(self, html: str) -> str:
        """A fold that needs no script, so it opens in a stored notebook and an exported page."""
        return f"{self.heading}<details><summary>{plain(self.label)}</summary>{html}</details>"

    def __repr__(self) -> str:
        return f"<Folded: {self.label}>"


class _Lid(Panel):
    """A live widget cannot stand inside HTML, so a button opens it."""

    holder: Holder

    def __init__(self, fold: Fold, widget: Any) -> None:
        self.fold, self.widget = fold, widget
        super().__init__()
        self.strip = fold.heading + button("open", fold.label)

    def press(self, key: str, fields: dict[str, str]) -> None:
        self.holder.children, self.strip = (self, self.widget), ""

    def render(self) -> str:
        return ""

    def still(self) -> str:
        return self.fold.around(self.widget.still() if isinstance(self.widget, WithStill) else "")

    def __repr__(self) -> str:
        return repr(self.fold)
