"""Telling Python's frames apart: whose code they run, and how they ended."""

import dis
import inspect
import linecache
import os
import sys
import sysconfig
import textwrap
from collections.abc import Collection
from functools import lru_cache
from pathlib import Path
from tokenize import TokenError
from types import CodeType, FrameType
from typing import Any, NamedTuple

_RETURNS = {code for name, code in dis.opmap.items() if name.startswith("RETURN")}
_JUMPS = set(dis.hasjrel)
_SUSPENDS = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR
_PACKAGE = str(Path(__file__).parents[1])
_STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))


class CodeFacts(NamedTuple):
    code: CodeType
    library: bool  # neither the learner's nor an algorithm's, so not watched
    ours: bool  # an algorithm of the course, which never gets stuck
    shown: bool  # a named function, whose lines are steps
    suspends: bool
    spins: bool  # has a loop that raises no line events
    parameters: tuple[str, ...]
    unreadable: frozenset[str]  # variables that must not be looked at while it runs


def is_ours(function: object) -> bool:
    """Whether a function, or its code, is written in this package."""
    code = getattr(function, "__code__", function)
    return isinstance(code, CodeType) and code.co_filename.startswith(_PACKAGE + os.sep)


@lru_cache(maxsize=1024)
def is_library(name: str | None) -> bool:
    """Whether a file is Python's, an installed package's or ours. A built-in module has none."""
    if name is None or name.startswith("<frozen "):
        return True
    file = Path(name)
    shipped = file.is_relative_to(_STANDARD_LIBRARY) or file.is_relative_to(_PACKAGE)
    return shipped or not {"site-packages", "dist-packages"}.isdisjoint(file.parts)


def source_of(code: CodeType) -> str:
    """A named function's text, if it is to be had. `inspect` would first look at every module."""
    linecache.checkcache(code.co_filename)
    lines = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :]
    try:
        return textwrap.dedent("".join(inspect.getblock(lines)))
    except (SyntaxError, TokenError):  # the file has changed since
        return ""


def facts_about(
    frame: FrameType, home: dict[str, Any] | None, searches: Collection[CodeType]
) -> CodeFacts:
    """`home` is the watched function's globals: its neighbours are watched wherever they live."""
    code, ours = frame.f_code, is_ours(frame.f_code)
    if ours:
        library = code not in searches and (frame.f_globals is not home or "." in code.co_qualname)
    else:
        library = frame.f_globals is not home and is_library(code.co_filename)
    suspends = bool(code.co_flags & _SUSPENDS)
    return CodeFacts(
        code,
        library,
        ours=ours,
        shown=not suspends and not code.co_name.startswith("<"),
        suspends=suspends,
        spins=not library and _spins(code),
        parameters=code.co_varnames[: code.co_argcount + code.co_kwonlyargcount],
        unreadable=frozenset() if library else _unreadable(code),
    )


def _unreadable(code: CodeType) -> frozenset[str]:
    """Python 3.13.0 to 3.13.2 crash on reading a closure's variable that a comprehension reuses.

    That is CPython's bug gh-128396.
    """
    if not (3, 13) <= sys.version_info < (3, 13, 3):
        return frozenset()
    reused = (i.argval for i in dis.get_instructions(code) if i.opname == "LOAD_FAST_AND_CLEAR")
    return frozenset(reused).intersection(code.co_cellvars + code.co_freevars)


def arguments_of(frame: FrameType, facts: CodeFacts) -> dict[str, Any]:
    """On entry. Those gathered by `*args` are called "*0", "*1" and so on."""
    code, variables = frame.f_code, frame.f_locals
    arguments = {name: variables.get(name) for name in facts.parameters}
    if code.co_flags & inspect.CO_VARARGS:
        rest = variables[code.co_varnames[len(facts.parameters)]]
        arguments |= {f"*{index}": value for index, value in enumerate(rest)}
    return arguments


def variables_of(frame: FrameType, facts: CodeFacts) -> dict[str, Any]:
    names = frame.f_locals
    if not facts.unreadable:
        return dict(names)
    return {name: names[name] for name in list(names) if name not in facts.unreadable}


@lru_cache(maxsize=1024)
def _spins(code: CodeType) -> bool:
    """Python 3.11 compiles `while True: pass` to a jump to itself."""
    return any(i.opcode in _JUMPS and i.argval == i.offset for i in dis.get_instructions(code))


def is_returning(frame: FrameType) -> bool:
    """Whether a frame's "return" event is a real return, not an exception leaving it."""
    return frame.f_code.co_code[frame.f_lasti] in _RETURNS
