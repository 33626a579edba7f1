"""A mixed paper, marked at the end."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from adversearch.base.words import counted, listing
from adversearch.game import InputError, whole_number
from adversearch.pictures.svg import plain
from adversearch.practice.attempts import FILE_NAME, record
from adversearch.practice.paper import choose
from adversearch.practice.quizzes.kinds import KINDS, ask, known_kind, plain_id
from adversearch.practice.quizzes.options import OPTIONS, options_for
from adversearch.practice.quizzes.question import Verdict
from adversearch.widgets.forms import FORMS
from adversearch.widgets.kept import Kept
from adversearch.widgets.quiz_steps import opened
from adversearch.widgets.widget import Holder, Panel, button, button_bar, still_html

_VERSION = 1  # of the text that keeps a paper; docs/practice.md has its form
_LONGEST = 30


def exam(
    student: str | int = "", *, questions: int = 8, kinds: Iterable[str] = (), **options: Any
) -> Holder:
    """A paper of mixed questions that leans toward the kinds you get wrong, marked at the end.

    The options are those of `quiz`, and each goes to the kinds that take it.
    """
    if whole_number(questions, "questions", 1) > _LONGEST:
        raise InputError(f"A paper has at most {_LONGEST} questions. Sit two.")
    if unknown := options.keys() - OPTIONS.keys():
        raise InputError(f"There is no option {min(unknown)}. Choose from {listing(OPTIONS)}.")
    wanted = [known_kind(kind) for kind in ([kinds] if isinstance(kinds, str) else kinds)]
    return Holder(_Paper(plain_id(str(student)), questions, wanted, options))


class _Paper(Panel):
    def __init__(
        self, student: str, length: int, kinds: list[str], options: dict[str, Any]
    ) -> None:
        self.student, self.length, self.kinds, self.options = student, length, kinds, options
        self.file = Path(FILE_NAME).absolute()
        self.kept = Kept("exam", {"paper": repr((student, length, kinds, options))}, ["paper"])
        self.set(choose(student, length, kinds, options))
        with suppress(ValueError, KeyError, TypeError):
            self.restore(json.loads(self.kept.opening()["paper"]))
        super().__init__()
        self.html = self.render()

    def options_of(self, kind: str) -> dict[str, Any]:
        return options_for(KINDS[kind].make, self.options)

    def set(self, asked: list[tuple[str, int]]) -> None:
        questions = [ask(kind, self.student, n, **self.options_of(kind)) for kind, n in asked]
        self.forms = [FORMS[question.answered_by](question) for question in questions]
        self.asked, self.at, self.handed_in, self.warning = asked, 0, False, ""
        self.clicks: list[list[str]] = [[] for _ in asked]

    def restore(self, stored: dict[str, Any]) -> None:
        if stored["version"] == _VERSION:
            self.set([(kind, number) for kind, number in stored["asked"]])
            for form, clicks, fields in zip(
                self.forms, stored["clicks"], stored["fields"], strict=True
            ):
                form.fields |= fields
                for key in clicks:
                    form.click(key)
            self.clicks, self.handed_in = stored["clicks"], stored["handed_in"]

    def keep(self) -> None:
        stored = {"version": _VERSION, "asked": self.asked, "handed_in": self.handed_in}
        stored |= {"clicks": self.clicks, "fields": [form.fields for form in self.forms]}
        self.kept.keep({"paper": json.dumps(stored)})

    def verdict(self, place: int) -> Verdict:
        form = self.forms[place]
        if form.entered() is None:
            return Verdict(False, f"There is no answer yet. {form.nudge}", readable=False)
        return form.question.check(form.entered(), form.working())

    def marked(self, place: int) -> str:
        """What is said of an answer once the paper is in."""
        form, verdict = self.forms[place], self.verdict(place)
        blank = form.entered() is None or not "".join(form.written()).strip()
        said = "You gave no answer." if blank else verdict.diagnosis or verdict.message
        return said + f" The key says: {form.question.key()}." * (not verdict)

    def press(self, key: str, fields: dict[str, str]) -> None:
        warned, self.warning = self.warning, ""
        self.holder.go_back()
        if not self.handed_in:
            self.forms[self.at].fields |= fields
        if key.startswith("to "):
            self.at = int(key[3:])
        elif key == "check":  # Enter in a box
            self.at = min(self.at + 1, len(self.forms) - 1)
        elif key == "hand in":
            self.hand_in(sure=bool(warned))
        elif key == "show":
            steps = self.forms[self.at].question.steps(self.verdict(self.at).where)
            self.holder.show_instead(opened(steps), plain(self.marked(self.at)))
        elif key == "another":
            self.set(choose(self.student, self.length, self.kinds, self.options))
        elif not self.handed_in:
            self.forms[self.at].click(key)
            self.clicks[self.at].append(key)
        self.keep()

    def hand_in(self, *, sure: bool) -> None:
        verdicts = list(map(self.verdict, range(len(self.forms))))
        open_ = [place for place, verdict in enumerate(verdicts) if not verdict.readable]
        if open_ and not sure:
            self.at, numbers = open_[0], listing(str(place + 1) for place in open_)
            self.warning = (
                f"{verdicts[self.at].message} Without an answer that can be read: {numbers}. "
                "Press Hand in again to leave it so."
            )
        elif not self.handed_in:
            self.handed_in, self.at = (
                True,
                [*map(bool, verdicts), False].index(False) % len(verdicts),
            )
            self.edition += 1
            for (kind, number), form, verdict in zip(self.asked, self.forms, verdicts, strict=True):
                attempt = kind, self.student, number, verdict.correct, verdict.mistake
                answer = form.written() if verdict.readable else []
                record(self.file, *attempt, answer=answer, options=self.options_of(kind))

    def render(self) -> str:
        form, places = self.forms[self.at], range(len(self.forms))
        question, answer = form.question, form.html({})
        if self.handed_in:
            verdicts = list(map(self.verdict, places))
            signs = [" ✓" if verdict else " ✗" for verdict in verdicts]
            score = f"<b>{sum(map(bool, verdicts))} of {len(verdicts)} right.</b>"
            ends = [score, button("show", "Show me"), button("another", "Another paper")]
            said, answer = self.marked(self.at), f"<div inert>{answer}</div>"
            tone = "right" if verdicts[self.at] else "wrong"
        else:
            signs = [" •" * self.verdict(place).readable for place in places]
            ends = [button("hand in", "Hand in", main=self.at == places[-1])]
            if self.at < places[-1]:
                ends.insert(0, button(f"to {self.at + 1}", "Next", main=True))
            said, tone = self.warning or self.kept.trouble, "unread"
        tabs = (button(f"to {p}", f"{p + 1}{signs[p]}", on=p == self.at) for p in places)
        return (
            f"{button_bar(*tabs, *ends)}"
            f'<div class="adv-verdict" role="status" data-tone="{tone}">{plain(said)}</div>'
            f'<p style="margin-top:8px"><b>Question {self.at + 1}.</b> {plain(question.prompt)}</p>'
            f'<p class="adv-note">{plain(question.conventions)}</p>{answer}'
        )

    def still(self) -> str:
        words = f"Question 1 of {len(self.forms)}. {self.forms[0].question.prompt}"
        return still_html(self.forms[0].scene(), words, "sit the paper")

    def __repr__(self) -> str:
        return f"<A paper of {counted(len(self.forms), 'question')}>"
