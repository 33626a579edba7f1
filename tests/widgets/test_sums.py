"""Every sum and product that is shown either holds as shown, or says that it is approximate."""

import re
from fractions import Fraction
from random import Random

from pictures import assert_tidy

import adversearch as adv
from adversearch.pictures.stills import scene_of
from adversearch.widgets.weights import shares_scene


def number(text):
    return Fraction(text.replace("−", "-").lstrip("≈"))


def test_ucb1_and_backing_up():
    game = adv.ConnectFour()
    options = {"playouts": 40, "seed": 1, "evaluate": game.evaluate}
    frames = adv.step(adv.mcts, game, **options).show.frames
    marks = [m for f in frames for m in f.marks.values()]
    marks += scene_of(adv.mcts(game, **options)).marks.values()
    text = "\n".join([*(f.say for f in frames), *(m.text for m in marks)])
    sums = re.findall(r"(\d\.\d\d) \+ (\d\.\d\d) (.) (\d\.\d\d)", text)
    for a, b, sign, total in sums:
        assert sign == ("=" if number(a) + number(b) == number(total) else "≈")
    updates = re.findall(r"reward is ([\d.]+), so ([\d.]+)/\d+ becomes (about |)([\d.]+)/", text)
    for reward, old, about, new in updates:
        assert (number(old) + number(reward) == number(new)) == (not about)
    assert {row[2] for row in sums + updates} == {"=", "≈", "", "about "}


def test_the_shares_of_an_evaluation():
    game, rng, signs = adv.TicTacToe(), Random(0), set()
    for digits in [0, 1, 2, 5] * 10:
        values, weights = ({n: round(rng.uniform(-40, 40), digits) for n in "ab"} for _ in "vw")
        features = {name: lambda state, value=value: value for name, value in values.items()}
        scene = shares_scene(adv.WeightedSum(game, features, weights=weights), game.initial)
        cells = [
            m.text for m in scene.marks.values() if m.anchor == "end" and m.text[-1:].isdigit()
        ]
        v, w, first, x, y, second, total = cells
        for shown, by_hand in (
            (first, number(v) * number(w)),
            (second, number(x) * number(y)),
            (total, number(first) + number(second)),
        ):
            assert (number(shown) == by_hand) == ("≈" not in shown)
            signs.add("≈" in shown)
        assert_tidy(scene)
    assert signs == {True, False}
