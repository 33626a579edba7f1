"""A cell, cut into ideas: headings, figures and paragraphs, each small enough for a slide."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString

from adversearch.game import InputError, brief
from adversearch.server import STILL

LINES, _LETTERS = 9, 64  # of large type on a slide, and on such a line
_ROWS = {"pre > .row": 22, "tbody > tr": 12, ":is(ul, ol):not(li *) > li": 7}  # on a slide
_VERSION = 1  # of "slides" in a cell's metadata, and of any that gives none
_SENTENCE_END = re.compile(r"\b[a-z]{3,}[.?!]\s+(?=[A-Z])")  # and not "Dr." or "e.g."
PICTURE, STEPPER = "img, svg:not(mjx-container svg)", ".adv-offline"


def div(*parts: object) -> Tag:
    """Copies of the parts, held together."""
    html = "".join(p.output_ready() if isinstance(p, NavigableString) else str(p) for p in parts)
    return BeautifulSoup(f"<div>{html}</div>", "html.parser").select("div")[0]


def is_figure(idea: Tag) -> bool:
    """Anything but prose and a few short lines of output."""
    rows = idea.select(".row")
    wide = len(rows) > 1 and any(len(row.text) > _LETTERS for row in rows)
    drawn = idea.select(f"{PICTURE}, table, .{STILL}, .adv-def, details .adv-verdict")
    return len(rows) > 4 or wide or bool(drawn)


def lines(*ideas: Tag) -> int:
    """About how many they take in large type."""
    rows = (row for idea in ideas for row in idea.select("p, li, summary, .row, [display=true]"))
    return sum(2 if row.get("display") else 1 + len(row.text) // _LETTERS for row in rows)


def part_of(tag: Tag, start: int, stop: int | None = None) -> Tag:
    """A copy with only that slice of the text, in the markup that it had."""
    copy, at = div(tag).select(":scope > *")[0], 0
    stop = len(tag.text) if stop is None else stop
    for node in list(copy.descendants):
        if isinstance(node, Tag):
            if at >= stop or (at < start and at + len(node.text) <= start):
                node.extract()
        else:
            text = node.text
            node.replace_with(text[max(0, start - at) : max(0, stop - at)])
            at += len(text)
    return copy


def slide_type(cell: Any) -> str | None:
    """As set in Jupyter's property inspector."""
    slideshow = cell.metadata.get("slideshow")
    return slideshow.get("slide_type") if isinstance(slideshow, dict) else None


def ideas(cell: Any, shown: BeautifulSoup, by_hand: bool, faults: list[str]) -> list[Tag]:
    """Each is a heading, a figure, or a paragraph with the formula or list that completes it."""
    if slide_type(cell) == "skip":
        return []
    html = div(shown)
    for mark, words in _directions(cell, faults):
        if not _cut(html, mark, words):
            faults.append(
                f"The slides cannot {mark} at {brief(words)}: its cell has no such words. "
                'Mend "slides" in the metadata of the cell.'
            )
    for pre in html.select("pre"):
        rows = [f'<span class="row">{row}\n</span>' for row in pre.decode_contents().splitlines()]
        pre.clear()
        pre.extend(div("<pre>", *rows, "</pre>").select(".row"))
    found = _of_code(cell, html, by_hand) if cell.cell_type == "code" else _of_prose(html)
    kept = [idea for idea in found if idea.text.strip() or is_figure(idea)]
    if slide_type(cell) == "fragment" and kept:
        return [div('<div class="fragment">', *kept, "</div>")]
    pieces = [piece for idea in kept for piece in _pieces(idea)]
    return pieces if by_hand else [part for piece in pieces for part in _sentences(piece)]


def _directions(cell: Any, faults: list[str]) -> list[tuple[str, str]]:
    given = cell.metadata.get("slides", {})
    if isinstance(given, dict) and type(version := given.get("version")) is int:
        if version > _VERSION:
            faults.append(
                f'The cell that begins {brief(cell.source)} has "slides" of version {version}, '
                "from a later release. Its slides show all of it, until you upgrade adversearch."
            )
            return []
        given = {mark: given[mark] for mark in given if (mark, version) != ("version", _VERSION)}
    if not isinstance(given, dict) or not all(
        mark in ("break", "omit")
        and isinstance(listed, list)
        and all(isinstance(words, str) and words for words in listed)
        for mark, listed in given.items()
    ):
        raise InputError(
            f'The cell that begins {brief(cell.source)} has "slides": {brief(given)} in its '
            'metadata. Write it as {"version": 1, "break": ["Some words"], "omit": ["Others"]}.'
        )
    return [(mark, words) for mark in sorted(given) for words in given[mark]]


def _cut(html: Tag, mark: str, words: str) -> bool:
    """Cut a paragraph in two at the words, and mark or drop the rest. A heading is only marked."""
    headings = [tag for tag in html.select("h1, h2, h3, h4") if tag.text == words]
    for tag in headings or [tag for tag in html.select("p") if words in tag.text]:
        at = tag.text.index(words)
        before, rest = part_of(tag, 0, at), part_of(tag, at)
        rest[f"data-{mark}"] = ""
        fold = tag.find_parent("details")
        tag.replace_with(*[before] * bool(at), *[rest] * bool(headings or mark == "break"))
        if fold and not fold.select(":scope > :not(summary)"):
            fold.extract()
        return True
    return False


