"""A game to play by clicking, against any agent."""

import math
import random
from collections.abc import Callable
from functools import singledispatch
from typing import Any, NamedTuple

from adversearch.base.exact import show
from adversearch.game import (
    CHANCE,
    MAX,
    Action,
    Game,
    InputError,
    State,
    listed_actions,
    shorten,
    starting_state,
)
from adversearch.games.go import Go
from adversearch.games.grid import GridGame
from adversearch.games.kuhn import KuhnPoker
from adversearch.games.nim import Nim
from adversearch.games.pig import Pig
from adversearch.games.pirates import Pirates
from adversearch.games.tree import Tree
from adversearch.matches.agents import Agent, Opinion, Opponent
from adversearch.pictures.go import GoSurface
from adversearch.pictures.pirates import PiratesSurface
from adversearch.pictures.scene import Scene
from adversearch.pictures.secret_surfaces import KuhnSurface, SecretSurface, TreeSurface
from adversearch.pictures.surfaces import Clicks, GridSurface, NimSurface, Note, PigSurface, Surface
from adversearch.pictures.svg import plain
from adversearch.widgets.review import Review, can_review
from adversearch.widgets.widget import Panel, button, button_bar, scrolling, static, still_html
from adversearch.wrappers import Cutoff, Wrapper

_MOST_REPLIES = 1_000  # in a row, without a turn for the reader


def play(game: Game, opponent: Agent | None = None, *, state: State | None = None) -> "LiveGame":
    """Play against `opponent(game, state) -> action`, or against the built-in opponent.

    That one is perfect where the game is small, and otherwise searches for under a second.
    The perfect Teeko player is `adv.solve_teeko()`. Nim, tic-tac-toe and Teeko end with a review.
    """
    return LiveGame(game, opponent, starting_state(game, state))


@singledispatch
def _surface_for(game: Game) -> Surface:
    return SecretSurface(game) if game.keeps_secrets else Surface(game)


_surface_for.register(GridGame, GridSurface)
_surface_for.register(Go, GoSurface)
_surface_for.register(KuhnPoker, KuhnSurface)
_surface_for.register(Tree, TreeSurface)
_surface_for.register(Nim, NimSurface)
_surface_for.register(Pig, PigSurface)
_surface_for.register(Pirates, PiratesSurface)


def _cut_off(game: Game) -> bool:
    """Whether it may end in a mere estimate."""
    return isinstance(game, Cutoff) or (isinstance(game, Wrapper) and _cut_off(game.game))


def _toned(note: Note, html: str) -> str:
    return f'<span data-outcome="{note.outcome}">{html}</span>' if note.text else html


class Turn(NamedTuple):
    state: State
    said: str = ""  # how the game came here


