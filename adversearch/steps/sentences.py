"""Why each step happens, in the tree's own names and numbers."""

import traceback
from collections.abc import Callable
from math import inf
from typing import Any

from adversearch.base.exact import Symbolic, show, write_probability
from adversearch.base.words import counted, listing
from adversearch.game import CHANCE, MAX, Number, shorten
from adversearch.games.graph import GameGraph, Vertex
from adversearch.steps.record import Stuck, is_round
from adversearch.steps.tally import Bound, Habits, Tally, Window, leaves_read, same
from adversearch.wrappers import NoRepeats, Ordered, Reordered, wrappers_of

_LONGEST_LIST = 160  # characters; more leaves would crowd the picture out of a stepper


def capital(text: str) -> str:
    """Start a sentence. Only our own words change case: a node's name is the user's."""
    return text[0].upper() + text[1:] if text.startswith(("the ", "chance ", "no ")) else text


def describe_error(error: BaseException) -> str:
    if isinstance(error, Stuck):
        return f"It was stopped. {error}"
    text = traceback.format_exception_only(error)[-1].strip().removeprefix("adversearch.game.")
    return f"It raised {shorten(text, 260)}"


class Narrator:
    def __init__(self, graph: GameGraph, habits: Habits) -> None:
        self.graph, self.habits = graph, habits
        self.searched: dict[object, Tally] = {}  # the latest search of each state

    def call(self, vertex: Vertex) -> str:
        """A node's name. A leaf goes by its value."""
        return shorten(vertex.name, 24) or f"the leaf {show(vertex.value)}"

    def subject(self, tally: Tally) -> str:
        """What a value belongs to: the node, or only its chosen move."""
        return "the chosen move at " * tally.chosen + self.call(tally.vertex)

    def who(self, tally: Tally) -> str:
        if self.habits.tuples and tally.mover != CHANCE:
            return self.graph.game.players[tally.mover]
        return self.graph.player(tally.mover)

    def worth(self, tally: Tally) -> str:
        return show(tally.value) + {"": "", "≤": " or less", "≥": " or more"}[tally.relation]

    def enter(self, tally: Tally) -> str:
        vertex, who = tally.vertex, self.who(tally)
        name = self.call(vertex)
        if tally.deepens:
            return f"Start at {name}. Search it again and again, a move deeper each round."
        if tally.parent is None:
            opening = f"Start at {name}.{self._setting(tally)}"
        elif is_round(tally.visit):
            opening = (
                f"Round {len(tally.parent.seen) + 1}: search {name} afresh, down to the dashed "
                "line."
            )
        elif tally.layer:
            opening = (
                "First, the case where the move is chosen." if tally.actions else "Or stop here."
            )
        elif vertex.label and vertex.parent:
            opening = f"From {self.call(vertex.parent)}, try “{shorten(vertex.label, 24)}”: {name}."
        else:
            opening = f"Go down to {name}."
        if not tally.actions:
            return opening
        twin = self.searched.get(tally.visit.state) if self.habits.remembers else None
        if twin and twin.relation:
            opening += (
                f" This is the position of {self.call(twin.vertex)} again, but that search gave "
                f"only a bound, {self.worth(twin)}."
            )
        if tally.mover == CHANCE and tally.visit.game.to_move(tally.visit.state) != CHANCE:
            return (
                f"{opening} {self.graph.player(vertex.mover)} is taken to move at random, so this "
                "is like a chance node: every move has the same probability."
            )
        if tally.mover == CHANCE and vertex.mover != CHANCE:
            return (
                f"{opening} {self.graph.player(vertex.mover)} may move at random here, so weigh "
                "its own choice together with each move that it might stumble into."
            )
        if tally.mover == CHANCE:
            window = f" {self._window(tally)}" if tally.limits else ""
            return (
                f"{opening} Nobody chooses here, so weigh each outcome by its probability.{window}"
            )
        if self.habits.tuples:
            return (
                f"{opening} {who} moves here, and looks only at part {tally.mover + 1} of a tuple."
            )
        wish = "highest" if tally.mover == MAX else "lowest"
        aim = f"{opening} {who} moves here and wants the {wish} value.{self._order(tally)}"
        if self.habits.windowed:
            return f"{aim} {self._window(tally)}"
        return f"{aim} To choose, it needs the value of each child."

    def _setting(self, root: Tally) -> str:
        """What the wrappers have done to the game, where the picture shows it."""
        said = ""
        for game in wrappers_of(root.visit.game):
            if isinstance(game, NoRepeats):
                said += " In adv.NoRepeats(game), play stops where a position comes up again."
            elif isinstance(game, Ordered) and game.key == "reversed":
                said += " Children are searched from right to left."
            elif isinstance(game, Ordered) and game.ranks:
                said += f" Every player's moves are sorted by true value, its {game.key} first."
        return said

    def _order(self, tally: Tally) -> str:
        """Under deepening, how the last round has sorted the moves."""
        game = tally.visit.game
        found = game.found.get(tally.visit.state, {}) if isinstance(game, Reordered) else {}
        paths = {(*tally.vertex.path, a): found[a] for a in tally.actions if a in found}
        known = [
            (self.graph.at[path], show(v)) for path, v in paths.items() if path in self.graph.at
        ]
        gave = [f"{v} from {self.call(child)}" if child.name else v for child, v in known]
        if len(gave) < 2:
            return ""
        return f" The last round got {listing(gave, most=5)}, so try them in that order."

    def _window(self, tally: Tally) -> str:
        if not (tally.alpha.chosen and tally.beta.chosen):
            return self._other_window(tally)
        low, high = show(tally.alpha.value), show(tally.beta.value)
        at_low, at_high = self._held(tally.alpha), self._held(tally.beta)
        if tally.alpha.value == -inf and tally.beta.value == inf:
            above = tally.parent
            while above and (above.alpha.value, above.beta.value) == (-inf, inf):
                above = above.parent
            if above and tally.limits:
                return "Later outcomes could make up for any value here, so every value matters."
            return "Neither player is sure of anything yet, so any value could matter."
        if tally.beta.value == inf:
            return f"MAX is already sure of {low} {at_low}, so only a value above {low} matters."
        if tally.alpha.value == -inf:
            return (
                f"MIN can already hold MAX to {high} {at_high}, so only a value below {high} "
                "matters."
            )
        both = f"MAX is sure of {low} {at_low} and MIN can hold it to {high} {at_high}"
        if tally.alpha.value >= tally.beta.value:
            return f"{both}, so nothing here can change either choice."
        return f"{both}, so only a value in between matters."

    def _other_window(self, tally: Tally) -> str:
        """One that comes from the start, from the bounds on the leaves or from a chance node."""
        low, high = show(tally.alpha.value), show(tally.beta.value)
        if tally.alpha.limit and tally.beta.limit:
            return f"Any value within the bounds, {low} to {high}, could matter here."
        if not (tally.alpha.holder or tally.beta.holder or tally.limits):
            return f"Only a value inside the starting window, {low} to {high}, matters."
        sides = {"above": tally.alpha, "below": tally.beta}
        sides = {side: bound for side, bound in sides.items() if bound.value not in (inf, -inf)}
        facts = ", and ".join(self._fact(tally, bound) for bound in sides.values())
        wanted = " and ".join(f"{side} {show(b.value)}" for side, b in sides.items() if not b.limit)
        if tally.alpha.value >= tally.beta.value:
            return f"{capital(facts)}. So nothing here can change a choice."
        return f"{capital(facts)}.{f' So only a value {wanted} matters.' if wanted else ''}"

    def _fact(self, tally: Tally, bound: Bound) -> str:
        """Where one end of a node's window comes from."""
        low, value, holder = bound is tally.alpha, show(bound.value), bound.holder
        if bound.limit:
            return f"no leaf is {'below' if low else 'above'} {value}"
        if holder is None:
            return f"the starting window {'begins' if low else 'ends'} at {value}"
        name = self.call(holder.vertex)
        if holder.mover != CHANCE:
            return f"{'MAX is sure of' if low else 'MIN can hold MAX to'} {value} at {name}"
        assert holder.limits
        aim, side = (holder.alpha.value, "above") if low else (holder.beta.value, "below")
        p, terms = holder.next_weight, [show(aim), *[_factor(holder.total)] * bool(holder.seen)]
        terms += [_product(holder.rest - p, holder.limits[low])] * (holder.rest > p)
        if holder is tally.parent:
            top = f"({' − '.join(terms)})" if len(terms) > 1 else terms[0]
            value = f"{top} ÷ {_factor(p, write_probability)} = {value}"
        outcome = "this outcome" if holder is tally.parent else "its current outcome"
        return f"{name} ends {side} {show(aim)} only if {outcome} is {side} {value}"

    def _held(self, bound: Bound) -> str:
        if bound.holder and bound.holder.mover == CHANCE:
            return f"handed down by {self.call(bound.holder.vertex)}"
        return (
            f"at {self.call(bound.holder.vertex)}" if bound.holder else "from the starting window"
        )

    def update(self, tally: Tally, child: Tally, before: Tally | None, now: Window | None) -> str:
        """`before` was the best child until this one returned. `now` is the code's own window."""
        name, who, kid = self.call(tally.vertex), self.who(tally), self.call(child.vertex)
        if child.layer:
            kid = "the chosen move" if child.actions else "the estimate"
        if tally.deepens and child.value is not None:
            return self._round(tally, child, before)
        if child.value is None:
            return f"{capital(kid)} gave back no value, so {name} has nothing to compare."
        if tally.mover == CHANCE:
            bound = {"": "", "≤": "at most ", "≥": "at least "}[child.relation]
            return (
                f"{capital(kid)} comes up with probability {write_probability(child.weight)}. "
                f"The weighted sum at {name} is now {bound}{_sum(tally)} = {show(tally.total)}."
                f"{self._prospect(tally)}"
            )
        if self.habits.tuples:
            return self._update_part(tally, child, before)
        offer = capital(f"{kid} is worth {self.worth(child)}" if child.vertex.name else kid)
        link = ". That is" if child.vertex.name else " is"
        if before is None:
            opening = f"{offer}{link} {who}'s first option at {name}, the one to beat."
        elif tally.best is child:
            way = "more" if tally.mover == MAX else "less"
            opening = f"{offer}{link} {way} than {show(before.value)}, so {who} prefers it."
            if child.relation and not tally.progress():
                opening = f"{offer}. {name} notes {show(child.value)} as its best so far."
        elif before.relation or child.relation == ("≥" if tally.mover == MAX else "≤"):
            kept = f"the {show(before.value)} that {name} has noted"
            kept += ", which is only a bound" * bool(before.relation)
            return f"{offer}. {show(child.value)} does not beat {kept}, so {name} changes nothing."
        else:
            tied = child.value == before.value and not child.relation
            verdict = f"only as good for {who} as" if tied else f"no better for {who} than"
            kept = f"the {show(before.value)} that {name} already has"
            return f"{offer}{link} {verdict} {kept}, so {name} keeps its choice."
        return f"{opening} {self._consequence(tally, now)}{self._tie(tally, now)}".rstrip()

    def _prospect(self, tally: Tally) -> str:
        """Why a chance node that might be cut is not."""
        if not tally.limits or not tally.rest or tally.cut_reason():
            return ""
        least, most = tally.reach(tally.rest)
        if (least, most) == (-inf, inf):
            return " With no bounds on the leaves, the rest could still make it anything."
        return f" The rest can bring it anywhere from {show(least)} to {show(most)}."

    def pick(self, tally: Tally) -> str:
        """The move that a search has found best."""
        best = tally.best.vertex if tally.best else tally.vertex
        return shorten(best.label, 16) or self.call(best).removeprefix("the ")

    def _round(self, tally: Tally, child: Tally, before: Tally | None) -> str:
        found = f"Round {len(tally.seen)} prefers {self.pick(child)}, worth {show(child.value)}."
        if before and self.pick(before) != self.pick(child):
            found += f" Looking deeper has changed the choice from {self.pick(before)}."
        return f"{found} If the clock ran out now, this is the move to play."

    def _consequence(self, tally: Tally, now: Window | None) -> str:
        name, value = self.subject(tally), show(tally.running)
        maximizing = tally.mover == MAX
        letter, bound = ("α", tally.alpha) if maximizing else ("β", tally.beta)
        letter = "α" if self.habits.negamax else letter
        narrowed = tally.merit(tally.running) > tally.merit(bound.value)
        if self.habits.windowed and not narrowed:
            has = f"But {self.who(tally)} already has {show(bound.value)} {self._held(bound)}"
            has = has if bound.chosen else f"But {self._fact(tally, bound)}"
            side = int(letter == "β")
            if not (now and tally.held) or now[side] == tally.held[side]:
                return f"{has}, so {letter} stays as it is."
            old, new = tally.held[side], now[side]
            way = "lowers" if new < old else "raises"
            moves = f"the code {way} {letter} from {show(old)} to {show(new)}"
            return f"{has}, so this is no reason to move {letter}. Yet {moves}."
        if not tally.progress():
            return ""
        known = f"Now {name} is worth at {'least' if maximizing else 'most'} {value}"
        if self.habits.windowed and not self.habits.negamax:
            return f"{known}, and {letter} can {'rise' if maximizing else 'fall'} to {value}."
        return f"{known}."

    def _tie(self, tally: Tally, now: Window | None) -> str:
        """Why the search goes on where α has met β."""
        if not now or now[0] != now[1] or len(tally.visit.children) == len(tally.seen):
            return ""
        return (
            f" Here α = β = {show(now[0])}, but this code cuts only once α > β. It goes on, to "
            f"learn whether {self.subject(tally)} is an exact tie."
        )

    def _update_part(self, tally: Tally, child: Tally, before: Tally | None) -> str:
        who, part = self.who(tally), show(child.value[tally.mover])
        opening = f"In {show(child.value)}, {who} looks only at its own part, {part}."
        if before is None:
            return (
                f"{opening} It is the first option at {self.call(tally.vertex)}, so the best so "
                "far."
            )
        held = f"the {show(before.value[tally.mover])} in {show(before.value)}"
        if tally.best is child:
            return f"{opening} That beats {held}, so {who} switches."
        if tally.merit(child.value) == tally.merit(before.value):
            return f"{opening} That ties with {held}; of equal options the first is kept."
        return f"{opening} That is less than {held}, so {who} keeps its choice."

    def cut(self, tally: Tally, reason: Bound | None) -> str:
        name, left = self.call(tally.vertex), len(tally.skipped)
        rest = f"{name}'s other {'child' if left == 1 else f'{left} children'}"
        if not tally.seen:
            return f"The code leaves {name} without entering any of its children."
        if reason is None and not self.habits.windowed:
            return f"The code skips {rest}, which could be better. Is a return inside the loop?"
        if reason is None:
            return (
                f"The code skips {rest}, but no ancestor's bound justifies that: "
                "what is skipped could change the answer."
            )
        if tally.running in (inf, -inf):
            return f"Nothing beats {show(tally.running)} for {self.who(tally)}, so skip {rest}."
        if reason.holder is None or not reason.chosen:
            return f"{self.grounds(tally, reason)}. So skip {rest}."
        low = reason is tally.alpha
        best = tally.reach(tally.rest)[low] if tally.mover == CHANCE else tally.running
        tie = same(best, reason.value)
        verdict = "gains nothing by coming here" if tie else "will never let play come here"
        return (
            f"{self.grounds(tally, reason)}. {self.who(reason.holder)} {verdict}, so skip {rest}."
        )

    def grounds(self, tally: Tally, reason: Bound) -> str:
        """The two facts that justify a cut."""
        name, value, bound = self.call(tally.vertex), show(tally.running), show(reason.value)
        low = reason is tally.alpha
        has = "already has" if low else "can already hold MAX to"
        if tally.mover == CHANCE and tally.limits:
            fact = (
                f"Even if every outcome left is worth {show(tally.limits[low])}, {name} comes to "
                f"{'at most' if low else 'at least'} {_sum(tally)} + "
                f"{_product(tally.rest, tally.limits[low])} = {show(tally.reach(tally.rest)[low])}"
            )
        elif tally.mover == MAX:
            fact = f"At {name}, MAX can get {value} or more"
        else:
            fact = f"At {name}, MIN can hold MAX to {value} or less"
        if reason.holder is None or reason.source is None:
            return f"{fact}, and {self._fact(tally, reason)}"
        far = "" if reason.holder is tally.parent else "higher up, "
        source = f" from {self.call(reason.source.vertex)}" if reason.source.vertex.name else ""
        return f"{fact}, and {far}{self.call(reason.holder.vertex)} {has} {bound}{source}"

    def leave(self, tally: Tally) -> str:
        name, returned = self.call(tally.vertex), show(tally.visit.returned)
        if tally.value is None:
            return f"At {name} the code returns {shorten(returned, 40)}, which is not a value."
        if tally.visit.remembered:
            twin = self.searched.get(tally.visit.state)
            where = f" from {self.call(twin.vertex)}" if twin else ""
            enough = " A bound is enough, since no such value matters here." * bool(tally.relation)
            return (
                f"{name} is not searched: the code remembers this position{where}, and answers "
                f"{self.worth(tally)} from memory.{enough}{self._sign_note(tally)}"
            )
        if not tally.actions:
            return self._leaf(tally)
        value, self.searched[tally.visit.state] = show(tally.value), tally
        if not tally.seen:
            return f"{name} returns {value} without searching, so that is a guess or a memory."
        if not tally.as_expected():
            if tally.best and tally.merit(tally.value) == tally.merit(tally.running):
                first = f"of equal options the first is taken: {show(tally.running)}"
                return f"{name} returns {value}. That ties for {self.who(tally)}, but {first}."
            what = (
                "weighted sum of" if tally.mover == CHANCE else f"best for {self.who(tally)} among"
            )
            return f"{name} returns {value}, but the {what} its children is {show(tally.running)}."
        if tally.relation:
            bound = tally.alpha if tally.relation == "≤" else tally.beta
            side, letter = ("above", "α") if tally.relation == "≤" else ("below", "β")
            given = (
                None
                if self.habits.flips(tally.visit)
                else self.habits.window(tally.visit.arguments)
            )
            named = f"{letter} = " if given and given[letter == "β"] == bound.value else ""
            why = f"That is not {side} {named}{show(bound.value)}, the bound {self._held(bound)}"
            text = (
                f"{name} returns {value}. {why}, so count it only as a bound: {self.worth(tally)}."
            )
            if tally.parent is None and not tally.limits:
                beyond = "below" if tally.relation == "≤" else "above"
                text += f" It is exact if no leaf is {beyond} {value}."
        elif tally.skipped and tally.limits and tally.value in tally.limits:
            text = f"No leaf is beyond {value}, so {self.subject(tally)} is worth exactly {value}."
        elif tally.skipped and tally.value not in (inf, -inf):
            text = f"{name} returns {value}, the best of the children that it entered."
        elif tally.deepens:
            text = f"The deepest round has seen the most, so its answer stands: {value}."
        elif tally.mover == CHANCE:
            text = f"Every outcome is counted, so {name} is worth {value} on average."
        else:
            assert tally.best
            choice = "the estimate" if tally.best.layer else self.call(tally.best.vertex)
            worth = (
                f"{value} as far as this search can see" if tally.estimated else f"exactly {value}"
            )
            text = (
                f"{name} has no child left to try. {self.who(tally)} chooses "
                f"{choice}, so {self.subject(tally)} is worth {worth}."
            )
        return text + self._sign_note(tally)

    def _leaf(self, tally: Tally) -> str:
        vertex, true = tally.vertex, tally.true_utility(self.habits)
        worth = show(true) + ("" if self.habits.tuples else " to MAX")
        if tally.layer and not is_round(tally.visit):
            fact = (
                f"{self.who(tally)} need not make a forcing move. Accepting the estimate gives "
                f"{worth}"
            )
        elif above := vertex.repeats:
            fact = (
                f"This is the position of {self.call(above)} again, a loop state. Going round "
                f"again offers nobody a new move, so stop, and count endless play as {worth}"
            )
        elif vertex.utilities is None:
            fact = (
                f"The search may go no deeper than {self.call(vertex)}, so it takes the estimate: "
                f"{worth}"
            )
        else:
            arc = f"“{shorten(vertex.label, 24)}” leads to" if vertex.label else "This is"
            fact = f"{arc} a leaf, so there is nothing left to search: it is worth {worth}"
        if not same(true, tally.value):
            return f"{fact}. But the code returns {show(tally.visit.returned)}."
        return f"{fact}.{self._sign_note(tally)}"

    def _sign_note(self, tally: Tally) -> str:
        if not self.habits.flips(tally.visit):
            return ""
        return f" The code returns it from MIN's side, as {show(-tally.value)}."

    def doubt(self, root: Tally, step: int) -> str:
        """The end of a run whose answer cannot be vouched for."""
        return (
            f"Done. The code returns {shorten(show(root.visit.returned), 40)}. But what it does at "
            f"step {step} does not follow from the leaves and children that it saw, so look there."
        )

    def end(self, root: Tally, line: list[Vertex], entered: list[Vertex], cuts: int) -> str:
        name = self.call(root.vertex)
        verdict = f"{capital(name)} {'looks' if root.estimated else 'is'} worth {self.worth(root)}."
        if len(line) > 1:
            way = [self.call(vertex).removeprefix("the ") for vertex in line]
            way = way if len(way) <= 8 else [*way[:6], "…", way[-1]]
            luck = (
                ", and then chance decides"
                if line[-1].mover == CHANCE and line[-1].children
                else ""
            )
            verdict += f" Best play goes {' → '.join(way)}{luck}."
        nodes = list(self.graph.at.values())
        ends = sum(vertex.utilities is not None for vertex in entered)
        leaves = sum(vertex.utilities is not None for vertex in nodes)
        if not root.estimated and all(v.children or v.utilities is not None for v in nodes):
            work = (
                f"{len(entered):,} of {counted(len(nodes), 'node')} and read {ends:,} of "
                f"{counted(leaves, 'leaf', 'leaves')}"
            )
        else:
            work = counted(len(entered), "node")
        cut = f", with {counted(cuts, 'cut')}" if cuts else ""
        done = (
            f"Done. {verdict} The {'last round' if root.deepens else 'search'} entered {work}{cut}."
        )
        read = leaves_read(root.visit, self.habits) if self.habits.windowed or cuts else []
        listed = ", ".join(map(show, read[:_LONGEST_LIST]))
        if len(read) > 1 and len(listed) <= _LONGEST_LIST:
            return f"{done} Leaves read, in order: {listed}."
        return done


def _sum(tally: Tally) -> str:
    terms = [_product(child.weight, child.value) for child in tally.seen[-5:]]
    return " + ".join(terms if len(terms) <= 4 else ["…", *terms[-3:]])


def _product(p: Number, value: object) -> str:
    return f"{_factor(p, write_probability)} × {_factor(value)}"


def _factor(value: Any, write: Callable[[Any], str] = show) -> str:
    """In brackets if it is negative, or more than a letter."""
    text = write(value).replace("-", "−")
    compound = isinstance(value, Symbolic) and len(text) > 1
    return f"({text})" if compound or text.startswith("−") else text
