"""Checking a learner's search function against ours, on many small trees."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

from adversearch.base.collector import collector_paused
from adversearch.base.exact import is_number, show
from adversearch.base.limits import LimitError
from adversearch.base.words import series
from adversearch.formats.nodes import TreeNode
from adversearch.game import CHANCE, MAX, MIN, Action, Path, brief, shorten
from adversearch.games.tree import Tree
from adversearch.practice.checks.case import Case
from adversearch.practice.checks.runner import Report, is_stub, raiser, unwritten
from adversearch.practice.checks.samples import (
    Family,
    Sample,
    cut_off,
    in_turn,
    parts,
    probe,
    samples,
    shrink,
    size,
)
from adversearch.practice.checks.style import DETAILED, NO_ACTION, QUICK, Candidate, Manner, entered
from adversearch.practice.cuts import RIGHT_STYLES, WRONG_METHODS
from adversearch.practice.places import Steps, locate
from adversearch.steps.identity import Function
from adversearch.steps.record import Stuck
from adversearch.steps.sentences import describe_error
from adversearch.steps.story import Step
from adversearch.steps.tally import same
from adversearch.steps.trace import Trace
from adversearch.steps.watcher import Allowance
from adversearch.textbook.search import (
    alphabeta,
    expectimax,
    expectiminimax,
    iterative_deepening,
    maxn,
    minimax,
)

TREES: dict[Function, Family] = {
    minimax: Family(),
    alphabeta: Family(),
    expectimax: Family(averaged=True),
    expectiminimax: Family(chance=True, averaged=True),
    maxn: Family(players=3),
    iterative_deepening: Family(estimates=True),
}
_SMALL = 12  # nodes in a counterexample
_HUGE = 10**15  # as good as infinite
_MILD = {"tie": 1, "nodes": 2}  # a plainly wrong answer is shown in preference to these
_UNSURE = "MAX starts, perhaps by oversight"


class _Fault(NamedTuple):
    kind: str  # error, value, action, tie or nodes
    said: str  # follows the function's name
    path: Path | None = None


def check_search(function: Function, like: Function) -> Report:
    call = Candidate(function)
    if not call.fits():
        return Report(None, call.advice(like.__name__))
    if like is iterative_deepening and not call.depth:
        advice = call.advice(like.__name__, "depth")
        return Report(False if call.looks_like_ours() else None, advice)
    try:
        examiner = _Examiner(call, like)
        if stub := examiner.stub():
            return unwritten(stub)
        if examiner.style.foreign:
            return Report(None, call.advice(like.__name__))
        return examiner.verdict()
    except LimitError as error:
        return Report(None, f"{call.name} does too much on a small tree to be checked. {error}")


class _Examiner:
    def __init__(self, call: Candidate, like: Function) -> None:
        self.call, self.like, family = call, like, TREES[like]
        self.limited = like is iterative_deepening or call.has_limit(family, like is alphabeta)
        if self.limited and like not in (minimax, alphabeta, iterative_deepening):
            self.limited = False  # whether chance uses up depth is a matter of taste
            call.lift_limit()
        self.family = family._replace(estimates=self.limited)
        self.prunes = like is alphabeta or (like is iterative_deepening and call.windowed)
        self.model = like if family.averaged or family.players else minimax
        self.style = style = Manner(call, family, 4 if self.limited else None)
        # Negamax and its kin give the value for the player who starts.
        second = self.worth(probe(family, MIN))
        self.signed = is_number(second) and same(style.for_min, -second)
        self.assumed: list[str] = []  # for each tree that was excused

    def worth(self, root: TreeNode) -> Any:
        return _worth(self.model, root)

    def stub(self) -> str | None:
        """The name of a function that is still to be written, if that is why it fails."""
        run = self.style.run
        if isinstance(run.record.error, NotImplementedError):
            return raiser(run.record.error)
        empty = [code.co_name for code in self.style.codes if is_stub(code)]
        root, depth = probe(TREES[self.like]), 4 if self.limited else None
        return empty[0] if empty and self.judge(self.run(root, depth), root) else None

    @collector_paused()
    def verdict(self) -> Report:
        trees = samples(self.family)
        failures: list[list[tuple[Sample, str]]] = [[], [], []]  # the gravest first
        for sample in trees:
            grave = failures[0]
            if grave and (
                len(grave) == 3 or grave[0][1] == "error" or grave[0][0].topic != sample.topic
            ):
                break
            if fault := self.fault(sample, nodes=len(failures[_MILD["nodes"]]) < 3):
                failures[_MILD.get(fault.kind, 0)].append((sample, fault.kind))
        if not any(failures):
            return self.praise(len(trees) - len(self.assumed))
        shrunk = []
        for sample, kind in sorted(next(filter(None, failures))[:3], key=lambda f: size(f[0].root)):
            shrunk.append(self.smaller(sample, kind))
            if size(shrunk[-1].root) <= _SMALL:
                break
        return self.report(min(shrunk, key=lambda sample: size(sample.root)))

    def smaller(self, sample: Sample, kind: str) -> Sample:
        def fails(root: TreeNode) -> bool:
            return getattr(self.fault(sample._replace(root=root)), "kind", None) == kind

        return sample._replace(root=shrink(sample.root, fails))

    def praise(self, count: int) -> Report:
        call, style = self.call, self.style
        said = f"it agrees with {self.like.__name__}"
        if self.prunes and not style.own_order:
            said += " and enters just the nodes that it should"
        said += f" on {'' if self.assumed else 'all '}{count} trees."
        if assumed := [a for a in dict.fromkeys(self.assumed) if a != _UNSURE]:
            said += f" It assumes that {series(assumed)}."
        notes = {
            "It returns only a move, so its moves were judged.": style.move_only,
            "Its value is that of the player to move, not MAX's.": self.signed,
            f"Its {call.depth} was tried as a limit, with the game's estimates there.": (
                self.limited and self.like is not iterative_deepening
            ),
            "It tries moves in an order of its own, so of its pruning only this was checked: "
            "that it skips some nodes.": self.prunes and style.own_order,
        }
        said = " ".join([said, *(note for note, holds in notes.items() if holds)])
        if _UNSURE in self.assumed:
            return Report(
                None,
                f"{call.name} is right only if you mean it to play MAX alone: {said} "
                "To play both sides, its first move must depend on game.to_move(state).",
            )
        return Report(True, f"{call.name} is right: {said}")

    def run(
        self,
        root: TreeNode,
        depth: int | None,
        lettered: bool = False,
        allowance: Allowance = QUICK,
    ) -> Trace:
        case = Case(root, lettered)
        case.random_opponents = self.like is expectimax
        return self.call.run(case, depth, allowance)

    def fault(self, sample: Sample, nodes: bool = True) -> _Fault | None:
        """What is wrong on this tree, unless it comes of a fair assumption."""
        depth = sample.depth if self.limited else None
        run = self.run(sample.root, depth, sample.topic == "letters")
        root = cut_off(sample.root, depth)
        nodes = nodes and sample.topic not in ("letters", "infinite", "transpositions")
        fault = self.judge(run, root, nodes)
        if fault and (assumption := self.excuse(sample.topic, run, root, fault)):
            self.assumed.append(assumption)
            return None
        return fault

    def excuse(self, topic: str, run: Trace, root: TreeNode, fault: _Fault) -> str | None:
        style, players = self.style, len(run.game.players)
        told = any(isinstance(value, bool) for value in self.call.given.values())
        deliberate = style.paired or style.negamax or told
        refuses = type(run.record.error) in (AssertionError, ValueError)

        def reads_as(tree: TreeNode) -> bool:
            return self.judge(run, tree, nodes=False) is None

        if topic == "infinite":
            value = style.parts(run.result)[0]
            plainly = fault.kind == "value" and is_number(value) and abs(value) < _HUGE
            return None if plainly else "utilities are finite"
        if topic == "deep" and isinstance(run.record.error, Stuck):
            again = any(spot.entries > 1 for spot in run.record.spots)
            return "games are short, as it searches a node more than once" if again else None
        if topic == "twice":
            alternates = reads_as(in_turn(root, MAX, players))
            return "the players take turns" if deliberate or refuses or alternates else None
        if root.mover == MAX:
            return None
        starts = "MAX starts" if players == 2 else "the first player starts"
        if root.mover == CHANCE:
            if {starts, _UNSURE} & set(self.assumed):
                return _UNSURE if _UNSURE in self.assumed else starts
            return "a player starts" if refuses or self.signed or style.move_only else None
        deliberate = deliberate or self.like is expectimax  # only MAX has anything to decide
        for_max = reads_as(root._replace(mover=MAX))
        if refuses or (deliberate and (for_max or reads_as(in_turn(root, MAX, players)))):
            return starts
        return _UNSURE if style.own_root and for_max else None

    def judge(self, run: Trace, root: TreeNode, nodes: bool = True) -> _Fault | None:
        """`root` is the tree that the run should have searched."""
        if run.record.error:
            return _Fault("error", f"does not finish. {describe_error(run.record.error)}")
        right = self.worth(root)
        value, action = self.style.parts(run.result)
        due = -right if self.signed and root.mover == MIN else right
        if not (self.style.move_only or (_same_length(value, due) and same(value, due))):
            tie = isinstance(due, tuple) and value in _by_any_ties(root)
            return _Fault("tie" if tie else "value", self.wrong_value(run.result, value, due))
        if action is not NO_ACTION and root.mover != CHANCE:
            averaged = self.like is expectimax and root.mover != MAX
            if not averaged and (fault := self.wrong_action(run, root, action, right)):
                return fault
        if nodes and self.prunes and not self.style.own_order:
            return _wrong_nodes(root, entered(run))
        return None

    def wrong_value(self, result: Any, value: Any, right: Any) -> str:
        if result is None:
            return f"returns None, not {show(right)}. Does every path through it end in a return?"
        if value is None:
            forms = "a value, a move, or a (value, action) pair"
            return f"returns {brief(result)}. It must return {forms}."
        root = "at this depth the root" if self.limited else "the root"
        return f"returns {shorten(show(result), 60)}, but {root} is worth {show(right)}."

    def wrong_action(self, run: Trace, root: TreeNode, action: Action, right: Any) -> _Fault | None:
        actions, only = list(run.game.actions(run.state)), self.style.move_only
        if not (isinstance(action, str) or is_number(action)) or action not in actions:
            opening = (
                f"returns {brief(action)}, which"
                if only
                else f"gives the right value, but {brief(action)}"
            )
            return _Fault("action", f"{opening} is not a move.")
        child = root.children[actions.index(action)]
        worth = self.worth(child)
        if isinstance(right, tuple):
            mover = root.mover or 0
            if worth[mover] == right[mover]:
                return None
        elif worth == right:
            return None
        picks = f"picks move {action!r}, which is worth {show(worth)}"
        if only:
            tie = isinstance(right, tuple) and any(
                value in _by_any_ties(root) for value in _by_any_ties(child)
            )
            below = " Of equal moves further down, the first is taken." * tie
            said = f"{picks}, where the best is worth {show(right)}.{below}"
            return _Fault("tie" if tie else "action", said)
        why = " A child that was cut returns only a bound, so a tie with it proves nothing."
        cut = self.prunes and any(path[0] == action for path in run.pruned)
        return _Fault("action", f"gives the right value, {show(right)}, but {picks}.{why * cut}")

    def report(self, sample: Sample) -> Report:
        depth = sample.depth if self.limited else None
        root, lettered = sample.root, sample.topic == "letters"
        lettered = lettered and not self.fault(sample._replace(topic="plain"))
        shared = any(part.name for part in parts(root))
        tree = Case(root, lettered) if lettered or shared else Tree(root)
        run = self.run(root, depth, lettered, DETAILED)
        fault = self.judge(run, cut_off(root, depth))
        if fault is None:
            message = "Your function answers differently each time. Does it choose at random?"
            return Report(False, message, tree)
        story, steps = run.story, Steps(self.call.function, run.game, run.options, at=-1, run=run)
        events = [step for step in story.steps if step.kind != "line"]
        said, right = fault.said, self.worth(cut_off(root, depth))
        suspect = next((step for step in events if step.suspect), None)
        if self.style.move_first or (self.style.move_only and suspect and not suspect.path):
            suspect = None  # the story looks for a value where this function has its move
        if fault.path is not None:
            said = said.format(locate(story.graph.at[fault.path]))
            steps = steps._replace(at=fault.path)
            said += _why_not(cut_off(root, depth), run, story.steps, fault.path)
        elif suspect and (fault.kind in ("value", "tie") or self.style.move_only):
            said += f" The first wrong step: {suspect.say}"
            steps = steps._replace(at=next(i for i, step in enumerate(events) if step is suspect))
        if fault.kind not in _MILD and (hint := self.hint(sample, run, lettered, right)):
            said += f" {hint}"
        setting = "".join(f" with {name} {n}" for name, n in self.call.setting(depth).items())
        return Report(False, f"On the tree {tree}{setting}, {self.call.name} {said}", tree, steps)

    def hint(self, sample: Sample, run: Trace, lettered: bool, right: Any) -> str:
        """What sets this tree apart from those on which the function was right."""
        root, call, value = sample.root, self.call, self.style.parts(run.result)[0]
        if lettered:
            return (
                "Here the moves are 'a', 'b' and so on. A move need not be its index in the list."
            )
        if self.like is expectiminimax and self.averages():
            return "It averages MIN's moves. If you mean that, check it with like=adv.expectimax."
        assert isinstance(run.game, Case)
        again = f"say so: adv.check({call.name}, like=adv.{self.like.__name__},"
        by_default = call.depth not in call.options and call.defaults.get(call.depth)
        if by_default and run.game.evaluated and not self.limited:
            given = f"{call.depth}={call.defaults[call.depth]}"
            return (
                f"It stops short of the leaves. If you mean {given} as a limit, {again} {given})."
            )
        flags = [n for n, v in call.defaults.items() if isinstance(v, bool) and n not in call.given]
        if (
            sample.topic in ("second", "chance", "letters")
            and root.mover != MAX
            and value is not None
            and not same(value, right)
        ):
            starts = "Chance starts here." if root.mover == CHANCE else "MAX does not start here."
            starts = "The first player does not start here." if self.family.players else starts
            said = f"{starts} Does game.to_move(state) decide who moves, at the root too?"
            if len(flags) == 1:
                given = f"{flags[0]}={call.defaults[flags[0]]}"
                said += f" If {given} means that it is only for MAX's turn, {again} {given})."
            return said
        shows, hint = _TWISTS.get(sample.topic, (None, ""))
        return hint if shows and any(map(shows, parts(root))) else ""

    def averages(self) -> bool:
        root = probe(TREES[self.like])
        return same(self.style.parts(self.style.run.result)[0], expectimax(Tree(root), ()).value)


@lru_cache(maxsize=4096)
def _worth(model: Function, root: TreeNode) -> Any:
    if model is not minimax:
        return model(Tree(root), ()).value
    best = max if root.mover == MAX else min  # quicker than building the tree
    return best((_worth.__wrapped__(model, child) for child in root.children), default=root.value)


def _numbers(node: TreeNode) -> list[Any]:
    values = node.value if isinstance(node.value, tuple) else (node.value, node.estimate)
    return [value for value in values if value is not None]


def _height(node: TreeNode) -> int:
    return 1 + max(map(_height, node.children), default=-1)


# For a topic: whether a node still shows it after shrinking, and what to say then.
_TWISTS: dict[str, tuple[Callable[[TreeNode], bool], str]] = {
    "fractions": (
        lambda node: any(isinstance(n, Fraction) for n in _numbers(node)),
        "A value need not be a whole number. Does something round it, or count on gaps of 1?",
    ),
    "large": (
        lambda node: any(abs(n) > 30 for n in _numbers(node)),
        "It is right on small values. Does a number stand in for infinity? Use math.inf.",
    ),
    "infinite": (lambda node: inf in map(abs, _numbers(node)), "A utility may be infinite."),
    "twice": (
        lambda node: any(child.mover == node.mover for child in node.children),
        "A player may move twice in a row. Ask game.to_move(state) at every node.",
    ),
    "transpositions": (
        lambda node: bool(node.name),
        "Nodes with the same name are one state, reached in several ways. What a table keeps from "
        "one visit may be only a bound, or come from a shallower search.",
    ),
    "deep": (lambda node: _height(node) > 4, "Does it stop at some depth of its own?"),
    "wide": (lambda node: len(node.children) > 4, "Does it try every move, however many?"),
}


def _same_length(value: Any, right: Any) -> bool:
    return not (isinstance(value, tuple) and isinstance(right, tuple)) or len(value) == len(right)


def _by_any_ties(node: TreeNode) -> set[Any]:
    """The tuples that max-n can give, if each mover may take any of its equal options."""
    if node.mover is None:
        return {node.value}
    options = [_by_any_ties(child) for child in node.children]
    least = max(min(value[node.mover] for value in values) for values in options)
    return {value for values in options for value in values if value[node.mover] >= least}


def _wrong_nodes(root: TreeNode, mine: list[Path]) -> _Fault | None:
    """To enter fewer nodes than alpha-beta is no fault, since the values are checked too."""
    if any(before > after for before, after in pairwise(mine)):
        return _Fault("nodes", "gives the right value, but does not search left to right.")
    spare = []
    for style in RIGHT_STYLES:
        due = set(style.entered(root))
        if (first := next((path for path in mine if path not in due), None)) is None:
            return None
        spare.append(first)
    return _Fault(
        "nodes", "gives the right value, but enters {}, which it could prune.", max(spare)
    )


def _why_not(root: TreeNode, run: Trace, steps: list[Step], path: Path) -> str:
    missed = next((step.missed for step in steps if step.path == path and step.missed), "")
    why = f" {missed}." if missed else ""
    if run.visited == WRONG_METHODS["no deep cuts"][0].entered(root) and missed:
        why += " Do both bounds reach that far down, unweakened?"
    return why
