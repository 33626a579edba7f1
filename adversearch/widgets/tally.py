"""A class's answers as a chart for the projector."""

import textwrap
from typing import Any

from adversearch.base.exact import show
from adversearch.base.words import counted
from adversearch.game import InputError, brief, shorten
from adversearch.games.nim import Nim
from adversearch.games.pirates import Pirates
from adversearch.pictures.scene import Scene, Target
from adversearch.pictures.styles import text_width
from adversearch.pictures.svg import plain
from adversearch.practice.quizzes.kinds import ask
from adversearch.practice.quizzes.question import Question, Verdict
from adversearch.practice.votes import Group, grouped, quiz_judge, vote_judge
from adversearch.widgets.quiz import Quiz
from adversearch.widgets.quiz_steps import opened
from adversearch.widgets.widget import (
    Holder,
    Panel,
    button,
    button_bar,
    scrolling,
    static,
    still_html,
)

_BARS, _WIDTH, _ROW, _LONGEST = 6, 620, 41, 520
_BOLD = 1.1  # how much wider such letters are
_UNMASK = '<label><input type="checkbox"> Show the text, with any names in it</label>'


def tally(
    quiz: Any, answers: Any = None, *, right: Any = None, column: str | None = None
) -> Holder:
    """Chart the answers to a quiz, to Nim or the pirates, or to a question of your own, as text.

    `answers` is a poll's export, as text or a file's name, a list, or a dict of counts. Without
    it there is a box to paste into. `right` is the answer to your own question, if it has one.
    """
    if isinstance(quiz, Nim | Pirates):
        quiz = ask("nim" if isinstance(quiz, Nim) else "pirates", "", 0, quiz)
    elif isinstance(quiz, Quiz):
        quiz = quiz.sheet.question
    elif not isinstance(quiz, str):
        raise InputError(
            f"{brief(quiz)} asks nothing. Give what adv.quiz returns, as in "
            'adv.quiz("pruning", game=tree), or your own question as text.'
        )
    if right is not None and not isinstance(quiz, str):
        raise InputError("A quiz knows its right answer. Leave out right=.")
    if not isinstance(column, str | None):
        raise InputError(f"column must be a few words of a heading, not {brief(column)}.")
    return Holder(_Chart(quiz, answers, right, column))


class _Chart(Panel):
    """The chart, or in its place the stepper for one of its bars."""

    _css = Panel._css + static("tally.css")

    def __init__(self, asked: Question | str, answers: Any, right: Any, column: str | None) -> None:
        self.column = column
        self.question = None if isinstance(asked, str) else asked
        if isinstance(asked, str):
            self.prompt, self.judge = asked, vote_judge(right)
            self.key = "" if right is None else right if isinstance(right, str) else show(right)
        else:
            self.prompt, self.judge = asked.paper_prompt or asked.prompt, quiz_judge(asked)
            self.key = asked.key()
        self.groups, self.note = ([], "") if answers is None else self.count(answers)
        self.revealed, self.pasted = False, ""
        super().__init__()
        self.html = self.render()

    def count(self, answers: Any) -> tuple[list[Group], str]:
        return grouped(answers, self.judge, self.column, self.question or self.prompt)

    @property
    def total(self) -> int:
        return sum(group.count for group in self.groups)

    def bars(self) -> list[Group]:
        """Until it is revealed, the right answer gets a bar only as any other would."""
        bars = self.groups[: _BARS + (len(self.groups) == _BARS + 1)]
        if self.revealed and not any(group.verdict.correct for group in bars):
            rest = (group for group in self.groups if group.verdict.correct)
            bars = [*bars[: _BARS - 1], next(rest, Group(Verdict(True, "")))]
        return bars

    def press(self, key: str, fields: dict[str, str]) -> None:
        if key == "count":
            self.pasted = fields["answers"]  # an error leaves it in the box
            self.groups, self.note = self.count(self.pasted + "\n")
            self.pasted = ""
        elif key == "again":
            self.groups, self.note, self.revealed = [], "", False
        elif key == "reveal":
            self.revealed = not self.revealed
        elif self.question:
            group = self.bars()[int(key)]
            stepper = opened(self.question.steps(group.verdict.where))
            self.holder.show_instead(stepper, self.caption(group))
            self.revealed = True
        self.edition += 1

    def scene(self) -> Scene:
        bars = self.bars()
        rows = [(" · ".join(g.answers) or self.key, g.count, g.verdict) for g in bars]
        others = [group for group in self.groups if group not in bars]
        if others:
            words = counted(sum(len(group.answers) for group in others), "other answer")
            rows.append((words, sum(group.count for group in others), Verdict(False, "")))
        scene = Scene(_WIDTH, _ROW * len(rows) + 2)
        unit = _LONGEST / max(count for _, count, _ in rows)
        for row, (words, count, verdict) in enumerate(rows):
            top, words = _ROW * row, shorten(words, 40)
            tag, style = "", "dot0" if row < len(bars) else "dot4"
            if self.revealed and row < len(bars):
                tag = "✓ right" if verdict.correct else ", or ".join(verdict.explanations)
                style = "dot2" if verdict.correct else "dot3" if verdict.mistake else "dot4"
            share = f"{count:,} ({count / self.total:.0%})"
            scene.text(4, top + 11, "text-strong", words, "start")
            fitted = textwrap.shorten(tag, 70 - len(words), placeholder=" …")
            scene.text(16 + _BOLD * text_width(words), top + 11, "text", fitted, "start")
            scene.block((4, top + 22), (5 + count * unit, top + 36), style)
            scene.text(12 + count * unit, top + 29, "text", share, "start")
            scene.description += f"{words}: {share} {tag}".strip() + ". "
            if self.question and row < len(bars):
                scene.targets.append(
                    Target(str(row), ((1, top + 1), (_WIDTH - 1, top + _ROW)), words)
                )
        return scene

    def caption(self, group: Group) -> str:
        verdict = group.verdict
        why = " Or: ".join(verdict.explanations.values()) or verdict.diagnosis or verdict.message
        return f"<b>{plain(' · '.join(group.answers[:1]) or self.key)}.</b> {plain(why)}"

    def render(self) -> str:
        if not self.groups:
            body = (
                '<textarea data-field="answers" aria-label="Answers" placeholder="Paste the '
                f'export of a poll, or one answer on each line.">\n{plain(self.pasted)}</textarea>'
                + button_bar(button("count", "Count", main=True), _UNMASK)
            )
        else:
            reveal = button(
                "reveal", f"{'Hide' if self.revealed else 'Show'} the answer", main=True
            )
            note = f"{counted(self.total, 'answer')}. {self.note}"
            note += " Click a bar to step through it." * bool(self.question)
            body = scrolling(self.scene(), tabbed=True) + button_bar(
                reveal * bool(self.key),
                button("again", "Paste other answers"),
                f'<span class="adv-note">{plain(note)}</span>',
            )
        return f'<div class="adv-tally"><p>{plain(self.prompt)}</p>{body}</div>'

    def still(self) -> str:
        scene = self.scene() if self.groups else None
        return still_html(scene, f"{self.prompt} {self.note}", "use it")

    def __repr__(self) -> str:
        return f"<Tally of {counted(self.total, 'answer')}: {self.prompt}>"
