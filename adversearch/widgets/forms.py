"""A form shows a question's picture and boxes, and holds what has been clicked and typed."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from adversearch.game import Path
from adversearch.games.graph import Vertex
from adversearch.matrix.game import Cell
from adversearch.pictures.matrix.table import Look, Move, TablePicture
from adversearch.pictures.scene import Scene, Target
from adversearch.pictures.svg import plain
from adversearch.pictures.trees import TreePicture
from adversearch.practice.quizzes.question import AnsweredBy, Question
from adversearch.practice.quizzes.readers import labelled_graph, leaves
from adversearch.practice.quizzes.working import PARTS, field_name
from adversearch.steps.story import Shown
from adversearch.widgets.widget import button, button_bar, scrolling


class Form:
    """Text boxes under the picture. The other forms are answered by clicks."""

    nudge = ""  # what to do, said when `entered` is None

    def __init__(self, question: Question) -> None:
        self.question = question
        self.boxes = question.boxes or {"answer": question.blanks[0]}
        self.fields: dict[str, str] = {}

    def click(self, key: str) -> None:
        """A target or a button of the form's own was pressed."""

    def entered(self) -> Any:
        """The answer so far, as the question reads it, or None if nothing is marked."""
        texts = {name: self.fields.get(name, "") for name in self.boxes}
        return texts.get("answer", texts)

    def written(self) -> list[str]:
        """That answer as on paper: one text, or one for each of the question's blanks."""
        return [self.fields.get(name, "") for name in self.boxes]

    def working(self) -> Any:
        return None

    def scene(self) -> Scene | None:
        """The picture, as the clicks have left it."""
        return self.question.picture and replace(self.question.picture, targets=[])

    def html(self, marks: Mapping[str, bool]) -> str:
        """`marks` says which fields were right at the last check."""
        return scrolling(self.scene(), tabbed=True) + self.controls(marks)

    def controls(self, marks: Mapping[str, bool]) -> str:
        size, wide = 22 if len(self.boxes) == 1 else 5, self.question.wide
        first, *rest = (
            f"<label>{plain(label)} {self.box(name, label, 30 if name in wide else size)}</label>"
            for name, label in self.boxes.items()
        )
        return f"<p>{first}</p>" + f"<p>{' &ensp; '.join(rest)}</p>" * bool(rest)

    def box(self, name: str, label: str, size: int) -> str:
        return (
            f'<input data-field="{plain(name)}" data-enter="check" style="--size:{size}" '
            f'autocomplete="off" aria-label="{plain(label)}" '
            f'value="{plain(self.fields.get(name, ""))}">'
        )


class _ChoiceForm(Form):
    nudge = "Press the button that gives your answer."
    chosen: str | None = None

    def click(self, key: str) -> None:
        self.chosen = key

    def entered(self) -> str | None:
        return self.chosen

    def written(self) -> list[str]:
        return [self.question.options[str(self.chosen)]]

    def controls(self, marks: Mapping[str, bool]) -> str:
        options = self.question.options.items()
        return button_bar(*(button(key, label, on=key == self.chosen) for key, label in options))


class _TreeForm(Form):
    def __init__(self, question: Question) -> None:
        super().__init__(question)
        self.graph = labelled_graph(question.game)
        self.drawing = TreePicture(self.graph)
        self.at = {key: vertex for vertex, key in self.drawing.ids.items()}

    def standing(self) -> dict[Vertex, Shown]:
        raise NotImplementedError

    def scene(self) -> Scene:
        """A node and the edge above it are the same target."""
        standing = self.standing()
        scene = self.drawing.scene(standing)
        scene.targets = []
        for kind in ("line", "box"):
            for key, vertex in list(self.at.items())[1:]:
                title = self.drawing.title(vertex) + ", marked" * (vertex in standing)
                points = self.drawing.edge(vertex) if kind == "line" else self.drawing.box(vertex)
                scene.targets.append(Target(key, points, title, kind))
        return scene


class _LineForm(_TreeForm):
    nudge = "Click the edges from the root down to a leaf."
    path: Path = ()

    def click(self, key: str) -> None:
        if key in self.at:
            path = self.at[key].path
            self.path = path[:-1] if path == self.path else path

    def entered(self) -> Path | None:
        return self.path or None

    def written(self) -> list[str]:
        return [", ".join(vertex.name for vertex in (self.graph.root, *self.standing()))]

    def standing(self) -> dict[Vertex, Shown]:
        line = (self.graph.at[self.path[: n + 1]] for n in range(len(self.path)))
        return dict.fromkeys(line, Shown("open", "solution"))

    def controls(self, marks: Mapping[str, bool]) -> str:
        return ""


