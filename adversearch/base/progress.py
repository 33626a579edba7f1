"""The progress bar of every long run. It leaves no trace in what a notebook stores."""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Self

from adversearch.game import InputError

IN_A_BROWSER = sys.platform == "emscripten"  # where nothing can interrupt Python
DELAY, INTERVAL = 0.5, 0.2  # seconds before the bar appears, and between its updates

_running: ContextVar[bool] = ContextVar("running", default=False)
_elsewhere: ContextVar[Callable[[str], None] | None] = ContextVar("elsewhere", default=None)


@contextmanager
def bars_shown_by(show: Callable[[str], None]) -> Iterator[None]:
    """Hand each bar's text to `show`, and "" when it ends. A widget's callback has no cell."""
    token = _elsewhere.set(show)
    try:
        yield
    finally:
        _elsewhere.reset(token)


def inside_a_run() -> bool:
    """Whether a bar is open. An interrupt is then meant for its run, so pass the interrupt on."""
    return _running.get()


@contextmanager
def stop_button(wanted: bool) -> Iterator[list[int]]:
    """For a run that only an interrupt can end. The interrupt then just fills this list."""
    if wanted and IN_A_BROWSER:
        raise InputError(
            "Only an interrupt could end this search, and Python in a browser has none. "
            "Give it a limit, such as seconds=5."
        )
    pressed: list[int] = []
    if not wanted or inside_a_run() or threading.current_thread() is not threading.main_thread():
        yield pressed
        return
    before = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield pressed
    finally:
        signal.signal(signal.SIGINT, before)


class _Terminal:
    def __init__(self) -> None:
        self.width = 0

    def show(self, text: str) -> None:
        if sys.stderr is not None and sys.stderr.isatty():
            print(f"\r{text:{self.width}}\r", end="", file=sys.stderr, flush=True)
            self.width = len(text)


class _Notebook:
    """An output that starts empty and ends empty. nbval sees the start and a file keeps the end.

    A cell gets one such output, however quick or many its runs, so its outputs never depend on
    a clock. A widget's callback stores nothing, and gets one only if there is something to show.
    """

    latest: tuple[str, Any] = ("", None)  # a request to the kernel, and the output made for it

    def __init__(self, shell: Any) -> None:
        self.request = shell.kernel.get_parent().get("header", {})
        if self.request.get("msg_type") == "execute_request":
            self._output()

    def _output(self) -> Any:
        if _Notebook.latest[0] != self.request.get("msg_id"):
            display = sys.modules["IPython.display"].display
            _Notebook.latest = self.request.get("msg_id"), display({}, raw=True, display_id=True)
        return _Notebook.latest[1]

    def show(self, text: str) -> None:
        self._output().update({"text/plain": text} if text else {}, raw=True)


def _kernel() -> Any:
    """The notebook's shell, if this runs in one."""
    shell = sys.modules["IPython"].get_ipython() if "IPython.display" in sys.modules else None
    return shell if hasattr(shell, "kernel") else None


def stop_the_cell(so_far: object) -> None:
    """In a notebook, show what an interrupted run has, and raise the interrupt again.

    A widget's callback has no cell to show it in, so there it travels with the interrupt.
    """
    if _elsewhere.get():
        raise KeyboardInterrupt(so_far) from None
    if _kernel():
        sys.modules["IPython.display"].display(so_far)
        raise KeyboardInterrupt from None


def _screen() -> Callable[[str], None]:
    if show := _elsewhere.get():
        return show
    return _Notebook(_kernel()).show if _kernel() else _Terminal().show


class Progress:
    """`with Progress(total, "Arena", unit="game") as bar: ... bar.advance()`.

    `total` is None if it is not known. A bar inside another stays hidden, and is `nested`.
    """

    def __init__(self, total: float | None, label: str, *, unit: str = "step") -> None:
        self.total, self.label, self.unit = total, label, unit
        self.done: float = 0
        self.nested = inside_a_run()
        self._shown = False

    def __enter__(self) -> Self:
        self._show = None if self.nested else _screen()
        self._start = time.monotonic()
        self._due = self._start + DELAY
        self._token = _running.set(True)
        return self

    def advance(self, amount: float = 1) -> None:
        self.done += amount
        if self._show and (now := time.monotonic()) >= self._due:
            from tqdm import tqdm

            self._due, self._shown = now + INTERVAL, True
            self._show(
                tqdm.format_meter(
                    self.done, self.total or 0, now - self._start, 79, self.label, unit=self.unit
                )
            )

    def __exit__(self, *_: object) -> None:
        _running.reset(self._token)
        if self._show and self._shown:
            self._show("")
