"""Gambit's files: .efg for a tree, and .nfg for a table. See docs/trees.md."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from math import prod
from operator import add
from typing import Any

from adversearch.base.exact import Exact, read_number
from adversearch.base.limits import DEPTH, DIGITS, FILE_BYTES, NODES, PAYOFFS, PLAYERS, LimitError
from adversearch.formats import files, nodes
from adversearch.formats.nodes import TreeNode
from adversearch.game import CHANCE, InputError, brief

Payoffs = tuple[Exact, ...]
Arc = tuple[str, Exact | None]  # a label, and under a chance node a probability

_TOO_BIG = 10**DIGITS
_SUM_BITS = 10_000_000  # in the denominators of all the sums: a second's work
_HEADER = re.compile(r'(?im)^[ \t\ufeff]*+(?:EFG|NFG)\s++\d++\s++[RD]\s*+["“]')
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[{}]|[^\s,{}"\ufeff\u200b\x1a]+', re.DOTALL)
_QUOTED = re.compile(r'"((?:[^"\\]++|\\.)*+)"', re.DOTALL)
_SIMPLE = re.compile(r"(-?[0-9]{1,40})(?:\.([0-9]{1,40})|/([1-9][0-9]{0,40}))?")
_VERSIONS = {"EFG": "2", "NFG": "1"}
_OTHER = {
    "EFG": "this is a game tree (.efg), not a payoff table. Read it with adv.Tree.",
    "NFG": "this is a payoff table (.nfg), not a tree. Read it with adv.MatrixGame.",
}


def is_gambit(text: object) -> bool:
    """Whether a line of this text begins the header of an .efg or .nfg file."""
    return isinstance(text, str) and bool(_HEADER.search(text[:FILE_BYTES].replace("\r", "\n")))


class _Reader:
    """Takes the tokens in order. Commas count as spaces, and the end is an empty token."""

    def __init__(self, text: str, kind: str, most_players: int) -> None:
        self._text = files.lines(text, "game")
        self._tokens: list[str] = [*_TOKEN.findall(self._text), ""]
        self._numbers: dict[str, Exact] = {}
        self.at = 0
        self.players = self._header(kind, most_players)

    def _header(self, kind: str, most_players: int) -> list[str]:
        found = self.next.upper()
        if found != kind:
            why = f"a Gambit file must start with {kind}. Remove what stands before that."
            raise self.error(_OTHER.get(found, why))
        self.at += 1
        self.expect(_VERSIONS[kind], f"the format's version, {_VERSIONS[kind]},")
        if self.next.upper() not in ("R", "D"):
            raise self.missing("the letter R")
        self.at += 1
        self.quoted("the title")
        return [self.quoted("a player's name") for _ in self.braces("players", most_players)]

    @property
    def next(self) -> str:
        return self._tokens[self.at]

    def line(self, at: int) -> int:
        match = next(islice(_TOKEN.finditer(self._text), at, None), None)
        return self._text.count("\n", 0, match.start() if match else len(self._text.rstrip())) + 1

    def error(self, why: str | InputError, at: int | None = None) -> InputError:
        kind = type(why) if isinstance(why, InputError) else InputError
        return kind(f"Line {self.line(self.at if at is None else at)}: {why}")

    def missing(self, what: str) -> InputError:
        if not self.next:
            return self.error(f"the text ends where {what} should be. Is the file complete?")
        return self.error(f"{what} should come here, not {brief(self.next)}.")

    def expect(self, token: str, what: str) -> None:
        if self._tokens[self.at] != token:
            raise self.missing(what)
        self.at += 1

    def quoted(self, what: str) -> str:
        token = self._tokens[self.at]
        if token == '""':
            self.at += 1
            return ""
        if not token.startswith('"'):
            raise self.missing(f'{what}, in straight quotes ("),')
        if not (found := _QUOTED.fullmatch(token)):
            raise self.error('this quote is never closed. Add a ".')
        self.at += 1
        text = re.sub(r'\\(["\\])', r"\1", found[1]) if "\\" in token else found[1]
        return " ".join(text.split())

    def skip_quoted(self) -> None:
        """Pass a comment, or a name that may be left out and is not kept."""
        if self._tokens[self.at].startswith('"'):
            self.quoted("")

    def whole(self, what: str) -> int:
        token = self._tokens[self.at]
        if not token.isdecimal():
            raise self.missing(what)
        if len(token) > 18:
            raise self.error(LimitError(f"{what} has more than 18 digits, the limit. Lower it."))
        self.at += 1
        return int(token)

    def number(self, what: str) -> Exact:
        token = self._tokens[self.at]
        if token not in self._numbers:
            self._numbers[token] = self._read(token, what)
        self.at += 1
        return self._numbers[token]

    def _read(self, token: str, what: str) -> Exact:
        if simple := _SIMPLE.fullmatch(token):  # many times quicker than `read_number`
            above, decimals, below = simple.groups("")
            if not decimals and not below:
                return int(above)
            ratio = Fraction(int(above + decimals), int(below or 10 ** len(decimals)))
            return ratio.numerator if ratio.denominator == 1 else ratio
        try:
            number = read_number(token, inf=False)
        except LimitError as error:
            raise self.error(error) from None
        except InputError:
            raise self.missing(f"{what}, such as 3, -0.5 or 1/3,") from None
        if isinstance(number, float):
            raise self.error("Gambit's numbers are finite. Use a large one in place of infinity.")
        return number

    def braces(self, what: str, most: int, *, empty: bool = False) -> Iterator[None]:
        """Walk a list in braces, stopping at each item for the caller to read it."""
        start = self.at
        if self._tokens[start] != "{":
            raise self.missing(f"a {{ before the {what}")
        self.at += 1
        count = 0
        while self._tokens[self.at] != "}":
            if (count := count + 1) > most:
                why = f"there are more than {most:,} {what}, the limit. Use a smaller game."
                raise self.error(LimitError(why), start)
            yield
        if not count and not empty:
            raise self.error(f"this list of {what} is empty. Give at least one.", start)
        self.at += 1

    def payoffs(self) -> Payoffs:
        """One for each player, and the brace that closes them."""
        values: list[Exact] = []
        while self._tokens[self.at] != "}" and len(values) <= len(self.players):
            values.append(self.number("a payoff"))
        if len(values) != len(self.players):
            raise self.error(
                f"an outcome needs one payoff for each player, {len(self.players)} in all, and "
                "then }. Write decimals with a point, and no mark for thousands."
            )
        self.at += 1
        return tuple(values)


def read_tree(text: str) -> TreeNode:
    """An .efg. Leaves are tuples, unless two players' add up to zero."""
    parser = _TreeReader(text)
    parser.skip_quoted()
    root = parser.node(("", None), None, 0)
    if parser.next:
        raise parser.error(
            "the tree is complete, but the text goes on. Check that no node lacks an action."
        )
    return parser.finished(root)


