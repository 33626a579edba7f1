"""A lecturer's link opens what it was made of, and nothing else."""

import base64
import json
import zlib

import pytest
import zxingcpp
from PIL import Image

import adversearch as adv
from adversearch.widgets.shared import shown

SITE = "https://example.org/games/"
CLASSIC = adv.Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def opened(*given, **options):
    return shown(adv.link(*given, SITE, **options).url.partition("#")[2])


def packed(data):
    return base64.urlsafe_b64encode(zlib.compress(json.dumps(data).encode())).decode().rstrip("=")


@pytest.mark.parametrize(
    ("text", "method"),
    [
        ("[[3, 12, 8], [2, 4, 6], [14, 5, 2]]", adv.alphabeta),
        ("min(café: [1, 2], b: 1/3)", adv.alphabeta),
        ("max(2, chance(1/3: 9, 2/3: -1))", adv.expectiminimax),
        ("p1(p2((1, 2, 3), (0, 5, 1)), (2, 2, 2))", adv.maxn),
        ("max(min@h(1, -1), min@h(-1, 1))", adv.subgame_perfect),
    ],
)
def test_a_tree_opens_in_the_stepper_that_suits_it(text, method):
    tree = adv.Tree.parse(text)
    assert opened(tree).result.data == adv.step(method, tree).data


def test_a_method_and_its_options_travel():
    table = adv.MatrixGame.parse("   L    R\nT  3,0  0,1\nM  1,0  1,0\nB  0,1  3,0")
    stepper = opened(table, method=adv.iesds, mixed=True).result
    assert stepper.data == adv.step(adv.iesds, table, mixed=True).data
    assert stepper.data != adv.step(adv.iesds, table).data
    bounded = opened(CLASSIC, method=adv.star1, bounds=(2, 14)).result
    assert bounded.data == adv.step(adv.star1, CLASSIC, bounds=(2, 14)).data


def test_unknowns_open_as_cases():
    assert len(opened(adv.Tree.parse("[[3, 12], [x, 4]]")).result) == 3  # x ≤ 3, up to 4, beyond


@pytest.mark.parametrize("kind", adv.QUIZZES)
def test_a_question_is_the_same_question(kind):
    quiz = adv.quiz(kind, "week 2", 1)
    assert (repr(opened(quiz)), opened(quiz).answer) == (repr(quiz), quiz.answer)


def test_a_question_on_ones_own_tree_keeps_its_options():
    assert opened(adv.quiz("pruning", game=CLASSIC)).answer
    assert not opened(adv.quiz("pruning", game=CLASSIC, right_to_left=True)).answer


@pytest.mark.parametrize(
    "site", ["example.org/games", " https://example.org/games/index.html ", SITE + "#top"]
)
def test_the_address_as_people_give_it(site):
    assert adv.link(CLASSIC, site).url == adv.link(CLASSIC, SITE).url
    assert adv.link(CLASSIC, site).url.startswith(SITE + "open.html#")


def test_the_code_scans_as_the_link():
    link = adv.link(CLASSIC, SITE)
    link.save("code.png")
    assert zxingcpp.read_barcode(Image.open("code.png").convert("L")).text == link.url


def test_a_long_link_has_no_code_and_says_so():
    link = adv.link(adv.Tree.random(3, 6), SITE)
    assert "too long for a QR code" in link._repr_html_() and link.url in link._repr_html_()


@pytest.mark.parametrize(
    ("thing", "site", "options", "why"),
    [
        (adv.Nim(3), SITE, {}, "A link carries an adv.Tree"),
        (CLASSIC, "javascript://x", {}, "not a web address"),
        (CLASSIC, SITE, {"method": lambda game, state: 0}, "carries no code"),
        (CLASSIC, SITE, {"method": adv.iterative_deepening, "evaluate": abs}, "cannot carry"),
        (adv.MatrixGame([[1, 2]], actions=[["a|b"], ["c", "d"]]), SITE, {}, "plainer names"),
        (adv.MatrixGame([[1, 2]], players=["A", "B\\C"]), SITE, {}, "plainer names"),
        (CLASSIC, SITE, {"method": adv.nash}, "adv.support_enumeration"),
        (CLASSIC, SITE, {"method": adv.iesds}, "MatrixGame"),
    ],
)
def test_what_cannot_travel_is_refused_at_the_lectern(thing, site, options, why):
    with pytest.raises(adv.InputError, match=why):
        adv.link(thing, site, **options)


def test_a_stored_link_of_version_1_opens():
    link = packed({"v": 1, "tree": "[[3, 12], [2, 4]]", "method": "minimax", "options": {}})
    assert shown(link).result.game == adv.Tree([[3, 12], [2, 4]])


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "damaged"),
        (packed({"v": 1, "tree": "[1, 2]", "method": "minimax"})[:-3], "cut short"),
        (packed([1]), "damaged"),
        (packed({"v": 1, "tree": " " * 10**6}), "damaged"),
        (packed({"v": 2, "film": 1}), "newer than the site"),
        (packed({"v": 1, "tree": "[1, 2]", "method": "exec"}), "names nothing"),
    ],
    ids=range(6),
)
def test_a_bad_link_says_why(text, why):
    refusal = shown(text)
    assert why in refusal.problem and why in refusal._repr_mimebundle_()["text/html"]
