from contextlib import closing

from lab import local_page, run_all
from playwright.sync_api import expect

import adversearch as adv

expect.set_options(timeout=15_000)


def test_a_lost_game_is_reviewed_and_tried_again(lab):
    source = "game = adv.TicTacToe()\nadv.play(game, state=game.position('X...O...X'))"
    with lab.open(lab.write("review.ipynb", source)) as page:
        run_all(page)
        panel = page.locator(".adv-panel")
        status, review = panel.get_by_role("status"), panel.get_by_role("button", name="Review")
        expect(review).to_be_disabled()
        panel.locator("[data-key=cell2]").click()
        expect(status).to_contain_text("Opponent: cell 6")
        panel.locator("[data-key=cell3]").click()
        expect(status).to_contain_text("You lose.")
        review.click()
        expect(status).to_contain_text("You threw the draw away at move 1, counting")
        expect(panel.locator("svg")).to_have_count(2)
        assert panel.bounding_box()["height"] <= 560
        panel.get_by_role("button", name="Try again from here").click()
        expect(status).to_contain_text("Your move.")
        assert page.errors == []


def played(game, *keys, **options):
    match = adv.play(game, lambda game, state: adv.Choice(0, game.actions(state)[-1]), **options)
    for key in keys:
        match.receive({"key": key})
    return match


def test_every_game_fits_a_laptop_and_a_phone(browser):
    """The widths are those of a cell's output, in windows of 1280 and 390."""
    boards = [adv.TicTacToe(), adv.ConnectFour(), adv.Teeko(), adv.Chess(), adv.Go(9)]
    others = [adv.Nim(120), adv.Nim(60, take=range(1, 60)), adv.Pig(9, 1), adv.Pirates(5, 100)]
    matches = [played(game, "values") for game in boards] + list(map(played, others))
    matches += [played(adv.KuhnPoker()), played(adv.Tree.from_leaves(range(32), 2))]
    matches.append(played(adv.TicTacToe(), "cell0", "cell1", "cell2", "review"))
    panels = "".join(f'<div class="adv adv-panel">{match.html}</div>' for match in matches)
    with closing(local_page(browser)) as page:
        for window, width, most in (1280, 848, 560), (390, 312, 720):
            page.set_viewport_size({"width": window, "height": 720})
            page.set_content(
                f'<style>{matches[0]._css}</style><body style="width:{width}px">{panels}'
            )
            for match, panel in zip(matches, page.locator(".adv-panel").all(), strict=True):
                assert panel.bounding_box()["height"] <= most, match
                assert panel.evaluate("e => e.scrollWidth <= e.clientWidth"), match
                if match.game in boards:
                    assert panel.locator("svg").bounding_box()["width"] < width, match