class _TreeReader(_Reader):
    def __init__(self, text: str) -> None:
        super().__init__(text, "EFG", nodes.MOST_PLAYERS)
        self.count = self.bits = 0
        self.zero_sum = len(self.players) == 2
        self.nothing: Payoffs = (0,) * len(self.players)
        self.outcomes: dict[int, Payoffs] = {}
        self.lotteries: dict[int, list[Arc]] = {}  # chance's information sets
        self.decisions: dict[str, tuple[int, list[Arc]]] = {}  # the players', and where first met
        self.shared: dict[str, str] = {}  # a name for each of those that has several nodes

    def node(self, arc: Arc, paid: Payoffs | None, depth: int) -> TreeNode:
        """`paid` is the sum of the outcomes at the nodes above, if they have any."""
        kind, start = self.next, self.at
        if kind not in ("p", "c", "t"):
            raise self.missing("a node (p, c or t)")
        self.count += 1 + len(self.players) // 4  # long tuples cost as much as nodes do
        if depth > DEPTH:
            raise self.error(LimitError(nodes.TOO_DEEP))
        if self.count > NODES:
            raise self.error(LimitError(nodes.too_many(len(self.players))))
        self.at += 1
        name = self.quoted("the node's name")
        if kind == "t":
            value = self.outcome(paid) or self.nothing
            self.zero_sum = self.zero_sum and value[0] == -value[1]
            return TreeNode(None, (), value, name, None, *arc)
        mover, arcs, key = (
            self.decision(start) if kind == "p" else (CHANCE, self.lottery(start), "")
        )
        paid = self.outcome(paid)
        children = tuple([self.node(below, paid, depth + 1) for below in arcs])
        return TreeNode(mover, children, None, name, None, *arc, key)

    def decision(self, start: int) -> tuple[int, list[Arc], str]:
        player = self.whole("the player's number")
        if not 1 <= player <= len(self.players):
            why = f"there is no player {player}. Give a number from 1 to {len(self.players)}."
            raise self.error(why, start)
        number = self.whole("the information set's number")
        key = f"{player} {number}"
        first, known = self.decisions.get(key, (start, None))
        self.skip_quoted()
        arcs = known
        if arcs is None or self.next == "{":  # the actions need not be spelled out again
            arcs = [(self.quoted("an action's name"), None) for _ in self.braces("actions", NODES)]
        if known is None:
            self.decisions[key] = start, arcs
        elif arcs == known:
            self.shared.setdefault(key, f"h{len(self.shared) + 1}")
        else:
            raise self.error(
                f"player {player}'s information set {number} has other actions on line "
                f"{self.line(first)}. Give its nodes the same ones, or use a new number.",
                start,
            )
        return player - 1, arcs, key

    def lottery(self, start: int) -> list[Arc]:
        """Chance may use an information set again, and need not then spell it out."""
        number = self.whole("the information set's number")
        self.skip_quoted()
        if self.next != "{" and number in self.lotteries:
            return self.lotteries[number]
        listed = self.braces("actions", NODES)
        given = [(self.quoted("an action's name"), self.number("a probability")) for _ in listed]
        try:
            shares = nodes.probabilities([probability for _, probability in given])
        except InputError as error:
            raise self.error(error, start) from None
        arcs: list[Any] = [(name, p) for (name, _), p in zip(given, shares, strict=True)]
        if self.lotteries.setdefault(number, arcs) != arcs:
            why = f"chance's information set {number} had other actions before. Use a new number."
            raise self.error(why, start)
        return arcs

    def outcome(self, paid: Payoffs | None) -> Payoffs | None:
        """What has been paid once this node's outcome, if it has one, is added."""
        start, number = self.at, self.whole("the outcome's number")
        self.skip_quoted()
        if self.next == "{":
            self.at += 1
            payoffs = self.payoffs()
            if payoffs != (self.outcomes.setdefault(number, payoffs) if number else self.nothing):
                had = "had other payoffs before" if number else "pays nothing"
                raise self.error(f"outcome {number} {had}. Give this one a new number.", start)
        if not number:
            return paid
        if number not in self.outcomes:
            why = f'outcome {number} has no payoffs yet. Write them after it: {number} "" {{ ... }}'
            raise self.error(why, start)
        if paid is None:
            return self.outcomes[number]
        total = tuple(map(add, paid, self.outcomes[number]))
        if any(max(abs(part.numerator), part.denominator) >= _TOO_BIG for part in total):
            why = f"the payoffs down to here add up to over {DIGITS} digits, the limit. Round them."
            raise self.error(LimitError(why), start)
        self.bits += sum(part.denominator.bit_length() for part in total)
        if self.bits > _SUM_BITS:
            why = "adding up such long fractions at so many nodes is past the limit. Round them."
            raise self.error(LimitError(why), start)
        return tuple([part.numerator if part.denominator == 1 else part for part in total])

    def finished(self, node: TreeNode) -> TreeNode:
        """With what is known only at the end: whether it is zero-sum, and which sets are shared."""
        value = node.value[0] if self.zero_sum and node.mover is None else node.value
        children, known = map(self.finished, node.children), self.shared.get(node.information, "")
        return TreeNode(node.mover, tuple(children), value, *node[3:7], known)


