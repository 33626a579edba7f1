import json

from lab import command, run_all
from playwright.sync_api import expect

CELLS = (
    # A folder of its own, so that no other test's progress decides where a quiz opens.
    "import os; os.mkdir('quizzes'); os.chdir('quizzes')",
    "adv.quiz('nim', 'ada')",
    "adv.quiz('pruning', game=[[1, 2], [3, 4]])",
    "adv.quiz('ucb', '0')",
)


def press(quiz, name):
    quiz.get_by_role("button", name=name).click()
    expect(quiz).not_to_have_attribute("aria-busy", "true")


def test_answering_changing_the_answer_and_coming_back(lab):
    with lab.open(lab.write("quizzes.ipynb", *CELLS), height=720) as page:
        run_all(page)
        nim, pruning, ucb = (page.locator(".adv-panel").nth(n) for n in range(3))

        box, verdict = nim.get_by_role("textbox"), nim.locator(".adv-verdict")
        expect(nim).to_contain_text("There are 18 objects")
        for _ in range(2):  # the same answer is praised again, once it is checked again
            box.fill("6")
            box.press("Enter")
            expect(verdict).to_contain_text("Right.")
            box.fill("7")
            expect(verdict).to_be_hidden()
        press(nim, "Show me")
        expect(page.locator(".adv-stepper")).to_be_visible()
        press(nim, "← Back")
        expect(box).to_have_value("7")
        expect(verdict).to_be_hidden()

        last = verdict.get_by_text("About your last answer")
        for other in "12":
            press(nim, "Check")
            expect(verdict).to_be_visible()
            expect(last).to_be_hidden()
            box.fill(other)
            expect(last).to_be_visible()
        press(nim, "Show me")
        press(nim, "← Back")
        expect(last).to_be_visible()

        verdict = pruning.locator(".adv-verdict")
        press(pruning, "Check")
        expect(verdict).to_contain_text("no answer yet")
        press(pruning, "Nothing is pruned")
        press(pruning, "Fill in my working")
        pruning.get_by_label("value of B").fill("1")
        press(pruning, "Check")
        expect(verdict).to_contain_text("Right.")
        expect(pruning.locator('[data-mark="✓"]')).to_have_count(1)
        pruning.get_by_label("value of B").fill("2")
        expect(pruning.locator('[data-mark="✓"]')).to_have_count(0)
        press(pruning, "Fill in my working")
        pruning.locator("svg [data-key]").last.click()
        press(pruning, "Check")
        expect(verdict.get_by_text("About your last answer")).to_be_hidden()
        press(pruning, "Nothing is pruned")
        expect(verdict.get_by_text("About your last answer")).to_be_visible()

        for box, text in zip(
            ucb.locator("input").all(), ["J", "10/10", "5/16", "38/62"], strict=True
        ):
            box.fill(text)
        press(ucb, "Check")
        expect(ucb.locator(".adv-verdict")).to_contain_text("wrong places")

        page.locator(".jp-CodeCell").nth(2).locator(".jp-InputPrompt").click()
        command(page, "notebook:run-cell")
        expect(nim).to_contain_text('adv.quiz("nim", "ada", 1)')
        assert page.errors == []
    lines = (lab.folder / "quizzes/progress.jsonl").read_text().splitlines()
    assert "".join("ny"[json.loads(line)["correct"]] for line in lines) == "yynnynn"
