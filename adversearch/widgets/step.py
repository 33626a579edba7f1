"""`step`: finds the stepper for a function, by the function itself and the type of its game."""

import inspect
import sys
from dataclasses import replace
from typing import Any

from adversearch.calls.recorder import Example
from adversearch.calls.search import OwnSearch
from adversearch.calls.watched import Watched
from adversearch.game import Game, InputError, State
from adversearch.games.merged import Merged
from adversearch.games.pirates import Pirates
from adversearch.matrix.game import MatrixGame
from adversearch.pictures.pirates import pirates_show
from adversearch.solvers.ucb1 import ucb1
from adversearch.steps.frames import is_ours
from adversearch.steps.identity import Function, delegate, original, unbound
from adversearch.steps.trace import Trace
from adversearch.steps.watcher import watch_call
from adversearch.textbook.mcts import flat_monte_carlo, mcts
from adversearch.textbook.search import expectimax
from adversearch.widgets.counts_stepper import CountsStepper
from adversearch.widgets.mcts_stepper import MctsStepper
from adversearch.widgets.plan_stepper import STEPPERS
from adversearch.widgets.stepper import STEPPED, Stepper, TreeStepper
from adversearch.widgets.table_stepper import SCRIPTS, TableStepper
from adversearch.widgets.watch import CallStepper
from adversearch.wrappers import wrappers_of

# The methods that search no game tree. Each maker takes (method, game, state, options).
_MAKERS: dict[Function, Function] = {
    **dict.fromkeys(SCRIPTS, TableStepper),
    **STEPPERS,
    mcts: MctsStepper,
    flat_monte_carlo: MctsStepper,
    ucb1: CountsStepper,
    Pirates.stages: lambda _, game, *rest: Stepper(repr(game), pirates_show(game, *rest)),
}
_NOTICING = replace(
    STEPPED,
    noticed=frozenset(method.__code__ for method in (*SCRIPTS, *STEPPERS, mcts, flat_monte_carlo)),
)


def _makers() -> dict[Function, Function]:
    """Two more need NumPy, which is 5 MB to a browser. Until it is loaded, nobody holds them."""
    if "numpy" not in sys.modules:
        return _MAKERS
    from adversearch.learning.convolution import convolve
    from adversearch.pictures.networks import filter_show
    from adversearch.pictures.teeko import backward_show
    from adversearch.solvers.teeko_table import solve_teeko

    return _MAKERS | {
        convolve: lambda _, *given: Stepper("One filter", filter_show(*given)),
        solve_teeko: lambda _, *rest: Stepper("Teeko, backward from the end", backward_show(*rest)),
    }


def step(
    algorithm: Function, game: Game, state: State | None = None, *more: Any, **options: Any
) -> Stepper:
    """Step through `algorithm(game, state, **options)`: the tree, the code and the reasons."""
    algorithm, options = unbound(algorithm, options)
    _refuse_other_shapes(algorithm, game, state, more)
    if method := original(algorithm, _makers()):
        stepper: Stepper = _makers()[method](method, game, state, options)
        return stepper
    if algorithm is expectimax and any(isinstance(w, Merged) for w in wrappers_of(game)):
        raise InputError("expectimax averages over every move, so none may go. Leave out Merged.")
    if isinstance(game, MatrixGame):
        run, example = None, Example(algorithm, (game,), options, {})
        record = watch_call(algorithm, (game,), options, _NOTICING)
    else:
        run = Trace(algorithm, game, state, options, _NOTICING)
        record, example = run.record, Example(algorithm, (game, run.state), run.options, {})
    if handed := delegate(record, _makers()):
        method, arguments = handed
        return step(method, **arguments)
    if run is None and is_ours(algorithm):
        return TableStepper(algorithm, game, state, options)  # which says what it can step
    if run is None or (record.strayed and not is_ours(algorithm) and not OwnSearch(example).nodes):
        return CallStepper(Watched(OwnSearch(example), example, keep=True))
    return TreeStepper(algorithm, game, state, options, run)


def _refuse_other_shapes(function: Function, game: Any, state: Any, more: tuple[Any, ...]) -> None:
    """Say which call to write, for a function that does not start with (game, state)."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return
    name = getattr(function, "__name__", "function")
    names = [p.name for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
    if names[:1] == ["game"] or is_ours(function) or not names:
        if more:
            by_name = "".join(f", {later}=..." for later in names[2 : 2 + len(more)])
            raise InputError(
                f"Give any further options by name: adv.step({name}, game, state{by_name})."
            )
        return
    lone = len(names) < 2 and not isinstance(game, MatrixGame)
    if more or lone or "game" in names or not isinstance(game, Game | MatrixGame):
        raise InputError(
            f"adv.step is for functions of (game, state), and {name} takes ({', '.join(names)}). "
            f"Write adv.watch({name}, {', '.join(names)}), with the arguments that you would call "
            "it with yourself."
        )
