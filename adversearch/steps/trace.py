"""`trace`: one run of a search, as data."""

import inspect
from collections.abc import Callable
from difflib import get_close_matches
from functools import cached_property
from math import inf
from typing import Any

from adversearch.base import limits
from adversearch.base.drawable import Drawable
from adversearch.game import Game, InputError, Path, State, brief, starting_state
from adversearch.games.graph import GameGraph
from adversearch.games.tree import Tree
from adversearch.rules import distinct_actions
from adversearch.steps.foresight import can_loop, is_repeatable, sure_to_pass
from adversearch.steps.frames import is_ours
from adversearch.steps.identity import unbound
from adversearch.steps.reach import Reach
from adversearch.steps.record import (
    Record,
    Spot,
    Stuck,
    Visit,
    last_round,
    mark_remembered,
    on_offer,
)
from adversearch.steps.story import Step, Story
from adversearch.steps.tally import Habits, leaves_read
from adversearch.steps.watcher import Allowance, watch
from adversearch.textbook.search import alphabeta, alphabeta_with_table
from adversearch.wrappers import NoRepeats, as_drawn, innermost

_BRIEF = Allowance(detailed_nodes=0)  # a second run gets the lines, if they are ever shown


def trace(
    algorithm: Callable[..., Any], game: Game, state: State | None = None, **options: Any
) -> "Trace":
    """Run `algorithm(game, state, **options)` and record which nodes it enters.

    >>> import adversearch as adv
    >>> run = adv.trace(adv.alphabeta, adv.Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))
    >>> run.result, run.pruned
    (Choice(value=3, action=0), [(1, 1), (1, 2)])
    """
    later = isinstance(game, Game) and is_repeatable(algorithm, game, options)
    run = Trace(algorithm, game, state, options, _BRIEF if later else Allowance())
    error = run.record.error
    if isinstance(error, Stuck):
        raise InputError(f"{run.name} was stopped. {error} Use adv.step to see where.")
    if error:
        raise error
    return run


