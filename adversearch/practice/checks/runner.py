"""Running a learner's function that may be unwritten, may raise, may print or may never return."""

import ast
import dis
import traceback
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from types import CodeType, MappingProxyType
from typing import Any, NamedTuple

from adversearch.calls.watched import Watched
from adversearch.game import Path
from adversearch.practice.places import Steps
from adversearch.steps.frames import source_of
from adversearch.steps.identity import Function, unbound
from adversearch.steps.record import Stuck
from adversearch.steps.sentences import describe_error
from adversearch.steps.watcher import Allowance, watch_call

_ALLOWANCE = Allowance(detailed_nodes=0, idle_lines=300_000, quiet=True)


@dataclass(frozen=True, repr=False)
class Report:
    correct: bool | None  # None if it cannot be told
    message: str
    counterexample: Any = None  # a Tree, or whatever the algorithm takes
    steps: Steps | None = None  # at the step where it goes wrong
    watched: Watched | None = None  # in place of `steps`, for the learner's own example
    at: Path = ()  # the call at fault there
    written: bool = True  # False for an exercise that is still a stub

    def __bool__(self) -> bool:
        return bool(self.correct)

    def __repr__(self) -> str:
        return self.message


class Trial(NamedTuple):
    """One call of a function that searches no tree."""

    opening: str  # of the sentence about a fault, such as "On this game,"
    arguments: tuple[Any, ...]
    fault: Callable[[Any], str]  # what is wrong with a result, to follow the opening; or ""
    counterexample: Any
    endless: str = ""  # what to say if it never returns, where the exercise has advice
    steps: Steps | None = None
    options: Mapping[str, Any] = MappingProxyType({})

    def call(self, function: Function) -> Any:
        """Called from a method, a function has its lines counted but is not taken for a search."""
        return function(*self.arguments, **self.options)


def run_trials(function: Function, trials: Iterable[Trial], praise: Callable[[int], str]) -> Report:
    """The first fault, or else the praise for so many trials."""
    code = getattr(function.func if isinstance(function, partial) else function, "__code__", None)
    if code and is_stub(code):
        return unwritten(name_of(function))
    count = 0
    for trial in trials:
        record = watch_call(trial.call, (function,), {}, _ALLOWANCE)
        error, count = record.error, count + 1
        if error is None:
            fault = trial.fault(record.result)
        elif isinstance(error, NotImplementedError):
            return unwritten(raiser(error))
        elif not trial.endless:
            fault = f"{name_of(function)} does not finish. {describe_error(error)}"
        elif isinstance(error, Stuck | RecursionError):
            fault = trial.endless
        else:
            fault = f"it raises {type(error).__name__}: {error}"
        if fault:
            return Report(False, f"{trial.opening} {fault}", trial.counterexample, trial.steps)
    return Report(True, praise(count))


def name_of(function: Function) -> str:
    return getattr(unbound(function, {})[0], "__name__", "Your function")


def raiser(error: BaseException) -> str:
    """The name of the function in which it was raised."""
    return traceback.extract_tb(error.__traceback__)[-1].name


def unwritten(name: str) -> Report:
    message = f"{name} is not written yet. Fill it in, and run this cell again."
    return Report(False, message, written=False)


def is_stub(code: CodeType) -> bool:
    if code.co_name.startswith("<"):
        return False
    try:
        body = getattr(ast.parse(source_of(code)).body[0], "body", [])
    except (IndexError, SyntaxError):  # no source, so go by the bytecode
        idle = ("RESUME", "NOP", "RETURN_VALUE")
        return all(i.opname in idle or i.argval is None for i in dis.get_instructions(code))
    return all(
        isinstance(line, ast.Pass)
        or (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant))
        for line in body
    )
