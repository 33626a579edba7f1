"""Learning from regret: a row for each action, with its regret, its chance now and its average."""

from collections.abc import Callable, Iterator
from itertools import count, takewhile

from adversearch.base.limits import LimitError
from adversearch.base.words import listing
from adversearch.game import shorten
from adversearch.pictures.matrix.table import hue
from adversearch.pictures.scene import Mark, Scene, Target, label
from adversearch.pictures.show import Frame, Show
from adversearch.pictures.styles import SMALL, text_width
from adversearch.plans.regrets import Learned, action_values
from adversearch.plans.tree import Decision
from adversearch.steps.listing import Listing
from adversearch.textbook.extensive import cfr, regret_matching, walk

_ROW, _BAR, _MOST_ROWS = 19, 56, 400
_TOLD = 10  # rounds of regret matching that are told player by player


class _Ledger:
    """A block for each player. Without `working`, it has only the averages."""

    def __init__(self, first: Learned, working: bool = True) -> None:
        if sum(len(d.labels) for d in first.decisions) > _MOST_ROWS:
            raise LimitError(f"At most {_MOST_ROWS} actions can be drawn. Read .strategy.")
        self.scene = scene = Scene(0, 0, repr(first))
        scene.marks["here"] = Mark("box", ((0, 0), (0, 0)), "hidden")
        self.working, self.rows = working, dict[int, tuple[float, float, Mark]]()
        for player, who in enumerate(first.game.players):
            own = {n: d for n, d in enumerate(first.decisions) if d.player == player}
            left, y = scene.width + 8, 42.0
            names = left + 1.12 * _widest([d.name for d in own.values()]) + 10  # bold runs wider
            x = names + _widest([who, *(a for d in own.values() for a in d.labels)]) + 10
            scene.width = right = x + (_BAR + 48) * (1 + working) + 72 * working
            scene.text(left, 14, f"{hue(player)}-text", shorten(who, 20), "start")
            heads = {0: "average"} if not working else {14: "regret", 72: "next", 176: "average"}
            for offset, head in heads.items():
                scene.text(x + offset, 14, "small-muted", head, "start")
            for number, d in own.items():
                corners = (left - 4, y - 12), (right - 2, y + _ROW * len(d.labels) - 7)
                self.rows[number] = x, y, Mark("box", corners, "here")
                scene.targets.append(Target(str(number), corners, d.name or who))
                scene.line(corners[0], (right - 2, y - 12), "rule")
                scene.text(left, y, "small-strong", shorten(d.name, 20), "start")
                for action in d.labels:
                    scene.text(names, y, "small", shorten(action, 20), "start")
                    y += _ROW
                y += 5
            scene.height = max(scene.height, y - 6)
        for number in self.rows:
            scene.marks |= self.marks(first, number)

    def marks(self, learned: Learned, number: int) -> dict[str, Mark]:
        (left, top, _), d, marks = self.rows[number], learned.decisions[number], {}
        for action, regret in enumerate(d.regrets):
            y, name = top + _ROW * action, f"{number}.{action}"
            bars = [(left, learned.average[d], "done")]
            if self.working:
                ink = "small-strong" if regret > 0 else "small-muted"
                marks[f"regret{name}"] = label(left + 54, y, ink, _number(regret), "end")
                bars = [(left + 176, learned.average[d], "done"), (left + 72, d.mixture, "unseen")]
            for x, mixture, style in bars:
                end = x + _BAR * mixture[action]
                box = Mark("box", ((x, y - 6), (end, y + 6)), f"{hue(d.player)}-{style}")
                marks[f"bar{style}{name}"] = box
                words = f"{mixture[action]:.0%}"
                marks[f"share{style}{name}"] = label(end + 4, y, "small", words, "start")
        return marks

    def frame(self, kind: str, say: str, row: int | None, now: Learned, only: int = -1) -> Frame:
        """It brings `only` that decision up to date, and lights it; or else all of them."""
        marks = {"here": self.rows[only][2] if only >= 0 else self.scene.marks["here"]}
        for number in [only] if only >= 0 else self.rows:
            marks |= self.marks(now, number)
        return Frame(kind, say, marks, str(only), row)


