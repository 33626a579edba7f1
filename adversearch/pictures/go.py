"""Go to play on: the count, a group's liberties, and why a point is forbidden."""

from adversearch.base.exact import show
from adversearch.base.words import counted
from adversearch.game import Action, State
from adversearch.games.go import PASS, Go
from adversearch.pictures.boards import board_scene, middle
from adversearch.pictures.scene import Scene, Target, around
from adversearch.pictures.surfaces import Clicks, Note, Notes, Surface


class GoSurface(Surface):
    """Any point can be clicked. One that is no move is explained."""

    buttons, confirm = False, "Pass"
    game: Go
    _asked: tuple[State, int] = (None, 0)  # the state in which such a point was clicked, and which

    def build(self, state: State, key: str) -> Action | None:
        cells = {f"cell{cell}": cell for cell in range(self.game.size**2)}
        move = {"confirm": PASS, **cells}.get(key)
        legal = move in self.game.actions(state)
        self._asked = (None, 0) if legal or key not in cells else (state, cells[key])
        return move if legal else None

    def _liberties(self, state: State) -> list[int]:
        where, cell = self._asked
        on_a_stone = where is state and "".join(state.rows())[cell] != "."
        return self.game.liberties(state, cell) if on_a_stone else []

    def scene(self, state: State, before: State, notes: Notes, held: Clicks) -> Scene:
        game, size = self.game, min(64, 330 // self.game.size)
        scene = board_scene(state.rows(), size, before.rows())
        areas = game.areas(state) if state.passes else ([], [])
        liberties = self._liberties(state)
        for cell, stone in enumerate("".join(state.rows())):
            x, y = middle(cell, game.size, (4, 4), size)
            for owner, area in zip("XO", areas, strict=True):
                if stone == "." and cell in area:
                    scene.block(*around(x, y, size / 4, size / 4), f"stone-{owner}")
            if cell in liberties:
                scene.oval(*around(x, y, size / 2.5, size / 2.5), "prior")
            if notes:
                if stone == "." and cell not in notes:
                    scene.line(*around(x, y, size / 3, size / 3), "on-O")
                    scene.line(*around(x, y, size / 3, -size / 3), "on-O")
                if note := notes.get(cell, Note()).text:  # a minus sign would be lost in the line
                    scene.block(*around(x, y, min(size, 46), 16), "wood")
                scene.text(x, y, "wood-text", note if size > 48 else note.replace("0.", "."))
                title = f"{game.action_label(state, cell)} {note}".strip()
                scene.targets.append(Target(f"cell{cell}", around(x, y, size - 2, size - 2), title))
        return scene

    def words(self, state: State) -> str:
        game, (where, cell) = self.game, self._asked
        if liberties := self._liberties(state):
            group = f"The group at {game.action_label(state, cell)}"
            return f"{group} has {len(liberties)} {'liberties' if liberties[1:] else 'liberty'}."
        if where is state:
            return game.objection(state, cell)
        black, white = map(len, game.areas(state))
        when = "The count" if game.is_terminal(state) else "If the game ended now"
        total = f"{white} + {show(game.komi)} komi = {show(white + game.komi)}"
        warning = " One more pass ends it." if state.passes == 1 else ""
        return f"{when}: Black {black}, White {total}.{warning}"

    def tell(self, state: State, action: Action, who: str, you: int) -> str:
        after, other = self.game.result(state, action), 1 - state.player
        taken = (state.stones[other] ^ after.stones[other]).bit_count()
        capture = f", capturing {counted(taken, 'stone')}" * bool(taken)
        return f"{who}: {self.game.action_label(state, action)}{capture}."
