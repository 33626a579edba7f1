"""`cases`, and how they show in a notebook: a picture, a list, and a stepper for each."""

from itertools import islice
from typing import Any

from adversearch.base.regions import Condition
from adversearch.base.words import counted
from adversearch.matrix.game import MatrixGame
from adversearch.pictures.cases import cases_scene
from adversearch.pictures.svg import image, plain
from adversearch.steps.cases import Case, Cases
from adversearch.steps.forks import Supposition, explore
from adversearch.steps.identity import Function, original
from adversearch.steps.trace import Trace
from adversearch.widgets.step import step
from adversearch.widgets.stepper import STEPPED, Stepper
from adversearch.widgets.table_stepper import SCRIPTS
from adversearch.widgets.widget import Holder, Panel, button, button_bar, scrolling, still_html

_MOST_TELLINGS = 12
Part = tuple[Condition, Supposition]


def cases(algorithm: Function, game: Any, *, given: str = "", **options: Any) -> "ShownCases":
    """Every way in which the algorithm can go on a tree or a table that holds unknowns.

    >>> import adversearch as adv
    >>> found = cases(adv.alphabeta, adv.Tree.parse("[[3,12,8],[x,4,6],[14,5,2]]"))
    >>> found.when(pruned=[4, 6])
    x <= 3
    """
    return ShownCases(algorithm, game, given, options)


class ShownCases(Cases):
    def parts(self, case: Case) -> list[Part]:
        """The parts of a case whose steps read alike. A tie, say, may take other words."""

        def tell(supposed: Supposition) -> str:
            game = supposed.bind(self.game)
            if isinstance(game, MatrixGame):
                script = SCRIPTS[original(self.algorithm, SCRIPTS) or self.algorithm]
                return repr(script(game, **self.options).beats)
            story = Trace(self.algorithm, game, None, self.options, STEPPED).story
            return repr([(s.say, s.variables, *s.changes.values()) for s in story.steps])

        told: dict[str, list[Supposition]] = {}
        runs = explore(self.space, case.condition.pieces, tell)
        for supposed, telling in islice(runs, _MOST_TELLINGS):
            told.setdefault(telling, []).append(supposed)
        return [(Condition.of(self.space, [s.region for s in r]), r[0]) for r in told.values()]

    def stepper(self, condition: Condition, supposed: Supposition) -> Stepper:
        """Its first and last sentences say what is supposed."""
        stepper = step(self.algorithm, supposed.bind(self.game), **self.options)
        show = stepper.show
        for i in {show.events[0], show.events[-1]} if condition != "always" else ():
            said = f"Suppose that {condition.shown}. {show.frames[i].say}"
            if i == show.events[-1]:
                said = f"{show.frames[i].say} That is for {condition.shown}."
            show.frames[i] = show.frames[i]._replace(say=said)
        stepper.data = show.to_json()
        return stepper

    def _repr_mimebundle_(self, **_: Any) -> Any:
        return Holder(Chart(self))._repr_mimebundle_()


def _row(case: Case) -> str:
    return f"<b>{plain(case.condition.shown)}</b>: {plain(case.say)}"


class Chart(Panel):
    """The cases. A click on one opens its stepper in their place."""

    def __init__(self, found: ShownCases) -> None:
        self.found, self.conditions = found, [case.condition for case in found]
        self.chosen: int | None = None
        self.parts: list[Part] = []
        self.part = 0
        given = f", given {plain(found.given.shown)}" * bool(found.space.given)
        self.heading = f"{counted(len(found), 'case')}{given}."
        super().__init__()
        self.html = self.render()

    def press(self, key: str, fields: dict[str, str]) -> None:
        index = int(key[4:])
        if key.startswith("part"):
            self.part = min(index, len(self.parts) - 1)
        elif index != self.chosen:
            self.parts, self.chosen, self.part = self.found.parts(self.found[index]), index, 0
        self.holder.show_instead(self.found.stepper(*self.parts[self.part]), self.caption())

    def caption(self) -> str:
        parts = [
            button(f"part{i}", condition.shown, on=i == self.part)
            for i, (condition, _) in enumerate(self.parts)
        ]
        bar = button_bar("<span>Within this case, step through</span>", *parts)
        return _row(self.found[self.chosen or 0]) + bar * (len(parts) > 1)

    def render(self) -> str:
        scene = cases_scene(self.conditions, self.chosen)
        rows = "".join(
            '<label style="display:flex;gap:8px;align-items:baseline;margin:3px;cursor:pointer">'
            f"{button(f'case{i}', str(i + 1), on=i == self.chosen)}<p>{_row(case)}</p></label>"
            for i, case in enumerate(self.found)
        )
        note = " Click one to step through it."
        if scene and len(self.found.space.names) == 2:
            note += " A boundary has the colour of the case that it belongs to."
        return (
            f'<p>{self.heading}<span class="adv-note">{note}</span></p>'
            f'<div style="display:flex;flex-wrap:wrap;gap:0 16px">{scrolling(scene)}'
            '<div style="flex:1 1 380px;max-height:300px;overflow:auto">'
            f"{rows}</div></div>"
        )

    def still(self) -> str:
        scene = cases_scene(self.conditions)
        rows = "".join(f"<li>{_row(case)}</li>" for case in self.found)
        picture = f"<p>{self.heading}</p>{image(scene) if scene else ''}<ol>{rows}</ol>"
        return picture + still_html(None, "", "step through a case")

    def __repr__(self) -> str:
        return repr(self.found)
