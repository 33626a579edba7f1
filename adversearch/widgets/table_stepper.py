"""The stepper for payoff tables. Any payoff can be edited, and the method then runs again."""

import inspect
from collections.abc import Callable
from typing import Any

from adversearch.base.exact import write_number
from adversearch.base.words import listing
from adversearch.game import InputError, brief
from adversearch.matrix.dilemma import dilemma_conditions
from adversearch.matrix.game import MatrixGame, checked
from adversearch.matrix.symmetric import symmetric_nash
from adversearch.matrix.zero_sum import solve_zero_sum, zero_sum_value
from adversearch.pictures.matrix import scripts
from adversearch.pictures.matrix.scripts import Script
from adversearch.pictures.matrix.table import TablePicture, hue
from adversearch.pictures.scene import Mark
from adversearch.pictures.show import Frame, Show
from adversearch.pictures.tree_show import legend
from adversearch.steps.listing import Listing
from adversearch.textbook.matrix import iesds, is_prisoners_dilemma, pure_nash, support_enumeration
from adversearch.widgets.stepper import EditableStepper

SCRIPTS: dict[Callable[..., Any], Callable[..., Script]] = {
    iesds: scripts.elimination,
    pure_nash: scripts.marking,
    support_enumeration: scripts.supports,
    symmetric_nash: scripts.symmetric,
    solve_zero_sum: scripts.zero_sum,
    zero_sum_value: scripts.zero_sum,
    is_prisoners_dilemma: scripts.dilemma,
    dilemma_conditions: scripts.dilemma,
}


class TableStepper(EditableStepper):
    """`game` is the game on screen, with any payoffs that were edited."""

    def __init__(
        self,
        algorithm: Callable[..., Any],
        game: Any,
        state: Any = None,
        options: dict[str, Any] | None = None,
    ) -> None:
        if algorithm not in SCRIPTS:
            known = listing((f"adv.{method.__name__}" for method in SCRIPTS), "or")
            name = getattr(algorithm, "__name__", brief(algorithm))
            raise InputError(f"{name} has no steps to show. On a payoff table, step {known}.")
        if state is not None:
            raise InputError("A payoff table has no states. Give options by name: mixed=True.")
        self._write, self._options = SCRIPTS[algorithm], options or {}
        taken = list(inspect.signature(algorithm).parameters)[1:]
        if unknown := self._options.keys() - taken:
            has = f"It has {listing(taken)}." if taken else "Leave it out."
            raise InputError(f"{algorithm.__name__} has no option {min(unknown)}. {has}")
        super().__init__(algorithm.__name__, self._run(checked(game)))

    def _run(self, game: MatrixGame) -> Show:
        if self._write is not scripts.symmetric:  # which draws a small table of its own
            TablePicture(game)  # one that is too large is refused before any solving
        script = self._write(game, **self._options)
        notes = {text for beat in script.beats for n in beat.look.notes for text in n.values()}
        table = TablePicture(
            script.table or game,
            margins=script.margins,
            notes=notes,
            single=script.single,
            workings=[beat.look.working for beat in script.beats],
        )
        code = Listing(function.__code__ for function in script.source)
        show = Show(table.scene(), code, _legend(game, script))
        show.words = {"lines": "Every test", "edit": "Edit a payoff"}
        self._payoffs = {}
        for cell in () if script.table else game.cells():
            for player in table.shown:
                show.scene.targets.append(target := table.payoff_target(player, cell))
                show.editable[target.key] = write_number(game.outcome(cell)[player])
                self._payoffs[target.key] = player, cell
        before: dict[str, Mark] = {}
        earlier: tuple[tuple[str, str], ...] = ()
        self._places = {}
        for beat in script.beats:
            now = table.changes(beat.look)
            marks = table.undo(before) | now
            variables = tuple((*pair, pair not in earlier) for pair in beat.variables)
            focus = next((f"pay{p}{cell}" for p, cell in beat.look.lit), "")
            for place in beat.about:
                self._places[place] = len(show.events)
                if self._write is scripts.elimination and place[0] < 2:
                    show.scene.targets.append(target := table.name_target(*place))
                    show.jumps[target.key] = len(show.frames)
                    focus = focus or target.key
            show.add(
                Frame(beat.kind, beat.say, marks, focus, code.row_of(beat.line), "", variables)
            )
            before, earlier = now, beat.variables
        self.game, self._single = game, script.single
        return show

    def opened_at(self, place: Any) -> "TableStepper":
        """At a step's number, or at the step about a (player, action). None is the start."""
        self.index = place if isinstance(place, int) else self._places.get(place, 0)
        return self

    @property
    def example(self) -> MatrixGame:
        return self.game

    def _edited(self, key: str, text: str) -> MatrixGame:
        player, cell = self._payoffs[key]
        game = self.game.with_payoff(player, cell, text)
        if self._single:  # the unwritten payoff follows, so that the sum stays the same
            game = game.with_payoff(1, cell, sum(self.game.outcome(cell)) - game.outcome(cell)[0])
        return game


def _legend(game: MatrixGame, script: Script) -> str:
    """Only what this run shows."""
    box, looks = ((2.0, 2.0), (24.0, 18.0)), [beat.look for beat in script.beats]
    used = [any(getattr(look, part) for look in looks) for part in ("lit", "beaten", "framed")]
    keys = [
        (words, [Mark("box", box, style)])
        for words, style, on in zip(
            script.words, ("here", "reason", "other-done"), used, strict=True
        )
        if on
    ]
    for p, who in enumerate(game.players if any(look.best for look in looks) else ()):
        ring = Mark("oval" if p == 1 else "box", box, f"{hue(p)}-piece")
        keys.append((f"{who}'s best response", [ring]))
    return legend(keys)
