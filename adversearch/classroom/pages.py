"""One student's sheet and worked solutions, as HTML that needs no other file."""

from functools import cache
from typing import NamedTuple

from adversearch.classroom.paper import Asked, Paper
from adversearch.formats.answers import Answer, AnswersFile
from adversearch.formats.roster import Student
from adversearch.pictures.scene import Scene
from adversearch.pictures.stills import scene_of
from adversearch.pictures.styles import STYLES, palette_css, style_css
from adversearch.pictures.svg import live_svg, plain
from adversearch.practice.places import Steps
from adversearch.practice.quizzes.kinds import KINDS
from adversearch.practice.quizzes.question import Question
from adversearch.steps.trace import Trace
from adversearch.steps.watcher import Allowance
from adversearch.textbook.search import (
    alphabeta,
    expectiminimax,
    iterative_deepening,
    maxn,
    minimax,
    star1,
)
from adversearch.widgets.quiz_steps import opened
from adversearch.widgets.widget import static

END = "</body></html>\n"
_BOX = '<input class="line" autocomplete="off" autocorrect="off" autocapitalize="off">'
_SEARCHES = (minimax, alphabeta, expectiminimax, star1, maxn, iterative_deepening)
_MOST_STEPS = 16  # a longer run is left to its picture
_TREE_LEGEND = (
    "A dark label is an exact value, and a dashed one only a bound. Heavy edges are best moves."
)


class Pages(NamedTuple):
    sheet: str
    solution: str
    answers: list[str]


@cache
def _css() -> str:
    return palette_css(".adv", False) + "".join(map(style_css, STYLES)) + static("worksheet.css")


def start(title: str) -> str:
    """A page up to its first sheet."""
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<title>{plain(title)}</title><style>{_css()}</style></head><body class="adv">\n'
    )


def pages(paper: Paper, student: Student) -> Pages:
    sheet, solution, answers = "", "", []
    for place, asked in enumerate(paper.questions):
        question = asked.of(student)
        answers.append(question.key())
        head = posed(place, asked, student, question)
        sheet += f"{head}{_to_answer(question, f'{place} {student.id}')}</section>\n"
        solution += f"{head}{_worked(question, answers[-1])}</section>\n"
    return Pages(
        article(paper.title, student, sheet, '<i class="line"></i>'),
        article(f"{paper.title}: solutions", student, solution),
        answers,
    )


def posed(place: int, asked: Asked, student: Student, question: Question) -> str:
    """A section's start. The ID stands over each, so that a loose page finds its owner."""
    return (
        f"<section><h2>{place + 1}. {plain(KINDS[asked.kind].topic)}<small>"
        f"<bdi>{plain(student.id)}</bdi> · {plain(asked.kind)} {asked.number}</small></h2>"
        f"<p>{plain(question.paper_prompt or question.prompt)}</p>"
        f'<p class="note">{plain(question.paper_conventions or question.conventions)}</p>'
    )


def hand_in(paper: Paper, student: Student) -> str:
    """The button under one student's sheet. It holds a file of answers that are all empty."""
    file = AnswersFile(student.id, "", [Answer(*asked, []) for asked in paper.questions])
    return (
        f'<footer class="hand-in" data-file="{plain(file.text())}" '
        f'data-name="{plain(file.name())}">'
        '<span role="status">This preview keeps nothing. Open the page in a browser.</span>'
        "<button disabled>Download my answers</button></footer>"
        f"<script>{static('worksheet.js')}</script>"
    )


def article(title: str, student: Student, sections: str, no_name: str = "") -> str:
    name = f"<bdi>{plain(student.name)}</bdi>" if student.name else no_name
    return (
        f"<article><header><h1>{plain(title)}</h1><p>"
        + f"<span>Name: <b>{name}</b></span>" * bool(name)
        + f"<span>ID: <b><bdi>{plain(student.id)}</bdi></b></span></p></header>\n"
        + f"{sections}</article>\n"
    )


def _to_answer(question: Question, name: str) -> str:
    lines = [
        f'<label><input type="radio" name="{plain(name)}" value="{label}">{label}</label>'
        for label in map(plain, question.options.values())
    ] or [f"<label>{plain(label)}{_BOX}</label>" for label in question.blanks]
    return (
        f'<div class="work">{figure(question.picture)}<div class="room">Working</div></div>'
        f'<p class="blanks">{"".join(lines)}</p>'
    )


def _worked(question: Question, answer: str) -> str:
    scene, legend, steps = solved(question)
    listed = "".join(f"<li>{plain(step)}</li>" for step in steps)
    return (
        f'<p class="answer">{plain(answer)}</p>{figure(scene)}'
        + f'<p class="legend">{legend}</p>' * bool(legend)
        + (f"<ol>{listed}</ol>" if len(steps) > 1 else f"<p>{plain(steps[0])}</p>")
    )


def figure(scene: Scene | None) -> str:
    if scene is None:
        return ""
    marks = {name: mark for name, mark in scene.marks.items() if mark.style != "hidden"}
    svg = live_svg(Scene(scene.width, scene.height, scene.description, marks))
    shape = "strip" if scene.height < 100 else "block"
    return f'<figure class="{shape}" style="--width:{scene.width:.0f}px">{svg}</figure>'


class WorkedSolution(NamedTuple):
    scene: Scene | None
    legend: str  # HTML
    steps: list[str]


def solved(question: Question) -> WorkedSolution:
    named = question.steps(None)
    if isinstance(named, Steps) and named.algorithm in _SEARCHES:
        # A tree's stepper draws every line of its run, and only the end is wanted. The trace that
        # it plays has the same end, and with its lines left out it costs a fraction as much.
        run = Trace(named.algorithm, named.game, None, dict(named.options), Allowance())
        run.record.moments[:] = [moment for moment in run.record.moments if moment.kind != "line"]
        rounds = [step.say for step in run.steps if step.verdict]
        cuts = [step.say for step in run.steps if step.kind == "cut"]
        legend = "The last round. " * bool(rounds) + _TREE_LEGEND
        return WorkedSolution(scene_of(run), legend, [*(rounds or cuts), question.why])
    stepper = opened(named)
    show = stepper.show
    stepper.close()  # or the widgets' registry would keep it for good
    last = question.solved_at % len(show.events)  # the run may go on past the answer
    steps = [show.frames[event].say for event in show.events[: last + 1]]
    scene = show.scene_at(last)
    told = steps if len(steps) <= _MOST_STEPS else [question.why]
    return WorkedSolution(scene if scene.marks else None, show.legend, told)
