"""How pirates vote, and the best that a proposer can do about it, from the last pirate back."""

from fractions import Fraction
from functools import cache, cached_property
from math import comb, floor
from typing import NamedTuple, TypeAlias

from adversearch.base.exact import write_probability

Split: TypeAlias = tuple[int, ...]
YES, NO, TOSS = "yes", "no", "toss"
_READABLE = 1024  # the largest denominator that a sentence spells out
_NAMED = 10  # the most pirates that it lists


class Stage(NamedTuple):
    """A proposal and what comes of it. Each tuple has an item for each of `names`."""

    names: tuple[str, ...]  # the pirates still aboard, the proposer first
    proposal: Split
    votes: tuple[str, ...]  # "yes", "no" or "toss"
    needed: int  # votes, the proposer's included
    passes: Fraction
    survival: tuple[Fraction, ...]
    gold: tuple[Fraction, ...]  # expected, with nothing for a pirate who goes overboard
    why: str


class Council:
    """The vote among `names`, who all know what follows (`after`) if the proposal fails."""

    def __init__(
        self, names: tuple[str, ...], coins: int, strict: bool, tie: str, after: Stage | None
    ) -> None:
        self.names, self.coins, self.tie = names, coins, tie
        self.needed = len(names) // 2 + 1 if strict else (len(names) + 1) // 2
        self.prospects = list(zip(after.survival, after.gold, strict=True)) if after else []
        self._split = self._sure() or self.proposals[0]
        self.best = self.stage(self._split)

    def _vote(self, offer: int, prospect: tuple[Fraction, Fraction]) -> str:
        """A proposal that passes is sure survival, which ranks before any gold."""
        survival, gold = prospect
        return YES if survival < 1 or offer > gold else self.tie if offer == gold else NO

    def votes(self, split: Split) -> tuple[str, ...]:
        return (YES, *map(self._vote, split[1:], self.prospects))

    def _chance(self, sure: int, tosses: int) -> Fraction:
        return _heads(max(self.needed - sure, 0), tosses)

    def passes(self, split: Split) -> Fraction:
        votes = self.votes(split)
        return self._chance(votes.count(YES), votes.count(TOSS))

    def _prices(self, prospect: tuple[Fraction, Fraction]) -> dict[str, int]:
        """The least offer that gets each vote."""
        offers = (floor(prospect[1]) + 1, floor(prospect[1]), 0)
        return {self._vote(offer, prospect): offer for offer in offers}

    def _sure(self) -> Split | None:
        """The split that buys the cheapest majority, the senior first, if the coins reach."""
        prices = [self._prices(prospect)[YES] for prospect in self.prospects]
        bought = sorted(range(len(prices)), key=prices.__getitem__)[: self.needed - 1]
        offers = [price * (index in bought) for index, price in enumerate(prices)]
        return (self.coins - sum(offers), *offers) if sum(offers) <= self.coins else None

    @cached_property
    def proposals(self) -> list[Split]:
        """For each chance of passing that the coins can buy, the cheapest split; surest first.

        Only three offers to a pirate make sense: nothing, what he expects, and just more. And
        only the counts of sure and tossed votes matter, so one split is kept for each count.
        Comparing splits as tuples keeps most for the proposer, and then favours the senior.
        """
        splits: dict[tuple[int, int], Split] = {(1, 0): (self.coins,)}
        for prospect in self.prospects:
            prices = self._prices(prospect)
            longer: dict[tuple[int, int], Split] = {}
            for (sure, tosses), split in splits.items():
                for vote, price in prices.items():
                    if price <= split[0]:
                        count = (sure + (vote == YES), tosses + (vote == TOSS))
                        count = (self.needed, 0) if count[0] >= self.needed else count
                        offered = (split[0] - price, *split[1:], price)
                        longer[count] = max(offered, longer.get(count, ()))
            splits = longer
        by_chance: dict[Fraction, Split] = {}
        for count, split in splits.items():
            chance = self._chance(*count)
            by_chance[chance] = max(split, by_chance.get(chance, ()))
        return [by_chance[chance] for chance in sorted(by_chance, reverse=True)]

    def stage(self, split: Split) -> Stage:
        votes, p = self.votes(split), self.passes(split)
        failing = [(Fraction(0), Fraction(0)), *self.prospects]
        survival = tuple(p + (1 - p) * alive for alive, _ in failing)
        gold = tuple(
            p * now + (1 - p) * then for now, (_, then) in zip(split, failing, strict=True)
        )
        why = self._why(split, votes, p)
        return Stage(self.names, split, votes, self.needed, p, survival, gold, why)

    def _why(self, split: Split, votes: tuple[str, ...], passes: Fraction) -> str:
        proposer = self.names[0]
        if len(self.names) == 1:
            return f"{proposer} is alone, and takes {_coins(self.coins)}."
        groups: dict[tuple[str, str], list[str]] = {}
        for name, offer, vote, (alive, gold) in zip(
            self.names[1:], split[1:], votes[1:], self.prospects, strict=True
        ):
            if vote == NO:
                continue
            if alive < 1:
                reason = f"for {_coins(offer)}, rather than risk going overboard"
            elif gold.denominator > _READABLE:
                reason = f"for {_coins(offer)}, more than can be expected otherwise"
            elif offer > gold:
                reason = f"for {_coins(offer)}, more than the {gold} to expect otherwise"
            else:
                reason = f"for {_coins(offer)}, the same as otherwise"
            groups.setdefault((vote, reason), []).append(name)
        own = "his own is enough" if self.needed == 1 else "has his own"
        sentences = [f"{proposer} needs {self.needed} of {len(self.names)} votes, and {own}."]
        for (vote, reason), names in groups.items():
            one, many = ("votes yes", "vote yes") if vote == YES else ("tosses up", "toss up")
            listed = f"{', '.join(names[:-1])} and {names[-1]} {many}"
            if len(names) > _NAMED:
                listed = f"{len(names)} pirates ({', '.join(names[:3])}, … {names[-1]}) {many}"
            sentences.append(f"{listed if names[1:] else f'{names[0]} {one}'} {reason}.")
        if passes == 1:
            sentences.append(f"The proposal passes, and {proposer} keeps {_coins(split[0])}.")
        elif passes.denominator > _READABLE:
            odds = f"about {float(passes):.3g}" if passes < 0.999 else "just under 1"
            sentences.append(f"The proposal passes with probability {odds}.")
        elif passes:
            sentences.append(f"The proposal passes with probability {write_probability(passes)}.")
        else:
            sentences.append(f"The proposal fails, and {proposer} goes overboard.")
        if passes < 1 and split == self._split:
            sentences.append(f"No split of {_coins(self.coins)} gives him a better chance.")
        return " ".join(sentences)


@cache
def _heads(least: int, tosses: int) -> Fraction:
    """The chance of at least so many heads."""
    return Fraction(sum(comb(tosses, count) for count in range(least, tosses + 1)), 2**tosses)


def _coins(count: int) -> str:
    return "1 coin" if count == 1 else f"{count or 'no'} coins"
