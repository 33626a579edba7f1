"""Turns the record of a run into steps: what changes in the picture, and the sentence for it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from adversearch.base.collector import collector_paused
from adversearch.base.exact import is_number, show
from adversearch.game import CHANCE, Path
from adversearch.games.graph import GameGraph, Vertex
from adversearch.steps.lines import Variables, say_line, shown_variables
from adversearch.steps.listing import Listing
from adversearch.steps.record import Moment, Record, Visit, is_round
from adversearch.steps.sentences import Narrator, describe_error
from adversearch.steps.tally import Habits, Tally
from adversearch.wrappers import Cutoff, bare, wrappers_of

Kind = Literal["enter", "update", "cut", "return", "end", "error", "line"]


class Shown(NamedTuple):
    """How far the search has come with a node, and with the edge above it."""

    status: Literal["unseen", "open", "done", "pruned", "remembered"] = "unseen"
    edge: Literal["unseen", "open", "done", "chosen", "solution", "cut", "pruned"] = "unseen"
    value: str = ""
    exact: bool = False
    window: tuple[str, str] | None = None


@dataclass(slots=True)
class Step:
    kind: Kind
    path: Path
    say: str
    row: int | None = None  # in the listing
    function: str = ""
    variables: Variables = field(default_factory=dict)
    fresh: frozenset[str] = frozenset()  # the variables that have just changed
    changes: dict[Vertex, Shown] = field(default_factory=dict)
    reason: Vertex | None = None  # at a cut, the ancestor that justifies it
    suspect: bool = False  # whether the code does here what its children do not bear out
    missed: str = ""  # on entering, why a cut could have spared this node
    horizon: int | None = None  # the depth of a cutoff that starts here
    verdict: str = ""  # of a round that ends here


class Story:
    Narrator = Narrator
    explains = True  # whether it knows the rules of the game, and so which moves are best

    def __init__(
        self, record: Record, graph: GameGraph, name: str, habits: Habits | None = None
    ) -> None:
        self.graph, self.habits = graph, habits or Habits.of(record)
        self.listing = Listing(dict.fromkeys(m.code for m in record.moments if m.code))
        self.steps: list[Step] = []
        self.tallies: dict[Visit, Tally] = {}
        self.standing: dict[Vertex, Shown] = {}  # as the last step leaves it
        self.narrator = self.Narrator(graph, self.habits)
        self._moments = record.moments
        self._changes: dict[Vertex, Shown] = {}
        self._before: dict[tuple[Visit, object, bool], Variables] = {}
        self._named: dict[Visit, dict[int, str]] = {}
        self._cuts = 0
        self._tell(record, name)

    @collector_paused()
    def _tell(self, record: Record, name: str) -> None:
        pending: tuple[int, Tally] | None = None  # a child to count, and the moment to do it at
        for index, moment in enumerate(self._moments):
            told = False
            if pending and pending[0] == index:
                self._update(index, pending[1])
                pending, told = None, moment.kind == "line"
            if moment.kind == "enter":
                self._enter(index)
            elif moment.kind == "return":
                tally = self.tallies[moment.visit]
                self._leave(index, tally)
                if tally.parent and index + 1 < len(self._moments):
                    pending = self._settling_moment(index + 1), tally
            elif not told:
                self._line(index)
        last = len(self._moments) - 1
        if record.error:
            where = self.narrator.call(self.tallies[self._moments[last].visit].vertex)
            self._add(
                "error", last, f"{name} got as far as {where}. {describe_error(record.error)}"
            )
        else:
            self._end(last, self.tallies[record.root])

    def _settling_moment(self, start: int) -> int:
        """After a child returns: the last line to change a number before the loop comes round."""
        found, moments = start, self._moments
        for index in range(start + 1, len(moments)):
            now, before = moments[index], moments[index - 1]
            if before.kind != "line" or now.kind != "line" or now.line < before.line:
                break
            if now.code is not before.code:
                break
            if any(
                is_number(value) and before.variables.get(name) != value
                for name, value in now.variables.items()
            ):
                found = index
        return found

    def _enter(self, index: int) -> None:
        visit = self._moments[index].visit
        parent = self.tallies[visit.parent] if visit.parent else None
        tally = self.tallies[visit] = Tally.start(visit, parent, self.graph, self.habits)
        if is_round(visit) or self.standing.get(tally.vertex, Shown()).status == "done":
            self._cuts = 0 if is_round(visit) else self._cuts
            for vertex in tally.vertex.descendants():  # searched afresh
                self._set(vertex, **Shown()._asdict())
        self._set(tally.vertex, status="open", edge="open")
        tally.held = self.habits.window(visit.arguments)
        kind: Kind = "enter" if tally.actions or not parent else "line"
        step = self._add(kind, index, self.narrator.enter(tally))
        if parent and (reason := parent.cut_reason()):
            step.missed = self.narrator.grounds(parent, reason)
        if parent is None or is_round(visit):
            depths = (game.depth for game in wrappers_of(visit.game) if isinstance(game, Cutoff))
            step.horizon = min(depths, default=None)

    def _update(self, index: int, child: Tally) -> None:
        tally = child.parent
        assert tally
        before = tally.best
        tally.add(child)
        if tally.deepens:
            self._set(tally.vertex, value=show(child.value), exact=True)
        elif tally.chosen:
            pass  # the node's own value is the weighted sum, which is still to come
        elif tally.mover == CHANCE and (reason := tally.cut_reason()):
            low = reason is tally.alpha
            self._set(tally.vertex, value="≥≤"[low] + show(tally.reach(tally.rest)[low]))
        elif tally.mover == CHANCE and tally.total is not None:
            more = "+…" * (len(tally.seen) < len(tally.actions))
            self._set(tally.vertex, value=show(tally.total) + more, exact=False)
        elif tally.best and self.habits.tuples:
            self._set(tally.vertex, value=_marked(tally.running, tally), exact=False)
        elif tally.progress():
            self._set(tally.vertex, value=tally.progress() + show(tally.running), exact=False)
        now = self.habits.window(self._moments[index].variables)
        step = self._add("update", index, self.narrator.update(tally, child, before, now), tally)
        tally.held = now
        if tally.deepens:
            step.verdict = f"{self.narrator.pick(child)}, {show(child.value)}"

    def _leave(self, index: int, tally: Tally) -> None:
        entered = {child.vertex for child in tally.seen}
        offered = set() if tally.deepens else set(tally.actions)
        tally.skipped = [
            c for c in tally.vertex.children if c not in entered and c.path[-1] in offered
        ]
        if tally.skipped:
            self._cut(index, tally)
        tally.settle(self.habits)
        exact = tally.value is not None and not tally.relation
        value = "?" if tally.value is None else tally.relation + _marked(tally.value, tally)
        if not tally.layer:
            status = "remembered" if tally.visit.remembered else "done"
            self._set(tally.vertex, status=status, edge="done", window=None)
        if (tally.actions and not tally.chosen) or not tally.layer:
            self._set(tally.vertex, value=value, exact=exact)
        if exact and tally.best and tally.best.vertex is not tally.vertex and tally.as_expected():
            self._set(tally.best.vertex, edge="chosen")
        step = self._add("return", index, self.narrator.leave(tally))
        step.suspect = not tally.is_sound(self.habits)

    def _cut(self, index: int, tally: Tally) -> None:
        self._cuts += 1
        for child in tally.skipped:
            for vertex in child.descendants():
                self._set(vertex, status="pruned", edge="cut" if vertex is child else "pruned")
        last = self._source(index - 1).strip()
        leaves = last == "break" or (tally.mover == CHANCE and last.startswith("return"))
        if self.steps[-1].kind == "line" and leaves:
            self.steps.pop()  # the cut takes this line's place
            index -= 1
        reason = tally.cut_reason()
        step = self._add("cut", index, self.narrator.cut(tally, reason), tally)
        step.suspect = reason is None and self.explains
        low = reason is tally.alpha
        while reason and reason.holder and reason.holder.mover == CHANCE:  # it only passes one on
            reason = reason.holder.alpha if low else reason.holder.beta
        step.reason = reason.holder.vertex if reason and reason.holder else None

    def _end(self, index: int, root: Tally) -> None:
        events = (step for step in self.steps if step.kind != "line")
        if doubt := next((number for number, step in enumerate(events, 1) if step.suspect), None):
            self._add("end", index, self.narrator.doubt(root, doubt))
            return
        line, waiting, forked = [root.vertex], [root], False
        while waiting:
            tally = waiting.pop()
            forked = forked or tally.mover == CHANCE
            chosen = tally.seen if tally.mover == CHANCE else [tally.best] if tally.best else []
            if tally.mover == CHANCE and chosen and chosen[0].layer:
                chosen = chosen[:1]  # a noisy player's own choice
            for child in chosen if not tally.relation and tally.as_expected() else []:
                waiting.append(child)
                if child.vertex is not tally.vertex:
                    self._set(child.vertex, edge="solution")
                    line += [] if forked else [child.vertex]
        entered = [
            v for v, standing in self.standing.items() if standing.status in ("done", "remembered")
        ]
        self._add("end", index, self.narrator.end(root, line, entered, self._cuts))

    def _line(self, index: int) -> None:
        moment = self._moments[index]
        if moment.code is None:
            return
        before = self._before.get((moment.visit, moment.code, False), {})
        step = self._add("line", index, "")
        following = self._source(index + 1) if index + 1 < len(self._moments) else ""
        step.say = say_line(moment, self._source(index), following, step.variables, before)

    def _source(self, index: int) -> str:
        moment = self._moments[index]
        return self.listing.text(self.listing.row(moment.code, moment.line))

    def _set(self, vertex: Vertex, **parts: object) -> None:
        old = self.standing.get(vertex, Shown())
        new = old._replace(**parts)  # type: ignore[arg-type]
        if new != old:
            self.standing[vertex] = self._changes[vertex] = new

    def _add(self, kind: Kind, index: int, say: str, tally: Tally | None = None) -> Step:
        moment = self._moments[index]
        tally = tally or self.tallies[moment.visit]
        variables = self._variables(moment, tally)
        before = self._before.get((moment.visit, moment.code, kind != "line"), variables)
        # An event shows all that has changed since the last one, or since its child was called.
        for event in {False, kind != "line" or moment.kind == "call"}:
            self._before[moment.visit, moment.code, event] = variables
        window = self.habits.window(moment.variables)
        if window and tally.actions and self.standing[tally.vertex].status == "open":
            self._set(tally.vertex, window=(show(window[0]), show(window[1])))
        step = Step(
            kind,
            tally.vertex.path,
            say,
            self.listing.row(moment.code, moment.line),
            moment.code.co_name if moment.code else "",
            variables,
            frozenset(name for name, text in variables.items() if before.get(name) != text),
            self._changes,
        )
        self._changes = {}
        self.steps.append(step)
        return step

    def _variables(self, moment: Moment, tally: Tally) -> Variables:
        """States go by the names of their nodes."""
        visit = tally.visit
        if tally.visit not in self._named:
            self._named[visit] = {
                id(state): self.narrator.call(self.graph.at[one.spot.path]).removeprefix("the ")
                for one in (*visit.children, visit)
                for state in (one.state, bare(one.state))
            }
        return shown_variables(moment, self._named[visit])


def _marked(value: object, tally: Tally) -> str:
    """A value. In a tuple, the part that the mover compares stands in brackets."""
    if not isinstance(value, tuple) or tally.mover == CHANCE or not tally.actions:
        return show(value)
    parts = [f"[{show(v)}]" if i == tally.mover else show(v) for i, v in enumerate(value)]
    return f"({', '.join(parts)})"
