"""Which of the course's functions a callable is: itself, a partial, a pasted copy, or a wrapper."""

import dis
import inspect
from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import partial
from types import CodeType, FunctionType
from typing import Any, TypeAlias

from adversearch.steps.record import Record

Function: TypeAlias = Callable[..., Any]


def unbound(function: Function, options: dict[str, Any]) -> tuple[Function, dict[str, Any]]:
    """The function inside a `partial` of keywords, and the options with those keywords."""
    while isinstance(function, partial) and not function.args:
        options, function = function.keywords | options, function.func
    return function, options


def original(function: Function, among: Iterable[Function]) -> Function | None:
    """The one that `function` is, or copies unchanged along with all that it calls."""
    return next((known for known in among if _copies(function, known, set())), None)


def _copies(copy: object, known: object, assumed: set[object]) -> bool:
    if copy is known:
        return True
    if not (isinstance(copy, FunctionType) and isinstance(known, FunctionType)):
        plain = isinstance(known, int | float | str | tuple)
        return plain and type(copy) is type(known) and copy == known
    if copy in assumed:
        return True
    assumed.add(copy)
    if copy.__code__.co_varnames != known.__code__.co_varnames:  # far quicker to see
        return False
    if _essence(copy.__code__) != _essence(known.__code__):
        return False
    ours, theirs = _surroundings(known), _surroundings(copy)
    return ours.keys() == theirs.keys() and all(
        _copies(theirs[name], ours[name], assumed) for name in ours
    )


def _surroundings(function: FunctionType) -> dict[str, Any]:
    """The globals that it reads, and its parameters' defaults."""
    names = {name: function.__globals__.get(name) for name in globals_in(function.__code__)}
    parameters = enumerate(inspect.signature(function).parameters.values())
    defaults = {f"{place} {p.name}": p.default for place, p in parameters}
    return names | defaults


def _essence(code: CodeType) -> list[object]:
    """What the code does. Python compiles a method's call differently on an imported name."""
    steps = [i for i in dis.get_instructions(code) if i.opname not in ("PUSH_NULL", "EXTENDED_ARG")]
    offsets = [step.offset for step in steps]

    def operand(step: dis.Instruction) -> object:
        if step.opcode in dis.hasjrel:
            return bisect_left(offsets, step.argval)
        return _essence(step.argval) if isinstance(step.argval, CodeType) else step.argval

    return [(step.opname.replace("LOAD_METHOD", "LOAD_ATTR"), operand(step)) for step in steps]


def globals_in(code: CodeType) -> set[str]:
    """The global names that the code reads, in nested functions too."""
    nested = (globals_in(inner) for inner in code.co_consts if isinstance(inner, CodeType))
    own = {i.argval for i in dis.get_instructions(code) if i.opname == "LOAD_GLOBAL"}
    return own.union(*nested)


def delegate(record: Record, among: Iterable[Function]) -> tuple[Function, dict[str, Any]] | None:
    """The one method whose answer the run returned, and the arguments that it was given."""
    if len(record.handed) != 1 or record.root.children or record.error:
        return None
    code, arguments, answer = record.handed[0]
    parts = (answer, getattr(answer, "action", answer), getattr(answer, "value", answer))
    if not any(record.result is part for part in parts):
        return None
    return next(method for method in among if method.__code__ is code), dict(arguments)
