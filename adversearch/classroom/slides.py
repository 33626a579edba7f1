"""A notebook, dealt out as slides of one idea each. page.js fits them to the screen."""

import re
from dataclasses import dataclass, field
from typing import Any

from bs4 import BeautifulSoup, Tag

from adversearch.classroom.ideas import (
    LINES,
    PICTURE,
    STEPPER,
    div,
    ideas,
    is_figure,
    lines,
    part_of,
    slide_type,
)
from adversearch.server import STILL

_ANSWER, _STEPS = "details, .output", f"{STEPPER}, details"
_FOOTER = """<footer><button value="0">Page (S)</button><button value="-1" title="Back">‹</button>
<output></output><button value="1" title="Forward">›</button></footer>"""


@dataclass
class _Slide:
    heading: Tag | None = None
    words: list[Tag] = field(default_factory=list)
    figure: Tag | None = None
    recalled: bool = False  # the figure is another slide's, for these words to talk about
    title: bool = False  # it shows even if the heading is all that it has


class _Dealer:
    def __init__(self) -> None:
        self.slides = [_Slide()]
        self.forget()

    def forget(self) -> None:
        self.figure: Tag | None = None  # the last one, as it ends
        self.previous = self.question = self.unanswered = div()
        self.start = len(self.slides) - 1

    def untitled(self) -> bool:
        return not any(slide.heading and slide.heading.name == "h1" for slide in self.slides)

    def turn(self) -> _Slide:
        last = self.slides[-1]
        if last.words or last.figure:
            self.slides.append(_Slide(last.heading))
        return self.slides[-1]

    def open(self, heading: Tag, by_hand: bool) -> None:
        if heading.name == "h1" and not (by_hand or self.untitled()):
            heading.name = "h2"  # some write every heading as a main one
        self.slides.append(_Slide(heading, title=by_hand or heading.name in ("h1", "h2")))
        if heading.name == "h1" and not by_hand:
            self.slides.append(_Slide(heading))
        self.forget()

    def add(self, idea: Tag, by_hand: bool) -> None:
        last = self.slides[-1]
        joins = by_hand and lines(idea) <= LINES and not idea.get("data-continued")
        if last.figure and not last.recalled and (joins or _tries_out(idea, last)):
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
        spare = (1 if last.figure else 3) if answers else -2 * bool(last.words)
        full = lines(*last.words, idea) > _room(last.figure) + (LINES if by_hand else spare)
        too_soon = ("?" in before.text or before.details) and not (answers or by_hand)
        if full or too_soon or (last.figure and last.figure.select(_STEPS)):
            last = self.turn()
        if not (last.words or last.figure or by_hand):
            # An answer needs its question, and a remark the output that it is about.
            asked = self.unanswered if idea.details else self.question
            again = asked if answers else div(*self.previous.select("pre:not(details *)"))
            in_sight = is_figure(self.previous) and not answers
            if not in_sight and 0 < lines(again) <= _room(self.figure) + 2 - lines(idea):
                again["data-again"] = "yes"
                last.words.append(again)
            if self.figure and lines(idea) <= _room(self.figure) + 1:
                last.figure, last.recalled = self.figure, True
        last.words.append(idea)
        asks = re.match(r"(?s)(.*\?)(\s.{0,99})?$", idea.text)  # at its end, or nearly
        self.question = part_of(idea, 0, asks.end(1)) if asks and not answers else div()
        if self.question.text or idea.details:
            self.unanswered = self.question

    def add_figure(self, figure: Tag, by_hand: bool) -> None:
        """A figure takes with it the words that lead up to it, or that ask about it."""
        last, lead, room = self.slides[-1], [], _room(figure)
        if last.words and (idea := last.words[-1]) is self.previous and not idea.select(_ANSWER):
            leads = not idea["data-comments"] or "?" in idea.text or idea.text.strip()[-1] == ":"
            lead = [last.words.pop()] if leads and lines(idea) <= room + 1 else []
        if all(words.get("data-again") for words in last.words):
            last.words, last.figure = [], None if last.recalled else last.figure
        words = div(*last.words)
        crowded = lines(words, *lead) > max(3, room - 2) or words.select(_ANSWER)
        if last.figure or (last.words and crowded and not by_hand):
            last = self.turn()
        if (
            figure.details
            and not (last.words or lead or by_hand)
            and lines(self.unanswered) <= room
        ):
            lead = [self.unanswered] * bool(self.unanswered.text)
        last.words, last.figure, last.recalled = last.words + lead, figure, False
        for before in self.slides[self.start : -1][-1:]:  # a long lead looks ahead to the picture
            free = not (by_hand or before.figure or div(*before.words).select(_ANSWER))
            if free and before.words and figure.select(PICTURE) and not figure.details:
                ahead = figure.select(STEPPER)
                before.figure = (
                    div("<svg data-ahead></svg>") if ahead else div(*figure.select(PICTURE))
                )


