"""What a tree, or a game with secrets, is played on. The page holds only what you may know."""

from adversearch.base.exact import show
from adversearch.base.limits import LimitError
from adversearch.base.words import counted, listing
from adversearch.game import CHANCE, Action, Game, State, shorten, view_of
from adversearch.games.graph import GameGraph
from adversearch.pictures.scene import Scene, around
from adversearch.pictures.surfaces import Clicks, Notes, Surface
from adversearch.pictures.trees import TreePicture
from adversearch.steps.story import Shown

_MOST_NODES = 100  # in a tree that is drawn to be played on


class SecretSurface(Surface):
    """Until the end, it gives `information` on your turn, and nothing else."""

    def hides(self, state: State) -> bool:
        return self.game.keeps_secrets and not self.game.is_terminal(state)

    def scene(self, state: State, before: State, notes: Notes, held: Clicks) -> Scene | None:
        return None if self.hides(state) else super().scene(state, before, notes, held)

    def words(self, state: State) -> str:
        if not self.hides(state):
            return super().words(state)
        yours = self.game.to_move(state) == self.you
        return shorten(f"You know: {self.game.information(state)}", 300) if yours else ""

    def tell(self, state: State, action: Action, who: str, you: int) -> str:
        unseen = self.game.to_move(state) != you and self.hides(self.game.result(state, action))
        return "" if unseen else super().tell(state, action, who, you)

    def verdict(self, state: State, you: int) -> str:
        if self.game.opposed:
            return super().verdict(state, you)
        scores = [show(self.game.utility(state, p)) for p in range(len(self.game.players))]
        others = (f"{who} gets {scores[p]}" for p, who in enumerate(self.game.players) if p != you)
        return listing([f"You get {scores[you]}", *others]) + "."


class TreeSurface(SecretSurface):
    """The path so far or, where that is hidden, every node that you might be at."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        try:
            self.picture = TreePicture(GameGraph(game, game.initial, _MOST_NODES, "drawn"))
            self.drawn = not self._board(game.initial)
        except LimitError:
            self.drawn = False

    def scene(self, state: State, before: State, notes: Notes, held: Clicks) -> Scene | None:
        if not self.drawn:
            return super().scene(state, before, notes, held)
        game, vertices = self.game, self.picture.vertices
        if self.hides(state):
            mine = (v for v in vertices if v.children and v.mover == self.you)
            here, line = [v for v in mine if view_of(game, v.state) == view_of(game, state)], []
        else:
            line = [v for v in vertices if v.state == state[: len(v.state)]]
            here = line[-1:]
        scene = self.picture.scene(dict.fromkeys(line, Shown("done", "solution")))
        glows = {f"at{n}": self.picture.pointers(v, None)["here"] for n, v in enumerate(here)}
        return Scene(scene.width, scene.height, scene.description, glows | scene.marks)

    def words(self, state: State) -> str:
        if self.drawn and self.hides(state):
            return "All that you know is that you are at a lit node."
        return super().words(state)


class KuhnSurface(Surface):
    """The opponent's card is turned over only at a showdown."""

    hands = chips = 0  # yours, since the cell was run

    def scene(self, state: State, before: State, notes: Notes, held: Clicks) -> Scene:
        showdown = self.game.is_terminal(state) and "fold" not in state.moves
        seats = {"You": self.you, "Opponent": 1 - self.you}
        scene, said = Scene(264, 122), []
        for index, (who, seat) in enumerate(seats.items()):
            x, seen = 44 + 146 * index, state.cards and (seat == self.you or showdown)
            card = state.cards[seat] if seen else "?"
            stake = 1 + bool({"bet", "call"} & set(state.moves[seat::2]))
            scene.text(x, 12, "small-strong", who)
            scene.box(*around(x, 70, 64, 88), "leaf-unseen" if seen else "leaf-done")
            scene.text(x, 70, "letter22", card)
            for chip in range(stake):
                scene.oval(*around(x + 54, 100 - 28 * chip, 24, 24), "here")
            said.append(f"{who}: card {card}, {counted(stake, 'chip')} staked.")
        scene.description = " ".join(said)
        return scene

    def words(self, state: State) -> str:
        if not self.hands:
            return "K beats Q beats J. A bet or a call costs one more chip."
        lead = (
            "level" if not self.chips else f"{abs(self.chips)} {'up' if self.chips > 0 else 'down'}"
        )
        return f"After {counted(self.hands, 'hand')} you are {lead}."

    def tell(self, state: State, action: Action, who: str, you: int) -> str:
        if self.game.is_terminal(after := self.game.result(state, action)):
            self.hands, self.chips = self.hands + 1, self.chips + int(self.game.utility(after, you))
        if (mover := self.game.to_move(state)) == CHANCE:
            return ""
        return f"You {action}." if mover == you else f"The opponent {action}s."

    def verdict(self, state: State, you: int) -> str:
        chips = int(self.game.utility(state, you))
        return f"You {'win' if chips > 0 else 'lose'} {counted(abs(chips), 'chip')}."
