"""The pirates who share out their gold by vote."""

from collections.abc import Iterable
from typing import NamedTuple

from adversearch.base.drawable import Drawable
from adversearch.base.limits import LimitError
from adversearch.game import (
    CHANCE,
    Appearance,
    Game,
    InputError,
    Number,
    State,
    brief,
    whole_number,
)
from adversearch.games.pirate_votes import NO, TOSS, YES, Council, Split, Stage

MOST_PIRATES = 100


class Deck(NamedTuple):
    proposer: int  # all before him have gone overboard
    proposal: Split | None = None
    passed: bool = False


class Pirates(Game, Drawable):
    """The most senior pirate proposes a split. If the vote fails he goes overboard, and so on.

    Each ranks his chance of survival first and his expected gold second, and votes for what he
    prefers. `majority` is "strict" or "half". An `indifferent` pirate votes "no" or "yes", or by
    a "toss" of a coin. Of equally good proposals, a proposer makes the one that keeps most for
    himself, then gives most to the next in seniority, and so on.
    """

    opposed = False
    tuple_leaves = True

    def __init__(
        self, pirates: int, coins: int, *, majority: str = "strict", indifferent: str = TOSS
    ) -> None:
        self.pirates = whole_number(pirates, "pirates", 1)
        self.coins = whole_number(coins, "coins", 0)
        if self.pirates > MOST_PIRATES:
            raise LimitError(f"The limit is {MOST_PIRATES} pirates. Take fewer aboard.")
        if majority not in ("strict", "half"):
            raise InputError(f'majority must be "strict" or "half", not {brief(majority)}.')
        if indifferent not in (NO, YES, TOSS):
            raise InputError(
                f'indifferent must be "no", "yes" or "toss", not {brief(indifferent)}.'
            )
        self.majority, self.indifferent = majority, indifferent
        self.players = tuple(f"P{number}" for number in range(1, self.pirates + 1))
        self.initial = Deck(0)
        # No two chances of survival differ by less than one run of all the tosses. A utility for
        # drowning that outweighs all the gold at those odds therefore ranks survival first.
        tosses = self.pirates * (self.pirates - 1) // 2 if indifferent == TOSS else 0
        self.overboard: int = -1
        while tosses and -self.overboard <= self.coins << tosses:
            self.overboard *= 10
        self.utility_range = (self.overboard, self.coins)
        self._councils: list[Council] = []  # one for each proposer
        for proposer in reversed(range(self.pirates)):
            after = self._councils[0].best if self._councils else None
            names, strict = self.players[proposer:], majority == "strict"
            self._councils.insert(0, Council(names, self.coins, strict, indifferent, after))

    def stages(self) -> tuple[Stage, ...]:
        """The solution: each proposer's best proposal, from the last pirate back to the first."""
        return tuple(council.best for council in reversed(self._councils))

    def council(self, proposer: int) -> Council:
        """Internal: the vote on one pirate's proposals."""
        return self._councils[proposer]

    def expected(self, state: Deck) -> tuple[Number, ...]:
        """Internal: everybody's expected utility, before the vote."""
        council = self._councils[state.proposer]
        stage = council.stage(state.proposal) if state.proposal else council.best
        aboard = zip(stage.survival, stage.gold, strict=True)
        left = (gold + (1 - alive) * self.overboard for alive, gold in aboard)
        return (self.overboard,) * state.proposer + tuple(left)

    def vote_on(self, proposal: Iterable[int]) -> Stage:
        """What comes of any first proposal, if all later proposers do their best."""
        return self._councils[0].stage(self._split(proposal, 0))

    def is_best(self, proposal: Iterable[int]) -> bool:
        """Whether no other first proposal is better for the first pirate."""
        given, best = self.vote_on(proposal), self._councils[0].best
        return (given.survival[0], given.gold[0]) == (best.survival[0], best.gold[0])

    def _split(self, proposal: object, proposer: int) -> Split:
        aboard = self.pirates - proposer
        shares = list(proposal) if isinstance(proposal, Iterable) else []
        if len(shares) != aboard or isinstance(proposal, str):
            raise InputError(
                f"A proposal is {aboard} numbers, a share for each pirate aboard with the "
                f"proposer's first, not {brief(proposal)}."
            )
        split = tuple(whole_number(share, "Each share", 0) for share in shares)
        if sum(split) != self.coins:
            raise InputError(f"These shares add up to {sum(split)}. Share out all {self.coins}.")
        return split

    def to_move(self, state: Deck) -> int:
        return state.proposer if state.proposal is None or state.passed else CHANCE

    def actions(self, state: Deck) -> list[Split] | list[str]:
        """For each chance of passing, the cheapest split that buys it. Then the vote's outcomes."""
        if state.proposal is None:
            return list(self._councils[state.proposer].proposals)
        outcomes = () if state.passed else ("passes", "fails")
        return [outcome for outcome in outcomes if self.probability(state, outcome)]

    def probability(self, state: Deck, action: str) -> Number:
        assert state.proposal is not None
        passes = self._councils[state.proposer].passes(state.proposal)
        return passes if action == "passes" else 1 - passes

    def result(self, state: Deck, action: Split | str) -> Deck:
        """Any split may be proposed, whether `actions` lists it or not."""
        if state.proposal is None:
            return Deck(state.proposer, self._split(action, state.proposer))
        if action not in self.actions(state):
            raise InputError(
                f"{brief(action)} cannot follow the proposal {brief(state.proposal)}. "
                f"The possible outcomes are {self.actions(state)}."
            )
        return state._replace(passed=True) if action == "passes" else Deck(state.proposer + 1)

    def is_terminal(self, state: Deck) -> bool:
        self.check_state(state)
        return state.passed

    def utility(self, state: Deck, player: int) -> int:
        """His coins, or `overboard`."""
        assert state.proposal is not None
        return (
            state.proposal[player - state.proposer] if player >= state.proposer else self.overboard
        )

    def appearance(self, state: Deck) -> Appearance:
        name = self.players[state.proposer]
        if state.proposal is None:
            return Appearance(note=f"{name} proposes, {self.pirates - state.proposer} aboard")
        if state.passed:
            return Appearance(note=f"{name}'s split stands")
        council = self._councils[state.proposer]
        votes = council.votes(state.proposal)
        tosses = f", {votes.count(TOSS)} undecided" if TOSS in votes else ""
        return Appearance(note=f"{votes.count(YES)} yes{tosses}, {council.needed} needed")

    def action_label(self, state: Deck, action: Split | str) -> str:
        return action if isinstance(action, str) else ", ".join(map(str, action))

    def check_state(self, state: State) -> None:
        if not isinstance(state, Deck):
            raise InputError(f"{brief(state)} is not a state of Pirates. Use game.initial.")

    def __repr__(self) -> str:
        rules = f"majority={self.majority!r}, indifferent={self.indifferent!r}"
        return f"Pirates({self.pirates}, {self.coins}, {rules})"