def deck(cells: list[Any], shown: list[BeautifulSoup], faults: list[str]) -> str:
    """`shown` holds each cell as the page has it. What the lecturer should mend joins `faults`."""
    dealer, kinds, omitted = _Dealer(), list(map(slide_type, cells)), ""
    for cell, html, kind in zip(cells, shown, kinds, strict=True):
        by_hand = "slide" in kinds or kind in ("-", "fragment")
        found = ideas(cell, html, by_hand, faults)
        if not by_hand and dealer.untitled() and _is_cover(div(*found)):
            dealer.open(found[0].select("h1")[0], by_hand)
            dealer.slides[-2].words, omitted = found[1:], ""
            continue
        for place, idea in enumerate(found):
            heading = idea.select_one(":scope > :is(h1, h2, h3, h4)")
            if heading and (not omitted or heading.name <= omitted):
                omitted = heading.name * heading.has_attr("data-omit")
            if omitted:
                continue
            starts = (kind in ("slide", "subslide") and not place) or idea.select("[data-break]")
            if heading and (starts or not by_hand):
                dealer.open(heading, by_hand)
                continue
            if starts:
                dealer.turn()
                dealer.forget()
            dealer.add(idea, by_hand)
    dealt = "".join(map(_html, dealer.slides))
    return f'<template id="deck"><div class="deck">{dealt}{_FOOTER}</div></template>'


def _is_cover(cell: Tag) -> bool:
    """A main heading, and only a few short lines under it, such as the speaker and the date."""
    title = cell.select(":scope > :first-child > h1:not([data-omit])")
    more = cell.select(":scope > * + * > :not(p), [data-break]")
    return (
        bool(title)
        and not more
        and lines(cell) == len(cell.select("p")) < 4
        and not is_figure(cell)
    )


def _tries_out(idea: Tag, slide: _Slide) -> bool:
    """A short call and its result go under the definition, unless the class is asked first."""
    shown = div(slide.figure, *slide.words)
    defined = shown.select("pre.code .adv-def") and not shown.select(f"{PICTURE}, details")
    short = idea.select("pre.code") and not is_figure(idea) and len(shown.select(".row")) <= 14
    return bool(defined and short) and "?" not in shown.text and not div(*slide.words).pre


def _room(figure: Tag | None) -> int:
    """The lines of words that go with it. A stepper or a listing needs the slide's whole width."""
    if figure and figure.select(STEPPER):
        return 3
    rows = len(figure.select(".row, tr")) if figure else 0
    return 6 if rows > 8 else LINES - bool(rows)


def _html(slide: _Slide) -> str:
    main = slide.title and slide.heading and slide.heading.name == "h1"
    if slide.title and not slide.figure and (not slide.words or (main and lines(*slide.words) < 4)):
        return f'<article class="slide title">{slide.heading}{div(*slide.words)}</article>'
    if not (slide.words or slide.figure):
        return ""
    figure = div(slide.figure or "")
    captions = [tag.extract() for tag in figure.select(f".output > .{STILL} > :is(p, ol)")]
    words = "".join(map(str, slide.words + captions))
    body = f'<div class="words">{words}</div>' * bool(words)
    body += f"<figure>{figure}</figure>" * bool(figure.text.strip() or figure.select(PICTURE))
    return f'<article class="slide">{slide.heading or ""}<div>{body}</div></article>'
