"""`folded`: an output that stays out of sight until the reader asks."""

import io
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Any

from IPython import display
from IPython.core import formatters

from adversearch.pictures.svg import plain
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

    def html(self) -> str:
        """A fold that needs no script, so it opens in a stored notebook and an exported page."""
        if isinstance(self.thing, str):
            data = {"text/plain": self.thing}
        elif isinstance(self.thing, WithStill):
            data = {"text/html": self.thing.still()}
        else:
            formatter: Any = formatters.DisplayFormatter
            data, _ = formatter().format(self.thing)
        inside = data.get("text/html") or f"<pre>{plain(data.get('text/plain', ''))}</pre>"
        return f"{self.heading}<details><summary>{plain(self.label)}</summary>{inside}</details>"

    def _repr_mimebundle_(self, **_: Any) -> Any:
        if isinstance(self.thing, WithStill):
            return Holder(_Lid(self))._repr_mimebundle_()
        return {"text/plain": repr(self), "text/html": self.html()}

    def __repr__(self) -> str:
        return f"<Folded: {self.label}>"


class _Lid(Panel):
    """A live widget cannot stand inside HTML, so a button opens it."""

    holder: Holder

    def __init__(self, fold: Fold) -> None:
        self.fold = fold
        super().__init__()
        self.strip = fold.heading + button("open", fold.label)

    def press(self, key: str, fields: dict[str, str]) -> None:
        self.holder.children, self.strip = (self, self.fold.thing), ""

    def render(self) -> str:
        return ""

    def still(self) -> str:
        return self.fold.html()

    def __repr__(self) -> str:
        return repr(self.fold)
