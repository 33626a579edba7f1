"""`face_down`: a tree whose leaves the reader turns over, until its value is certain."""

from itertools import groupby
from math import inf
from typing import Any

from adversearch.base import limits
from adversearch.base.dice import Dice
from adversearch.base.exact import show
from adversearch.base.words import series
from adversearch.game import CHANCE, MAX, MIN, Game, InputError, Path
from adversearch.games.graph import GameGraph
from adversearch.games.tree import Tree
from adversearch.pictures.scene import Scene, Target
from adversearch.pictures.svg import plain
from adversearch.pictures.trees import TreePicture
from adversearch.solvers.proof import Known, known, smallest_proof
from adversearch.steps.story import Shown
from adversearch.steps.trace import trace
from adversearch.textbook.search import alphabeta
from adversearch.widgets.widget import Panel, button, button_bar, scrolling, still_html

_INVITATION = "Click a leaf to turn it over, in any order. Each one costs a coin."
_VIEWS = {"yours": "Yours", "alphabeta": "Alpha-beta's", "fewest": "The fewest"}


def face_down(tree: Any) -> "FaceDown":
    """Turn over the leaves of a small game, or of what `Tree` reads, until its value is certain."""
    if isinstance(tree, Game) and not isinstance(tree, Tree):
        tree = Tree.unfold(tree)
    tree = Tree(tree.root if isinstance(tree, Tree) else tree)  # a board would give a leaf away
    chance = any(node.mover == CHANCE for node in tree.nodes().values())
    if chance or tree.tuple_leaves or tree.unknowns or tree.keeps_secrets:
        raise InputError("Give a tree of MAX and MIN alone, with a plain number at each leaf.")
    return FaceDown(tree)


class _Back:
    """Stands in the picture for the value of a leaf that is face down."""

    def __repr__(self) -> str:
        return "?"


