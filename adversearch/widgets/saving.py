"""A stepper or a question as a file: a page that steps, a figure, or a film of the run."""

import io
import os
import textwrap
from pathlib import Path

from adversearch.base.disk import replacing, user_path
from adversearch.base.limits import LimitError
from adversearch.base.progress import Progress
from adversearch.game import InputError, brief
from adversearch.pictures.scene import Mark, Scene, label
from adversearch.pictures.show import Show
from adversearch.pictures.svg import image, plain, still_svg
from adversearch.practice.quizzes.question import Question
from adversearch.widgets.widget import STYLES, static

_FIGURES = (".svg", ".png", ".pdf")
_ENDINGS = (".html", *_FIGURES, ".gif")
_MOST_FRAMES = 300
_FILM_WIDTH = 1600  # pixels, at the most
_LINE = 20
# The browser itself refuses any request, whatever a page holds.
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
GENERATOR = '<meta name="generator" content="adversearch">'
ALONE = '<main class="adv-alone">'  # the page is one saved stepper


def save(
    show: Show,
    name: str,
    index: int,
    path: str | os.PathLike[str],
    caption: bool,
    every_step: bool = False,
) -> None:
    ending = _ending(path, (".html", ".pdf", ".gif") if every_step else _ENDINGS)
    if ending == ".html":
        body = embedded(show, index, image(_scenes(show, [index], True)[0]))
        content = page(name, f"{ALONE}{body}</main>").encode("utf-8", "replace")
    elif ending == ".gif":
        content = _film(show, caption)
    elif every_step:
        content = _pages(show, name, caption)
    else:
        content = _figure(_scenes(show, [index], caption)[0], ending)
    _write(path, content)


def save_question(question: Question, path: str | os.PathLike[str]) -> None:
    """The question in large type, its picture, and its conventions. It holds no answer."""
    picture = question.picture or Scene()
    width = max(picture.width, 640)
    prompt = question.paper_prompt or question.prompt
    scene = Scene(width, 0, prompt)
    for line in textwrap.wrap(prompt, int(width / 9)):
        scene.height += _LINE + 2
        scene.text(8, scene.height - 6, "text-strong", line, "start")
    scene.add(*_moved(picture, (width - picture.width) / 2, scene.height + 10).values())
    scene.height += picture.height + 14
    blanks = "   ".join(f"{blank} …" for blank in question.blanks)
    asked = " / ".join(question.options.values()) or blanks
    scene.caption([question.paper_conventions or question.conventions, asked], width=width - 16)
    _write(path, _figure(scene, _ending(path, _FIGURES)))


def _ending(path: str | os.PathLike[str], endings: tuple[str, ...]) -> str:
    if not isinstance(path, str | os.PathLike) or Path(path).suffix.lower() not in endings:
        raise InputError(f"Give a file name that ends in {', '.join(endings)}, not {brief(path)}.")
    if not (folder := user_path(path).parent).is_dir():
        raise InputError(f"There is no folder {folder}. Make it first, or choose another.")
    return Path(path).suffix.lower()


def _figure(scene: Scene, ending: str) -> bytes:
    if ending == ".svg":
        return still_svg(scene, themed=False).encode()
    return _painted(scene, ending[1:], zoom=2)


def _moved(scene: Scene, right: float, down: float) -> dict[str, Mark]:
    return {
        name: mark._replace(points=tuple((x + right, y + down) for x, y in mark.points))
        for name, mark in scene.marks.items()
    }


def _write(path: str | os.PathLike[str], content: bytes) -> None:
    file = Path(os.path.realpath(user_path(path)))  # a link keeps leading to it
    with replacing([file]) as drafts:
        drafts[file].write_bytes(content)


def embedded(show: Show, index: int, picture: str) -> str:
    """A stepper for `page`. `picture` stands in for it in print, and where scripts do not run."""
    data = show.to_json(editable=False).replace("<", "\\u003c")
    return (
        f'<div class="adv-offline" data-index="{index}">'
        f'<script type="application/json">{data}</script>'
        f'<div class="adv-print">{picture}</div></div>'
    )


def page(title: str, body: str) -> str:
    """A plain web page, in which steppers work with no kernel and no network."""
    script = static("stepper.js") + static("page.js")
    return (
        f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8">{GENERATOR}'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        f"<title>{plain(title)}</title>"
        f"<style>{STYLES}{static('page.css')}</style></head>\n"
        f'<body class="adv">{body}\n<script type="module">{script}</script></body></html>\n'
    )


def _scenes(show: Show, indices: list[int], caption: bool) -> list[Scene]:
    """The pictures of some steps, all of one size, each centred over its sentence."""
    scenes = [show.scene_at(index) for index in indices]
    if not caption:
        return scenes
    width, top = max(show.scene.width, 640), show.scene.height + 16
    said = [textwrap.wrap(show.frames[show.events[i]].say, int(width / 8.2)) for i in indices]
    shift, height = (width - show.scene.width) / 2, top + _LINE * max(map(len, said))
    captioned = []
    for scene, lines in zip(scenes, said, strict=True):
        marks = _moved(scene, shift, 0)
        for row, line in enumerate(lines):
            marks[f"caption{row}"] = label(width / 2, top + _LINE * row, "text", line)
        captioned.append(Scene(width, height, " ".join(lines), marks))
    return captioned


def _painted(scene: Scene, kind: str, zoom: float) -> bytes:
    from matplotlib.figure import Figure

    from adversearch.pictures.figure import inches, paint

    figure, buffer = Figure(figsize=inches(scene), facecolor="white"), io.BytesIO()
    paint(scene, figure.add_axes((0, 0, 1, 1)))
    figure.savefig(buffer, format=kind, dpi=96 * zoom)
    return buffer.getvalue()


def _steps(show: Show, kind: str) -> int:
    if len(show.events) > _MOST_FRAMES:
        raise LimitError(
            f"This run has {len(show.events):,} steps, and a {kind} may have {_MOST_FRAMES}. "
            "Use a smaller example, or save it as .html."
        )
    return len(show.events)


def _pages(show: Show, name: str, caption: bool) -> bytes:
    from matplotlib.backends.backend_pdf import PdfPages

    from adversearch.pictures.step_page import step_page

    steps, buffer = _steps(show, "PDF"), io.BytesIO()
    with PdfPages(buffer, metadata={"Title": name}) as pages, Progress(steps, "Drawing") as bar:
        for index in range(steps):
            step_page(show, name, index, caption).savefig(pages, format="pdf")
            bar.advance()
    return buffer.getvalue()


def _film(show: Show, caption: bool) -> bytes:
    from PIL import Image

    steps, frames = _steps(show, "GIF"), []
    with Progress(steps, "Drawing") as bar:
        for scene in _scenes(show, list(range(steps)), caption):
            painted = _painted(scene, "png", zoom=min(1.5, _FILM_WIDTH / scene.width))
            frames.append(Image.open(io.BytesIO(painted)).convert("RGB").quantize(128))
            bar.advance()
    buffer, times = io.BytesIO(), [1800] * (steps - 1) + [5000]
    frames[0].save(buffer, "GIF", save_all=True, append_images=frames[1:], duration=times, loop=0)
    return buffer.getvalue()
