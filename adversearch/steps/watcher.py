"""Runs any function of (game, state) under `sys.settrace` and records where it goes.

The watcher knows no algorithm. It notes the states that the innermost game's `result` hands out;
a call that receives one of them has entered that child.
"""

import inspect
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import (
    AbstractContextManager,
    ExitStack,
    contextmanager,
    nullcontext,
    redirect_stdout,
)
from dataclasses import dataclass, field
from functools import partial
from io import TextIOBase
from types import CodeType, FrameType, FunctionType
from typing import Any, Literal, TextIO, cast

from adversearch.base import limits
from adversearch.base.collector import collector_paused
from adversearch.game import Action, Game, InputError, State, brief
from adversearch.games.tree import Tree
from adversearch.steps.foresight import is_all_ours
from adversearch.steps.frames import (
    CodeFacts,
    arguments_of,
    facts_about,
    is_ours,
    is_returning,
    variables_of,
)
from adversearch.steps.reach import CACHE, codes_in
from adversearch.steps.record import Moment, Record, Spot, Stuck, Visit
from adversearch.textbook import search
from adversearch.wrappers import bare, innermost

_LINES_KEPT = 120  # between one node and the next, so that a long loop stays steppable
_MOMENTS_KEPT = 100_000
_MOST_FRAMES = 600  # short of Python's own limit, which would strike inside the watcher
_MOST_ENTRIES = 1_000  # to one node
_LONG_RUN = 2_000  # nodes entered
_NO_ACTION = object()
_RECURSIVE = ("minimax", "alphabeta", "expectimax", "expectiminimax", "maxn", "star1")
_TEXTBOOK = [vars(search)[name] for name in (*_RECURSIVE, "iterative_deepening", "star1_chance")]
SEARCHES = {*(f.__code__ for f in _TEXTBOOK), *codes_in(search.alphabeta_with_table.__code__)}
_FOLLOWED = {CACHE, *SEARCHES}


@dataclass(frozen=True)
class Allowance:
    nodes: int = limits.NODES
    visits: int = limits.VISITS  # counting each time that a node is entered
    done: str = "traced"  # for the message when there are more nodes
    detailed_nodes: int = limits.DRAWN_NODES  # past these, moments are not kept
    idle_lines: int = 1_000_000  # run without entering a node, before the function counts as stuck
    quiet: bool = False  # keep what is printed in the record, not on the screen
    noticed: frozenset[CodeType] = frozenset()  # calls of these go in the record's `handed`


class _PastLimit(BaseException):
    """Carries a LimitError out through the function's own `except Exception`."""


@dataclass(slots=True)
class _Call:
    """A followed frame."""

    frame: FrameType | None
    visit: Visit
    shown: bool
    opens: bool = False  # whether the visit ends when this frame does
    line: int = 0  # the line that is running
    # Children that `result` has made and no call has received yet; shared by a visit's frames.
    offered: dict[Action, State] = field(default_factory=dict)


class LastLine(TextIOBase):
    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text)[-200:]
        return len(text)

    def line(self) -> str:
        return self.text.rstrip("\n").rpartition("\n")[2]


@contextmanager
def _shadowed(game: Game, **methods: Callable[..., Any]) -> Iterator[None]:
    """Set on the game itself, so that they are called through a global name for it too."""
    own = {name: vars(game)[name] for name in methods if name in vars(game)}
    vars(game).update(methods)
    try:
        yield
    finally:
        for name in methods:
            del vars(game)[name]
        vars(game).update(own)


def _unwatched(method: Callable[..., Any]) -> Callable[..., Any]:
    def call(*arguments: Any, **options: Any) -> Any:
        tracer = sys.gettrace()
        try:
            sys.settrace(None)
            return method(*arguments, **options)
        finally:
            sys.settrace(tracer)

    return call


def watch(
    function: Callable[..., Any],
    game: Game,
    state: State,
    options: dict[str, Any],
    allowance: Allowance,
) -> Record:
    """The record of `function(game, state, **options)`. Only passing a limit raises."""
    return _Watcher(function, game, state, allowance).run((game, state), options)


def watch_call(
    function: Callable[..., Any],
    arguments: tuple[Any, ...],
    options: dict[str, Any],
    allowance: Allowance,
) -> Record:
    """The same for a function of anything else. It searches no tree, so it stays at the root."""
    return _Watcher(function, Tree(0), (), allowance).run(arguments, options)


