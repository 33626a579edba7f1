"""Holds back a flood of output, which would freeze the page and its Stop button with it."""

import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

_AT_ONCE, _A_SECOND = 1000, 20  # writes; one `print` makes two or more
_NOTICE = (
    "\n[Too much output: only its end will be shown. If the cell does not finish, press Stop.]\n"
)


class Dam:
    def __init__(self, say: Callable[[str], object]) -> None:
        self.say = say
        self.held: deque[Callable[[], object]] = deque(maxlen=40)
        self.release()

    def release(self) -> None:
        """Show the end of what was held back, and count afresh."""
        while self.held:
            self.held.popleft()()
        self.sent, self.began = 0, time.monotonic()

    def guarding(self, send: Callable[..., object]) -> Callable[..., None]:
        def guarded(*given: Any, **options: Any) -> None:
            if not self.held:
                if self.sent <= _AT_ONCE + _A_SECOND * (time.monotonic() - self.began):
                    size = sum(len(text) for text in given if type(text) is str)
                    self.sent += 1 + min(size // 200, 100)  # one long text is no flood
                    send(*given, **options)
                    return
                self.say(_NOTICE)
            self.held.append(partial(send, *given, **options))

        return guarded
