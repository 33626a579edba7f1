"""A notebook, dealt out as slides of one idea each. page.js fits them to the screen."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString

from adversearch.server import STILL

_LINES, _LETTERS = 9, 64  # of large type on a slide, and on such a line
_ROWS = {"pre > .row": 24, "tbody > tr": 12, ":is(ul, ol):not(li *) > li": 7}  # on a slide
_PICTURE, _ANSWER = "img, svg:not(mjx-container svg)", "details, .output"
_FOOTER = """<footer><button value="0">Page (S)</button><button value="-1" title="Back">‹</button>
<output></output><button value="1" title="Forward">›</button></footer>"""


@dataclass
class _Slide:
    heading: Tag | None = None
    words: list[Tag] = field(default_factory=list)
    figure: Tag | None = None
    recalled: bool = False  # the figure is an earlier slide's, for these words to talk about


def deck(cells: list[Any], shown: list[BeautifulSoup]) -> str:
    """`shown` holds each cell as the page has it."""
    kinds = [cell.metadata.get("slideshow", {}).get("slide_type") for cell in cells]
    slides, figure, previous = [_Slide()], None, _div()
    for cell, html, kind in zip(cells, shown, kinds, strict=True):
        if kind in ("slide", "subslide") and (slides[-1].words or slides[-1].figure):
            slides, figure, previous = [*slides, _Slide(slides[-1].heading)], None, _div()
        by_hand = "slide" in kinds or kind in ("-", "fragment")
        for idea in [] if kind in ("skip", "notes") else _ideas(cell, html, kind == "fragment"):
            last = slides[-1]
            if heading := idea.select_one(":scope > :is(h1, h2, h3, h4)"):
                slides += [_Slide(heading) for _ in range(2 if heading.name == "h1" else 1)]
                figure = figure if "same-picture" in cell.metadata.get("tags", ()) else None
            elif by_hand and last.figure and not last.recalled and _lines(idea) <= _LINES:
                last.figure.append(idea)
            elif _is_figure(idea):
                _add_figure(slides, idea, previous, by_hand)
                figure = _div(*idea.select(_PICTURE) or idea.select("pre, table"))  # as it ends
            else:
                idea["data-comments"] = "yes" * _is_figure(previous)
                _add_words(slides, idea, figure, by_hand)
            previous = idea
    dealt = "".join(map(_html, slides, [*slides[1:], _Slide()]))
    return f'<template id="deck"><div class="deck">{dealt}{_FOOTER}</div></template>'


def _add_words(slides: list[_Slide], idea: Tag, figure: Tag | None, by_hand: bool) -> None:
    """Words go with the last figure of their section, since they tell what to see in it."""
    last, answers = slides[-1], idea.select(_ANSWER)
    before = last.words[-1] if last.words else _div()
    if "?" in before.text and answers and not (idea.details or by_hand):
        idea["class"] = "fragment"
    room = _room(last.figure) + (_LINES if by_hand else 3 if answers else -2 * bool(last.words))
    full = (last.words or last.figure) and _lines(*last.words, idea) > room
    tells = ("?" in before.text or before.details) and not (answers or by_hand)  # too soon
    if full or tells or (last.figure and last.figure.select(".adv-offline, details")):
        slides.append(last := _Slide(last.heading))
    if figure and not (last.words or last.figure or by_hand) and _lines(idea) <= _room(figure):
        last.figure, last.recalled = figure, True
    last.words.append(idea)


def _add_figure(slides: list[_Slide], figure: Tag, previous: Tag, by_hand: bool) -> None:
    """A figure takes with it the words that lead up to it, or that ask about it."""
    last, lead = slides[-1], []
    if last.words and (idea := last.words[-1]) is previous and not idea.select(_ANSWER):
        leads = not idea["data-comments"] or "?" in idea.text or idea.text.strip().endswith(":")
        lead = [last.words.pop()] if leads and _lines(idea) <= _room(figure) + 1 else []
    if last.recalled and not last.words:
        last.figure = None
    crowded = _lines(*last.words, *lead) > _room(figure) - 2 or _div(*last.words).select(_ANSWER)
    if last.figure or (last.words and crowded and not by_hand):
        slides.append(last := _Slide(last.heading))
    last.words, last.figure, last.recalled = last.words + lead, figure, False


def _html(slide: _Slide, following: _Slide) -> str:
    if not (slide.words or slide.figure):  # a title, or a heading straight over another
        wanted = slide.heading and (
            slide.heading.name == "h2" or following.heading is slide.heading
        )
        return f'<article class="slide title">{slide.heading}</article>' if wanted else ""
    figure = _div(slide.figure or "")
    captions = [tag.extract() for tag in figure.select(f".output > .{STILL} > :is(p, ol)")]
    words = "".join(map(str, slide.words + captions))
    body = f'<div class="words">{words}</div>' * bool(words)
    body += f"<figure>{figure}</figure>" * bool(figure.text.strip() or figure.select(_PICTURE))
    return f'<article class="slide">{slide.heading or ""}<div>{body}</div></article>'


def _div(*parts: object) -> Tag:
    """Copies of the parts, held together."""
    html = "".join(p.output_ready() if isinstance(p, NavigableString) else str(p) for p in parts)
    return BeautifulSoup(f"<div>{html}</div>", "html.parser").select("div")[0]


def _is_figure(idea: Tag) -> bool:
    return bool(idea.select(f"{_PICTURE}, table, .{STILL}, .adv-def, .row + .row + .row"))


def _room(figure: Tag | None) -> int:
    """The lines of words that go with it. A stepper or a listing needs the slide's whole width."""
    return 6 if figure and figure.select(".adv-offline, pre, table") else _LINES