class _Watcher:
    def __init__(
        self, function: Callable[..., Any], game: Game, state: State, allowance: Allowance
    ) -> None:
        self.function, self.allowance = function, allowance
        inner = inspect.unwrap(getattr(function, "func", function))  # a partial's, a decorator's
        self.home = getattr(inner, "__globals__", None)
        top = Spot((), bare(state))
        self.record = Record(Visit(top, game, state, None), [top])
        self.calls = [_Call(None, self.record.root, shown=False)]
        # By id, since hashing code is slow. Each entry keeps its code alive.
        self.facts: dict[int, CodeFacts] = {}
        self.ignored: set[int] = set()
        self.state_names = {"state"}
        self.output = LastLine()
        self.detailed = allowance.detailed_nodes > 0
        self.idle = self.kept = self.visits = 0
        self.repeated: Action = _NO_ACTION  # the latest offer, if it was made before too
        self.unwinding = False
        self.shadows = ExitStack()
        self.names = dict(vars(search))  # the textbook's globals, for this run alone
        if function in _TEXTBOOK:
            for known in _TEXTBOOK:
                twin = FunctionType(known.__code__, self.names, None, known.__defaults__)
                twin.__kwdefaults__ = known.__kwdefaults__
                self.names[known.__name__] = twin
            self.function = self.names[function.__name__]
        if not self.detailed:
            self.hurry()

    def hurry(self) -> None:
        """Once lines are not kept, the textbook's searches are followed by their calls alone."""
        self.names |= {name: self.untraced(self.names[name]) for name in _RECURSIVE}

    def hurry_inner(self, variables: dict[str, Any]) -> None:
        """The same for the closure in `alphabeta_with_table`, set as a debugger would set it."""
        inner = variables["search"]
        variables["search"] = partial(self.untraced(lambda _, *a: inner(*a)), variables["game"])

    def untraced(self, function: Callable[..., Any]) -> Callable[..., Any]:
        calls = self.calls

        def descend(game: Game, state: State, *arguments: Any, **options: Any) -> Any:
            caller, tracer = calls[-1], sys.gettrace()
            visit = self.enter(caller, game, state, self.action_to(caller, bare(state)))
            calls.append(_Call(None, visit, False))
            try:
                if tracer:
                    sys.settrace(None)
                visit.returned = function(game, state, *arguments, **options)
            finally:
                calls.pop()
                if tracer:
                    sys.settrace(tracer)
            visit.finished = True
            return visit.returned

        return descend

    def run(self, arguments: tuple[Any, ...], options: dict[str, Any]) -> Record:
        record, root = self.record, self.record.root
        self.calls[0].frame = sys._getframe()
        quiet = (
            redirect_stdout(cast(TextIO, self.output)) if self.allowance.quiet else nullcontext()
        )
        previous = sys.gettrace()
        try:
            with quiet, collector_paused(), self.listening(innermost(root.game)), self.shadows:
                try:
                    sys.settrace(self.on_call)
                    record.result = self.function(*arguments, **options)
                finally:
                    sys.settrace(previous)
        except _PastLimit as past:
            raise past.args[0] from None
        except (Exception, Stuck, SystemExit) as error:
            record.error = error
        else:
            # A function may return only the move, from a helper's (value, move) pair.
            if isinstance(record.result, tuple) or not isinstance(root.returned, tuple):
                root.returned = record.result
            root.finished = True
        if not record.moments:
            self.note("enter", self.calls[0])
        if root.finished:
            record.moments.append(record.moments[-1]._replace(kind="return", visit=root))
        record.complete = self.detailed
        return record

    def spare_the_rules(self) -> None:
        """Stop watching inside a built-in game. From Python 3.12, switching costs too much."""
        game = self.record.root.game
        if sys.version_info < (3, 12) and not is_ours(self.function) and is_all_ours(game):
            names = ["actions", "result", "is_terminal"]
            names += ["evaluate" if game is innermost(game) else "utility"]
            methods = {name: _unwatched(getattr(game, name)) for name in names}
            self.shadows.enter_context(_shadowed(game, **methods))

    def listening(self, game: Game) -> AbstractContextManager[None]:
        result, utility, thread = game.result, game.utility, threading.get_ident()

        def heard_result(state: State, action: Action) -> State:
            child = result(state, action)
            if threading.get_ident() == thread:
                self.offer(state, action, child)
            return child

        def heard_utility(state: State, player: int) -> Any:
            value = utility(state, player)
            call = self.calls[-1]
            if call.offered and sys._getframe(1) is call.frame:
                self.read_leaf(call, state, value)
            return value

        for heard, name in ((heard_result, "result"), (heard_utility, "utility")):
            heard.__qualname__ = f"{type(game).__name__}.{name}"  # for the message of a wrong call
        return _shadowed(game, result=heard_result, utility=heard_utility)

    def offer(self, state: State, action: Action, child: State) -> None:
        call = self.calls[-1]
        here = call.visit.spot.state
        if state is here or state == here:
            try:
                self.repeated = action if action in call.offered else _NO_ACTION
            except TypeError:
                raise InputError(
                    f"The action {brief(action)} can be changed in place. Use a tuple, not a list."
                ) from None
            call.offered[action] = child
        else:
            self.record.strayed = True

    def read_leaf(self, call: _Call, state: State, value: Any) -> None:
        """A function that reads a child's utility without calling itself has entered it too."""
        action = self.action_to(call, state)
        if action is not _NO_ACTION:
            visit = self.enter(call, call.visit.game, state, action)
            visit.returned, visit.finished = value, True
            reader = _Call(call.frame, visit, call.shown, line=call.line)
            self.note("enter", reader)
            self.note("return", reader)

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        if (key := id(frame.f_code)) in self.ignored:
            return None
        if (facts := self.facts.get(key)) is None:
            facts = self.facts[key] = facts_about(frame, self.home, _FOLLOWED)
        if facts.library:
            if facts.code in self.allowance.noticed:
                return self.notice(frame, facts)
            self.ignored.add(key)
            return None
        if facts.ours and not self.detailed:
            frame.f_trace_lines = False
        elif facts.spins:
            frame.f_trace_opcodes = True
        caller, variables = self.calls[-1], frame.f_locals
        if frame.f_back is not caller.frame or isinstance(variables.get("self"), Game):
            return self.on_idle  # the rules, an evaluation or an ordering: not the search
        if len(self.calls) > _MOST_FRAMES:
            raise Stuck("It calls itself over and over without moving down the tree.")
        arguments = {} if facts.suspends else arguments_of(frame, facts)
        visit = self.visit_for(caller, arguments, facts.shown)
        call = _Call(
            frame,
            visit,
            facts.shown and frame.f_code is not CACHE,
            visit is not caller.visit,
            frame.f_lineno,
        )
        if not call.opens:
            call.offered = caller.offered
        self.calls.append(call)
        if not visit.children:
            visit.arguments = arguments | visit.arguments if visit.arguments else arguments
        if self.detailed and (call.opens or call.shown):
            self.note("enter" if call.opens or not self.record.moments else "call", call)
        elif not self.detailed and facts.ours and "search" in frame.f_code.co_freevars:
            self.hurry_inner(variables)
        call.line = 0
        return self.on_event

    def notice(self, frame: FrameType, facts: CodeFacts) -> Any:
        if frame.f_back is not self.calls[-1].frame:
            return None
        frame.f_trace_lines = False
        arguments = {name: frame.f_locals[name] for name in facts.parameters}

        def on_return(frame: FrameType, event: str, answer: Any) -> Any:
            if event == "return":
                self.record.handed.append((frame.f_code, arguments, answer))
            return on_return

        return on_return

    def visit_for(self, caller: _Call, arguments: dict[str, Any], named: bool) -> Visit:
        """The visit that a call with these arguments belongs to: the caller's, or a new one."""
        visit = caller.visit
        game, others = visit.game, {}
        for name, value in arguments.items():
            if isinstance(value, Game):
                game = value
            elif name not in ("self", "cls"):
                others[name] = value
        if len(self.calls) == 1 and others:
            self.state_names.add(next(iter(others)))
        states = [others[name] for name in self.state_names if name in others]
        if not states and named:  # small numbers are shared, so only the first may be a state
            states = [v for i, v in enumerate(others.values()) if i == 0 or not isinstance(v, int)]
        for state in states:
            action = self.action_to(caller, bare(state))
            if action is not _NO_ACTION:
                return self.enter(caller, game, state, action)
            if bare(state) is visit.spot.state:
                same = state is visit.state or state == visit.state
                return visit if same else self.enter(caller, game, state, _NO_ACTION)
        for state in states:  # a child that is searched a second time
            for action, spot in visit.spot.children.items():
                if spot.state is bare(state):
                    return self.enter(caller, game, state, action)
        return visit

    def action_to(self, call: _Call, state: State) -> Action:
        """Two moves may give the same state: the earlier is meant, unless the other was remade."""
        if call.offered.get(self.repeated, _NO_ACTION) is state:
            return self.repeated
        for action, child in call.offered.items():
            if child is state:
                return action
        return _NO_ACTION

    def enter(self, caller: _Call, game: Game, state: State, action: Action) -> Visit:
        parent, spots, allowance = caller.visit, self.record.spots, self.allowance
        spot = parent.spot
        if action is not _NO_ACTION:
            caller.offered.pop(action, None)
            if known := spot.children.get(action):
                spot, known.state = known, bare(state)
            else:
                spot = parent.spot.children[action] = Spot((*spot.path, action), bare(state))
                spots.append(spot)
        spot.entries += 1
        self.visits += 1
        if len(spot.path) > limits.DEPTH:
            raise _PastLimit(limits.too_deep())
        if spot.entries > _MOST_ENTRIES and game is innermost(game):
            raise Stuck("It enters the same node over and over.")
        if len(spots) - 1 > allowance.nodes:  # below the root
            raise _PastLimit(limits.too_many_nodes(allowance.nodes, allowance.done))
        if self.visits > allowance.visits:
            raise _PastLimit(limits.too_many_visits(allowance.visits, allowance.done))
        if self.visits == _LONG_RUN:
            self.spare_the_rules()
        self.idle = self.kept = 0
        if self.detailed:
            self.note("call", next((c for c in reversed(self.calls) if c.shown), caller))
            if (
                len(self.record.moments) >= _MOMENTS_KEPT
                or len(spots) - 1 > allowance.detailed_nodes
            ):
                self.detailed = False
                self.hurry()
        parent.children.append(visit := Visit(spot, game, state, parent))
        return visit

    def on_idle(self, frame: FrameType, event: str, arg: Any) -> Any:
        self.idle += 1
        # The other events come in a generator that is being closed too, where a stop is ignored.
        if self.idle > self.allowance.idle_lines and event in ("line", "opcode"):
            raise Stuck("It keeps running without entering a node: a loop never ends.")
        return self.on_idle

    def on_event(self, frame: FrameType, event: str, arg: Any) -> Any:
        call = self.calls[-1]
        if event == "return":
            self.leave(call, frame, arg)
            return None
        self.idle += 1
        if self.idle > self.allowance.idle_lines:
            if call.shown:
                self.note("line", call)
            self.on_idle(frame, event, arg)
        if event == "line" and self.detailed:
            self.unwinding = False
            if call.shown and call.line and self.kept < _LINES_KEPT:
                self.kept += 1
                self.note("line", call)
            call.line = frame.f_lineno
        return self.on_event

    def leave(self, call: _Call, frame: FrameType, value: Any) -> None:
        self.calls.pop()
        visit = call.visit
        if value is None and not is_returning(frame):
            if call.shown and not self.unwinding:
                self.note("line", call)  # the line that raised
                self.unwinding = True
            return
        if call.opens:
            visit.returned, visit.finished = value, True
            self.kept = 0
        elif visit.parent is None and visit.children and not isinstance(visit.returned, tuple):
            visit.returned = value
        if call.opens or (call.shown and self.kept < _LINES_KEPT):
            self.note("return" if call.opens else "line", call)

    def note(self, kind: Literal["enter", "call", "line", "return"], call: _Call) -> None:
        if not self.detailed and self.record.moments:
            return
        frame = None if call is self.calls[0] else call.frame
        frame = None if frame and frame.f_code is CACHE else frame
        variables = variables_of(frame, self.facts[id(frame.f_code)]) if frame else {}
        for name, value in variables.items():
            if type(value) is list:
                variables[name] = value[:30]  # it may change, and more would not be shown
        code = frame.f_code if frame else None
        moment = Moment(kind, call.visit, code, call.line, variables, self.output.line())
        self.record.moments.append(moment)
