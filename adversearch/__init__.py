"""Adversarial search and game theory, to read and to step through.

What is imported here from the package is public, and in `__all__`; the submodules are internal.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from adversearch.base.collector import collector_paused
from adversearch.game import CHANCE, MAX, MIN, Choice, Game, InputError
from adversearch.games.connect_four import ConnectFour
from adversearch.games.go import Go
from adversearch.games.kuhn import KuhnPoker
from adversearch.games.merged import Merged
from adversearch.games.nim import Nim
from adversearch.games.pig import Pig
from adversearch.games.pirates import Pirates
from adversearch.games.teeko import Teeko
from adversearch.games.tictactoe import TicTacToe
from adversearch.games.tree import Tree
from adversearch.legal import legal_actions
from adversearch.matches.arena import arena
from adversearch.matrix.beliefs import expected_payoffs
from adversearch.matrix.classics import classic
from adversearch.matrix.dilemma import dilemma_conditions
from adversearch.matrix.game import MatrixGame
from adversearch.matrix.guessing import GuessingGame
from adversearch.matrix.nash import nash
from adversearch.matrix.symmetric import symmetric_nash
from adversearch.matrix.zero_sum import solve_zero_sum, zero_sum_value
from adversearch.plans.regrets import exploitability
from adversearch.solvers.engine import analyse
from adversearch.solvers.features import WeightedSum
from adversearch.solvers.ucb1 import ucb1
from adversearch.steps.trace import trace
from adversearch.textbook.extensive import cfr, normal_form, regret_matching, subgame_perfect
from adversearch.textbook.matrix import (
    best_responses,
    iesds,
    is_prisoners_dilemma,
    pure_nash,
    support_enumeration,
)
from adversearch.textbook.mcts import flat_monte_carlo, mcts
from adversearch.textbook.search import (
    alphabeta,
    alphabeta_with_table,
    expectimax,
    expectiminimax,
    iterative_deepening,
    maxn,
    minimax,
    star1,
)
from adversearch.wrappers import Cutoff, Noisy, NoRepeats, Ordered

if TYPE_CHECKING:  # so that editors know the names in _LAZY
    from adversearch.games.chess import Chess
    from adversearch.learning.conv_network import ConvNetwork, go_network
    from adversearch.learning.convolution import convolve
    from adversearch.learning.network import Network
    from adversearch.learning.report_card import report_card
    from adversearch.learning.self_play import self_play
    from adversearch.learning.teeko import teeko_examples
    from adversearch.learning.weights import fit_weights
    from adversearch.matches.repeated import RepeatedGame
    from adversearch.pictures.charts import chart
    from adversearch.pictures.figure import draw
    from adversearch.pictures.matrix.diagrams import diagram
    from adversearch.pictures.source import source
    from adversearch.practice.attempts import progress
    from adversearch.practice.quizzes.kinds import QUIZZES
    from adversearch.solvers.teeko_table import solve_teeko
    from adversearch.widgets.cases import cases
    from adversearch.widgets.duel import play_repeated
    from adversearch.widgets.editor import edit
    from adversearch.widgets.exam import exam
    from adversearch.widgets.explore import explore
    from adversearch.widgets.face_down import face_down
    from adversearch.widgets.fold import folded
    from adversearch.widgets.play import play
    from adversearch.widgets.quiz import quiz
    from adversearch.widgets.report import check
    from adversearch.widgets.shared import link
    from adversearch.widgets.step import step
    from adversearch.widgets.tally import tally
    from adversearch.widgets.watch import watch
    from adversearch.widgets.weights import tune

# These need widgets, matplotlib or another package that is slow to import, so they load on use.
_LAZY = {
    "Chess": "games.chess",
    "ConvNetwork": "learning.conv_network",
    "Network": "learning.network",
    "QUIZZES": "practice.quizzes.kinds",
    "RepeatedGame": "matches.repeated",
    "cases": "widgets.cases",
    "chart": "pictures.charts",
    "check": "widgets.report",
    "convolve": "learning.convolution",
    "diagram": "pictures.matrix.diagrams",
    "draw": "pictures.figure",
    "edit": "widgets.editor",
    "exam": "widgets.exam",
    "explore": "widgets.explore",
    "face_down": "widgets.face_down",
    "fit_weights": "learning.weights",
    "folded": "widgets.fold",
    "go_network": "learning.conv_network",
    "link": "widgets.shared",
    "play": "widgets.play",
    "play_repeated": "widgets.duel",
    "progress": "practice.attempts",
    "quiz": "widgets.quiz",
    "report_card": "learning.report_card",
    "self_play": "learning.self_play",
    "solve_teeko": "solvers.teeko_table",
    "source": "pictures.source",
    "step": "widgets.step",
    "tally": "widgets.tally",
    "teeko_examples": "learning.teeko",
    "tune": "widgets.weights",
    "watch": "widgets.watch",
}

_PLUMBING = {"Any", "ModuleType", "TYPE_CHECKING", "collector_paused", "import_module"}
_LOADED = {name for name, thing in globals().items() if not isinstance(thing, ModuleType)}
__all__ = sorted(name for name in {*_LOADED, *_LAZY} - _PLUMBING if not name.startswith("_"))


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'adversearch' has no attribute {name!r}")
    with collector_paused():
        return getattr(import_module(f"adversearch.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)
