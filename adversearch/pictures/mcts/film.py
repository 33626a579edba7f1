"""Turns the record of a search into a show: a step for each playout, and finer ones by phase."""

from collections.abc import Callable, Iterable
from itertools import pairwise

from adversearch.base.collector import collector_paused
from adversearch.base.words import counted, series
from adversearch.game import CHANCE, State
from adversearch.pictures.mcts import sentences
from adversearch.pictures.mcts.bars import BONUS, RATE, bar
from adversearch.pictures.mcts.record import Iteration, Leap, NotedSearch
from adversearch.pictures.mcts.strip import WIDTH, Option, Strip
from adversearch.pictures.mcts.tree import GrowingTree
from adversearch.pictures.mcts.words import Count, amount, fraction, move_name, player_name
from adversearch.pictures.scene import Mark, Scene, Target
from adversearch.pictures.show import Frame, Show
from adversearch.pictures.tree_show import legend
from adversearch.playouts import Estimate, Node, ucb1_terms
from adversearch.steps.listing import Listing
from adversearch.textbook.mcts import back_up, expand, select, simulate

_FITS = 1200  # over a wider tree the strip and the root travel, to stay in sight
_MOVES = 9  # the most steps spent on one playout
_NOWHERE = Mark("box", ((0, 0), (0, 0)), "hidden")


