"""The same comparisons, as a user of eval7 or PokerKit would write them."""

from itertools import combinations

import eval7
import pokerkit

from engine.cards import HAND_SIZE

# PokerKit has no `simplified`; ace-to-five is its game without straights and flushes.
_POKERKIT_HANDS = {
    "simplified": pokerkit.RegularLowHand,
    "standard": pokerkit.StandardHighHand,
    "short_deck": pokerkit.ShortDeckHoldemHand,
    "deuce_to_seven": pokerkit.StandardLowHand,
    "ace_to_five": pokerkit.RegularLowHand,
}


def respell(hand: str, separator: str = "") -> str:
    """Make "AS KH" into "AsKh"."""
    return separator.join(card.capitalize() for card in hand.split())


def eval7_counts(user1: str, user2: str) -> tuple[int, int, int]:
    """Player 1's wins, ties and losses in ordinary poker, from every completion in turn."""
    first, second = (tuple(map(eval7.Card, respell(hand, " ").split())) for hand in (user1, user2))
    stock = [card for card in eval7.Deck().cards if card not in first + second]
    evaluate = eval7.evaluate
    wins = ties = losses = 0
    for drawn in combinations(stock, HAND_SIZE - len(first)):
        ours = evaluate(first + drawn)
        taken = set(drawn)
        rest = [card for card in stock if card not in taken]
        for reply in combinations(rest, HAND_SIZE - len(second)):
            theirs = evaluate(second + reply)
            if ours > theirs:
                wins += 1
            elif ours < theirs:
                losses += 1
            else:
                ties += 1
    return wins, ties, losses


def pokerkit_equity(user1: str, user2: str, samples: int) -> float:
    """PokerKit's estimate of player 1's share of the pot in ordinary poker."""
    ranges = [[list(pokerkit.Card.parse(respell(hand)))] for hand in (user1, user2)]
    deck, hands = pokerkit.Deck.STANDARD, [pokerkit.StandardHighHand]
    shares = pokerkit.calculate_equities(
        ranges, [], HAND_SIZE, 0, deck, hands, sample_count=samples
    )
    return float(shares[0])


def pokerkit_compare(user1: str, user2: str, rules: str) -> bool:
    """Whether the first of two complete hands, spelt as by `respell`, wins."""
    hand = _POKERKIT_HANDS[rules]
    return bool(hand(user1) > hand(user2))