def _of_prose(html: Tag) -> Iterator[Tag]:
    idea = div()
    for part in [child for child in html.children if str(child).strip()]:
        new, rest = div(part), []
        if new.details and (is_figure(new) or lines(new) > LINES):
            summary = [tag.extract() for tag in new.details.select(":scope > summary")]
            first, *rest = [tag for tag in _of_prose(new.details) if tag.contents] or [new]
            new = div("<details>", *summary, first, "</details>")
            if any(map(is_figure, [first, *rest])):  # turning to its own slide is what opens it
                new = div("<div data-break>", *first, "</div>")
        goes_on = new.select(":scope > :is(ul, ol), [display=true]") or new.text[:1].islower()
        both = div(*idea, *new)
        apart = both.details or is_figure(both) or new.select("[data-break]")
        if goes_on and idea.p and not apart and lines(both) <= 12:
            idea = both
        else:
            yield from [idea, new, *rest][:-1]
            idea = rest[-1] if rest else new
    yield idea


def _of_code(cell: Any, html: Tag, by_hand: bool) -> Iterator[Tag]:
    """A picture speaks for itself. Otherwise definitions show, and what a bare value comes from."""
    for note in html.select(f".{STILL} p:has(> em:only-child), .{STILL} p:empty"):
        note.extract()
    output, body, tags = html.select(".output"), [], cell.metadata.get("tags", ())
    with suppress(SyntaxError):
        body = ast.parse(re.sub(r"(?m)^[%!]", "#", cell.source)).body
    wanted: list[ast.stmt] = [n for n in body if isinstance(n, ast.FunctionDef | ast.ClassDef)]
    bare = any(out.output_type == "execute_result" and len(out.data) == 1 for out in cell.outputs)
    if bare and cell.outputs[-1].output_type == "display_data" and html.select("pre + img"):
        html.select("pre")[-1].extract()  # what the last call to matplotlib returned
        bare = False
    checked = wanted and html.select(".adv-verdict")
    drawn = html.select(f"{PICTURE}, .{STILL}")
    chosen = slide_type(cell) in ("slide", "subslide", "fragment") and not html.select(STEPPER)
    if bare or chosen or "show-input" in tags or (by_hand and not drawn):
        wanted = [node for node in body if not isinstance(node, ast.Import | ast.ImportFrom)]
    elif drawn and not checked:
        wanted = []
    rows, code = html.select(":scope > pre > .row"), list[Tag]()
    hidden = "hide-input" in tags or cell.metadata.get("jupyter", {}).get("source_hidden")
    for node in [] if hidden else wanted:
        first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
        spaced = bool(code) and not rows[first - 2].text.strip()
        code += rows[first - 1 - spaced : node.end_lineno] if code[-1:] != [rows[first - 1]] else []
    listing = ['<pre class="code">', *code, "</pre>"] if code else []
    if checked:  # a diagnosis has its own slide, and an exercise that nobody has tried has none
        yield from (div(*listing), *(div(part) for part in output if is_figure(part)))
    elif len(steppers := html.select(STEPPER)) > 1 and not html.details:  # each needs a screen
        later = [div(stepper.extract()) for stepper in steppers[1:]]
        for idea in later:
            idea["data-continued"] = "yes"
        yield from (div(*listing, *output), *later)
    else:
        yield div(*listing, *output)


def _pieces(idea: Tag) -> list[Tag]:
    """Halve a listing, a table or a list until each part fits, at a blank line if one is near."""
    for kind, most in _ROWS.items():
        rows = idea.select(kind)
        nested = len(idea.select(f"{kind} li")) // 2
        if len(rows) > max(1, most - nested) and not idea.select(PICTURE):
            far = {n: abs(n - len(rows) / 2) + 6 * bool(r.text.strip()) for n, r in enumerate(rows)}
            cut, one, other = min(far, key=far.__getitem__), div(*idea), div(*idea)
            for row in (
                one.select(kind)[cut:] + other.select(kind)[:cut] + other.select(":scope > p")
            ):
                row.extract()
            for numbered in other.select("ol:not(li *)"):
                numbered["start"] = str(int(str(numbered.get("start", "1"))) + cut)
            first, second = _pieces(one), _pieces(other)
            second[0]["data-continued"] = "yes"
            return first + second
    return [idea]


def _sentences(idea: Tag) -> list[Tag]:
    """Halve a paragraph between two sentences until each part fits."""
    ends = [found.end() for found in _SENTENCE_END.finditer(idea.text)]
    if lines(idea) <= 12 or not ends or idea.select(":scope > :not(p)") or is_figure(idea):
        return [idea]
    cut = min(ends, key=lambda end: abs(end - len(idea.text) / 2))
    one, other = part_of(idea, 0, cut), part_of(idea, cut)
    for paragraph in other.select("[data-break]"):
        del paragraph["data-break"]
    return _sentences(one) + _sentences(other)
