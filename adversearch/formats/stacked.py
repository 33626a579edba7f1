"""Reads a game of three or more players: a table for each choice of the later ones."""

import re
from difflib import SequenceMatcher
from itertools import groupby, product
from typing import NamedTuple

from adversearch.base.exact import NUMBER, Exact, finite
from adversearch.base.linear import SUM, lettered
from adversearch.formats import grids
from adversearch.formats.grids import PLAYER
from adversearch.game import InputError, brief

_PAYOFF = rf"\*?(?:{NUMBER})\*?"
_ANY = rf"(?:{_PAYOFF}(?=[,;) ]|$)(?! [-−+] )|\*?{SUM}\*?|{_PAYOFF})"  # or a sum with unknowns
_CELL = (  # slow to compile, so that waits for its first use
    rf"(\( *{_ANY}(?: *[,;] *{_ANY})++ *\)"
    rf"|(?<![\w.])(?=(?:[^\s,]*+, ?){{0,12}}[^\s,]*\d){_ANY}(?: ?, ?{_ANY}){{2,}}+"
    rf"|(?<![\w.]){_PAYOFF} ?, ?{_PAYOFF})"  # a payoff has been left out
)
_PLAYS = r" (?:plays|chooses|picks|selects)\b"
_CHOICE = re.compile(rf"(?i)(?:(?:if|when) )?(.+?)(?:{_PLAYS}:?| ?[:=]) ?(.+)")
_EXAMPLE = 'Head each table with a line such as "P3 plays Left", or "P3 plays Left, P4 plays Up".'


class Stack(NamedTuple):
    outcomes: dict[tuple[int, ...], list[Exact]]
    actions: list[list[str] | None]
    players: list[str]


class _Table(NamedTuple):
    line: int
    corner: str
    columns: list[str]
    rows: list[str]
    cells: list[list[list[Exact]]]


def lines_of(text: str) -> list[tuple[int, str]]:
    """The numbered lines, without rules or markup. None unless most cells hold three or more."""
    text = re.sub(r"(?m)^ *(?:# |//).*|\*\*|[`$]", "", grids.latex_numbers(grids.tidy(text)))
    lines = list(enumerate(text.split("\n"), 1))
    if "\\begin{" in text:
        text = re.sub(r"\\begin\{(?:array|tabular|game)|\\end\{\w+\}", r"\\\\\g<0>", text)
        lines = grids.latex(re.sub(r"\\end\{\w+\}", r"\g<0>\\\\", text))
    lines = [(n, line) for n, line in lines if not (line.strip() and grids.is_rule(line))]
    rows = [re.findall(_CELL, line) for _, line in lines if "[" not in line]
    cells = [cell for row in rows for cell in row if len(row) > 1 or cell[0] == "("]
    large = sum(len(re.findall("[,;]", cell)) > 1 for cell in cells)
    thousands = any(re.search(r"\d,0\d\d", cell) for cell in cells)
    return lines if 2 * large > max(len(cells), 4) and not thousands else []


def parse(lines: list[tuple[int, str]]) -> Stack:
    """Tables may stand one under another or side by side, with their titles above or below."""
    tables: list[_Table] = []
    gaps: list[list[str]] = [[]]  # the lines of words before each row of tables, and after
    across: list[int] = []
    for has_cells, run in groupby(_closed_up(lines), lambda line: bool(re.search(_CELL, line[1]))):
        if not has_cells:
            gaps[-1] += [line for _, line in run if re.search(r"\w", line)]
            continue
        found = [part for table in _side_by_side(list(run), gaps[-1]) for part in _parts(table)]
        tables += found
        across.append(len(found))
        gaps.append([])
    first = tables[0]
    count = len(first.cells[0][0])
    for table in tables:
        _compare(table, first, count)
    if len(tables) < 2:
        raise InputError(
            f"Each cell holds {count} numbers, so there are {count} players, but there is only one "
            f"table. Give one for each choice of the later players. {_EXAMPLE}"
        )
    titles = _titles(gaps, across) or [table.corner for table in tables]
    later, chosen = _choices(titles, count - 2)
    actions = [list(dict.fromkeys(own)) for own in zip(*chosen, strict=True)]
    for names in product(*actions):
        if chosen.count(names) != 1:
            how_many = "more than one table" if names in chosen else "no table"
            raise InputError(f"There is {how_many} for {', '.join(names)}. {_EXAMPLE}")
    outcomes = {
        (i, j, *map(list.index, actions, names)): cell
        for table, names in zip(tables, chosen, strict=True)
        for i, row in enumerate(table.cells)
        for j, cell in enumerate(row)
    }
    pair = [name.strip() for name in re.split(r"[\\/]", first.corner)]
    if len(pair) != 2:  # "Firm 3" makes the others Firm 1 and Firm 2
        stem = later[0][:-1] if later[0].endswith("3") else "P"
        pair = [f"{stem}1", f"{stem}2"]
    rows = first.rows if all(first.rows) else None
    return Stack(outcomes, [rows, first.columns or None, *actions], pair + later)