def write_tree(root: TreeNode, players: int) -> str:
    """The text of a tree with tuple leaves, for the few that the board notation cannot say."""

    def walk(node: TreeNode) -> Iterator[TreeNode]:
        yield node
        for child in node.children:
            yield from walk(child)

    names = " ".join(f'"P{player + 1}"' for player in range(players))
    lines = [f'EFG 2 R "" {{ {names} }}']
    sets: dict[str, int] = {}
    for number, node in enumerate(walk(root), 1):
        name = nodes.quoted(node.name)
        number = sets.setdefault(node.information, number) if node.information else number
        if node.mover is None:
            lines.append(f't {name} {number} "" {{ {", ".join(map(str, node.value))} }}')
        elif node.mover == CHANCE:
            arcs = " ".join(f"{nodes.quoted(c.label)} {c.probability}" for c in node.children)
            lines.append(f'c {name} {number} "" {{ {arcs} }} 0')
        else:
            arcs = " ".join(nodes.quoted(child.label) for child in node.children)
            lines.append(f'p {name} {node.mover + 1} {number} "" {{ {arcs} }} 0')
    return "\n".join(lines)


def read_table(text: str) -> tuple[list[Any], list[list[str]] | None, list[str]]:
    """An .nfg: each player's payoffs, the actions unless it only counts them, and the players."""
    reader = _Reader(text, "NFG", PLAYERS)
    players = len(reader.players)
    if players < 2:
        raise reader.error("a payoff table needs two players or more. Add one.", reader.at - 1)
    shape, actions = _strategies(reader)
    reader.skip_quoted()
    read = _by_outcome if reader.next == "{" else _by_payoff
    cells = read(reader, prod(shape))
    if reader.next:
        raise reader.error(
            f"all {len(cells):,} cells of the table are filled, but the text goes on. Check the "
            "numbers of strategies, and write decimals with a point."
        )
    payoffs = [_nested([cell[player] for cell in cells], shape) for player in range(players)]
    return payoffs, actions, distinct(reader.players, "P")


