import json
import re
from itertools import combinations

import pytest

import adversearch as adv
from adversearch.pictures.stills import scene_of
from adversearch.pictures.styles import STYLES, text_width

TICTACTOE, FOUR = adv.TicTacToe(), adv.ConnectFour()
WIDER = adv.Tree([[1, -20], [-50, 90]])
WIDER.utility_range = (-1, 1)
RUNS = {
    "board": (TICTACTOE, {"playouts": 30}),
    "quick playout": (FOUR, {"playouts": 20}),
    "long": (FOUR, {"playouts": 1500}),
    "evaluation": (FOUR, {"playouts": 20, "evaluate": FOUR.evaluate}),
    "policy": (adv.Nim(7), {"playouts": 20, "policy": lambda game, state, rng: game.take[0]}),
    "chance": (adv.Pig(8, 1), {"playouts": 25}),
    "chance first": (adv.Tree.parse("chance(1/3: max(1, 2), 2/3: 5)"), {"playouts": 9}),
    "three players": (adv.Pirates(3, 2), {"playouts": 20}),
    "wider range": (WIDER, {"playouts": 12}),
    "chess": (adv.Chess(), {"playouts": 23, "evaluate": adv.Chess().evaluate}),
    "finished": (adv.Nim(0), {}),
}


def texts(scene):
    return {n: m for n, m in scene.marks.items() if m.kind == "text" and m.style != "hidden"}


def assert_legible(scene):
    boxes = []
    for mark in (m for name, m in texts(scene).items() if not name.startswith("piece")):
        (x, y), size = mark.points[0], STYLES[mark.style].size
        width = text_width(mark.text, size) * 0.9  # the guess is generous
        left = x - width * {"start": 0, "middle": 0.5, "end": 1}[mark.anchor]
        assert left >= 0 and left + width <= scene.width and y < scene.height, mark
        boxes += [(left, left + width, y, mark)] * bool(mark.text)
    for a, b in combinations(boxes, 2):
        assert a[1] <= b[0] or b[1] <= a[0] or abs(a[2] - b[2]) >= 13, (a, b)


