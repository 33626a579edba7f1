"""The question on one choice by PUCT."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from math import isqrt, log, sqrt
from typing import Any, NamedTuple

from adversearch.base.dice import Dice
from adversearch.game import InputError, Number
from adversearch.games.tree import Tree
from adversearch.pictures.mcts.puct import PuctFilm
from adversearch.pictures.mcts.record import NotedSearch, noted
from adversearch.pictures.scene import Scene
from adversearch.practice.mistakes import Mistake, tells_apart
from adversearch.practice.places import Slides
from adversearch.practice.quizzes.question import Question
from adversearch.practice.quizzes.readers import numbers_in, parts_of, read_number, unreadable
from adversearch.practice.quizzes.slips import number_slips
from adversearch.textbook.mcts import expand, mcts

NAMES = "BCDE"
_HINT = "Give the move's letter and its score, such as C 0.85."
_CLEAR = Fraction(3, 100)  # the least lead of the right move, so that two decimals are enough
_CLOSE = Fraction(3, 10)  # and the most by which any trails, since a search keeps them level


class Move(NamedTuple):
    prior: Fraction
    wins: int
    playouts: int


Formula = Callable[[Fraction, Fraction, int, int], Number]  # of Q, P, n and N

_WRONG: dict[str, tuple[Formula, str]] = {
    "n for 1 + n": (
        lambda q, p, n, total: q + p * isqrt(total) / (n or 1),
        "You get this if you divide by n. PUCT divides by 1 + n.",
    ),
    "logarithm kept": (
        lambda q, p, n, total: q + p * sqrt(log(total)) / (1 + n),
        "You get this from √(ln N). The logarithm is UCB1's; PUCT has √N.",
    ),
    "misplaced square root": (
        lambda q, p, n, total: q + p * sqrt(total / (1 + n)),
        "You get this if the square root covers 1 + n as well. It covers only N.",
    ),
    "no prior": (
        lambda q, p, n, total: q + Fraction(isqrt(total), 1 + n),
        "You get this if you leave out the prior. It multiplies the bonus.",
    ),
    "no bonus": (lambda q, p, n, total: q, "That is the best win rate alone. Add each bonus."),
    "untried as a loss": (
        lambda q, p, n, total: _right(q * bool(n), p, n, total),
        "You get this if the untried move's Q is 0. It is the win rate of all the others together.",
    ),
}
_RARER: dict[str, tuple[Formula, str]] = {  # a question need not tell these apart
    "no square root": (lambda q, p, n, total: q + p * total / (1 + n), "That has N for √N."),
    "bonus alone": (lambda q, p, n, total: _right(0 * q, p, n, total), "That leaves out Q."),
    "wins for the win rate": (
        lambda q, p, n, total: _right(q * n, p, n, total),
        "You get this if you do not divide the wins by the playouts.",
    ),
}


def _right(q: Fraction, p: Fraction, n: int, total: int) -> Fraction:
    return q + p * isqrt(total) / (1 + n)


def _scores(moves: list[Move], formula: Formula) -> list[Fraction]:
    wins, total = sum(move.wins for move in moves), sum(move.playouts for move in moves)
    rates = (Fraction(w, n) if n else Fraction(wins, total) for _, w, n in moves)
    return [Fraction(formula(q, p, n, total)) for q, (p, _, n) in zip(rates, moves, strict=True)]


def _best(scores: list[Fraction]) -> tuple[str, Fraction]:
    return NAMES[scores.index(max(scores))], max(scores)


def _draw(dice: Dice) -> list[Move]:
    """The untried move has the lowest prior, as in a real search. N is a square."""
    winner = dice.roll(0, 3)
    while True:
        total = dice.pick((16, 25, 36))
        counts = [dice.roll(2, total // 2), dice.roll(2, total // 2)]
        counts += [total - sum(counts), 0]
        percents = [5 * dice.roll(3, 9), 5 * dice.roll(3, 9), dice.pick((5, 10))]
        percents.insert(0, 100 - sum(percents))
        if min(counts[:3]) < 2 or min(percents[:3]) < 15:
            continue
        pairs = zip(percents, counts, strict=True)
        moves = [Move(Fraction(p, 100), dice.roll(0, n), n) for p, n in pairs]
        scores = _scores(moves, _right)
        if sorted(scores)[-2] + _CLEAR > scores[winner] or min(scores) + _CLOSE < max(scores):
            continue
        answers = (_best(_scores(moves, f)) for f in (_right, *(f for f, _ in _WRONG.values())))
        right, *wrong = ((name, round(score, 2)) for name, score in answers)
        # Some slips cannot show: they touch only the untried move, or only the others.
        if tells_apart(right, telling := [a for a in wrong if a != right]) and len(telling) >= 4:
            return dice.shuffled(moves)


def puct(dice: Dice, game: Any) -> Question:
    if game is not None:
        raise InputError(
            "This quiz makes up its own counts, so leave `game` out. To follow a search of your "
            "own game, use adv.step(adv.mcts, game, playouts=20, priors=...)."
        )
    moves, tree = _draw(dice), Tree([[1, -1]] * len(NAMES))
    scores, total = _scores(moves, _right), sum(move.playouts for move in moves)
    name, score = answer = _best(scores)
    untried = [move.playouts for move in moves].index(0)
    mistakes = [Mistake(n, _best(_scores(moves, f)), said) for n, (f, said) in _WRONG.items()]
    said = "UCB1 tries every move once before any twice. In PUCT an untried move must compete."
    mistakes.append(Mistake("untried move first", (NAMES[untried], scores[untried]), said))
    mistakes += [Mistake(n, _best(_scores(moves, f)), said) for n, (f, said) in _RARER.items()]

    def departure(given: tuple[str, Number]) -> tuple[str, int]:
        if given[0] == name:
            return f"{name} is the move. Look again at its score.", 1
        return f"Work out all four scores, with N = {total}: one is above {given[0]}'s.", 1

    listed = ", ".join(f"{n} {float(s):.2f}" for n, s in zip(NAMES, scores, strict=True))
    return Question(
        game=tree,
        prompt="MAX moves at the root. Which move does PUCT give the next playout, and what is "
        "that move's score?",
        conventions="PUCT = Q + c × P × √N / (1 + n), with c = 1. Q is the move's win rate w/n, "
        "P its prior, and N the playouts of all the moves. An untried move's Q is the win rate "
        "of all the others together. Two decimals are enough.",
        picture=_table(moves),
        answer=answer,
        read=_read,
        why=f"The scores are {listed}.",
        mistakes=[mistake for mistake in mistakes if mistake.answer != answer],
        slips=lambda given: (
            slip._replace(answer=(name, slip.answer)) for slip in number_slips(given[1], score)
        ),
        departure=departure,
        steps=lambda where: _slides(tree, moves, where or 0),
        solved_at=1,
        boxes={"move": "Move", "score": "Its score"},
        blanks=("Move", "Its score"),
        filled=lambda: (name, f"{int(100 * score + Fraction(1, 2)) / 100:.2f}"),
    )


def _read(given: Any) -> tuple[str, Number]:
    """A line of text, or the move and the score apart."""
    parts = [given] if isinstance(given, str) else parts_of(given)
    found = numbers_in(" ".join(map(str, parts[:1])), {name: name for name in NAMES})
    names, numbers = (
        set(found.of("l")),
        [*found.of("v"), *(read_number(p, _HINT) for p in parts[1:])],
    )
    if len(names) != 1 or len(numbers) != 1 or {"!", "|"} & set(found.shape):
        raise unreadable(given, _HINT)
    return names.pop(), numbers[0]


def _table(moves: list[Move]) -> Scene:
    rows = [("Move", "Prior P", "MAX's wins/playouts, w/n")]
    for name, (prior, wins, n) in zip(NAMES, moves, strict=True):
        rows.append((name, f"{float(prior):.2f}", f"{wins}/{n}" if n else "untried"))
    scene = Scene(400, 140, "; ".join(", ".join(row) for row in rows) + ".")
    scene.line((8, 30), (392, 30), "grid")
    for index, row in enumerate(rows):
        for x, text in zip((36, 120, 280), row, strict=True):
            scene.text(
                x, 16 + 27 * index + 2 * bool(index), "text" if index else "small-strong", text
            )
    return scene


def _slides(tree: Tree, moves: list[Move], index: int) -> Slides:
    """A real search, brought to where the question finds it."""

    def priors(state: Any) -> Mapping[int, Number]:
        return dict(enumerate([m.prior for m in moves] if state == tree.initial else [1, 1]))

    search = NotedSearch(tree, None, 0, c=1, priors=priors)
    root = search.root
    for action in list(search.priors_at(root))[:-1]:
        expand(tree, [root])
        child, (_, wins, n) = root.children[-1], moves[action]
        child.wins, child.playouts = float(wins), n
        root.wins, root.playouts = root.wins + n - wins, root.playouts + n
        search.results[child] = [(2 * wins / n - 1, 1 - 2 * wins / n)] * n
    noted(mcts, lambda *_: search)(tree, playouts=1, priors=priors)
    film = PuctFilm(search)
    film.show.events = list(range(len(film.show.frames)))  # always by phase
    return Slides("mcts, one playout", film.show, index)
