"""The stepper widget."""

import os
from collections.abc import Callable
from typing import Any

import traitlets

from adversearch.base import limits
from adversearch.game import Game, InputError, Path, State, brief
from adversearch.pictures.show import Show
from adversearch.pictures.tree_show import tree_show
from adversearch.steps.frames import is_ours
from adversearch.steps.trace import Trace
from adversearch.steps.watcher import Allowance
from adversearch.widgets.saving import embedded, save
from adversearch.widgets.widget import EXPORTING, Widget, static, still_html
from adversearch.wrappers import Wrapper, bare, innermost

STEPPED = Allowance(limits.DRAWN_NODES, limits.DRAWN_VISITS, done="stepped or drawn", quiet=True)


class Stepper(Widget):
    """Plays a show. `len()` is its number of steps, and `index` is the one on screen."""

    _esm = static("guard.js") + static("stepper.js")
    data = traitlets.Unicode("").tag(sync=True)
    index = traitlets.Any(0).tag(sync=True)
    starts_bare = False  # if so, the stored picture is of the last step

    def __init__(self, name: str, show: Show) -> None:
        self.name, self.show = name, show
        super().__init__()
        self.data = show.to_json()

    @traitlets.validate("index")
    def _within_the_show(self, proposal: Any) -> int:
        index, steps = proposal["value"], len(self)
        if not hasattr(index, "__index__") or not -steps <= index < steps:
            raise InputError(f"index must be from 0 to {steps - 1}, not {brief(index)}.")
        return int(index) % steps

    def __len__(self) -> int:
        return len(self.show.events)

    @property
    def sentence(self) -> str:
        """Why the current step happens."""
        return self.show.frames[self.show.events[int(self.index)]].say

    def still(self) -> str:
        exporting = EXPORTING in os.environ  # on paper, where nothing steps, the end says most
        shown = self.index or (-1 if exporting or self.starts_bare else 0)
        scene, said = self.show.scene_at(shown), self.show.frames[self.show.events[shown]].say
        if exporting:
            return embedded(self.show, self.index, still_html(scene, said, ""))
        return still_html(scene, said, "step through it")

    def save(
        self, path: str | os.PathLike[str], *, caption: bool = True, every_step: bool = False
    ) -> None:
        """Write a page that steps (.html), this step (.svg, .png, .pdf) or the whole run (.gif).

        `caption=False` leaves the sentence out of a picture, and `every_step=True` gives a .pdf
        a 16:9 page for each step.
        """
        save(self.show, self.name, self.index, path, caption, every_step)

    def __repr__(self) -> str:
        return f"<Stepper: {self.name}, step {self.index + 1} of {len(self)}>"


class EditableStepper(Stepper):
    """A leaf or a payoff can be edited, and the method then runs again."""

    # Takes the edited example in place of `load`, where something else has to follow it too.
    on_edit: Callable[["EditableStepper", Any], None] | None = None

    @property
    def example(self) -> Any:
        """The tree or table that edits change."""
        raise NotImplementedError

    def _edited(self, key: str, text: str) -> Any:
        raise NotImplementedError

    def _run(self, example: Any) -> Show:
        raise NotImplementedError

    def respond(self, message: dict[str, Any]) -> None:
        if message["key"] not in self.show.editable:
            raise InputError("The picture has changed. Choose again what to edit.")
        (self.on_edit or EditableStepper.load)(self, self._edited(message["key"], message["text"]))

    def load(self, example: Any) -> None:
        """Run on another example, and stay at the same step, or at the end."""
        at_end = self.index == len(self) - 1
        self.show = self._run(example)
        with self.hold_sync():
            self.data = self.show.to_json()
            self.index = len(self) - 1 if at_end else min(self.index, len(self) - 1)


class TreeStepper(EditableStepper):
    def __init__(
        self,
        algorithm: Callable[..., Any],
        game: Game,
        state: State,
        options: dict[str, Any],
        run: Trace | None = None,
    ) -> None:
        show = self._shown(run or Trace(algorithm, game, state, options, STEPPED))
        super().__init__(self.trace.name, show)

    def _shown(self, run: Trace) -> Show:
        ours = is_ours(run.algorithm)
        if ours and isinstance(run.record.error, InputError):
            raise run.record.error  # the fault is in the game, and there is no bug to step to
        show, self._vertices = tree_show(run.story)
        self.trace = run
        return show

    @property
    def game(self) -> Game:
        """The game on screen, with any leaves that were edited."""
        return self.trace.game

    def go_to(self, path: Path, *, choosing: bool = False) -> None:
        """Show the step at which a node is entered or pruned, or else first weighs a child."""
        steps = [(step.kind, step.path) for step in self.trace.steps]
        if choosing and ("update", path) in steps:
            self.index = steps.index(("update", path))
            return
        key = next((key for key, vertex in self._vertices.items() if vertex.path == path), "")
        self.index = self.show.events.index(self.show.jumps.get(key, self.show.events[-1]))

    @property
    def example(self) -> Any:
        return innermost(self.game)

    def _edited(self, key: str, text: str) -> Any:
        return self.example.with_leaf(bare(self._vertices[key].state), text)

    def _run(self, example: Any) -> Show:
        old = self.trace
        game = old.game.around(example) if isinstance(old.game, Wrapper) else example
        return self._shown(Trace(old.algorithm, game, old.state, old.options, STEPPED))
