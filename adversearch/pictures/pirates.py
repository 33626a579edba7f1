"""The pirates: their solution, a row for each proposer, and the table that they are played on."""

from adversearch.base.exact import show, write_probability
from adversearch.game import Action, InputError, State
from adversearch.games.pirate_votes import NO, TOSS, YES, Stage
from adversearch.games.pirates import Pirates
from adversearch.pictures.scene import Mark, Point, Scene, Target, around, label
from adversearch.pictures.show import Frame, Show
from adversearch.pictures.styles import SMALL, text_width
from adversearch.pictures.surfaces import Clicks, Notes, Surface
from adversearch.steps.listing import Listing

_FEW = 9
_STYLES = {YES: "other-done", NO: "leaf-unseen", TOSS: "leaf-pruned"}
_KEY = "Each box holds a pirate's coins. It is filled for a yes, and dashed for a toss-up."


class _Ledger:
    """A row for each proposer, and a column for each pirate.

    Of a large crew the last pirate stands first, so that every row starts at the left. A name then
    heads its column where that begins, and only a box's look tells the vote.
    """

    def __init__(self, game: Pirates) -> None:
        self.game, self.stages, self.few = game, game.stages(), game.pirates <= _FEW
        widest = f"{game.coins} toss" if self.few else max(str(game.coins), "100", key=len)
        self.column, self.high = (
            (text_width(widest) + 8, 42) if self.few else (text_width(widest) + 4, 20)
        )
        outcome = max(text_width(_outcome(stage), SMALL) for stage in self.stages)
        self.left = 100 if self.few else 60 + outcome
        self.right = self.left + self.column * game.pirates
        width, height = self.right + 24 + outcome * self.few, 34 + self.high * game.pirates
        self.scene = scene = Scene(
            width, height, "Each proposer's split, from the last pirate back."
        )
        scene.marks["past"] = self.past(0)
        scene.marks["here"] = self.glow(0)._replace(style="hidden")
        for row, name in enumerate(reversed(game.players)):
            x, y = self.middle(row, 0)
            if self.few:
                scene.text(x, 14, "small-strong", name)
            else:
                scene.text(x, y - self.high + 2, "tiny", name)
                scene.text(x, height + 2, "tiny", name)
        scene.height += 10 * (not self.few)

    def middle(self, row: int, index: int) -> Point:
        """Of the share of a row's pirate, counted from the proposer."""
        column = self.game.pirates - 1 - row + index if self.few else row - index
        return self.left + self.column * (column + 0.5), 28 + self.high * (row + 0.5)

    def glow(self, row: int) -> Mark:
        top = 28 + self.high * row
        right = self.scene.width - 3 if self.few else self.middle(row, 0)[0] + self.column / 2 + 2
        return Mark("box", ((3, top), (right, top + self.high)), "here")

    def past(self, row: int) -> Mark:
        """Unseen, for a stepper to keep in view: a row's first shares, or what led up to them."""
        (x, y), (wide, high) = self.middle(row, 0), (22 * self.column, 14 * self.high)
        if self.few:
            return Mark("box", ((x, y), (min(self.right, x + 2.5 * self.column), y)), "backing")
        return Mark("box", ((max(0, x - wide), max(0, y - high)), (x, y)), "backing")

    def row(self, row: int, shown: bool) -> dict[str, Mark]:
        stage, (_, y) = self.stages[row], self.middle(row, 0)
        marks = {
            "who": label(10, y, "small", stage.names[0] + " proposes" * self.few, "start"),
            "end": label(
                self.right + 10 if self.few else 50, y, "small", _outcome(stage) * shown, "start"
            ),
        }
        for index, (coins, vote) in enumerate(zip(stage.proposal, stage.votes, strict=True)):
            x, _ = self.middle(row, index)
            box = around(x, y, *((self.column - 6, 30) if self.few else (self.column - 3, 16)))
            marks[f"box{index}"] = Mark("box", box, _STYLES[vote] if shown else "grid")
            if not self.few:
                ink = "small-muted" if vote == NO else "small-strong"
                marks[f"coins{index}"] = label(x, y, ink, str(coins) * shown)
                continue
            split = x + (text_width(str(coins)) - text_width(vote, SMALL)) / 2
            marks[f"coins{index}"] = label(split - 2, y, "text-strong", str(coins) * shown, "end")
            marks[f"vote{index}"] = label(split + 2, y, "small", vote * shown, "start")
        return {f"{row}.{name}": mark for name, mark in marks.items()}


def _outcome(stage: Stage) -> str:
    if stage.passes in (0, 1):
        return "passes" if stage.passes else "drowns"
    if stage.passes.denominator > 1024:
        return (
            "almost surely passes" if stage.passes > 0.999 else f"passes: {float(stage.passes):.3g}"
        )
    return f"passes: {write_probability(stage.passes)}"


