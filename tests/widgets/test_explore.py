import nbformat
import pytest
from pictures import assert_tidy

import adversearch as adv
from adversearch.classroom.course import notebooks
from adversearch.pictures.stills import scene_of


def test_a_change_runs_the_function_and_an_error_keeps_the_last_result():
    explorer = adv.explore(
        lambda tree, n: (adv.Tree.parse(tree), f"<{n}>"), tree="[1, 2]", n=(0, 9, 1, 7)
    )
    assert "&lt;7&gt;" in explorer.panel.html
    explorer.controls["tree"].value = "[1, 2"
    assert "never closed" in explorer.panel.problem
    assert explorer.result[0] == adv.Tree([1, 2])
    explorer.controls["tree"].value = "[5]"
    assert (explorer.panel.problem, explorer.result[0]) == ("", adv.Tree([5]))


@pytest.mark.parametrize(
    "shown",
    [
        adv.Tree([1, [2, 3]]),
        adv.trace(adv.alphabeta, adv.Nim(3)),
        adv.MatrixGame([[1, 0], [0, 1]]),
        adv.chart({"a": {1: 2, 2: 3}}),
    ],
)
def test_a_picture_under_controls_offers_nothing_to_click(shown):
    html = adv.explore(lambda n: shown, n=(0, 1)).panel.html
    assert "<svg" in html
    assert "data-key" not in html


def test_a_button_holds_the_run_back():
    runs = []
    explorer = adv.explore(lambda n: runs.append(n), button="Go", n=(0, 4))
    explorer.controls["n"].value = 3
    assert runs == []
    explorer.children[0].children[-1].click()
    assert runs == [3]


def edit(explorer, text, place=0):
    stepper = explorer.children[-1]
    stepper.receive({"key": list(stepper.show.editable)[place], "text": text})
    return stepper


@pytest.mark.parametrize(
    ("typed", "first", "edited"),
    [
        ("[[3, 5], [2, 9]]", "max", "[[7, 5], [2, 9]]"),
        ("[[3, 5], [2, 9]]", "min", "[[7, 5], [2, 9]]"),
        ("min(a: max(3, 5), b: 2)", "max", "min(a: max(7, 5), b: 2)"),
    ],
)
def test_an_edited_leaf_reaches_its_box_and_outlasts_the_other_controls(typed, first, edited):
    def solve(title, tree, ties):
        game = adv.Ordered(adv.Tree.parse(tree, first=first), lambda state, action: action)
        return adv.step(adv.alphabeta, game, prune_ties=ties)

    explorer = adv.explore(solve, title="Homework", tree=typed, ties=True)
    explorer.result.index = 2
    stepper = edit(explorer, "7")
    assert (explorer.result, stepper.index) == (stepper, 2)
    assert [c.value for c in explorer.controls.values()] == ["Homework", edited, True]
    explorer.controls["ties"].value = False
    assert explorer.result.example == adv.Tree.parse(edited, first=first)


def equilibria(table):
    game = adv.MatrixGame.parse(table)
    return f"{len(adv.pure_nash(game))} pure", adv.step(adv.pure_nash, game)


def test_everything_follows_an_edited_payoff_and_the_sample_can_come_back():
    explorer = adv.explore(equilibria, table="2,1 0,0\n0,0 1,2")
    assert "2 pure" in explorer.panel.html
    edit(explorer, "-1")
    assert "1 pure" in explorer.panel.html
    back = explorer.children[0].children[-1]
    for label, said in (("Back to the sample", "2 pure"), ("Back to my text", "1 pure")):
        assert back.description == label
        back.click()
        assert said in explorer.panel.html


@pytest.mark.parametrize(
    ("typed", "place", "old", "new"),
    [
        ("# homework 3\nmax(min(7, @), min(2, 88))", 1, "41", "-6"),
        ("# 1, 1 and 1/0\n[[1, 1],\n [@, 1]]  # 1", 2, "1", "1/3"),
        ("chance(0.5: 1/2, 50%: @) # fair", 1, ".50", "4"),
        ("[ 3,  @ ]", 1, "−∞", "2"),
        ("[ 3,  @ ] # as it was", 1, "5", "5"),
        ("p1((1, 1), p2((@), (1, 1))) # mine", 1, "1, 1", "2, 3"),
    ],
)
def test_an_edited_leaf_changes_nothing_else_in_the_text(typed, place, old, new):
    search = adv.maxn if "p1" in typed else adv.expectiminimax
    explorer = adv.explore(
        lambda tree: adv.step(search, adv.Tree.parse(tree)), tree=typed.replace("@", old)
    )
    edit(explorer, new, place)
    assert explorer.controls["tree"].value == typed.replace("@", new)