def _lines(*ideas: Tag) -> int:
    """About how many they take in large type."""
    rows = (row for idea in ideas for row in idea.select("p, li, summary, .row, [display=true]"))
    return sum(1 + len(row.text) // _LETTERS for row in rows)


def _ideas(cell: Any, shown: BeautifulSoup, fragment: bool) -> list[Tag]:
    """Each is a heading, a figure, or a paragraph with the formula or list that completes it."""
    html = _div(shown)
    for pre in html.select("pre"):
        rows = [f'<span class="row">{row}\n</span>' for row in pre.decode_contents().splitlines()]
        pre.clear()
        pre.extend(_div("<pre>", *rows, "</pre>").select(".row"))
    ideas = _of_code(cell, html) if cell.cell_type == "code" else _of_prose(html)
    kept = [idea for idea in ideas if idea.text.strip() or _is_figure(idea)]
    if fragment and kept:
        return [_div('<div class="fragment">', *kept, "</div>")]
    return [piece for idea in kept for piece in _pieces(idea)]


def _of_prose(html: Tag) -> Iterator[Tag]:
    idea = _div()
    for part in [child for child in html.children if str(child).strip()]:
        new, rest = _div(part), []
        if new.details and (_is_figure(new) or _lines(new) > _LINES):
            summary = [tag.extract() for tag in new.details.select(":scope > summary")]
            first, *rest = [tag for tag in _of_prose(new.details) if tag.contents] or [new]
            # Turning to a figure's own slide is the step that opens it.
            new = first if _is_figure(first) else _div("<details>", *summary, first, "</details>")
        goes_on = new.select(":scope > :is(ul, ol), [display=true]") or new.text[:1].islower()
        both = _div(*idea, *new)
        if goes_on and idea.p and not (both.details or _is_figure(both)) and _lines(both) <= 12:
            idea = both
        else:
            yield from [idea, new, *rest][:-1]
            idea = rest[-1] if rest else new
    yield idea


def _of_code(cell: Any, html: Tag) -> Iterator[Tag]:
    """A picture speaks for itself. Otherwise definitions show, and what a bare value comes from."""
    for note in html.select(f".{STILL} p:has(> em:only-child), .{STILL} p:empty"):
        note.extract()
    output, body, tags = html.select(".output"), [], cell.metadata.get("tags", ())
    with suppress(SyntaxError):
        body = ast.parse(re.sub(r"(?m)^[%!]", "#", cell.source)).body
    wanted: list[ast.stmt] = [n for n in body if isinstance(n, ast.FunctionDef | ast.ClassDef)]
    bare = any(out.output_type == "execute_result" and len(out.data) == 1 for out in cell.outputs)
    checked = wanted and html.select(".adv-verdict")
    if bare or "show-input" in tags:
        wanted = [node for node in body if not isinstance(node, ast.Import | ast.ImportFrom)]
    elif html.select(f"{_PICTURE}, .{STILL}") and not checked:
        wanted = []
    rows, code = html.select(":scope > pre > .row"), list[Tag]()
    for node in [] if "hide-input" in tags else wanted:
        first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
        spaced = bool(code) and not rows[first - 2].text.strip()
        code += rows[first - 1 - spaced : node.end_lineno] if code[-1:] != [rows[first - 1]] else []
    listing = ['<pre class="code">', *code, "</pre>"] if code else []
    if checked:  # a diagnosis has its own slide, and an exercise that nobody has tried has none
        yield from (_div(*listing), *(_div(part) for part in output if _is_figure(part)))
    else:
        yield _div(*listing, *output)


def _pieces(idea: Tag) -> list[Tag]:
    """Halve a listing, a table or a list until each part fits, at a blank line if one is near."""
    for kind, most in _ROWS.items():
        if len(rows := idea.select(kind)) > most and not idea.select(_PICTURE):
            far = {n: abs(n - len(rows) / 2) + 6 * bool(r.text.strip()) for n, r in enumerate(rows)}
            cut, one, other = min(far, key=far.__getitem__), _div(*idea), _div(*idea)
            for row in (
                one.select(kind)[cut:] + other.select(kind)[:cut] + other.select(":scope > p")
            ):
                row.extract()
            for numbered in other.select("ol:not(li *)"):
                numbered["start"] = str(int(str(numbered.get("start", "1"))) + cut)
            return _pieces(one) + _pieces(other)
    return [idea]
