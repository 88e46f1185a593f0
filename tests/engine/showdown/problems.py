"""Random problems that are rich in flushes, straights, ties and cards that both players want."""

from engine.showdown.problem import ComparisonProblem


def rich_cards(rng, rules):
    """The deck, led by a few suits and a stretch of ranks."""
    suits = rng.sample("SHDC", rng.choice([2, 2, 3, 4]))
    start = rng.randrange(len(rules.ranks))
    ranks = (rules.ranks * 2)[start:][: len(rules.ranks)]
    return sorted(
        rules.deck,
        key=lambda card: (card[1] not in suits, ranks.index(card[0]) + 3 * rng.random()),
    )


def small_problem(rng, rules, sizes, spare):
    """Hands of these sizes, with all but `spare` of the cards that they do not need dead."""
    live, cards = 10 + spare, rich_cards(rng, rules)
    kept, dead = cards[:live], cards[live:]
    rng.shuffle(kept)
    if rng.random() < 0.5:
        kept.sort(key=lambda card: card[1])
    user1, user2 = kept[: sizes[0]], kept[live - sizes[1] :]
    return ComparisonProblem(tuple(user1), tuple(user2), tuple(dead), rules)


def any_problem(rng, rules, *, fewest=0):
    """Hands of `fewest` cards or more, on a deck that is nearly full or nearly empty."""
    sizes = rng.randint(fewest, 5), rng.randint(fewest, 5)
    most = len(rules.deck) - 10
    return small_problem(rng, rules, sizes, rng.choice([0, 1, 3, 6, most - 3, most]))