@pytest.mark.parametrize(
    ("method", "typed", "place", "edited"),
    [
        (adv.pure_nash, "# Sheet 1\nUp 1,1 0,0\nDown 0,0 1,1", 7, "0,0 1,9"),
        (adv.pure_nash, "A = [[1, 0], [0, 1]]\nB = [[1, 0], [0, 1]]", 1, "B = [[9, 0], [0, 1]]"),
        (adv.solve_zero_sum, "# pennies\n1 -1\n-1 1", 3, "-1 9"),
        (adv.solve_zero_sum, "# pennies\n1,-1 -1,1\n-1,1 1,-1", 3, "-1,1 9,-9"),
    ],
)
def test_an_edited_payoff_changes_nothing_else_in_the_text(method, typed, place, edited):
    explorer = adv.explore(lambda table: adv.step(method, adv.MatrixGame.parse(table)), table=typed)
    edit(explorer, "9", place)
    text = explorer.controls["table"].value
    assert text.endswith(edited)
    assert text.startswith(typed[: len(text) - len(edited)])


def test_text_that_an_edit_has_to_rewrite_can_come_back():
    explorer = adv.explore(equilibria, table="1 2\n3 4")
    explorer.controls["table"].value = "# zero-sum\n1 -1\n-1 1"
    edit(explorer, "9")
    assert "9, -1" in explorer.controls["table"].value
    explorer.children[0].children[-2].click()
    assert explorer.controls["table"].value == "# zero-sum\n1 -1\n-1 1"


def test_an_edit_never_overwrites_half_typed_text():
    explorer = adv.explore(equilibria, table="2,1 0,0\n0,0 1,2")
    explorer.controls["table"].value = "5,5 0,0\n0,"
    assert "no longer the example in the box" in edit(explorer, "-1").problem
    assert explorer.controls["table"].value == "5,5 0,0\n0,"


def test_an_edit_that_no_box_can_hold_lasts_and_is_not_contradicted():
    tree = adv.Tree([1, 2])
    explorer = adv.explore(
        lambda ties: ("It is worth 2.", adv.step(adv.alphabeta, tree, prune_ties=ties)), ties=True
    )
    edit(explorer, "7")
    explorer.controls["ties"].value = False
    assert explorer.result[1].game == adv.Tree([7, 2])
    assert "worth 2" not in explorer.panel.html
    explorer.children[0].children[-1].click()
    assert explorer.result[1].game == tree
    assert "worth 2" in explorer.panel.html


def test_chapter_6_counts_only_the_class():
    cells = nbformat.read(next(p for p in notebooks() if p.name[:2] == "06"), 4).cells
    source = next(cell.source for cell in cells if "adv.explore(contest" in cell.source)
    scope = {"adv": adv, "guessing": adv.GuessingGame(), "my_guess": 50}
    exec(source, scope)
    for pasted in ("15\n20\n22\n33\n40", "15, 20, 22, 33, 40"):
        scored, bet = scope["contest"](pasted)  # two thirds of 26 is 17.3
        assert [winner.guess for winner in scored.winners] == [15]
        assert "32.7 away" in bet


def test_tuning_changes_the_weights_and_follows_a_game():
    game = adv.ConnectFour()
    evaluate = adv.WeightedSum(game, {"centre": lambda state: game.board(state)[:, 3].sum()})
    match = adv.play(game, lambda game, state: 0)
    panel = adv.tune(evaluate, match)
    panel.controls["centre"].value = 3
    match.receive({"key": "cell3"})
    assert evaluate.weights == {"centre": 3}
    assert "The estimate is 0.75 for X" in match.html


def test_a_chart_puts_points_where_they_belong():
    scene = adv.chart({"a": {1: 1, 2: 10, 3: 100}, "b": {1: [1, 3], 3: [99, 101]}}, log="y").scene
    line = next(mark for mark in scene.marks.values() if mark.style == "series0")
    (x0, y0), (x1, y1), (x2, y2) = line.points
    assert (x1 - x0, y0 - y1) == pytest.approx((x2 - x1, y1 - y2))
    assert y2 < y0
    assert_tidy(scene)


@pytest.mark.parametrize(
    "lines", [{}, [1], {"a": {}}, {"a": {1: "x"}}, {"a": {1: float("nan")}}, {"a": {0: 1}}]
)
def test_bad_charts(lines):
    with pytest.raises(adv.InputError):
        adv.chart(lines, log="x")


def test_the_arena_and_the_pirates_draw_tidily():
    results = adv.arena(adv.Nim(7), {"<i>": adv.minimax, "broken": lambda game, state: 9}, games=4)
    for thing in (results, adv.Pirates(7, 2), adv.Pig(20, 2)):
        assert_tidy(scene_of(thing))
    stepper = adv.step(adv.Pirates.stages, adv.Pirates(5, 100))
    stepper.index = -1
    assert "P1 keeps 97 coins" in stepper.sentence
