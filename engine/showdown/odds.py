"""What can become of two hands that are not both complete."""

from engine.cards import Card
from engine.showdown.completions import Completions
from engine.showdown.counting import count_outcomes
from engine.showdown.problem import ComparisonProblem
from engine.showdown.ranking import Prospects
from engine.showdown.result import ByPlayer, Counts, Deal, Outcome, Player
from engine.showdown.strengths import table_for

# The rows of `count_outcomes`.
_WIN, _TIE, _LOSS = range(3)


class Odds:
    """The counts for a problem, and hands that bear them out."""

    def __init__(self, problem: ComparisonProblem) -> None:
        stock, table = problem.stock, table_for(problem.rules)
        self._completions = ByPlayer(
            Completions(problem.user1, stock, table), Completions(problem.user2, stock, table)
        )
        # The fuller hand leads, as it has fewer completions to try for an example. Its cards
        # decide, not its seat, so that swapping the players mirrors the examples.
        self._swapped = _precedence(problem.user2) > _precedence(problem.user1)
        self._leader, self._follower = self._completions.user1, self._completions.user2
        self._rows = {"user1": _WIN, "tie": _TIE, "user2": _LOSS}
        if self._swapped:
            self._leader, self._follower = self._follower, self._leader
            self._rows.update(user1=_LOSS, user2=_WIN)
        self._by_strength = count_outcomes(self._leader, self._follower)
        totals = self._by_strength.sum(axis=1).tolist()
        by_outcome = {outcome: totals[row] for outcome, row in self._rows.items()}
        self.counts = Counts(**by_outcome, total=sum(totals))

    def example(self, outcome: Outcome) -> Deal | None:
        """A completion with this outcome, made of the likeliest hands; None if there is none."""
        if not self.counts[outcome]:
            return None
        row = self._rows[outcome]
        strength = int(self._by_strength[row].argmax())
        leading, following = next(
            (hand, reply)
            for hand in self._leader.hands_of(strength)
            if (reply := self._reply(hand, strength, row))
        )
        return ByPlayer(following, leading) if self._swapped else ByPlayer(leading, following)

    def prospects(self, player: Player) -> Prospects:
        """The weakest and the strongest hand that this player can end up with."""
        completions = self._completions[player]
        (strengths,) = completions.count_by_strength().nonzero()
        worst, best = (next(completions.hands_of(each)) for each in strengths[[0, -1]])
        rate = completions.table.ranker.rate
        return Prospects(rate(worst), rate(best), complete=not completions.missing)

    def _reply(self, hand: tuple[Card, ...], strength: int, row: int) -> tuple[Card, ...] | None:
        """The follower's likeliest hand against which the leader's `hand` has this outcome."""
        edges = (0, strength, strength + 1, self._follower.table.size)
        counts = self._follower.count_by_strength(taken=hand)[edges[row] : edges[row + 1]]
        if not counts.any():
            return None
        return next(self._follower.hands_of(edges[row] + int(counts.argmax()), taken=hand))


def _precedence(hand: tuple[Card, ...]) -> tuple[int, list[Card]]:
    return len(hand), sorted(hand)
