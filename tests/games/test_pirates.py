from fractions import Fraction
from itertools import product

import pytest

from adversearch import CHANCE, InputError
from adversearch.games.pirates import Pirates

RULES = list(product(("strict", "half"), ("no", "yes", "toss")))


def splits(coins, pirates):
    if pirates == 1:
        return [(coins,)]
    return [(n, *rest) for n in range(coins + 1) for rest in splits(coins - n, pirates - 1)]


def brute_force(pirates, coins, majority, indifferent):
    """For every split, each pirate's (survival, gold); and the split that is chosen."""
    later = []
    if pirates > 1:
        outcomes, chosen = brute_force(pirates - 1, coins, majority, indifferent)
        later = outcomes[chosen]
    tie = {"no": [0], "yes": [1], "toss": [0, 1]}[indifferent]
    outcomes = {}
    for split in splits(coins, pirates):
        offers = zip(((1, gold) for gold in split[1:]), later, strict=True)
        ballots = list(
            product([1], *(tie if now == then else [now > then] for now, then in offers))
        )
        p = Fraction(
            sum(2 * sum(b) >= pirates + (majority == "strict") for b in ballots), len(ballots)
        )
        outcomes[split] = [
            (p + (1 - p) * alive, p * now + (1 - p) * then)
            for now, (alive, then) in zip(split, [(0, 0), *later], strict=True)
        ]
    return outcomes, max(outcomes, key=lambda split: (outcomes[split][0], split))


def maxn(game, state):
    players = range(len(game.players))
    if game.is_terminal(state):
        return [game.utility(state, player) for player in players], None
    values = {action: maxn(game, game.result(state, action))[0] for action in game.actions(state)}
    if game.to_move(state) == CHANCE:
        return [
            sum(game.probability(state, a) * values[a][n] for a in values) for n in players
        ], None
    action = max(values, key=lambda action: values[action][game.to_move(state)])
    return values[action], action


@pytest.mark.parametrize(("majority", "indifferent"), RULES)
def test_against_every_split(majority, indifferent):
    for pirates, coins in [*product(range(1, 7), range(5)), (8, 2), (10, 1), (12, 0), (4, 9)]:
        game = Pirates(pirates, coins, majority=majority, indifferent=indifferent)
        outcomes, chosen = brute_force(pirates, coins, majority, indifferent)
        assert game.stages()[-1].proposal == chosen
        for split, outcome in outcomes.items():
            stage = game.vote_on(split)
            assert list(zip(stage.survival, stage.gold, strict=True)) == outcome
            assert game.is_best(split) == (outcome[0] == outcomes[chosen][0])
        if pirates <= 5:
            values = [gold + (1 - alive) * game.overboard for alive, gold in outcomes[chosen]]
            assert maxn(game, game.initial) == (values, chosen)


def test_published_answers():
    def first(**rules):
        return Pirates(5, 100, **rules).stages()[-1].proposal

    assert first(majority="half", indifferent="no") == (98, 0, 1, 0, 1)
    assert first(indifferent="no") == (97, 0, 1, 2, 0)
    assert first(indifferent="yes") == (100, 0, 0, 0, 0)
    assert Pirates(5, 100, indifferent="no").is_best([97, 0, 1, 0, 2])


def test_with_no_gold_only_crews_of_a_power_of_two_keep_their_captain():
    stages = Pirates(20, 0, majority="half", indifferent="no").stages()
    assert [len(stage.names) for stage in stages if stage.passes] == [1, 2, 4, 8, 16]


def test_twenty_pirates_have_few_actions():
    game = Pirates(20, 100)
    assert len(game.actions(game.initial)) < 200
    assert all(sum(stage.gold) == 100 for stage in game.stages())


def test_a_stage_says_why():
    _, two, three = Pirates(3, 100).stages()
    assert two.votes == ("yes", "toss")
    assert "passes with probability 1/2" in two.why
    assert "P2 votes yes for no coins, rather than risk going overboard" in three.why


@pytest.mark.parametrize(
    ("attempt", "reason"),
    [
        (lambda: Pirates(0, 1), "pirates must be"),
        (lambda: Pirates(101, 1), "limit is 100"),
        (lambda: Pirates(3, 1, majority="most"), '"strict" or "half"'),
        (lambda: Pirates(3, 1, indifferent=0.5), '"toss"'),
        (lambda: Pirates(3, 5).is_best([5, 0]), "3 numbers"),
        (lambda: Pirates(3, 5).is_best([5, 1, 0]), "add up to 6"),
        (lambda: Pirates(3, 5).is_best([6, -1, 0]), "0 or more"),
    ],
)
def test_bad_input(attempt, reason):
    with pytest.raises(InputError, match=reason):
        attempt()


def test_a_hundred_pirates():
    """With half the votes enough, every other pirate gets one coin."""
    game = Pirates(100, 100, majority="half", indifferent="no")
    assert game.stages()[-1].proposal == (51, *(0, 1) * 49, 0)


@pytest.mark.parametrize("indifferent", ["yes", "no", "toss"])
def test_buying_the_cheapest_votes_agrees_with_trying_every_count(indifferent):
    for coins in (0, 2, 5, 40):
        game = Pirates(14, coins, indifferent=indifferent)
        assert all(c.best.proposal == c.proposals[0] for c in map(game.council, range(14)))