def pirates_scene(game: Pirates) -> Scene:
    table = _Ledger(game)
    for row in range(game.pirates):
        table.scene.marks |= table.row(row, True)
    table.scene.description = table.stages[-1].why
    return table.scene if table.few else table.scene.caption([_KEY], width=table.right)


def pirates_show(game: object, state: object = None, options: object = None) -> Show:
    if not isinstance(game, Pirates) or state or options:
        raise InputError(
            "To step back from the last pirate, write adv.step(adv.Pirates.stages, game)."
        )
    table = _Ledger(game)
    played = Show(table.scene, Listing(()), "" if table.few else _KEY)
    played.landmarks.append("past")
    played.add(Frame("start", "Begin at the end, where only the last pirate is left.", {}, "0"))
    for row, stage in enumerate(table.stages):
        table.scene.marks |= table.row(row, False)
        box = around(*table.middle(row, 0), table.column, table.high)
        table.scene.targets.append(Target(str(row), box, f"{stage.names[0]} proposes"))
        played.jumps[str(row)] = row + 1
        marks = table.row(row, True) | {"here": table.glow(row), "past": table.past(row)}
        played.add(Frame(stage.names[0], stage.why, marks, str(row)))
    return played


class PiratesSurface(Surface):
    """The proposer starts with every coin, and hands some out by clicking."""

    buttons, either_side, confirm = False, False, "Propose this split"
    game: Pirates

    def __init__(self, game: Pirates) -> None:
        super().__init__(game)
        self.drafts: dict[int, list[int]] = {}  # by proposer

    def _draft(self, state: State) -> list[int]:
        aboard = self.game.pirates - state.proposer
        return self.drafts.setdefault(state.proposer, [self.game.coins] + [0] * (aboard - 1))

    def build(self, state: State, key: str) -> Action | None:
        draft = self._draft(state)
        if key == "confirm":
            return tuple(self.drafts.pop(state.proposer))
        index, more = map(int, key.split())
        more = max(-draft[index], min(more, draft[0]))
        draft[index], draft[0] = draft[index] + more, draft[0] - more
        return None

    def scene(self, state: State, before: State, notes: Notes, held: Clicks) -> Scene:
        game = self.game
        split = state.proposal or self._draft(state)
        column = max(54, text_width(str(game.coins)) + 20)
        scene = Scene(column * game.pirates + 8, 192 if notes else 62, f"The split {tuple(split)}.")
        for seat, name in enumerate(game.players):
            x, index = 4 + column * (seat + 0.5), seat - state.proposer
            style = "leaf-pruned" if index < 0 else "leaf-done" if index else "max-done"
            coins = "gone" if index < 0 else str(split[index])
            scene.text(x, 12, "small-strong", name)
            scene.box(*around(x, 40, column - 6, 32), style)
            scene.text(x, 40, "small-muted" if index < 0 else "text-strong", coins)
            for row, more in enumerate((10, 1, -1) if notes and index > 0 else ()):
                y, key, words = 82 + 43 * row, f"{index} {more}", f"{more:+}".replace("-", "−")
                scene.box(*around(x, y, 48, 38), "leaf-unseen")
                scene.text(x, y, "text", words)
                scene.targets.append(Target(key, around(x, y, column, 43), f"{words} for {name}"))
        return scene

    def _stage(self, state: State, split: Action) -> Stage:
        return self.game.council(state.proposer).stage(split)

    def words(self, state: State) -> str:
        if state.proposal:
            return ""
        needed = self.game.council(state.proposer).needed
        return (
            f"Hand out coins, and keep the rest. Votes needed, the proposer's included: {needed}."
        )

    def tell(self, state: State, action: Action, who: str, you: int) -> str:
        name = self.game.players[state.proposer]
        if state.proposal is not None:
            return "It passes." if action == "passes" else f"It fails, and {name} goes overboard."
        votes = self._stage(state, action).votes
        if len(votes) > _FEW:
            counts = f"{votes.count(YES)} yes, {votes.count(NO)} no, {votes.count(TOSS)} undecided"
            return f"{name} proposes to keep {action[0]}. The votes: {counts}."
        said = ", ".join("a toss-up" if vote == TOSS else vote for vote in votes)
        return f"{name} proposes {show(action)}. The votes: {said}."

    def worth(self, state: State, action: Action) -> str:
        return _outcome(self._stage(state, action))

    def verdict(self, state: State, you: int) -> str:
        if you < state.proposer:
            return "You drown."
        return f"You keep {self.game.utility(state, you)} of the {self.game.coins} coins."
