"""The surface that a game is played on: its picture, and which clicks make which move."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from adversearch.game import Action, Board, Game, State, shorten
from adversearch.games.grid import GridGame
from adversearch.games.nim import Nim
from adversearch.games.pig import Pig
from adversearch.pictures.boards import board_scene, cell_numbers, middle
from adversearch.pictures.scene import Scene, Target, around


class Note(NamedTuple):
    """A move's value for the reader, if values are on show."""

    text: str = ""
    outcome: Literal["won", "drawn", "lost", "open"] = "open"


Clicks = tuple[str, ...]  # the keys of targets, in the order in which they are clicked
Notes = Mapping[Action, Note]  # of each move on offer
_PIPS = (), (4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8)


class Surface:
    """For any game: its board or the state in words, and a button for each move."""

    buttons = True
    either_side = True  # whether the reader may choose who starts
    you = 0  # the reader's seat
    confirm = ""  # the label of a button that makes a move built up by clicks

    def __init__(self, game: Game) -> None:
        self.game = game

    def clicks(self, state: State, action: Action) -> list[Clicks]:
        """The sequences of targets that make the move."""
        return []

    def scene(self, state: State, before: State, notes: Notes, held: Clicks) -> Scene | None:
        """`held` is a move's first clicks."""
        board, earlier = self._board(state), self._board(before)
        return board_scene(board, _cell_size(board), earlier) if board else None

    def _board(self, state: State) -> Board:
        return Board.of(self.game.appearance(state).board)

    def build(self, state: State, key: str) -> Action | None:
        """Take a click toward a move that `actions` need not list, and return it when confirmed."""
        return None

    def words(self, state: State) -> str:
        return shorten(self.game.appearance(state).note, 300)

    def tell(self, state: State, action: Action, who: str, you: int) -> str:
        return f"{who}: {self.game.action_label(state, action) or f'move {action}'}."

    def worth(self, state: State, action: Action) -> str:
        """A move's value in the game's own terms, where a number would not do."""
        return ""

    def verdict(self, state: State, you: int) -> str:
        scores = [self.game.utility(state, player) for player in range(len(self.game.players))]
        yours = scores.pop(you)
        best = max(scores, default=0)
        return "You win." if yours > best else "You lose." if yours < best else "It is a draw."


