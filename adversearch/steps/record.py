"""What the watcher writes down about one run of a function."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType
from typing import Any, Literal, NamedTuple

from adversearch.base.exact import is_number
from adversearch.game import Action, Game, Path, State, listed_actions


@dataclass(slots=True, eq=False)
class Spot:
    """A node of the innermost game's tree that was entered at least once."""

    path: Path
    state: State
    children: dict[Action, "Spot"] = field(default_factory=dict)
    entries: int = 0


@dataclass(slots=True, eq=False)
class Visit:
    """One stay at a spot, with the game and state that the function saw, wrappers and all.

    A child visit is at the same spot where a wrapper adds a layer, or a new round starts.
    """

    spot: Spot
    game: Game
    state: State
    parent: "Visit | None"
    children: list["Visit"] = field(default_factory=list)
    arguments: dict[str, Any] = field(default_factory=dict)
    returned: Any = None
    finished: bool = False
    remembered: bool = False  # answered from a cache, so nothing below it was pruned
    closed: bool = False  # nothing is known of what lies below it


class Moment(NamedTuple):
    """A line that has just run, or is about to call, and the variables as it leaves them."""

    kind: Literal["enter", "call", "line", "return"]
    visit: Visit
    code: CodeType | None
    line: int
    variables: dict[str, Any]
    printed: str  # the last line printed so far


@dataclass(slots=True, eq=False)
class Record:
    root: Visit
    spots: list[Spot]  # in order of first entry
    moments: list[Moment] = field(default_factory=list)
    complete: bool = True  # False if the run outgrew the keeping of moments
    result: Any = None
    error: BaseException | None = None
    strayed: bool = False  # whether it made a move from a state that no call had entered
    # The calls of methods that have steppers of their own: the code, its arguments and its answer.
    handed: list[tuple[CodeType, dict[str, Any], Any]] = field(default_factory=list)


class Stuck(BaseException):
    """Stops a function that would run for ever. `except Exception` does not catch it."""


def value_in(returned: Any) -> Any:
    """The value, from a function that returns either it or a (value, action) pair."""
    if isinstance(returned, tuple | list) and len(returned) == 2:
        return returned[0]
    return getattr(returned, "value", returned)


def is_round(visit: Visit) -> bool:
    """Whether the visit starts a fresh search of its parent's node, in a game of its own."""
    parent = visit.parent
    return parent is not None and parent.spot is visit.spot and parent.game is not visit.game


def last_round(root: Visit) -> Iterator[Visit]:
    """The visits in order of entry. Under deepening, those of the last round."""
    waiting = [visit for visit in root.children if is_round(visit)][-1:] or [root]
    while waiting:
        visit = waiting.pop()
        yield visit
        waiting += reversed(visit.children)


def on_offer(visit: Visit) -> tuple[Action, ...]:
    """The actions that the function could have tried: none at a leaf or a cutoff."""
    game, state = visit.game, visit.state
    stops = visit.remembered or visit.closed or guesses(visit)
    return () if stops or game.is_terminal(state) else listed_actions(game, state)


def guesses(visit: Visit) -> bool:
    """Whether a function with a depth limit of its own stopped here, short of the game's end."""
    stopped = visit.finished and not visit.children and not visit.remembered
    limited = stopped and any(map(is_depth, visit.arguments))
    return limited and not visit.game.is_terminal(visit.state)


@lru_cache(maxsize=1024)
def is_depth(name: str) -> bool:
    """Whether a variable's name says that it counts moves."""
    name = name.lower()
    return name in ("d", "limit", "ply", "plies", "level", "height") or "depth" in name


def mark_remembered(root: Visit, stores: list[dict[Any, Any]]) -> None:
    """Find the visits that were answered without a search, for a state that was searched before.

    That was earlier in this run, or else the state is a key, or part of one, in one of `stores`.
    """
    searched: set[tuple[Any, ...]] = set()
    keys = {key for store in stores for key in store}
    keys |= {part for key in keys if isinstance(key, tuple) for part in key}
    waiting = [root]
    while waiting:
        visit = waiting.pop()
        waiting += reversed(visit.children)
        if visit.finished and isinstance(visit.state, Hashable):
            depths = [v for name, v in visit.arguments.items() if is_depth(name) and is_number(v)]
            if visit.children:
                searched.add((visit.state, *depths))
            elif (visit.state, *depths) in searched or (not depths and visit.state in keys):
                visit.remembered = not visit.game.is_terminal(visit.state)