def _strategies(reader: _Reader) -> tuple[list[int], list[list[str]] | None]:
    start, players = reader.at, len(reader.players)
    shape: list[int] = []
    names: list[list[str]] = []
    for _ in reader.braces("players", PLAYERS):
        if names or (reader.next == "{" and not shape):
            listed = reader.braces("strategies", PAYOFFS // players)
            names.append([reader.quoted("a strategy's name") for _ in listed])
            shape.append(len(names[-1]))
        else:
            shape.append(reader.whole("a number of strategies"))
        if prod(shape) * players > PAYOFFS:
            why = f"this game has more than {PAYOFFS:,} payoffs, the limit. Use fewer strategies."
            raise reader.error(LimitError(why), start)
    if len(shape) != players or 0 in shape:
        raise reader.error(f"give each of the {players} players at least one strategy.", start)
    return shape, [distinct(listed, "") for listed in names] or None


def _by_payoff(reader: _Reader, cells: int) -> list[Payoffs]:
    what = f"one of the {cells * len(reader.players):,} payoffs"
    return [tuple(reader.number(what) for _ in reader.players) for _ in range(cells)]


def _by_outcome(reader: _Reader, cells: int) -> list[Payoffs]:
    outcomes: list[Payoffs] = [(0,) * len(reader.players)]  # number 0 pays nothing
    for _ in reader.braces("outcomes", PAYOFFS // len(reader.players), empty=True):
        reader.expect("{", "an outcome's {")
        reader.quoted("the outcome's name")
        outcomes.append(reader.payoffs())
    table, what = [], f"one of the {cells:,} outcome numbers"
    for _ in range(cells):
        if (number := reader.whole(what)) >= len(outcomes):
            why = f"there is no outcome {number}. Give a number from 0 to {len(outcomes) - 1}."
            raise reader.error(why, reader.at - 1)
        table.append(outcomes[number])
    return table


def _nested(flat: list[Exact], shape: list[int]) -> Any:
    """In the file, the first player's strategy changes fastest."""
    if len(shape) == 1:
        return flat
    return [_nested(flat[index :: shape[0]], shape[1:]) for index in range(shape[0])]


def distinct(names: list[str], prefix: str) -> list[str]:
    """Gambit allows empty and repeated names. They are told apart by their place in the list."""
    taken = set(names)
    kept: dict[str, None] = {}
    for place, name in enumerate(names, 1):
        if not name or name in kept:
            name = f"{name} ({place})" if name else f"{prefix}{place}"
            while name in taken:
                name += "′"
            taken.add(name)
        kept[name] = None
    return list(kept)
