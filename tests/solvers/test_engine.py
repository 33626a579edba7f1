import json
import random
from functools import cache, reduce
from itertools import count, product

import pytest
from cases import case_file

from adversearch import MAX, MIN, Cutoff, Game, InputError, Nim, Ordered, TicTacToe, Tree, alphabeta
from adversearch.games.connect_four import ConnectFour
from adversearch.games.pig import Pig
from adversearch.games.pirates import Pirates
from adversearch.games.teeko import Teeko
from adversearch.solvers import engine, rounds
from adversearch.solvers.engine import analyse
from adversearch.solvers.perfect import Solver
from adversearch.solvers.rounds import Transpositions

FOUR = ConnectFour()
SWITCHES = [{}, {"table": False}, {"ordering": False}, {"table_size": 3}]


class Maze(Game):
    """A random graph in which anyone may move twice, and lines meet at different depths."""

    initial = 0

    def __init__(self, seed, *, loops=False, utilities=(-1, -1, -0.5, 0, 0.5, 1, 1), reach=0.9):
        rng, size = random.Random(seed), 24
        self.movers = [rng.choice((MAX, MIN)) for _ in range(size)]
        self.ends = {n: rng.choice(utilities) for n in range(size - 6, size)}
        self.guesses = [rng.choice((-1, -0.5, 0, 0.5, 1)) * reach for _ in range(size)]
        self.exits = [
            rng.sample(range(max(0, n - 5) if loops else n + 1, n + 7), rng.randint(1, 3))
            for n in range(size - 6)
        ]

    def to_move(self, state):
        return self.movers[state]

    def actions(self, state):
        return self.exits[state]

    def result(self, state, action):
        return action

    def is_terminal(self, state):
        return state in self.ends

    def utility(self, state, player):
        return self.ends[state] if player == MAX else -self.ends[state]

    def evaluate(self, state):
        return self.ends.get(state, self.guesses[state])


def brute_force(game, depth, guess, forcing=None):
    """The value, and the length of a win or a loss."""

    @cache
    def score(state, ply):
        if game.is_terminal(state):
            value = game.utility(state, MAX)
            return value, (1000 - ply) * ((value >= 1) - (value <= -1))
        actions = game.actions(state) if ply < depth else forcing(state) if forcing else []
        scores = [score(game.result(state, action), ply + 1) for action in actions]
        best = max if game.to_move(state) == MAX else min
        return best(scores + [(guess(state), 0)] * (ply >= depth))

    value, haste = score(game.initial, 0)
    return value, 1000 - abs(haste) if haste else None


@pytest.mark.parametrize(("name", "every", "most"), [("L3", 1, 93), ("L2", 20, 900)])
def test_pons_positions(name, every, most):
    lines, nodes = case_file(f"connect4/Test_{name}_R1").read_text().splitlines(), []
    assert len(lines) == 1000
    for moves, score in map(str.split, lines[::every]):
        state = FOUR.position(moves)
        found = analyse(FOUR, state)
        end = reduce(FOUR.result, found.line, state)
        assert found.solved
        assert FOUR.is_terminal(end)
        assert FOUR.utility(end, MAX) == found.value
        stones = (len(moves) + found.plies + 1) // 2 if found.value else 22
        assert found.value * (-1) ** len(moves) * (22 - stones) == int(score), moves
        nodes.append(found.nodes)
    assert sum(nodes) / len(nodes) <= most


class Misere(ConnectFour):
    def utility(self, state, player):
        return -super().utility(state, player)


@pytest.mark.parametrize("game", [FOUR, Misere()])
def test_late_connect_four_equals_a_full_search(game):
    rng = random.Random(2)
    for _ in range(60):
        state = game.initial
        for _ in range(rng.randrange(32, 42)):
            children = [game.result(state, action) for action in game.actions(state)]
            state = rng.choice([c for c in children if not game.is_terminal(c)] or [state])
        truth = Solver(game).outcome(state)
        for switches in SWITCHES:
            found = analyse(game, state, evaluate=lambda state: 0.5, **switches)
            assert (found.value, found.plies if found.value else None, found.action) == (
                truth.value,
                truth.plies if truth.value else None,
                truth.action,
            )


