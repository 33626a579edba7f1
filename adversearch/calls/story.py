"""Turns a run's calls into the game and the record that the usual story is told from."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from math import inf
from typing import Any

from adversearch.base import limits
from adversearch.base.exact import is_number, show
from adversearch.base.words import counted, series
from adversearch.calls.looks import is_scalar, text
from adversearch.calls.reading import Reading, names_a_move
from adversearch.calls.recorder import Call, Run
from adversearch.game import CHANCE, MAX, MIN, Appearance, Game, Number, Path, shorten
from adversearch.games.graph import GameGraph
from adversearch.steps.record import Moment, Record, Spot, Visit, is_depth
from adversearch.steps.sentences import Narrator, capital
from adversearch.steps.story import Story
from adversearch.steps.tally import Bound, Habits, Tally

_UNKNOWN = -2  # the mover at a node that follows no known rule
_WHOLE = 250  # up to so many nodes, pruned branches are drawn in full


@dataclass(eq=False)
class Place:
    """A node: a call that was made, or one that was made only with the windows forced open."""

    call: Call
    mover: int = MAX
    look: Appearance = field(default_factory=Appearance)
    label: str = ""
    weight: Number = 1
    value: Any = None  # of a leaf
    children: list["Place"] = field(default_factory=list)


class CallTree(Game):
    """The game that the calls seem to search. A state is a `Place`, and an action an index."""

    def __init__(self, reading: Reading, run: Run, unpruned: Run | None, shallow: bool) -> None:
        self.reading, self.run = reading, run
        self.remembered = reading.remembered(run)
        self.made = list(run.root.descendants())
        self.regular = all(map(self._is_regular, self.made)) and not reading.deepens(run)
        self._name, self._note = _naming(reading, self.made)
        self.twins = twins_of(reading, run, unpruned) if unpruned else {}
        if run.memos:
            self.remembered |= {
                c for c, twin in self.twins.items() if twin.children and not c.children
            }
        self._whole = not shallow and len(list((unpruned or run).root.descendants())) <= _WHOLE
        self.initial = self._place(run.root, None, True)

    def _is_regular(self, call: Call) -> bool:
        """Whether it returns a number, and one that its children explain."""
        reading = self.reading
        if not call.finished:
            return True
        if call.parent is None and self._chooses(call) is not None:
            return True
        if not call.children:
            return reading.raw(call) is not None
        signal = reading.raw(call) in (inf, -inf) and reading.value(call) not in reading.below(call)
        return bool(reading.rules(call)) and not signal

    def _chooses(self, root: Call) -> int | None:
        """The rule of a root that returns only a move, if its choice fits one."""
        reading, below = self.reading, self.reading.below(root)
        if not below or (
            reading.rules(root) and not reading.chosen(root, self.run.result, whole=True)
        ):
            return None
        others = {reading.known_mover(child) for child in root.children}
        picks = [below[index] for index in reading.chosen(root, self.run.result).values()]
        for rule in (MIN, MAX) if MAX in others and MIN not in others else (MAX, MIN):
            if rule in reading.rules(root) and is_number(root.answer[""]):
                return None
            if (max, min)[rule](below) in picks:
                return rule
        valued = reading.raw(root) is not None and root.code in reading.search.nodes
        return None if picks or valued else int(others == {MAX})

    def _place(self, call: Call, parent: Place | None, made: bool) -> Place:
        reading, twin = self.reading, self.twins.get(call, call)
        place = Place(call, self._mover(call, twin, parent), self._look(call))
        if call.finished and not call.children and call not in self.remembered:
            place.value = reading.value(call) if self.regular else reading.raw(call)
        if made and call.children and call.finished:
            entered = {self.twins.get(child) for child in call.children}
            skipped = [] if twin is call else [c for c in twin.children if c not in entered]
        else:
            skipped = call.children if not made and self._whole else []
        place.children = [self._place(child, place, True) for child in call.children if made]
        place.children += [self._place(child, place, False) for child in skipped]
        weights = reading.weights(call) if place.mover == CHANCE else None
        for index, child in enumerate(place.children):
            child.label = _move(child.call)
            child.weight = (weights or [1] * len(place.children))[index]
        if len({child.label for child in place.children}) < len(place.children):
            for child in place.children:
                child.label = ""
        return place

    def _mover(self, call: Call, twin: Call, parent: Place | None) -> int:
        reading = self.reading
        plain = reading.negamax and not self.regular  # its values are shown as they are returned
        if plain or (call is self.run.root and reading.deepens(self.run)):
            return _UNKNOWN
        if call.parent is None and (rule := self._chooses(call)) is not None:
            return rule
        own, known = reading.rules(call), reading.known_mover(twin)
        if len(own) == 1:
            return own.pop()
        if known in own or (known is not None and known != CHANCE):
            return known or MAX
        if not self.regular and call.children and not own:
            return _UNKNOWN
        if parent:
            return parent.mover if parent.mover == _UNKNOWN else int(parent.mover == MAX)
        below = {reading.known_mover(child) for child in call.children}
        return int(below == {MAX} or (MIN not in below and _sounds_like_min(call)))

    def _look(self, call: Call) -> Appearance:
        name, note = (call.features.get(key) for key in (self._name, self._note))
        said = "" if note is None else f"{self._note.rpartition('.')[2]}={text(note)}"
        if isinstance(note, tuple | str):
            said = text(note).strip("'")
        return Appearance(str(name or ""), said, self.reading.board(call) or ())

    def to_move(self, state: Place) -> int:
        return MAX if state.mover == _UNKNOWN else state.mover

    def actions(self, state: Place) -> range:
        return range(len(state.children))

    def result(self, state: Place, action: int) -> Place:
        return state.children[action]

    def is_terminal(self, state: Place) -> bool:
        return state.value is not None

    def utility(self, state: Place, player: int) -> Number:
        value: Number = state.value if player == MAX else -state.value
        return value

    def probability(self, state: Place, action: int) -> Number:
        return state.children[action].weight

    def appearance(self, state: Place) -> Appearance:
        return state.look

    def action_label(self, state: Place, action: int) -> str:
        return state.children[action].label

    def story(self) -> tuple[Story, dict[Call, Path]]:
        """The story, and where each call that was made stands in the tree."""
        visits: dict[Call, Visit] = {}
        places: dict[Path, Place] = {}

        def visit(place: Place, path: Path, parent: Visit | None) -> None:
            call, places[path] = place.call, place
            if parent is None or call.parent in visits:
                spot = Spot(path, place)
                here = visits[call] = Visit(spot, self, place, parent, finished=call.finished)
                here.arguments = {k: v for k, v in call.features.items() if not is_depth(k)}
                here.returned, here.remembered = self.reading.raw(call), call in self.remembered
                here.closed = not place.children
                if parent:
                    parent.children.append(here)
            for index, child in enumerate(place.children):
                visit(child, (*path, index), visits.get(call) or parent)

        visit(self.initial, (), None)
        run, root = self.run, visits[self.run.root]
        if run.root.finished and self._chooses(run.root) is not None:
            root.returned = (max, min)[self.initial.mover](self.reading.below(run.root))
        moments = [Moment(e.kind, visits[e.call], *e[2:]) for e in run.events if e.call in visits]
        record = Record(root, [], moments, True, run.result, run.error)
        opens = {path for path, place in places.items() if place.children}.__contains__
        graph = GameGraph(self, self.initial, 10 * limits.DRAWN_NODES, "drawn", opens)
        graph.digraph.graph["players"][_UNKNOWN] = "call"
        for vertex in graph.at.values():
            vertex.mover = vertex.state.mover
        bounds, name = self.reading.search.bounds, self.reading.search.name
        habits = Habits(self.reading.negamax and self.regular, bool(bounds), False, bounds=bounds)
        story = (Story if self.regular else _PlainStory)(record, graph, name, habits)
        if not run.error:
            story.steps[-1].say += f" {name} returns {shorten(text(run.result), 60)}."
        if run.root.finished and not run.root.children and run.dicts:
            story.steps[-1].say += " If its memo is full from an earlier call, empty that first."
        return story, {call: here.spot.path for call, here in visits.items()}


def twins_of(reading: Reading, run: Run, unpruned: Run) -> dict[Call, Call]:
    """For each call, the one on the same position in the run without pruning, if there is one."""
    made, others = reading.search.states(run, unpruned)
    twins = {run.root: unpruned.root}
    for call in made:
        if twin := twins.get(call):
            free = list(twin.children)
            for child in call.children:
                alike = [other for other in free if others[other] == made[child]]
                alike = alike or [other for other in free if _move(other) == _move(child) != ""]
                if found := next(iter(alike), None):
                    twins[child] = found
                    free.remove(found)
            if not all(child in twins for child in call.children):  # so what else it has is unsure
                del twins[call]
    return twins


def _move(call: Call) -> str:
    """The move that led to the call, if the caller has a variable that sounds like one."""
    moves = (value for name, value in call.around.items() if names_a_move(name))
    return next((move if isinstance(move, str) else text(move) for move in moves), "")


def _sounds_like_min(call: Call) -> bool:
    flags = [value for name, value in call.features.items() if "max" in name.lower()]
    name = call.code.co_name.lower() if call.code else ""
    return any(flag is False for flag in flags) or ("min" in name and "max" not in name)


def _naming(reading: Reading, made: list[Call]) -> tuple[str, str]:
    """The variable that names a node, and the one to note beside it. Either may be ""."""
    calls = made[len(made) > 2 :]  # the root's function may have other parameters
    skip = {name for pair in reading.search.bounds for name in pair}
    name = note = ""
    for key in () if reading.boards else calls[0].features:
        values: list[Hashable] = [call.features.get(key) for call in calls]
        if key in skip or is_depth(key) or None in values or len(set(values)) < 2:
            continue
        if all(len({c.features.get(key) for c in call.children}) < 2 for call in made):
            continue  # it is the same for all siblings, as whose turn it is
        leaves = [call for call in calls if not call.children]
        if all(isinstance(value, str) and len(value) <= 12 for value in values):
            name = name or key
        elif all(reading.raw(leaf) in (leaf.features[key], _minus(leaf, key)) for leaf in leaves):
            continue  # the leaves show these anyway
        elif all(_is_brief(value) for value in values):
            note = note or key
    return name, note


def _minus(call: Call, key: str) -> Any:
    value = call.features[key]
    return -value if isinstance(value, int | float) else None


def _is_brief(value: Hashable) -> bool:
    flat = is_scalar(value) or (type(value) is tuple and all(map(is_scalar, value)))
    return flat and len(text(value)) <= 24


class _PlainNarrator(Narrator):
    """Says what the calls do, and no more, where some node's value follows no known rule."""

    def _call_of(self, tally: Tally) -> Call:
        place: Place = tally.vertex.state
        return place.call

    def enter(self, tally: Tally) -> str:
        call, name = self._call_of(tally), self.call(tally.vertex)
        function = call.code.co_name if call.code else "the function"
        if tally.parent is None:
            return f"Start at {name}. A node is a call, and its children are the calls it makes."
        window = self.habits.window(tally.visit.arguments)
        given = f", with the window from {show(window[0])} to {show(window[1])}" if window else ""
        return f"{self.call(tally.parent.vertex)} calls {function} for {name}{given}."

    def update(self, tally: Tally, child: Tally, *_: Any) -> str:
        return f"Back at {self.call(tally.vertex)}, with {self._call_of(child).said} in hand."

    def cut(self, tally: Tally, reason: Bound | None) -> str:
        rest = counted(len(tally.skipped), "more call")
        name = self.call(tally.vertex)
        return f"{name} stops here. With its window open it would make {rest}, so that is a cut."

    def leave(self, tally: Tally) -> str:
        call, name = self._call_of(tally), capital(self.call(tally.vertex))
        assert isinstance(self.graph.game, CallTree)
        reading = self.graph.game.reading
        if tally.visit.remembered:
            return f"{name} is not searched: the code remembers it, and answers {call.said}."
        if not call.children:
            return f"This call goes no deeper, and returns {call.said}."
        below = series(shorten(child.said, 16) for child in call.children)
        raws = [reading.raw(child) for child in call.children]
        unsure = None in (reading.raw(call), *raws)
        if unsure or reading.rules(call) or abs(reading.raw(call)) in map(abs, raws):
            return f"{name} returns {call.said}, having been given {below}."
        return (
            f"{name} returns {call.said}, having been given {below}. That is not their highest, "
            "lowest or average. Perhaps a gain or a discount is applied on the way up, or the "
            "best so far starts from a number that no child beats."
        )


class _PlainStory(Story):
    Narrator = _PlainNarrator
    explains = False

    def _update(self, index: int, child: Tally) -> None:
        assert child.parent
        child.parent.seen.append(child)
        self._add(
            "update", index, self.narrator.update(child.parent, child, None, None), child.parent
        )

    def _leave(self, index: int, tally: Tally) -> None:
        tally.skipped = tally.vertex.children[len(tally.seen) :]
        if tally.skipped:
            self._cut(index, tally)
        call: Call = tally.vertex.state.call
        value = self.habits.value(tally.visit) if tally.vertex.utilities else tally.visit.returned
        status = "remembered" if tally.visit.remembered else "done"
        said = call.said if value is None else show(value)
        self._set(tally.vertex, status=status, edge="done", window=None, value=said, exact=True)
        self._add("return", index, self.narrator.leave(tally))

    def _end(self, index: int, root: Tally) -> None:
        self._add("end", index, f"Done, after {counted(len(self.tallies), 'call')}.")