class NimSurface(Surface):
    MOST, PER_ROW = 120, 10

    def clicks(self, state: State, action: Action) -> list[Clicks]:
        return [(f"object{state.objects - action}",)]

    def scene(self, state: State, before: State, notes: Notes, held: Clicks) -> Scene | None:
        total = max(self.game.initial.objects, state.objects)
        if total > self.MOST:
            return None
        width, rows = min(total, self.PER_ROW), -(-total // self.PER_ROW)
        scene = Scene(40 * width + 4, 42 * rows + 4, f"A heap of {state.objects}.")
        for index in range(total):
            x, y = 22 + 40 * (index % width), 23 + 42 * (index // width)
            there, amount = index < state.objects, state.objects - index
            style, ink = "counter-offered" if amount in notes else "counter", "counter-text"
            if not there:
                style = "here" if index < before.objects else "leaf-pruned"  # lit if just taken
            elif amount in notes and notes[amount].text:
                style, ink = f"move-{notes[amount].outcome}", "text"
            scene.oval(*around(x, y, *[32 if there else 20] * 2), style)
            scene.text(x, y, ink, str(index + 1) * there)
            if amount in notes:
                scene.targets.append(
                    Target(f"object{index}", around(x, y, 40, 42), f"take {amount}")
                )
        return scene

    def words(self, state: State) -> str:
        assert isinstance(self.game, Nim)
        if self.game.is_terminal(state):
            return "No move is left, and whoever made the last one wins."
        amounts = shorten(" or ".join(map(str, self.game.take)), 60)
        return f"{state.objects} left. Take {amounts}; whoever makes the last move wins."


class PigSurface(Surface):
    """The die, and a bar for each player from nothing to the goal."""

    game: Pig

    def scene(self, state: State, before: State, notes: Notes, held: Clicks) -> Scene:
        game, left, length = self.game, 80, 204
        scene = Scene(left + length + 4, 126, f"Pig: {game.appearance(state).note}.")
        scene.text(left + length, 117, "small-muted", f"goal {game.goal}", "end")
        for player, hue in enumerate(("max", "min")):
            y, banked = 36 + 56 * player, state.banked[player]
            pot = state.pot * (player == state.player)
            safe, risked = (left + length * min(1, n / game.goal) for n in (banked, banked + pot))
            score = f"{banked} banked" + f" + {pot} at risk" * bool(pot)
            scene.text(left, y - 24, f"{hue}-text", game.players[player], "start")
            scene.text(left + 40, y - 24, "small", score, "start")
            scene.box((left, y - 13), (left + length, y + 13), "grid")
            scene.box((left, y - 13), (safe, y + 13), f"{hue}-done")
            scene.box((safe, y - 13), (risked, y + 13), "pill-bound")
        scene.box(*around(34, 64, 56, 56), "stone-O")
        for pip in _PIPS[self._rolled(state, before)]:
            scene.oval(*around(*middle(pip, 3, (10, 40), 16), 10, 10), "stone-X")
        if not self._rolled(state, before):
            scene.text(34, 64, "black32", "?")
        return scene

    def _rolled(self, state: State, before: State) -> int:
        """The face that led here, or 0 if the last move was no roll."""
        faces = range(1, 7) if before.rolling else ()
        return next((face for face in faces if self.game.result(before, face) == state), 0)

    def words(self, state: State) -> str:
        game = self.game
        turn = min(game.turns, game.turns - (state.turns - 1) // 2)
        return f"Turn {turn} of {game.turns}. A 1 loses what is at risk; holding banks it."

    def tell(self, state: State, action: Action, who: str, you: int) -> str:
        who = "You" if state.player == you else "They"
        if action == "hold":
            return f"{who} hold, and bank {state.pot}."
        return f"{who} roll a {action}." if state.rolling else ""


def pig_scene(game: Pig) -> Scene:
    return PigSurface(game).scene(game.initial, game.initial, {}, ())


class GridSurface(Surface):
    buttons = False
    game: GridGame

    def clicks(self, state: State, action: Action) -> list[Clicks]:
        return [tuple(f"cell{cell}" for cell in way) for way in self.game.cells_for(state, action)]

    def words(self, state: State) -> str:
        return self.game.remark(state) or super().words(state)

    def _board(self, state: State) -> Board:
        """Chess is seen from the reader's side."""
        board = super()._board(state)
        if not (board.chess and self.you):
            return board
        rows = (row[::-1] for row in reversed(board))
        return Board(rows, files=board.files[::-1], ranks=board.ranks[::-1], chess=True)

    def scene(self, state: State, before: State, notes: Notes, held: Clicks) -> Scene:
        board = self._board(state)
        size = _cell_size(board)
        scene = board_scene(board, size, self._board(before))
        ends: dict[str, tuple[str, Note]] = {}  # from the key that ends a move to its name and note
        starts = set[str]()
        for action, note in notes.items():
            for index, way in enumerate(self.clicks(state, action)):
                if way[:-1] == held:
                    ends[way[-1]] = self.game.action_label(state, action), Note() if index else note
                elif len(way) > 1:
                    starts.add(way[0])
        cells = range(len(board) * board.width)
        for place, cell in enumerate(reversed(cells) if board.chess and self.you else cells):
            (x, y), key = middle(place, board.width, (4, 4), size), f"cell{cell}"
            if key in held:
                scene.box(*around(x, y, size - 6, size - 6), "edge-reason")
            if key in ends or key in starts:
                title, note = ends.get(key, (f"pick up the piece on cell {cell}", Note()))
                corners = around(x, y, size - 2, size - 2)
                scene.targets.append(Target(key, corners, f"{title} {note.text}".strip()))
                if note.text and board.chess:  # low down, since the cell may hold a piece
                    scene.box(*around(x, y + 15, size - 2, 16), f"move-{note.outcome}")
                    scene.text(x, y + 15, "small", note.text.split()[0])
                elif note.text:
                    scene.oval(*around(x, y, size * 0.8, size * 0.8), f"move-{note.outcome}")
                    lines = note.text.split(maxsplit=1)
                    for n, line in enumerate(lines):
                        scene.text(x, y + 14 * n - 7 * (len(lines) - 1), "small-strong", line)
                elif held and key in ends:
                    scene.oval(*around(x, y, 12, 12), "arrow")
        if not board.files:  # moves are told by these numbers
            scene.add(*cell_numbers(board, (4, 4), size))
        return scene


def _cell_size(board: Board) -> int:
    usual = 48 if board.chess else 88 if len(board) <= 3 else 64 if board.width <= 5 else 54
    return max(24, min(usual, 448 // len(board), 720 // max(1, board.width)))