@pytest.mark.parametrize("name", RUNS)
def test_the_stepper_shows_the_search_that_mcts_runs(name):
    game, options = RUNS[name]
    stepper, found = adv.step(adv.mcts, game, seed=3, **options), adv.mcts(game, seed=3, **options)
    assert (stepper.result.moves, stepper.result.value) == (found.moves, found.value)
    last = stepper.show.scene_at(-1)
    shown = [mark.text for key, mark in texts(last).items() if re.fullmatch(r"n\d+t", key)]
    nodes = list(found.root.descendants())
    if name == "long":
        assert len(shown) < 40 and len(stepper) < 100
        assert {f"{move.wins:g}/{move.playouts}" for move in found.moves} <= set(shown)
    else:
        counts = sorted((int(t.split("/")[1]), float(t.split("/")[0])) for t in shown)
        for drawn, real in zip(counts, sorted((n.playouts, n.wins) for n in nodes), strict=True):
            assert drawn == pytest.approx(real, abs=0.051)
    for scene in last, stepper.show.scene_at(len(stepper) // 2), scene_of(found):
        assert_legible(scene)
    for frame in stepper.show.frames:  # the tree grows, and only the root and its edges may move
        for key, mark in frame.marks.items():
            if re.fullmatch(r"n[1-9]\d*[^e\d]", key):
                assert mark.points == stepper.show.scene.marks[key].points


def test_each_phase_lights_its_own_function_and_says_why():
    show = adv.step(adv.mcts, adv.Tree([1, -1]), playouts=3, seed=0).show
    assert [frame.say for frame in show.frames if frame.heading == "playout 3"][:5] == [
        "MAX takes leaf 1, whose UCB1 is highest: 1.00 + 1.18 = 2.18. "
        "This is exploiting: no move wins more often for MAX.",
        "Selection stops at leaf 1, because the game is over.",
        "A finished game has no move to add.",
        "MAX wins. The reward is 1 for MAX and 0 for MIN.",
        "Leaf 1 counts MAX's wins, because MAX chose it. MAX's reward is 1, so 1/1 becomes 2/2.",
    ]
    for game, options in RUNS["chance"], RUNS["evaluation"]:
        show = adv.step(adv.mcts, game, seed=0, **options).show
        for index, frame in enumerate(show.frames):
            if index not in show.events:
                above = [line for line in show.listing.lines[: frame.row] if line[:3] == "def"]
                assert above[-1].startswith(f"def {frame.kind.replace(' ', '_')}(")


def test_a_typed_tree_states_its_scale_and_has_no_board_panel():
    tree = adv.Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
    show = adv.step(adv.mcts, tree, playouts=5, seed=0).show
    said = [frame.say for frame in show.frames if "he reward is" in frame.say]
    assert len(said) == 10 and all("−14 counts 0 and 14 counts 1" in say for say in said)
    assert "frame" not in show.scene.marks
    assert "frame" in adv.step(adv.mcts, adv.Nim(5), playouts=5).show.scene.marks


def test_a_trimmed_tree_fits_the_height_of_its_frame():
    puzzle = TICTACTOE.position(".X. O.X ...")
    show = adv.step(adv.mcts, TICTACTOE, puzzle, playouts=3000, c=1.4, seed=0).show
    assert show.scene.height * 0.85 <= 438  # the stepper's least zoom, and its tallest frame
    assert "the mean utility of its playouts" in show.frames[-1].say


def test_the_root_stays_near_the_current_node_of_a_wide_tree():
    show = adv.step(adv.mcts, TICTACTOE, playouts=80, seed=0).show
    assert show.scene.width > 2000
    for event in range(1, len(show.events), 9):
        marks = show.scene_at(event).marks
        assert abs(marks["here"].points[0][0] - marks["n0s"].points[0][0]) < 120


def test_names_stay_text():
    class Named(adv.Nim):
        players = ("<b>", "&")

    stepper = adv.step(adv.mcts, Named(4), playouts=5)
    assert "<b>" not in json.loads(stepper.data)["svg"] + stepper.still()
    assert "<b>" not in stepper.result._repr_mimebundle_()["text/html"]


def test_what_cannot_be_stepped():
    for algorithm, options, message in (
        (adv.mcts, {"playouts": 10**6}, "At most 20,000"),
        (adv.mcts, {"depth": 3}, "no option depth"),
        (adv.flat_monte_carlo, {"c": 1}, "flat_monte_carlo has no option c"),
    ):
        with pytest.raises(adv.InputError, match=message):
            adv.step(algorithm, FOUR, **options)


@pytest.mark.parametrize("name", [name for name in RUNS if "evaluate" not in RUNS[name][1]])
def test_flat_monte_carlo_tells_only_what_it_does(name):
    game, options = RUNS[name]
    stepper = adv.step(adv.flat_monte_carlo, game, seed=1, **options)
    assert stepper.result.moves == adv.flat_monte_carlo(game, seed=1, **options).moves
    assert stepper.show.listing.lines[0].startswith("def flat_monte_carlo")
    assert not re.search("UCB|bonus|most played|[Ss]election", " ".join(said(stepper)))


def said(stepper):
    for frame in stepper.show.frames:
        yield frame.say
        yield from (mark.text for mark in frame.marks.values())


def test_flat_monte_carlo_takes_turns_and_then_the_best_rate():
    stepper = adv.step(adv.flat_monte_carlo, adv.Tree([[-1], [1]]), playouts=5, seed=0)
    frames = stepper.show.frames
    turns = [frame for frame in frames if "take turns" in frame.say]
    assert [frame.say.split()[-3] for frame in turns] == ["B", "C", "B"]
    assert "number %" in stepper.show.listing.text(turns[0].row)
    assert frames[-1].say.startswith("MAX plays C, the move with the best win rate: 2/2.")
