"""Finds the check for one of the course's functions."""

import random
import sys
from collections.abc import Callable, Iterable

from adversearch.game import InputError, brief
from adversearch.practice.audit.verdict import audit
from adversearch.practice.checks.mcts import check_mcts
from adversearch.practice.checks.phases import (
    check_back_up,
    check_expand,
    check_select,
    check_simulate,
)
from adversearch.practice.checks.regrets import check_matched
from adversearch.practice.checks.runner import Report
from adversearch.practice.checks.tables import EXERCISES, check_strategy, check_table
from adversearch.practice.checks.trees import TREES, check_search
from adversearch.steps.identity import Function, original
from adversearch.textbook.extensive import matched
from adversearch.textbook.mcts import back_up, expand, mcts, select, simulate
from adversearch.textbook.strategies import STRATEGIES

# What checks a learner's version, given (function, like), and the functions that it is for.
_CHECKERS: dict[Callable[[Function, Function], Report], Iterable[Function]] = {
    check_search: TREES,
    check_mcts: (mcts,),
    check_select: (select,),
    check_expand: (expand,),
    check_simulate: (simulate,),
    check_back_up: (back_up,),
    check_table: EXERCISES,
    check_strategy: STRATEGIES.values(),
    check_matched: (matched,),
}
_CHECKS = {like: checker for checker, likes in _CHECKERS.items() for like in likes}


def _with_arrays() -> dict[Function, Callable[[Function, Function], Report]]:
    """NumPy is slow to load, and until it is loaded nobody can have one of these in hand."""
    if "numpy" not in sys.modules:
        return {}
    from adversearch.learning.convolution import convolve
    from adversearch.learning.self_play import lessons
    from adversearch.learning.weights import fit_weights
    from adversearch.practice.checks.backward import check_backward
    from adversearch.practice.checks.learning import check_step
    from adversearch.practice.checks.networks import check_convolve, check_lessons
    from adversearch.solvers.teeko_table import solve_teeko

    return {
        solve_teeko: check_backward,
        fit_weights: check_step,
        convolve: check_convolve,
        lessons: check_lessons,
    }


def compare(function: Function, like: Function, example: object = None) -> Report:
    checks = _CHECKS | _with_arrays()
    model = original(like, checks)
    if model is None:
        known = (f"adv.{f.__name__}" for f in (*TREES, mcts, *EXERCISES))
        raise InputError(
            f"There is no check for {getattr(like, '__name__', brief(like))}. like must be an "
            f"algorithm that an exercise names: {', '.join(known)}, a phase such as "
            "adv.mcts.select, adv.solve_teeko, adv.regret_matching.matched, "
            "adv.fit_weights, adv.convolve, adv.self_play.lessons, or a strategy."
        )
    if not callable(function):
        raise InputError(
            f"{brief(function)} is not a function. Give it uncalled: adv.check(mine, like=...)."
        )
    saved = random.getstate()  # a check may seed it
    try:
        if example is not None:
            return audit(function, model, example)
        return checks[model](function, model)
    finally:
        random.setstate(saved)