class Trace(Drawable):
    """A run of a search. In a notebook it draws the tree as the run left it."""

    def __init__(
        self,
        algorithm: Callable[..., Any],
        game: Game,
        state: State | None,
        options: dict[str, Any],
        allowance: Allowance,
    ) -> None:
        algorithm, options = unbound(algorithm, options)
        self.algorithm, self.game, self._allowance = algorithm, game, allowance
        self.name: str = getattr(algorithm, "__name__", "The function")
        if not callable(algorithm):
            raise InputError(
                f"The first argument must be a function, not {brief(algorithm)}. "
                "Give it uncalled, and the game second: adv.step(adv.minimax, tree)."
            )
        self.state = starting_state(game, state)
        self.options = _completed(algorithm, self.name, options)
        try:
            self.record = self._run(allowance)
        except limits.LimitError:
            if not is_ours(algorithm) or "depth" in options or not can_loop(game, self.state):
                raise
            self.game = NoRepeats(game, start=self.state)
            self.state = self.game.initial
            self.record = self._run(allowance)

    def _run(self, allowance: Allowance) -> Record:
        algorithm, given = self.algorithm, (self.game, self.state, self.options, allowance)
        if sure_to_pass(allowance.nodes + 1, algorithm, self.game, self.state):
            raise limits.too_many_nodes(allowance.nodes, allowance.done)
        if is_ours(algorithm):
            record = watch(algorithm, *given)
            if algorithm is alphabeta_with_table:
                mark_remembered(record.root, [])
            return record
        reach = Reach(algorithm)
        with reach.caches_shown() as shown:
            record = watch(shown(algorithm), *given)
        mark_remembered(record.root, reach.dicts)
        return record

    @property
    def result(self) -> Any:
        """What the function returned."""
        return self.record.result

    @property
    def visited(self) -> list[Path]:
        """The paths of the nodes entered, in order of first entry."""
        return [spot.path for spot in self._entered]

    @property
    def leaves(self) -> list[Any]:
        """The values of the leaves read, in order. At a cutoff, that is the estimate."""
        return leaves_read(self.record.root, Habits.of(self.record))

    @cached_property
    def pruned(self) -> list[Path]:
        """The paths never entered whose parent was, left to right."""
        core, found = innermost(self.game), []

        def collect(spot: Spot) -> None:
            visits = self._entered[spot]
            wanted = {action for visit in visits for action in on_offer(visit)}
            entered = {child.spot for visit in visits for child in visit.children}
            for action in distinct_actions(core, spot.state) if wanted or entered else ():
                if (child := spot.children.get(action)) in entered:
                    collect(child)
                elif action in wanted:
                    found.append((*spot.path, action))

        collect(self.record.root.spot)
        return found

    @property
    def steps(self) -> list[Step]:
        """The events of the run. A run too large to draw has one for each node entered."""
        try:
            return [step for step in self.story.steps if step.kind != "line"]
        except limits.LimitError:
            return [Step("enter", path, f"Enter the node at {path}.") for path in self.visited]

    @cached_property
    def story(self) -> Story:
        if self._allowance is _BRIEF and len(self.record.spots) - 1 <= limits.DRAWN_NODES:
            self._allowance = Allowance()
            self.record = self._run(self._allowance)
            vars(self).pop("_entered", None)
        if not self.record.complete:
            raise limits.too_many_nodes(limits.DRAWN_NODES, "stepped or drawn")
        return Story(self.record, self._graph(), self.name)

    @cached_property
    def _entered(self) -> dict[Spot, list[Visit]]:
        """The visits to each spot. Under deepening, those of the last round."""
        entered: dict[Spot, list[Visit]] = {}
        for visit in last_round(self.record.root):
            entered.setdefault(visit.spot, []).append(visit)
        return entered

    def _graph(self) -> GameGraph:
        """The whole tree if it is small. Otherwise only the nodes that the run opened."""
        core, state = as_drawn(self.game, self.state)
        opened = {spot.path for spot in self.record.spots if spot.children}
        opened |= {path[:-1] for path in self.pruned}
        explicit = isinstance(innermost(core), Tree)
        try:
            room = (
                limits.DRAWN_NODES if explicit else min(limits.DRAWN_NODES, 3 * len(opened) + 150)
            )
            return GameGraph(core, state, room, "stepped or drawn")
        except limits.LimitError:
            return GameGraph(
                core, state, limits.DRAWN_NODES, "stepped or drawn", opened.__contains__
            )

    def __repr__(self) -> str:
        return (
            f"<Trace of {self.name}: {brief(self.result, 80)}, "
            f"entered {len(self.visited):,}, pruned {len(self.pruned):,}>"
        )


def _completed(algorithm: Callable[..., Any], name: str, options: dict[str, Any]) -> dict[str, Any]:
    """The options, with an open window added where alpha and beta have no defaults."""
    if algorithm is alphabeta and "bounds" in options:
        raise InputError("Alpha-beta with bounds on the leaves is adv.star1. Give it the bounds.")
    try:
        signature = inspect.signature(algorithm)
    except (TypeError, ValueError):
        return options
    required = [key for key, p in signature.parameters.items() if p.default is p.empty]
    window = {"alpha": -inf, "α": -inf, "beta": inf, "β": inf}
    options = {key: window[key] for key in required if key in window} | options
    try:
        signature.bind(None, None, **options)
    except TypeError as error:
        names = ", ".join(signature.parameters)
        for key in sorted(options.keys() - signature.parameters.keys()):
            if close := get_close_matches(key, list(signature.parameters)[2:], 1):
                raise InputError(f"{name} has no option {key}. Did you mean {close[0]}?") from None
        further = "".join(f", {key}=..." for key in required[2:] if key not in options)
        advice = f"Pass the rest by name: adv.step({name}, game{further}). " * bool(further)
        raise InputError(
            f"{name} cannot be called as {name}(game, state, ...): {error}. {advice}If its first "
            f"two parameters are not a game and a state, write adv.watch({name}, {names})."
        ) from None
    return options
