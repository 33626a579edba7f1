"""A notebook, dealt out as slides of one idea each. page.js fits them to the screen."""

from dataclasses import dataclass, field
from typing import Any

from bs4 import BeautifulSoup, Tag

from adversearch.classroom.ideas import (
    LINES,
    PICTURE,
    div,
    ideas,
    is_figure,
    lines,
    part_of,
    slide_type,
)
from adversearch.server import STILL

_ANSWER, _STEPS = "details, .output", ".adv-offline, details"
_FOOTER = """<footer><button value="0">Page (S)</button><button value="-1" title="Back">‹</button>
<output></output><button value="1" title="Forward">›</button></footer>"""


@dataclass
class _Slide:
    heading: Tag | None = None
    words: list[Tag] = field(default_factory=list)
    figure: Tag | None = None
    recalled: bool = False  # the figure is another slide's, for these words to talk about


class _Dealer:
    def __init__(self) -> None:
        self.slides = [_Slide()]
        self.forget()

    def forget(self) -> None:
        self.figure: Tag | None = None  # the last one, as it ends
        self.previous = self.question = div()

    def turn(self) -> _Slide:
        last = self.slides[-1]
        if last.words or last.figure:
            self.slides.append(_Slide(last.heading))
        return self.slides[-1]

    def add(self, idea: Tag, by_hand: bool) -> None:
        last = self.slides[-1]
        if heading := idea.select_one(":scope > :is(h1, h2, h3, h4)"):
            self.slides += [_Slide(heading) for _ in range(2 if heading.name == "h1" else 1)]
            return self.forget()
        if by_hand and last.figure and not last.recalled and lines(idea) <= LINES:
            last.figure.append(idea)
        elif is_figure(idea):
            self.add_figure(idea, by_hand)
            self.figure = div(*idea.select(PICTURE) or idea.select("pre, table"))
        else:
            idea["data-comments"] = "yes" * is_figure(self.previous)
            self.add_words(idea, by_hand)
        self.previous = idea

    def add_words(self, idea: Tag, by_hand: bool) -> None:
        """Words go with the last figure of their section, since they tell what to see in it."""
        last, answers = self.slides[-1], idea.select(_ANSWER)
        before = last.words[-1] if last.words else div()
        if "?" in before.text and answers and not (idea.details or by_hand):
            idea["class"] = "fragment"
        spare = LINES if by_hand else 3 if answers else -2 * bool(last.words)
        full = lines(*last.words, idea) > _room(last.figure) + spare
        too_soon = ("?" in before.text or before.details) and not (answers or by_hand)
        if full or too_soon or (last.figure and last.figure.select(_STEPS)):
            last = self.turn()
        if not (last.words or last.figure or by_hand):
            # An answer needs its question, and a remark the output that it is about.
            again = self.question if answers else div(*self.previous.select(".output > pre"))
            if not is_figure(again) and 0 < lines(again) <= _room(self.figure) + 2 - lines(idea):
                last.words.append(again)
            if self.figure and lines(idea) <= _room(self.figure) + 1:
                last.figure, last.recalled = self.figure, True
        last.words.append(idea)
        asks = "?" in idea.text and not answers
        self.question = part_of(idea, 0, idea.text.rindex("?") + 1) if asks else div()

    def add_figure(self, figure: Tag, by_hand: bool) -> None:
        """A figure takes with it the words that lead up to it, or that ask about it."""
        last, lead, room = self.slides[-1], [], _room(figure)
        if last.words and (idea := last.words[-1]) is self.previous and not idea.select(_ANSWER):
            leads = not idea["data-comments"] or "?" in idea.text or idea.text.strip()[-1] == ":"
            lead = [last.words.pop()] if leads and lines(idea) <= room + 1 else []
        if last.recalled and not last.words:
            last.figure = None
        words = div(*last.words)
        crowded = lines(words, *lead) > room - 2 or words.select(_ANSWER)
        if last.figure or (last.words and crowded and not by_hand):
            still = figure.select(PICTURE) and not figure.select(_STEPS)
            if still and not (self.figure or last.figure or words.select(_ANSWER)):
                last.figure = div(*figure.select(PICTURE))  # a long lead looks ahead to it
            last = self.turn()
        last.words, last.figure, last.recalled = last.words + lead, figure, False


def deck(cells: list[Any], shown: list[BeautifulSoup], faults: list[str]) -> str:
    """`shown` holds each cell as the page has it. What the lecturer should mend joins `faults`."""
    dealer, kinds, omitted = _Dealer(), list(map(slide_type, cells)), ""
    for cell, html, kind in zip(cells, shown, kinds, strict=True):
        for place, idea in enumerate(ideas(cell, html, faults)):
            heading = idea.select_one(":scope > :is(h1, h2, h3, h4)")
            if heading and (not omitted or heading.name <= omitted):
                omitted = heading.name * heading.has_attr("data-omit")
            if (kind in ("slide", "subslide") and not place) or idea.select("[data-break]"):
                dealer.turn()
                dealer.forget()
            if not omitted:
                dealer.add(idea, by_hand="slide" in kinds or kind in ("-", "fragment"))
    dealt = "".join(map(_html, dealer.slides, [*dealer.slides[1:], _Slide()]))
    return f'<template id="deck"><div class="deck">{dealt}{_FOOTER}</div></template>'


def _room(figure: Tag | None) -> int:
    """The lines of words that go with it. A stepper or a listing needs the slide's whole width."""
    return 6 if figure and figure.select(".adv-offline, pre, table") else LINES


def _html(slide: _Slide, following: _Slide) -> str:
    if not (slide.words or slide.figure):  # a title, or a heading straight over another
        wanted = slide.heading and (
            slide.heading.name == "h2" or following.heading is slide.heading
        )
        return f'<article class="slide title">{slide.heading}</article>' if wanted else ""
    figure = div(slide.figure or "")
    captions = [tag.extract() for tag in figure.select(f".output > .{STILL} > :is(p, ol)")]
    words = "".join(map(str, slide.words + captions))
    body = f'<div class="words">{words}</div>' * bool(words)
    body += f"<figure>{figure}</figure>" * bool(figure.text.strip() or figure.select(PICTURE))
    return f'<article class="slide">{slide.heading or ""}<div>{body}</div></article>'
