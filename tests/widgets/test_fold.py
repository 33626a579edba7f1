"""Outputs that wait for the reader, and how a check's outcome looks."""

import pytest
from bs4 import BeautifulSoup
from ipywidgets import widget_serialization

import adversearch as adv
from adversearch.server import WIDGET_VIEW
from adversearch.widgets import fold
from adversearch.widgets.widget import EXPORTING


def shown(thing):
    """The words in sight, and the HTML that is folded."""
    data = thing._repr_mimebundle_()
    page = BeautifulSoup(data["text/html"], "html.parser")
    inside = "".join(str(part.extract()) for part in page.select("details:not([open])"))
    return f"{page.get_text()} {data['text/plain']}", inside


def always_max(game, state):
    if game.is_terminal(state):
        return game.utility(state, adv.MAX)
    return max(always_max(game, game.result(state, action)) for action in game.actions(state))


def stub(game, state): ...


@pytest.mark.parametrize("exporting", [False, True])
@pytest.mark.parametrize(
    ("suspect", "like"),
    [(always_max, adv.minimax), (lambda game: [], adv.pure_nash)],
)
def test_a_bug_hunt_keeps_its_diagnosis_and_an_exercise_gives_it(
    suspect, like, exporting, monkeypatch
):
    if exporting:
        monkeypatch.setenv(EXPORTING, "1")
    report = adv.check(suspect, like=like)
    assert report.message in shown(report)[0]
    seen, inside = shown(report.folded())
    assert "Not passed" in seen
    assert report.message[:20] not in seen
    assert report.message in BeautifulSoup(inside, "html.parser").get_text()
    assert report.folded().correct is False


def test_each_outcome_has_its_own_title_and_only_a_failure_is_folded():
    for function, title in [(adv.minimax, "✓ Passed"), (stub, "○ To do"), (lambda: 0, "? Undec")]:
        seen, inside = shown(adv.check(function, like=adv.minimax).folded())
        assert seen.startswith(title)
        assert not inside


def test_values_pictures_and_printing_are_folded(monkeypatch, capsys):
    displayed = []
    monkeypatch.setattr(fold.display, "display", displayed.append)
    with fold.folded():
        print("<b>41</b>")
    assert not capsys.readouterr().out
    for output, secret in [
        (displayed[0], "&lt;b&gt;41"),
        (fold.folded([41, 42]), "[41, 42]"),
        (fold.folded(adv.Tree([41, 42])), "<img"),
    ]:
        seen, inside = shown(output)
        assert secret in inside
        assert "41" not in seen


def test_a_live_widget_comes_out_at_a_click():
    stepper = adv.step(adv.minimax, adv.Tree([1, 2]))
    model = fold.folded(stepper)._repr_mimebundle_()[WIDGET_VIEW]["model_id"]
    holder = widget_serialization["from_json"](f"IPY_MODEL_{model}", None)
    assert stepper not in holder.children
    holder.panel.receive({"key": "open"})
    assert stepper in holder.children


def test_what_only_shows_as_a_widget_stays_live_too():
    cases = adv.cases(adv.alphabeta, adv.Tree.parse("[3, [x, 4]]"))
    assert WIDGET_VIEW in fold.folded(cases)._repr_mimebundle_()
    seen, inside = shown(fold.folded(cases))
    assert "x ≤ 3" in inside
    assert "x ≤ 3" not in seen