class Film:
    """Tells all that a search has noted. `finish` adds the choice of a move."""

    _SOURCE: tuple[Callable[..., object], ...] = (select, expand, simulate, back_up)
    _ROOTS_WINS = "by custom: selection uses only its playouts"
    _BARS: tuple[tuple[str, str], ...] = (("win rate", RATE), ("bonus", BONUS))

    @collector_paused()
    def __init__(self, search: NotedSearch) -> None:
        self.root = root = search.root
        self.game, self.c, self.counts = root.game, search.c, dict(search.before)
        rows = max(self._rows(n) * (n.mover != CHANCE) for n in root.descendants())
        played = [s for part in search.story if isinstance(part, Iteration) for _, s in part.moves]
        self.strip = Strip(self.game, [*(n.state for n in root.descendants()), *played], rows)
        self.tree = tree = GrowingTree(root, top=self.strip.height + 4, least_width=WIDTH + 8)
        self.lit: list[Node] = []
        self.changed: set[Node] = set()
        self.heading = ""
        scene = Scene(tree.width, tree.height, "A Monte Carlo search tree, with wins/playouts.")
        listing = Listing(phase.__code__ for phase in self._SOURCE)
        self.show = Show(scene, listing, _legend(tree, self._BARS))
        self.show.words = {"lines": "By phase"}
        self.show.landmarks += [f"{tree.ids[root]}s", "rule", "title"]
        self._travel(root)
        self._look(root.state, None)
        self._write("Nothing is known yet")
        scene.marks = {"here": _NOWHERE} | self.position | self.beside
        for node, key in tree.ids.items():
            scene.marks |= tree.marks(node, self.counts.get(node)) | tree.more(node, False)
            if node is not root or tree.width <= _FITS:
                scene.targets.append(Target(key, tree.box(node), "Go to where this node is added"))
        self._start()
        for part in search.story:
            self._tell(part)

    def _rows(self, node: Node) -> int:
        """The moves that a choice here compares."""
        return len(node.children)

    def _start(self) -> None:
        root = self.root
        if root.over:
            say = "The game is over, so there is nothing to search."
        elif self.counts[root][1]:
            self._write(f"After {counted(self.counts[root][1], 'playout')}")
            say = "Each node shows its wins/playouts, and whose wins they are."
        else:
            mover = player_name(self.game, root.mover)
            say = f"The tree is just the root, with {mover} to move. Press By phase (L) to see "
            say += "inside each playout."
        self._add("start", say, root, event=True)

    def _tell(self, part: Iteration | Leap) -> None:
        if isinstance(part, Leap):
            self._leap(part)
            return
        self.heading = f"playout {part.counts[self.root][1]:,}"
        self._travel(part.path[-1])
        self._select(part)
        self._expand(part)
        self._simulate(part)
        self._back_up(part)
        route = " → ".join(map(self.tree.name, part.path[1:]))
        ending = sentences.outcome(self.game, part)
        then = "The game is over there:" if part.path[-1].over else "From there,"
        then = "Played out from there," if part.moves else then
        self._next_choice()
        say = f"{sentences.capital(self.heading)} goes down {route}. {then} {ending}. "
        self._add("playout", say + sentences.rewards(self.game, part), part.path[-1], event=True)

    def finish(self, found: Estimate) -> None:
        root = self.root
        if not found.playouts:
            return
        best = [n for n in root.children if root.mover != CHANCE and n.action == found.action]
        self.heading, whose = "", "its" if best else "all"
        say = f"The estimated value, the mean utility of {whose} playouts, is {found.rounded()}"
        say += "." if isinstance(found.value, tuple) else f" for {player_name(self.game, 0)}."
        self._travel(best[0] if best else root)
        self._look(*((best[0].state, root.state) if best else (root.state, None)))
        self._light([root, *best])
        self._write(f"After {counted(found.playouts, 'playout')}")
        if best:
            mover, name = player_name(self.game, root.mover), self.tree.name(best[0])
            tally = fraction((best[0].wins, best[0].playouts))
            say = f"{mover} plays {name}, {self._decide(best[0])}: {tally}. {say}"
        self._add("end", say, self.lit[-1], event=True)

    def _decide(self, best: Node) -> str:
        """Show what the choice rests on, and say it."""
        ranked = sorted(self.root.children, key=lambda child: -child.playouts)
        shares = ", ".join(
            f"{n.playouts:,} for {self.tree.name(n)}".replace(" ", "\xa0") for n in ranked
        )
        self._write("The bonus has done its job. Playouts decide.", shares)
        return "the most played move"

    def _select(self, part: Iteration) -> None:
        path = part.path[: part.selected]
        for depth, (node, child) in enumerate(pairwise(path), 1):
            self._look(node.state, path[depth - 2].state if depth > 1 else None)
            self._light(path[: depth + 1])
            if node.mover == CHANCE:
                self._chance(child, "UCB1")
                continue
            options, mover = self._options(node, child), player_name(self.game, node.mover)
            playouts = self.counts[node][1]
            self._write(f"UCB1 for {mover} at {self.tree.name(node)}, N = {playouts:,}", options)
            shown = {
                "node.playouts": f"{playouts}",
                "child.wins": amount(self.counts[child][0]),
                "n": f"{self.counts[child][1]}",
                "c": f"{self.c:.3g}",
                "ucb1": f"{max(sum(option.terms) for option in options):.3f}",
            }
            self._add("select", sentences.selection(mover, options), child, "= ucb1, child", shown)
        last = path[-1]
        self._look(last.state, path[-2].state if len(path) > 1 else None)
        self._light(path)
        self._write("Selection stops here")
        why = "the game is over" if last.over else "it still has an untried move"
        say = f"Selection stops at {self.tree.name(last)}, because {why}."
        self._add("select", say, last, "return path")

    def _chance(self, child: Node, rule: str) -> None:
        self._appear(child)
        self._write(f"Chance moves, so {rule} has no say")
        say = f"Chance picks {self.tree.name(child)}, with the game's own probabilities."
        self._add("select", say, child, "node.outcome(")

    def _expand(self, part: Iteration) -> None:
        node = part.path[-1]
        if len(part.path) == part.selected:
            self._write("Nothing to add")
            self._add("expand", "A finished game has no move to add.", node, "if node.untried:")
            return
        self._appear(node)
        self._light(part.path)
        self._look(node.state, part.path[-2].state)
        name, mover = self.tree.name(node), player_name(self.game, node.player)
        self._write(f"A new node for {name}")
        say = f"Add a node for {mover}'s next untried move, {name}. It will count {mover}'s wins."
        say += "" if node in self.tree.ids else " It is among those too seldom visited to be drawn."
        self._add("expand", say, node, "children.append(child)", {"action": name})

    def _simulate(self, part: Iteration) -> None:
        node, game, said = part.path[-1], self.game, list[str]()
        state, stride, told = node.state, -(-len(part.moves) // _MOVES), 0
        for number, (action, after) in enumerate(part.moves, 1):
            mover = player_name(game, game.to_move(state))
            said.append(f"{mover} {move_name(game, state, action, after)}".replace(" ", "\xa0"))
            if number % stride == 0 or number == len(part.moves):
                self._look(after, state)
                self._write("The playout", ", ".join(said))
                say = (
                    f"The playout goes on: {series(said[told:])}. The tree keeps none of its moves."
                )
                self._add("simulate", say, node, "search.choose(state)")
                told = number
            state = after
        ending, rewards = sentences.outcome(game, part), sentences.rewards(game, part)
        self._write(f"{sentences.capital(ending)}.", ", ".join(said))
        say = f"{sentences.capital(ending)}. {rewards}"
        if part.rescaled:
            self._set({n: tally for n, tally in part.rescaled.items() if n in self.counts})
            say += " That is outside utility_range, so the range is widened and all wins rescaled."
        self._add("simulate", say, node, "search.utilities(state)")

    def _back_up(self, part: Iteration) -> None:
        for depth, node in reversed(list(enumerate(part.path))):
            old, new, reward = self.counts[node], part.counts[node], part.rewards[node.player]
            self._set({node: new})
            self._light(part.path[: depth + 1])
            whose = player_name(self.game, node.player)
            if not depth:
                reason = self._ROOTS_WINS
            elif part.path[depth - 1].mover == CHANCE:
                reason = "like the chance node above it"
            else:
                reason = f"because {whose} chose it"
            say = sentences.update(self.tree.name(node), whose, reason, reward, old, new)
            shown = {
                "node.player": whose,
                "rewards": f"({', '.join(map(amount, part.rewards))})",
                "node.wins": amount(new[0]),
                "node.playouts": f"{new[1]}",
            }
            self._add("back up", say, node, "node.wins +=", shown)
        self._light(part.path)

    def _leap(self, leap: Leap) -> None:
        before = self.counts[self.root][1]
        self._set(leap.counts)
        done = self.counts[self.root][1]
        self.heading = f"playout {done:,}"
        children = [child for child in self.root.children if child in self.counts]
        best, title = self._leader(children)
        self._travel(best)
        self._light([self.root, best])
        self._look(best.state, self.root.state)
        self._next_choice()
        say = f"{counted(done - before, 'more playout')}, {done:,} in all. {title} is "
        say += f"{self.tree.name(best)}, with {fraction(self.counts[best])}."
        self._add("playouts", say, best, event=True)

    def _leader(self, children: list[Node]) -> tuple[Node, str]:
        return max(children, key=lambda child: self.counts[child][::-1]), "The most played"

    def _options(self, node: Node, chosen: Node | None) -> list[Option]:
        return [
            Option(
                self.tree.name(child),
                fraction(self.counts[child]),
                ucb1_terms(*self.counts[child], self.counts[node][1], self.c),
                child is chosen,
            )
            for child in node.children
        ]

    def _next_choice(self) -> None:
        root = self.root
        if root.mover == CHANCE:
            self._write("Chance moves at the root")
        elif root.untried or not all(child in self.counts for child in root.children):
            self._write("The root has an untried move, so that comes next")
        else:
            title = f"UCB1 at the root now, N = {self.counts[root][1]:,}. The longest is next."
            self._write(title, self._options(root, None))

    def _travel(self, node: Node) -> None:
        """Put the strip, and the root, over this node."""
        tree, root, x = self.tree, self.root, self.tree.width / 2
        if tree.width > _FITS:  # in strides, so that it does not move with every playout
            x = min(max(round(tree.at[self._drawn(node)][0] / 200) * 200, 100), tree.width - 100)
            tree.at[root] = x, tree.at[root][1]
            self.changed |= {root, *root.children} & self.counts.keys()
        self.left = min(max(x - WIDTH / 2, 4), tree.width - WIDTH - 4)

    def _drawn(self, node: Node) -> Node:
        """The node, or its nearest ancestor that is in the picture."""
        while node not in self.tree.ids:
            node = self.tree.parent[node]
        return node

    def _look(self, state: State, before: State | None) -> None:
        self.position = self.strip.position(self.left, state, before)

    def _write(self, title: str, body: list[Option] | str = "") -> None:
        options, words = ([], body) if isinstance(body, str) else (body, "")
        self.beside = self.strip.beside(self.left, title, options, words)

    def _appear(self, node: Node) -> None:
        self._set({node: self.counts.get(node, (0, 0))})

    def _set(self, counts: dict[Node, Count]) -> None:
        self.counts |= counts
        self.changed |= set(counts)

    def _light(self, path: list[Node]) -> None:
        self.changed |= {*self.lit, *path}
        self.lit = path

    def _add(
        self,
        kind: str,
        say: str,
        node: Node,
        line: str = "",
        variables: dict[str, str] | None = None,
        *,
        event: bool = False,
    ) -> None:
        tree, show, node = self.tree, self.show, self._drawn(node)
        marks = {"here": Mark("box", tree.box(node, 8), "here")} | self.position | self.beside
        for changed in sorted(self.changed & tree.ids.keys(), key=tree.ids.__getitem__):
            marks |= tree.marks(changed, self.counts.get(changed), changed in self.lit)
            marks |= tree.more(changed, any(child in self.counts for child in changed.children))
            show.jumps.setdefault(tree.ids[changed], len(show.frames))
        self.changed.clear()
        shown = tuple((name, text, False) for name, text in (variables or {}).items())
        frame = Frame(kind, say, marks, "", show.listing.row_of(line), self.heading, shown)
        if event:
            show.add(frame)
        else:
            show.add(frame, finer=True)


def _legend(tree: GrowingTree, bars: Iterable[tuple[str, str]]) -> str:
    box, middle = ((2.0, 2.0), (24.0, 18.0)), ((13.0, 7.0),)
    keys = {
        "whose wins, and wins/playouts": [Mark("box", box, "max-done")],
        "game over": [Mark("box", box, "max-open")],
        **{name: [bar(2, 10, 22, style)] for name, style in bars},
    }
    if any(node.mover == CHANCE for node in tree.ids):
        keys["chance moves next"] = [Mark("oval", box, "max-done")]
    if tree.trimmed:
        keys["only the most visited branches are drawn"] = [
            Mark("text", middle, "text-strong", "…")
        ]
    return legend(keys.items())