class _MarkingForm(Form):
    """Any number of things are marked. To answer that there are none, a button is pressed."""

    none_label: str
    none = False
    marked: frozenset[Any] = frozenset()
    things: dict[str, frozenset[Any]]  # what each target marks, by its key

    def click(self, key: str) -> None:
        if key == "none":
            self.none, self.marked = not self.none, frozenset()
        elif things := self.things.get(key):
            self.none = False
            self.marked = self.marked - things if things <= self.marked else self.marked | things

    def entered(self) -> Any:
        return self.answer() if self.marked or self.none else None

    def answer(self) -> Any:
        return sorted(self.marked)

    def controls(self, marks: Mapping[str, bool]) -> str:
        return button_bar(button("none", self.none_label, on=self.none))


class _BranchesForm(_TreeForm, _MarkingForm):
    """What is marked is the leaves under the pruned branches."""

    none_label = "Nothing is pruned"
    nudge = f'Click the pruned branches, or press "{none_label}".'
    with_working = False

    def __init__(self, question: Question) -> None:
        super().__init__(question)
        self.things = {key: leaves(vertex) for key, vertex in self.at.items()}
        self.inner = [vertex for vertex in self.graph.at.values() if vertex.children]

    def click(self, key: str) -> None:
        self.with_working ^= key == "working"
        super().click(key)

    def written(self) -> list[str]:
        cut = (vertex for vertex, shown in self.standing().items() if shown.edge == "cut")
        return [", ".join(v.name for v in sorted(cut, key=lambda v: v.path)) or "none"]

    def working(self) -> dict[Path, list[str]]:
        return {
            vertex.path: [self.fields.get(field_name(vertex, part), "") for part in PARTS]
            for vertex in self.inner
            if self.with_working
        }

    def standing(self) -> dict[Vertex, Shown]:
        standing: dict[Vertex, Shown] = {}
        for vertex in list(self.graph.at.values())[1:]:  # parents come first
            if leaves(vertex) <= self.marked:
                standing[vertex] = Shown("pruned", "pruned" if vertex.parent in standing else "cut")
        return standing

    def controls(self, marks: Mapping[str, bool]) -> str:
        switches = button_bar(
            button("none", self.none_label, on=self.none),
            button("working", "Fill in my working (optional)", on=self.with_working)
            * bool(self.question.working),
        )
        if not self.with_working:
            return switches
        cards = ""
        for vertex in self.inner:
            cards += f"<span><b>{plain(vertex.name)}</b>"
            for part, sign in zip(PARTS, "vαβ", strict=True):
                name = field_name(vertex, part)
                mark = {True: "✓", False: "✗", None: ""}[marks.get(name)]
                box = self.box(name, f"{part} of {vertex.name}", 2)
                cards += f'<label data-mark="{mark}">{sign}{box}</label>'
            cards += "</span>"
        note = (
            "Give each node's value v, α and β as they stand when it returns, after its last child "
            "has updated them. Writing a MAX node's running value as α, and a MIN node's as β, is "
            "accepted too. Type inf for ∞. Empty boxes are not marked."
        )
        return f'{switches}<p class="adv-note">{note}</p><div class="adv-working">{cards}</div>'


class _TableForm(_MarkingForm):
    def __init__(self, question: Question) -> None:
        super().__init__(question)
        self.table = TablePicture(question.game)
        self.things = {target.key: frozenset([thing]) for target, thing in self.targets().items()}

    def targets(self) -> Mapping[Target, Any]:
        raise NotImplementedError

    def look(self) -> Look:
        raise NotImplementedError

    def scene(self) -> Scene:
        scene = self.table.scene(self.look())
        scene.targets += self.targets()
        return scene


class _ActionsForm(_TableForm):
    """A click on an action's name strikes it out. The answer is what each player has left."""

    none_label = "Everything survives"
    nudge = f'Click the names of the actions that go, or press "{none_label}".'

    def targets(self) -> dict[Target, Move]:
        moves = [(p, a) for p, count in enumerate(self.question.game.shape) for a in range(count)]
        return {self.table.name_target(*move): move for move in moves}

    def look(self) -> Look:
        return Look(struck=sorted(self.marked))

    def answer(self) -> list[list[int]]:
        shape = self.question.game.shape
        return [[a for a in range(shape[p]) if (p, a) not in self.marked] for p in (0, 1)]

    def written(self) -> list[str]:
        left = zip(self.question.game.actions, self.answer(), strict=True)
        return [", ".join(names[action] for action in kept) for names, kept in left]


class _CellsForm(_TableForm):
    none_label = "There is none"
    nudge = f'Click the cells, or press "{none_label}".'

    def targets(self) -> dict[Target, Cell]:
        return {self.table.cell_target(cell): cell for cell in self.question.game.cells()}

    def look(self) -> Look:
        return Look(framed=self.marked)

    def written(self) -> list[str]:
        return [", ".join(map(self.question.game.cell_name, self.answer())) or "none"]


FORMS: dict[AnsweredBy, type[Form]] = {
    AnsweredBy.TYPING: Form,
    AnsweredBy.CHOICE: _ChoiceForm,
    AnsweredBy.LINE: _LineForm,
    AnsweredBy.BRANCHES: _BranchesForm,
    AnsweredBy.ACTIONS: _ActionsForm,
    AnsweredBy.CELLS: _CellsForm,
}
