"""The quiz widget."""

import json
import os
from itertools import count
from pathlib import Path
from typing import Any

from adversearch.game import InputError, brief, whole_number
from adversearch.pictures.svg import plain
from adversearch.practice.attempts import FILE_NAME, record, tried
from adversearch.practice.quizzes.kinds import KINDS, ask, known_kind, plain_id
from adversearch.practice.quizzes.options import unusual
from adversearch.practice.quizzes.question import Verdict
from adversearch.widgets.forms import FORMS
from adversearch.widgets.quiz_steps import opened
from adversearch.widgets.saving import save_question
from adversearch.widgets.widget import Holder, Panel, button, button_bar, still_html


class _NotGiven(int):
    """A default of 0 that can be told from a 0 that was asked for."""


_NEXT = _NotGiven()


def quiz(
    kind: str, student: str | int = "", number: int = _NEXT, *, game: Any = None, **options: Any
) -> "Quiz":
    """A question made from the student's ID and the number, or one about your own `game`.

    Without a number, it is the one after the last that this ID has answered in this folder.
    Where they apply, the options are `prune_ties=False`, `right_to_left=True`, and
    `size="easier"` or `"harder"`.
    """
    kind = known_kind(kind)
    if not isinstance(student, str) and not hasattr(student, "__index__"):
        raise InputError(
            f"The student's ID must be text, not {brief(student)}. "
            "For a question on your own tree, write adv.quiz(kind, game=tree)."
        )
    asked = None if number is _NEXT else whole_number(number, "number", 0)
    return Quiz(kind, str(student), asked, game, unusual(kind, KINDS[kind].make, options))


class Quiz(Holder):
    """The question's sheet, or in its place the stepper that "Show me" opens."""

    def __init__(
        self, kind: str, student: str, number: int | None, own: Any, options: dict[str, Any]
    ) -> None:
        self.sheet = _Sheet(kind, student, number, own, options)
        super().__init__(self.sheet)

    @property
    def game(self) -> Any:
        return self.sheet.question.game

    @property
    def answer(self) -> Any:
        return self.sheet.question.answer

    def check(self, answer: Any, *, working: Any = None) -> Verdict:
        """Mark an answer, typed or as Python values. This does not count toward progress."""
        return self.sheet.question.check(answer, working)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the question, without its answer, as .png, .svg or .pdf."""
        save_question(self.sheet.question, path)

    def __repr__(self) -> str:
        return f"<Quiz {self.sheet.kind}, number {self.sheet.number}: {self.sheet.question.prompt}>"


class _Sheet(Panel):
    def __init__(
        self, kind: str, student: str, number: int | None, own: Any, options: dict[str, Any]
    ) -> None:
        self.kind, self.student, self.own = kind, student, own
        self.options, self.file, self.checks = options, Path(FILE_NAME).absolute(), 0
        self.turn_to(max([-1, *self.tried()]) + 1 if number is None else number)
        super().__init__()
        self.html = self.render()

    def tried(self) -> set[int]:
        if self.own is not None:
            return set()
        return tried(self.file, self.kind, plain_id(self.student), self.options)

    def turn_to(self, number: int) -> None:
        self.question = ask(self.kind, self.student, number, self.own, **self.options)
        self.form = FORMS[self.question.answered_by](self.question)
        self.number, self.tried_before = number, number in self.tried()
        self.verdict: Verdict | None = None  # on screen
        self.stale = False  # if so, the answer has changed since that verdict
        self.attempt: Verdict | None = None  # the last one that could be read
        self.marks: dict[str, bool] = {}  # of the fields that are as they were when checked

    def press(self, key: str, fields: dict[str, str]) -> None:
        form = self.form
        before = form.entered()
        retyped = {name for name, text in fields.items() if text != form.fields.get(name, "")}
        form.fields |= fields
        if key == "another":
            done = self.tried()
            self.turn_to(next(n for n in count(self.number + 1) if n not in done))
            self.holder.go_back()
        elif key == "check":
            self.check()
        else:
            if key == "show":
                self.show_me()
            else:
                form.click(key)
            self.marks = {name: mark for name, mark in self.marks.items() if name not in retyped}
            self.drop_outdated(form.entered() != before, bool(retyped))

    def show_me(self) -> None:
        attempt = self.attempt
        steps = self.question.steps(None if attempt is None else attempt.where)
        self.holder.show_instead(opened(steps), "" if attempt is None else plain(attempt.message))

    def drop_outdated(self, answer_changed: bool, retyped: bool) -> None:
        """A hint stays while the answer is mended, marked as old. Any other verdict goes."""
        if (verdict := self.verdict) is None:
            return
        self.stale |= answer_changed or retyped
        if verdict.correct or not verdict.readable:
            outdated = answer_changed or retyped
        else:
            outdated = answer_changed and verdict.mistake == "working"  # it calls the answer right
        self.verdict = None if outdated else verdict

    def check(self) -> None:
        given, self.checks = self.form.entered(), self.checks + 1
        if given is None:
            verdict = Verdict(False, f"There is no answer yet. {self.form.nudge}", readable=False)
        else:
            verdict = self.question.check(given, self.form.working())
        self.verdict, self.marks, self.stale = verdict, dict(verdict.marks), False
        if verdict.readable:
            self.attempt = verdict
            number = self.number if self.own is None else None
            attempt = self.kind, plain_id(self.student), number, verdict.correct, verdict.mistake
            record(self.file, *attempt, answer=self.form.written(), options=self.options)

    def render(self) -> str:
        question, verdict = self.question, self.verdict
        buttons = [
            button("check", "Check", main=True),
            button("show", "Show me", enabled=self.attempt is not None),
        ]
        title = "Your own example"
        if self.own is None:
            title = "Question"
            buttons.append(button("another", "Another"))
            student = json.dumps(self.student, ensure_ascii=False)
            options = "".join(f", {name}={value!r}" for name, value in self.options.items())
            call = f'adv.quiz("{self.kind}", {student}, {self.number}{options})'
            note = f"To come back to this one: {call}."
            note += " You have tried it before, so it no longer counts." * self.tried_before
            buttons.append(f'<span class="adv-note">{plain(note)}</span>')
        tone, message = "", ""
        if verdict is not None:
            tone = "right" if verdict.correct else "wrong" if verdict.readable else "unread"
            last = f'<b class="adv-last"{" hidden" * (not self.stale)}>About your last answer: </b>'
            message = last * (not verdict.correct) + plain(verdict.message)
        # The count of checks has the same verdict drawn again, after typing has wiped it.
        return (
            f"<p><b>{title}.</b> {plain(question.prompt)}</p>"
            f'<p class="adv-note">{plain(question.conventions)}</p>{self.form.html(self.marks)}'
            f"{button_bar(*buttons)}"
            f'<div class="adv-verdict" role="status" data-checks="{self.checks}" '
            f'data-tone="{tone}">{message}</div>'
        )

    def still(self) -> str:
        words = f"{self.question.prompt} {self.question.conventions}"
        return still_html(self.form.scene(), words, "answer")