def _closed_up(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Without a player's name on a line of its own, or empty lines between named rows."""
    lines = [(n, line) for n, line in lines if not re.fullmatch(rf"(?:\W*{PLAYER})+\W*", line)]
    top = next(_fields(line[: at.start()]) for _, line in lines if (at := re.search(_CELL, line)))
    kept: list[tuple[int, str]] = []
    for number, line in lines:
        if (cell := re.search(_CELL, line)) and _fields(line[: cell.start()]) != top:
            while not re.search(r"\w", kept[-1][1]):
                kept.pop()
        kept.append((number, line))
    return kept


def _side_by_side(run: list[tuple[int, str]], above: list[str]) -> list[_Table]:
    """The tables on these lines. Their heading, if they have one, is taken off `above`."""
    rows: list[list[tuple[str, list[list[Exact]]]]] = []
    for number, line in run:
        pieces = re.split(_CELL, line)
        groups: list[tuple[str, list[list[Exact]]]] = []
        for before, cell in zip(pieces[::2], pieces[1::2], strict=False):
            name = re.sub(rf"^{PLAYER}\W+(?=\w)", "", " ".join(_fields(before))).rstrip(":")
            if name or not groups:
                groups.append((name, []))
            payoffs = re.split("[,;]", cell[1:-1] if cell[0] + cell[-1] == "()" else cell)
            groups[-1][1].append(
                [finite(u.strip(" *"), f"Line {number}", lettered) for u in payoffs]
            )
        widths = [len(cells) for _, cells in groups]
        if _fields(pieces[-1]) or (rows and widths != [len(cells) for _, cells in rows[0]]):
            raise InputError(
                f"Line {number}: {brief(line.strip())} is not a row like the others. Give each the "
                "same number of cells, and write every cell like (3, 0, -1)."
            )
        rows.append(groups)
    count, width = len(rows[0]), len(rows[0][0][1])
    heads = [[""]] * count
    if above and rows[0][0][0]:  # the rows have names, so the columns should
        fields = _fields(above[-1].replace(",", "|"))
        options = fields, grids.words(" ".join(fields))
        fits = (cut for n in (0, 1) for cut in options if len(cut) == count * (width + n))
        if not (names := next(fits, None)):
            raise InputError(
                f"Above line {run[0][0]}, {brief(above[-1].strip())} does not name the {width} "
                "columns of each table. Put two spaces between names."
            )
        each = len(names) // count
        heads = [["", *names[k * each : (k + 1) * each]][-width - 1 :] for k in range(count)]
        above.pop()
    return [
        _Table(run[0][0], head[0], head[1:], [r[k][0] for r in rows], [r[k][1] for r in rows])
        for k, head in enumerate(heads)
    ]


def _parts(table: _Table) -> list[_Table]:
    """Tables that share their rows' names stand under a heading that repeats: L R L R."""
    names = table.columns
    if not names or names[0] not in names[1:]:
        return [table]
    width = names.index(names[0], 1)
    cuts = [slice(j, j + width) for j in range(0, len(names), width)]
    return [table._replace(columns=names[c], cells=[row[c] for row in table.cells]) for c in cuts]


def _fields(text: str) -> list[str]:
    parts = re.split(r'[|&;\t"]|,(?! )|  ', text)
    return [name for part in parts if (name := part.strip(" ,"))]


def _compare(table: _Table, first: _Table, count: int) -> None:
    if table[2:4] != first[2:4] or len(table.cells[0]) != len(first.cells[0]):
        raise InputError(
            f"Line {table.line}: this table differs from the first. Give every table the same rows "
            "and columns, in the same order."
        )
    for i, row in enumerate(table.cells):
        if any(len(cell) != count for cell in row):
            raise InputError(
                f"Line {table.line + i}: a cell here does not hold {count} payoffs, as the first "
                "does. Give one for each player, and put each cell in brackets: (3, 0, -1)."
            )


def _titles(gaps: list[list[str]], across: list[int]) -> list[str]:
    """The line above each table or the line below, whichever are more alike."""
    options, telling = [], [[line for line in gap if re.search(_PLAYS, line)] for gap in gaps]
    gaps = telling if sum(map(bool, telling)) == len(across) else gaps
    for side, at in (gaps[:-1], -1), (gaps[1:], 0):
        cut = [
            _fields(gap[at]) if n > 1 else [" ".join(_fields(gap[at]))]
            for gap, n in zip(side, across, strict=True)
            if gap
        ]
        if list(map(len, cut)) == across:
            options.append([title.strip("#*_:. ")[:200] for titles in cut for title in titles])
    if not options and any(gaps[1:-1]):
        raise InputError(f"Some of these tables have a title, and some have none. {_EXAMPLE}")

    def likeness(titles: list[str]) -> float:
        first, last = titles[0], titles[-1]
        return SequenceMatcher(None, first, last).ratio() - abs(len(first) - len(last)) / 40

    return max(options, key=likeness, default=[])


def _choices(titles: list[str], players: int) -> tuple[list[str], list[tuple[str, ...]]]:
    """The later players' names, and what they do in each table."""
    parts = [re.split(r", ?| and ", title) if players > 1 else [title] for title in titles]
    found = [[m for part in own if (m := _CHOICE.fullmatch(part))] for own in parts]
    who = {tuple(match[1] for match in own) for own in found}
    if len(who) == 1 and len(found[0]) == players:
        return list(who.pop()), [tuple(match[2] for match in own) for own in found]
    if players > 1:
        raise InputError(f"With {players + 2} players, each table needs a title. {_EXAMPLE}")
    words = [title.split() for title in titles]
    while all(own and own[0] == words[0][0] for own in words):  # "Matrix A", "Matrix B"
        words = [own[1:] for own in words]
    return ["P3"], [(" ".join(own) or f"c{k}",) for k, own in enumerate(words, 1)]
