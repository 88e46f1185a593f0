"""Sentences that say what decided a comparison."""

from engine.cards import HAND_SIZE
from engine.categories import USUAL_ORDER, Category, Ranking
from engine.showdown.descriptions import (
    capitalised,
    full_phrase,
    is_low,
    phrase,
    rank_name,
    rank_plural,
    spell,
    without_article,
)
from engine.showdown.ranking import Rating
from engine.showdown.result import ByPlayer, Counts, Player

_NAMES = ByPlayer("player 1", "player 2")
_OPPONENTS = ByPlayer("player 2", "player 1")


def explain_tie(ranking: Ranking, low_wins: bool) -> str:
    """Why two complete hands tie."""
    return f"Both have {full_phrase(ranking, low_wins)}, and suits never break a tie."


def explain_win(winner: Player, winning: Ranking, losing: Ranking, low_wins: bool) -> str:
    """Why one complete hand beats another."""
    if winning.category is not losing.category:
        return _by_category(winner, winning.category, losing.category, low_wins)
    place = next(at for at in range(HAND_SIZE) if winning.ranks[at] != losing.ranks[at])
    ours, theirs, plural = _deciders(winning, losing, place, low_wins)
    return (
        f"{_common_ground(winning, place, low_wins)}; "
        f"{_NAMES[winner]}'s {ours} {_beats(theirs, low_wins, plural=plural)}."
    )


def explain_odds(counts: Counts) -> str:
    """How the completions divide, where no player wins them all."""
    if counts.tie == counts.total:
        return f"The hands tie in {_all(counts.total)}: no card that is left can separate them."
    if counts.user1 and counts.user2:
        first = f"Player 1 wins {counts.user1:,} of {counts.total:,} completions"
        second = f"player 2 wins {counts.user2:,}"
        if counts.tie:
            return f"{first}, {second} and {_ties(counts.tie)}."
        return f"{first} and {second}."
    leader: Player = "user1" if counts.user1 else "user2"
    return (
        f"{capitalised(_NAMES[leader])} wins {counts[leader]:,} of {counts.total:,} completions "
        f"and {_ties(counts.tie)}; {_OPPONENTS[leader]} cannot win."
    )


def explain_forced_win(
    winner: Player,
    total: int,
    winners_range: tuple[Rating, Rating],
    losers_range: tuple[Rating, Rating],
    low_wins: bool,
) -> str:
    """Why a player wins every completion, given each player's worst and best possible hands."""
    name, opponent = _NAMES[winner], _OPPONENTS[winner]
    opening = f"{capitalised(name)} wins {_all(total)}"
    worst, best = winners_range[0], losers_range[1]
    if worst.strength <= best.strength:
        return f"{opening}: for {opponent} to catch up, both would have to draw the same card."
    alike = phrase(worst.ranking, low_wins) == phrase(best.ranking, low_wins)
    say = full_phrase if alike else phrase
    ours, theirs = say(worst.ranking, low_wins), say(best.ranking, low_wins)
    if say(winners_range[1].ranking, low_wins) != ours:
        ours = f"at worst {ours}"
    if say(losers_range[0].ranking, low_wins) != theirs:
        theirs = f"at best {theirs}"
    ending = ", and the lower hand wins" if low_wins else ""
    return f"{opening}, ending with {ours} against {theirs}{ending}."


def _by_category(winner: Player, winning: Category, losing: Category, low_wins: bool) -> str:
    ours, theirs = (without_article(each.pattern.name) for each in (winning, losing))
    beats = _beats(f"{_OPPONENTS[winner]}'s {theirs}", low_wins)
    unusual = not low_wins and losing in _usually_above(winning)
    return f"{capitalised(_NAMES[winner])}'s {ours} {beats}{' under these rules' * unusual}."


def _usually_above(category: Category) -> tuple[Category, ...]:
    return USUAL_ORDER[USUAL_ORDER.index(category) :] if category in USUAL_ORDER else ()


def _common_ground(ranking: Ranking, place: int, low_wins: bool) -> str:
    """What two hands of one category share, when their ranks first differ at `place`."""
    pattern, shared = ranking.category.pattern, ranking.ranks[:place]
    if not shared:
        only = "only " if ranking.category is Category.HIGH_CARD else ""
        return "Both have a low" if is_low(ranking, low_wins) else f"Both have {only}{pattern.name}"
    if is_low(ranking, low_wins):
        return f"Both lows start with {spell(shared)}"
    if place < pattern.size:
        lead = rank_plural(shared[0]) if pattern.groups else spell(shared)
        return f"Both have {pattern.name} led by {'the ' * (place == 1)}{lead}"
    made, kickers = phrase(ranking, low_wins), shared[pattern.size :]
    if not kickers:
        return f"Both have {made}"
    return f"Both have {made} with {'the ' * (len(kickers) == 1)}{spell(kickers)}"


def _deciders(
    winning: Ranking, losing: Ranking, place: int, low_wins: bool
) -> tuple[str, str, bool]:
    """Words for the winner's and the loser's cards at `place`, and whether they are plural."""
    pattern = winning.category.pattern
    ours, theirs = winning.ranks[place], losing.ranks[place]
    if place >= pattern.size and not is_low(winning, low_wins):
        return f"{rank_name(ours)} kicker", f"the {rank_name(theirs)}", False
    if pattern.groups and winning.category is not Category.HIGH_CARD:
        return rank_plural(ours), f"the {rank_plural(theirs)}", True
    if place == 0:
        return f"{rank_name(ours)} high", f"{rank_name(theirs)} high", False
    return rank_name(ours), f"the {rank_name(theirs)}", False


def _beats(loser: str, low_wins: bool, *, plural: bool = False) -> str:
    if low_wins:
        return f"{'are' if plural else 'is'} lower than {loser}, and the lower hand wins"
    return f"{'beat' if plural else 'beats'} {loser}"


def _all(total: int) -> str:
    return {1: "the only completion", 2: "both completions"}.get(
        total, f"all {total:,} completions"
    )


def _ties(count: int) -> str:
    return "1 is a tie" if count == 1 else f"{count:,} are ties"