def test_every_state_that_the_engine_makes_is_counted(monkeypatch):
    state, made, result = FOUR.position("2252576253462244111563365343"), [], ConnectFour.result
    monkeypatch.setattr(ConnectFour, "result", lambda *given: made.append(1) or result(*given))
    searcher = rounds.Searcher(FOUR, FOUR.evaluate, None, float("inf"), True, None, informed=True)
    searcher.round(state, 14, None)
    assert searcher.nodes > len(made) > 5


@pytest.mark.parametrize("switches", SWITCHES)
def test_reported_cases(switches):
    for case in json.loads(case_file("reported.json").read_text()):
        if case["kind"] == "tictactoe":
            game = TicTacToe()
            state = game.position(case["board"])
            value = case["value_for_mover"] * (-1) ** game.to_move(state)
        elif case["kind"] in ("tree", "nim"):
            game = Tree.parse(case["tree"]) if "tree" in case else Nim(15, take=case["take"])
            state, value = game.initial, case["value"]
        else:
            continue
        found = analyse(game, state, **switches)
        assert found.value == value, case
        if "best_moves" in case:
            assert found.action in case["best_moves"], case
        assert alphabeta(game, game.result(state, found.action)).value == value, case


@pytest.mark.parametrize("switches", SWITCHES)
@pytest.mark.parametrize(("game", "depth", "longest"), [(FOUR, 4, 24), (Teeko(), 3, 12)])
def test_fixed_depth_equals_plain_alphabeta(game, depth, longest, switches):
    rng = random.Random(1)
    for _ in range(12):
        state = game.initial
        for _ in range(rng.randrange(longest)):
            if not game.is_terminal(state):
                state = game.result(state, rng.choice(game.actions(state)))
        cut = Cutoff(game, depth, start=state)
        plain, found = alphabeta(cut, cut.initial), analyse(game, state, depth=depth, **switches)
        assert found.value == plain.value
        if found.plies:  # it hurries a win and delays a loss, which alpha-beta does not
            rest = Cutoff(game, found.plies - 1, start=game.result(state, found.action))
            sooner = Cutoff(game, found.plies - 1, start=state)
            assert alphabeta(rest, rest.initial).value == found.value
            assert alphabeta(sooner, sooner.initial).value != found.value
        else:
            assert found.action == plain.action
        assert game.evaluate(reduce(game.result, found.line, state)) == found.value


@pytest.mark.parametrize("switches", SWITCHES)
def test_any_graph_at_any_depth(switches):
    for seed, loops, depth in product(range(120), (False, True), (0, 1, 3, 6, 9)):
        game = Maze(seed, loops=loops)
        found = analyse(game, 0, depth=depth, **switches)
        assert (found.value, found.plies) == brute_force(game, depth, game.evaluate), seed
        if found.solved:
            assert found.value == brute_force(game, 40, game.evaluate)[0]


def test_estimates_and_utilities_outside_the_range():
    for seed, depth in product(range(150), (2, 5, 20)):
        for game in (Maze(seed, reach=5), Maze(seed, utilities=(-7, -3, 0, 2, 9))):
            found = analyse(game, 0, depth=depth)
            truth = brute_force(game, depth, game.evaluate)[0]
            assert found.value == truth or (found.plies and abs(found.value) == 1), seed


@pytest.mark.parametrize("switches", SWITCHES[:3])
def test_quiescence_with_the_choice_to_stand_pat(switches):
    for seed, depth in product(range(200), (0, 1, 2, 4)):
        game = Maze(seed)

        def forcing(state, game=game):
            return [action for action in game.actions(state) if action % 3]

        found = analyse(game, 0, depth=depth, forcing=forcing, **switches)
        assert found.value == brute_force(game, depth, game.evaluate, forcing)[0], seed
        if found.plies:
            assert found.plies == brute_force(game, 30, game.evaluate)[1], seed


def test_games_that_repeat_are_solved_with_endless_play_a_draw():
    for seed in range(200):
        game = Maze(seed, loops=True)
        found = analyse(game, 0)
        assert found.solved
        assert (found.value, found.plies) == brute_force(game, 60, lambda state: 0), seed
    assert analyse(Maze(0, loops=True), 0, table=False).solved


def test_quick_wins_and_slow_losses():
    for objects in (*range(1, 30), 1500):
        game = Nim(objects)
        found, truth = analyse(game, game.initial), Solver(game).outcome(game.initial)
        assert (found.value, found.plies, found.action) == truth