def _widest(texts: list[str]) -> float:
    return max((text_width(shorten(text, 20), SMALL) for text in texts), default=0)


def _number(number: float, sign: str = "") -> str:
    rounded = round(number, 3 if abs(number) < 10 else 1) + 0
    return f"{rounded:{sign}.5g}".replace("-", "−") if rounded else "0"


def learned_scene(learned: Learned) -> Scene:
    return _Ledger(learned, working=False).scene.caption([repr(learned)])


def _round(before: Learned, after: Learned) -> Iterator[tuple[int, str]]:
    """One round of regret matching, player by player."""
    pairs = list(zip(before.decisions, after.decisions, strict=True))
    cell = [next(a for a, n in enumerate(new.played) if n > old.played[a]) for old, new in pairs]
    played = listing(f"{new.information} plays {new.labels[cell[new.player]]}" for _, new in pairs)
    for me, (old, new) in enumerate(pairs):
        gains = zip(new.labels, _changes(old, new), strict=True)
        others = listing(f"{name} {gain}" for a, (name, gain) in enumerate(gains) if a != cell[me])
        say = f"{played}. Compared with {new.labels[cell[me]]}, "
        say += f"{new.information} would have got: {others or 'the same'}. Add that to the regrets."
        yield me, f"{say} {_next(new)}"


def _iteration(before: Learned, after: Learned) -> Iterator[tuple[int, str]]:
    """One iteration of CFR, set by set. MIN already meets MAX's new mixtures."""
    pairs = list(zip(before.decisions, after.decisions, strict=True))
    for number in sorted(range(len(pairs)), key=lambda n: pairs[n][0].player):
        old, new = pairs[number]
        mixtures = {b: (b if b.player < new.player else a).mixture for a, b in pairs}
        reach, values = action_values(new, dict(mixtures))
        say = f"{after.game.players[new.player]} at “{new.name}”. "
        if not reach:
            yield number, f"{say}The opponent and chance never lead here, so no regret changes."
            continue
        each = listing(f"{a} {_number(v / reach)}" for a, v in zip(new.labels, values, strict=True))
        mean = sum(p * v for p, v in zip(old.mixture, values, strict=True)) / reach
        say += (
            f"The moves are worth: {each}; the mixture, {_number(mean)}. The opponent and chance "
            f"lead here with probability {reach:.3g}, so each regret changes by that much of "
            f"the difference: {listing(_changes(old, new))}."
        )
        yield number, f"{say} {_next(new)}"


def _changes(old: Decision, new: Decision) -> list[str]:
    return [_number(b - a, "+") for a, b in zip(old.regrets, new.regrets, strict=True)]


def _next(decision: Decision) -> str:
    regretted = [a for a, r in zip(decision.labels, decision.regrets, strict=True) if r > 0]
    if len(regretted) > 1:
        return f"Next time: {listing(regretted, 'or')}, in proportion to their regrets."
    return f"Next time: {regretted[0]}." if regretted else "No regret is positive, so mix evenly."


def regrets_show(method: object, run: Callable[[int], Learned], iterations: int) -> Show:
    """`run(n)` is the method, stopped after n iterations. The first few are told in detail."""
    tree, before = method is cfr, run(0)
    ledger, functions = _Ledger(before), (cfr, walk) if tree else (regret_matching,)
    film = Show(ledger.scene, Listing(f.__code__ for f in functions), "")
    row, told = film.listing.row_of, min(iterations, 2 if tree else _TOLD)
    say = "Nobody has any regrets yet, so every action is as likely as any other."
    film.add(ledger.frame("start", say, row("tree = " if tree else "players, rng"), before))
    for done in range(1, told + 1):
        after = run(done)
        for number, say in (_iteration if tree else _round)(before, after):
            film.jumps.setdefault(str(number), len(film.frames))
            film.add(ledger.frame(f"iteration {done}", say, row(".regrets[action]"), after, number))
        before = after
    stops = takewhile(lambda n: n < iterations, (m * 10**e for e in count() for m in (1, 2, 5)))
    for done in [*(n for n in stops if n > told), iterations]:
        say = f"The average strategy after {done:,} iterations: {(after := run(done))!r}"
        film.add(ledger.frame(f"iteration {done:,}", say, row("return Learned"), after))
    return film