class FaceDown(Panel):
    """Only Python knows the leaves that are face down: they are never sent to the page."""

    def __init__(self, tree: Tree) -> None:
        super().__init__()
        self._dice = Dice("face down", tree)
        self._deal(tree)
        self.html = self.render()

    def _deal(self, tree: Tree) -> None:
        self.tree, self.view, self.sentence = tree, "yours", _INVITATION
        self.turned: list[Path] = []
        self._counted: dict[str, list[Path]] = {}  # each view's leaves, once the value is certain
        self._graph = graph = GameGraph(tree, (), limits.DRAWN_NODES, "drawn")
        self._leaves = {str(v.path): v for v in graph.root.descendants() if not v.children}
        widest = max((leaf.value for leaf in self._leaves.values()), key=lambda v: len(show(v)))
        for leaf in self._leaves.values():  # so that the room for a leaf says nothing about it
            leaf.value = widest
        room = Shown(value=f"{show(widest)}…{show(widest)}")
        self._picture = TreePicture(graph, [(v, room) for v in graph.at.values() if v.children])
        self.edition += 1

    def press(self, key: str, fields: dict[str, str]) -> None:
        if leaf := self._leaves.get(key.removeprefix("turn ")):
            self._turn(leaf.path)
        elif key in self._counted:
            self.view = key
        elif key == "new":
            self._deal(self.tree.with_numbers(lambda _: self._dice.roll(0, 99)))

    def _turn(self, leaf: Path) -> None:
        self.view = "yours"
        if leaf in self.turned:
            return
        before = known(self.tree, self.turned)
        self.turned.append(leaf)
        now = known(self.tree, self.turned)
        above = [leaf[:length] for length in reversed(range(len(leaf)))]
        news = [f"{self._name(p)} is {_told(now[p])[1]}" for p in above if now[p] != before[p]]
        self.sentence = f"It is {show(now[leaf].low)}. "
        if self._counted:
            self.sentence += "This one is free, and whatever it is, the root's value stands."
        elif waste := self._wasted(above, before):
            self.sentence += waste
        else:
            self.sentence += f"Now {series(news)}." if news else "No bound moves."
            if now[()].low == now[()].high:
                read = filter(self.tree.is_terminal, trace(alphabeta, self.tree).visited)
                found = (list(self.turned), list(read), smallest_proof(self.tree))
                self._counted = dict(zip(_VIEWS, found, strict=True))

    def _wasted(self, above: list[Path], bounds: dict[Path, Known]) -> str:
        """Why a leaf with these ancestors could not matter, if that was plain beforehand."""
        floors = [(bounds[p].low, p) for p in above if self.tree.to_move(p) == MAX]
        ceilings = [(bounds[p].high, p) for p in above if self.tree.to_move(p) == MIN]
        if not floors or not ceilings or max(floors)[0] < min(ceilings)[0]:
            return ""
        (alpha, sure), (beta, held) = max(floors), min(ceilings)
        return (
            f"You could have kept that coin: MAX was already sure of {show(alpha)} at "
            f"{self._name(sure)}, and MIN could hold MAX to {show(beta)} at {self._name(held)}."
        )

    def _name(self, path: Path) -> str:
        return self._graph.at[path].name or f"leaf {list(self._leaves).index(str(path)) + 1}"

    def _verdict(self) -> str:
        if not self._counted:
            return f"Turned over: {len(self.turned)} of {len(self._leaves)}."
        yours, searched, fewest = map(len, self._counted.values())
        bounds = known(self.tree, self._counted["yours"])
        sure = 0 if self.tree.to_move(()) == MAX else 1  # the end that the mover can count on
        best = [p for p in bounds if len(p) == 1 and bounds[p][sure] == bounds[()][sure]]
        move = f", and no move beats the one to {self._name(min(best))}" if best else ""
        return (
            f"Certain: the root is {_told(bounds[()])[1]}{move}. "
            f"You turned over {yours} of {len(self._leaves)}. Alpha-beta, from left to right, "
            f"turns over {searched}. With perfect luck, the fewest possible is {fewest}."
        )

    def _scene(self) -> Scene:
        seen = self.turned if self.view == "yours" else self._counted[self.view]
        standing, paths = {}, {leaf[:length] for leaf in seen for length in range(len(leaf) + 1)}
        for path, bounds in known(self.tree, paths).items():
            vertex, exact = self._graph.at[path], bounds.low == bounds.high
            if not vertex.children:
                vertex.value = bounds.low if exact else _Back()
            edge: Any = "done" if path in paths else "unseen"
            standing[vertex] = Shown(edge if exact else "unseen", edge, _told(bounds)[0], exact)
        scene = self._picture.scene(standing)
        scene.targets = []
        for key, leaf in self._leaves.items():
            (left, top), (right, bottom) = self._picture.box(leaf)
            box = (left - 4, top - 12), (right + 4, bottom + 10)  # room for a finger
            scene.targets.append(Target(key, box, f"{self._name(leaf.path)}: {show(leaf.value)}"))
        return scene

    def _cards(self) -> str:
        """The leaves of the last scene again, family by family, as buttons for a finger."""
        families = ""
        for above, leaves in groupby(self._leaves.values(), lambda leaf: leaf.path[:-1]):
            cards = "".join(button(f"turn {leaf.path}", show(leaf.value)) for leaf in leaves)
            families += (
                f"<fieldset><legend>Under {plain(self._name(above))}</legend>{cards}</fieldset>"
            )
        return f'<div class="adv-scroll adv-cards">{families}</div>'

    def render(self) -> str:
        tone = "right" if self._counted else ""
        views = [button(view, _VIEWS[view], on=view == self.view) for view in self._counted]
        whose = f"{_VIEWS[self.view]}: these leaves prove the same value."
        said = self.sentence if self.view == "yours" else whose
        return (
            scrolling(self._scene(), tabbed=True)
            + self._cards()
            + f'<p role="status" style="min-height:2.8em">{plain(said)}</p>'
            + f'<div class="adv-verdict" data-tone="{tone}">{plain(self._verdict())}</div>'
            + button_bar(*views, button("new", "New leaves"))
        )

    def still(self) -> str:
        return still_html(self._scene(), self._verdict(), "turn the leaves over")

    def __repr__(self) -> str:
        return f"<Face-down leaves. {self._verdict()}>"


def _told(bounds: Known) -> tuple[str, str]:
    """As a label, and in words."""
    low, high = map(show, bounds)
    if bounds.low == bounds.high:
        return low, f"worth exactly {low}"
    if bounds.low == -inf:
        return f"≤{high}" * (bounds.high < inf), f"worth {high} or less"
    if bounds.high == inf:
        return f"≥{low}", f"worth {low} or more"
    return f"{low}…{high}", f"worth from {low} to {high}"