def test_wrappers_hand_on_the_innermost_state():
    seen = set()

    def evaluate(state):
        seen.add(type(state))
        return FOUR.evaluate(state)

    def forcing(state):
        seen.add(type(state))
        return []

    game = Ordered(Cutoff(FOUR, 4), lambda state, action: -action)
    found = analyse(game, game.initial, evaluate=evaluate, forcing=forcing)
    assert seen == {type(FOUR.initial)}
    assert (found.value, found.action) == alphabeta(game, game.initial)
    assert found.plies is None


def test_ordering_and_the_table_each_save_nodes():
    def nodes(**switches):
        return analyse(FOUR, FOUR.initial, depth=6, **switches).nodes

    assert nodes() == nodes() < nodes(table=False) < nodes(table=False, ordering=False)
    assert nodes() < nodes(ordering=False) < nodes(table=False, ordering=False)


def test_the_table_keeps_to_its_size():
    table = Transpositions(50)
    searcher = rounds.Searcher(FOUR, FOUR.evaluate, None, float("inf"), True, table)
    for depth in range(1, 7):
        searcher.round(FOUR.initial, depth, None)
    assert all(0 < len(part) <= 50 for part in (table.latest, table.by_depth, table.estimates))


@pytest.mark.parametrize("nodes", [0, 3, 500])
def test_the_clock_stops_the_search_at_the_next_node(monkeypatch, nodes):
    ticks = count()
    monkeypatch.setattr(rounds, "perf_counter", lambda: 0 if next(ticks) < nodes else float("inf"))
    found = analyse(FOUR, FOUR.initial, seconds=60)
    assert (found.nodes, found.solved) == (nodes + 1, False)
    assert found.action in range(7)


def interrupting():
    calls = count()

    def evaluate(state):
        if next(calls) == 300:
            raise KeyboardInterrupt
        return FOUR.evaluate(state)

    return evaluate


def test_an_open_ended_search_answers_an_interrupt_with_its_last_round_and_says_so():
    found = analyse(FOUR, FOUR.initial, evaluate=interrupting())
    whole = analyse(FOUR, FOUR.initial, depth=found.depth)
    assert found.depth > 1 and (found.value, found.action) == (whole.value, whole.action)
    assert "interrupted=True" in repr(found) and "interrupted" not in repr(whole)


@pytest.mark.parametrize("limit", [{"depth": 9}, {"seconds": 60}])
def test_an_interrupt_stops_a_search_that_has_a_limit(limit):
    with pytest.raises(KeyboardInterrupt):
        analyse(FOUR, evaluate=interrupting(), **limit)


def test_in_a_browser_an_endless_search_is_refused(monkeypatch):
    monkeypatch.setattr(engine, "IN_A_BROWSER", True)
    assert analyse(FOUR, FOUR.position("4455")).plies == 3
    monkeypatch.setattr(engine, "_BROWSER_SECONDS", 0)
    assert analyse(FOUR, depth=2).depth == 2
    with pytest.raises(InputError, match="cannot be interrupted"):
        analyse(FOUR)


def test_a_finished_game():
    found = analyse(FOUR, FOUR.position("1212121"))
    assert (found.value, found.action, found.solved, found.plies) == (1, None, True, 0)


@pytest.mark.parametrize(
    ("game", "options", "reason"),
    [
        (Pig(10, 1), {}, "Chance moves"),
        (Pirates(3, 1), {}, "two players"),
        (FOUR, {"state": Teeko().initial}, "not a state of ConnectFour"),
        (FOUR, {"depth": -1}, "depth must be"),
        (FOUR, {"seconds": float("nan")}, "seconds must be"),
        (FOUR, {"forcing": [3]}, "forcing must be a function"),
        (FOUR, {"evaluate": lambda state: None}, "evaluate gives None"),
        (FOUR, {"evaluate": lambda state: float("nan")}, "evaluate gives nan"),
        (FOUR, {"forcing": lambda state: None}, "forcing gives None"),
        (Nim(5000, take=[1]), {"depth": 5000, "table": False}, "deeper than Python"),
    ],
)
def test_bad_input(game, options, reason):
    with pytest.raises(InputError, match=reason):
        analyse(game, **options)