class LiveGame(Panel):
    _css = Panel._css + static("play.css")

    def __init__(self, game: Game, opponent: Agent | None, start: State) -> None:
        self.game, self.start = game, start
        self.table, self.opponent = _surface_for(game), Opponent(game, opponent, start)
        self.first = MAX if game.to_move(start) == CHANCE else game.to_move(start)
        self.you, self.showing_values = self.first, False
        self.history = [Turn(start)]
        self.held: Clicks = ()
        self.review: Review | None = None
        self.aside: Callable[[State], Scene] | None = None  # a second picture, beside the board
        self.busy = ""  # what Python is doing, while the reader waits
        self._values: dict[State, dict[Action, Note]] = {}
        self._counted: set[State] = set()  # where some value says how long the game will last
        super().__init__()
        self._reply()
        self.busy = ""
        self.html = self.render()

    @property
    def state(self) -> State:
        return self.history[-1].state

    def press(self, key: str, fields: dict[str, str]) -> None:
        before, held, self.held = list(self.history), self.held, ()
        review, self.review = self.review, None
        if key == "review":
            if review is None and self._over() and can_review(self.game):
                self.review = Review(self.table, [turn.state for turn in self.history], self.you)
        elif review and key in ("earlier", "later"):
            self.review = review
            review.turn(1 if key == "later" else -1)
        elif review and review.slip and key == "retry":
            del self.history[review.slip.ply + 1 :]
        elif key in ("you", "opponent"):
            self.you = self.first if key == "you" else (self.first + 1) % len(self.game.players)
            self.history = [Turn(self.start)]
        elif key == "again":
            self.history = [Turn(self.start)]
        elif key in ("undo", "values") and self.game.keeps_secrets:
            pass  # either would give the secret away
        elif key == "undo":
            del self.history[self._last_choice() or len(self.history) :]
        elif key == "values":
            self.showing_values = not self.showing_values
        else:
            self._click(key, held)
        moved = self.history != before
        try:
            self._reply()
            self._think()
        finally:
            if self.busy or (moved and key != "undo"):
                self.edition += 1  # clicks made meanwhile were meant for a board that is gone
            self.busy = ""

    def _wait(self, doing: str) -> None:
        """Show the board as it stands, with nothing to click."""
        if self.busy != doing:
            self.busy = doing
            self.html = self.render()

    def think_again(self) -> None:
        """The opponent's evaluation has changed, so its values have too."""
        self._values.clear()
        self._counted.clear()
        with self.showing_errors():
            self._think()
        self.busy = ""
        self.html = self.render()

    def _think(self) -> None:
        actions = self._offered()
        if self.showing_values and actions and self.state not in self._values:
            self._wait("Working out the values…")
            self.showing_values = False  # and stays off if the values cannot be had
            opinions = self.opponent.opinions([self.game.result(self.state, a) for a in actions])
            ranked = sorted(zip(actions, opinions, strict=True), key=lambda p: self._rank(p[1]))
            self._values[self.state] = {a: self._worded(a, opinion) for a, opinion in ranked}
            if any(map(self._decided, opinions)):
                self._counted.add(self.state)
            self.showing_values = True

    def _rank(self, opinion: Opinion) -> tuple[int, Any, float]:
        """Least for the best move: a sure win, the higher value, a quick win or a slow loss."""
        value = self._yours(opinion)
        plies = math.inf if opinion.plies is None else opinion.plies
        return -self._decided(opinion), -value, plies if value > 0 else -plies if value < 0 else 0

    def _decided(self, opinion: Opinion) -> int:
        """1 for a win of known length, -1 for such a loss, and otherwise 0."""
        value = self._yours(opinion)
        sure = opinion.plies is not None and self.game.utility_range == (-1, 1)
        return int(value) if sure and value in (-1, 1) else 0

    def _yours(self, opinion: Opinion) -> Any:
        value = opinion.value
        return value[self.you] if isinstance(value, tuple) else value if self.you == MAX else -value

    def _worded(self, action: Action, opinion: Opinion) -> Note:
        value, usual = self._yours(opinion), self.game.utility_range == (-1, 1)
        if value == 0 and getattr(self.opponent.agent, "is_perfect", False):
            return Note("draw", "drawn")  # by endless play, so it has no length
        if value == 0 and usual and opinion.plies is not None and not _cut_off(self.game):
            return Note("draw", "drawn")
        text = self.table.worth(self.state, action) or show(
            value if len(show(value)) <= 4 else round(float(value), 2)
        )
        if decided := self._decided(opinion):
            text = f"{'win' if decided > 0 else 'lose'} in {(opinion.plies or 0) + 1}"
        return (
            Note(text, "won" if value > 0 else "lost") if usual and abs(value) == 1 else Note(text)
        )

    def _click(self, key: str, held: Clicks) -> None:
        if self._offered() and (built := self.table.build(self.state, key)) is not None:
            self._make(built, "You")
            return
        meant = self._made_by((*held, key))
        if len(meant) > 1:
            self.held = (*held, key)
            return
        for index, action in enumerate(self._offered()):
            if key == f"move{index}" or action in meant:
                self.held = ()
                self._make(action, "You")
                return
            ways = self.table.clicks(self.state, action)
            if any(way[0] == key for way in ways) and held != (key,):
                self.held = (key,)

    def _made_by(self, clicks: Clicks) -> list[Action]:
        """Several moves may take the same clicks, as a pawn's promotions do. Buttons then ask."""
        return [a for a in self._offered() if clicks in self.table.clicks(self.state, a)]

    def _make(self, action: Action, who: str) -> None:
        said = self.table.tell(self.state, action, who, self.you)
        self.history.append(Turn(self.game.result(self.state, action), said))

    def _reply(self) -> None:
        game = self.game
        for _ in range(_MOST_REPLIES):
            state = self.state
            if self._over() or game.to_move(state) == self.you:
                return
            if game.to_move(state) == CHANCE:
                actions = listed_actions(game, state)
                weights = [float(game.probability(state, action)) for action in actions]
                self._make(random.choices(actions, weights)[0], "Chance")
            else:
                if not game.keeps_secrets:  # where even that they move may be hidden
                    self._wait("The opponent is thinking…")
                self._make(self.opponent.move(state), "Opponent")
        raise InputError(f"{_MOST_REPLIES:,} moves passed without a turn for you. Check to_move.")

    def _over(self) -> bool:
        return self.game.is_terminal(self.state) or self._repeated()

    def _repeated(self) -> bool:
        """A position that stands for the third time, with no chance involved, ends in a draw."""
        luck = any(self.game.to_move(turn.state) == CHANCE for turn in self.history)
        return not luck and [turn.state for turn in self.history].count(self.state) >= 3

    def _offered(self) -> tuple[Action, ...]:
        if self._over() or self.game.to_move(self.state) != self.you:
            return ()
        return listed_actions(self.game, self.state)

    def _last_choice(self) -> int:
        """The length of the history when you last chose a move; 0 if you have not yet."""
        turns = enumerate(self.history[:-1], 1)
        return max((n for n, turn in turns if self.game.to_move(turn.state) == self.you), default=0)

    def _status(self) -> str:
        game, state = self.game, self.state
        said = [turn.said for turn in self.history[self._last_choice() or 1 :] if turn.said][-12:]
        if self.busy:
            return f'{plain(" ".join(said))} <b class="adv-busy">{self.busy}</b>'
        if game.is_terminal(state):
            verdict = self.table.verdict(state, self.you)
        elif self._repeated():
            verdict = "The same position has come up three times, so it is a draw."
        elif self._made_by(self.held):
            verdict = "Which move do you mean? Choose one."
        elif self._offered():
            verdict = f"Your move. You are {game.players[self.you]}."
        else:
            remedy = "Start again." if game.keeps_secrets else "Undo, or start again."
            verdict = f"The opponent has not moved. {remedy}"
        return f"{plain(' '.join(said))} <b>{plain(verdict)}</b>"

    def _notes(self) -> dict[Action, Note]:
        values = self._values.get(self.state, {}) if self.showing_values else {}
        return {action: values.get(action, Note()) for action in self._offered() if not self.busy}

    def _scene(self) -> Scene | None:
        before = self.history[max(0, len(self.history) - 2)].state
        return self.table.scene(self.state, before, self._notes(), self.held)

    def _reviewed(self, review: Review) -> str:
        controls = (button("again", "New game"), *review.buttons(), self._review_button())
        pictures = review.pictures() if review.slip else scrolling(self._scene())
        return self._laid_out(pictures, f"<b>{plain(review.sentence())}</b>", button_bar(*controls))

    def _laid_out(self, picture: str, status: str, rest: str) -> str:
        """Side by side where there is room. A board shrinks to fit, and anything else scrolls."""
        fits = " adv-fits" * isinstance(self.game, GridGame | Nim | Pig)
        side = f'<div class="adv-side"><p role="status">{status}</p>{rest}</div>'
        return f'<div class="adv-play{fits}">{picture}{side}</div>'

    def _review_button(self) -> str:
        if not can_review(self.game):
            return ""
        over, shown = self._over(), self.review is not None
        return button("review", "Review", on=shown, enabled=over, main=over and not shown)

    def render(self) -> str:
        if self.review:
            return self._reviewed(self.review)
        self.table.you, open_game = self.you, not self.game.keeps_secrets
        words = self.table.words(self.state)
        html = f'<p class="adv-note">{plain(words)}</p>' if words else ""
        undecided = self._made_by(self.held)
        if self.table.buttons or undecided:
            moves = "".join(
                _toned(note, button(f"move{index}", self._named(action, note), main=not note.text))
                for index, (action, note) in enumerate(self._notes().items())
                if self.table.buttons or action in undecided
            )
            idle = button("", "…") if self.busy else button("again", "Play again", main=True)
            html += button_bar(moves or idle)
        elif self._offered() and self.table.confirm:
            html += button_bar(button("confirm", self.table.confirm, main=True))
        sides = button("you", "You start", on=self.you == self.first)
        sides += button("opponent", "Opponent starts", on=self.you != self.first)
        html += button_bar(
            button("undo", "Undo", enabled=bool(self._last_choice())) * open_game,
            button("again", "New game"),
            sides * self.table.either_side,
            button("values", "Show values", on=self.showing_values) * open_game,
            self._review_button(),
        )
        if self.showing_values and self._offered() and not self.busy:
            html += self._best_first()
        if self.aside:
            html += scrolling(self.aside(self.state))
        picture = scrolling(self._scene(), tabbed=not self.table.buttons)
        return self._laid_out(picture, self._status(), html)

    def _best_first(self) -> str:
        said = "Values are for you."
        said += " The counts include both sides’ moves." * (self.state in self._counted)
        if not self.table.buttons:
            ranked = list(self._values.get(self.state, {}).items())
            best = (_toned(note, plain(self._named(action, note))) for action, note in ranked[:6])
            said += f" Best first: {' '.join(best)}" + " …" * (len(ranked) > 6)
        return f'<p class="adv-note adv-ranked">{said}</p>'

    def _named(self, action: Action, note: Note) -> str:
        label = shorten(self.game.action_label(self.state, action) or f"move {action}", 60)
        return f"{label}: {note.text}" if note.text else label

    def still(self) -> str:
        scene = self.table.scene(self.start, self.start, {}, ())
        return still_html(scene, self.table.words(self.start), "play")

    def __repr__(self) -> str:
        return f"<A game of {type(self.game).__name__} to play>"
