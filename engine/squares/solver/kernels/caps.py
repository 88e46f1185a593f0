"""Bounds on how many lines of one family can make one category at the same time."""

from engine.bits import lowest_bit, popcount
from engine.cards import ALL_CARDS, ONE_SUIT, SIDE, SUIT_COUNT
from engine.compiling import subroutine
from engine.squares.hands import ONE_PAIR, is_suited, suited_cards
from engine.squares.solver.kernels.candidates import is_repeat, update_list
from engine.squares.solver.kernels.state import DIAGONALS, Board, Cursor, Tree, family_lines


@subroutine
def measure(tree: Tree, depth: int, family: int, category: int) -> None:
    """Bring a family's lists for a category up to date, and tighten its limits from them."""
    board, node = tree.board, tree.nodes[depth]
    able = cover = 0
    pools = board.pools & node.open & family_lines(family)
    while pools:
        pool = lowest_bit(pools)
        pools &= pools - 1
        update_list(tree, depth, pool, category)
        cards = _survey(tree, depth, pool, category)
        if cards:
            able |= board.pool_lines[pool] & node.open
            cover |= cards
    node.able[family, category] = able
    node.cover[family, category] = cover
    node.measured[family] |= 1 << category
    cap = min(node.cap[family, category], lines_filled(board, able, popcount(cover)))
    if cap > 1 and category > ONE_PAIR:  # below that, the lists are long and the cap never falls
        cap = _packing_cap(tree, depth, family, category, cap)
    node.cap[family, category] = cap


@subroutine
def lines_filled(board: Board, lines: int, cards: int) -> int:
    """The most of these lines, all of one family, that so many cards could fill.

    Rows share no card, and nor do columns, so at best the cards go to those with the fewest
    blanks. The two diagonals share one card at most.
    """
    if lines == family_lines(DIAGONALS):
        cards += 1
    filled = 0
    for blanks in range(1, SIDE + 1):
        count = min(popcount(lines & board.lines_by_blanks[blanks]), cards // blanks)
        filled += count
        cards -= count * blanks
    return filled


@subroutine
def _survey(tree: Tree, depth: int, pool: int, category: int) -> int:
    """Drop the repeats that head a list, count its choices, and return the cards it covers."""
    node = tree.nodes[depth]
    start, stop = node.start[pool, category], node.stop[pool, category]
    # The original of a repeat came earlier, so it has been struck out, and the repeat is no better.
    while start < stop and is_repeat(node, tree.hands[start]):
        start += 1
    cover = choices = 0
    for candidate in tree.hands[start:stop]:
        cover |= candidate
        choices += not is_repeat(node, candidate)
    node.start[pool, category] = start
    node.choices[pool, category] = choices
    tree.cursor.work += stop - start
    return cover & ALL_CARDS


@subroutine
def _packing_cap(tree: Tree, depth: int, family: int, category: int, cap: int) -> int:
    """Lower `cap` by looking at which cards the candidates compete for."""
    cursor, node = tree.cursor, tree.nodes[depth]
    suited = is_suited(category)
    count = cover = previous = 0
    pools = tree.board.pools & node.able[family, category]
    while pools:
        pool = lowest_bit(pools)
        pools &= pools - 1
        for candidate in tree.hands[node.start[pool, category] : node.stop[pool, category]]:
            cards = suited_cards(candidate) if suited else candidate
            cover |= cards
            cursor.sample[min(count, len(cursor.sample) - 1)] = cards
            count += cards != previous  # a flush is listed once for each choice of twins
            previous = cards
    if suited:
        cap = min(cap, _flush_cap(tree.board, node.able[family, category], cover))
    if family != DIAGONALS and count < len(cursor.sample):
        cap = _hitting_cap(cursor, count, cap)
    return cap


@subroutine
def _flush_cap(board: Board, lines: int, cover: int) -> int:
    """A flush fills its line from one suit, so each suit's cards count apart."""
    cap = 0
    for suit in range(SUIT_COUNT):
        cap += lines_filled(board, lines, popcount(cover & ONE_SUIT << suit))
    return cap


@subroutine
def _hitting_cap(cursor: Cursor, count: int, cap: int) -> int:
    """Lower `cap` to the size of a set of cards that meets every hand in the sample.

    Hands that share no card each need their own card from such a set. It is built greedily.
    """
    for size in range(1, cap):
        card = _commonest_card(cursor, count)
        missed = 0
        for hand in cursor.sample[:count]:
            cursor.sample[missed] = hand
            missed += not hand >> card & 1
        if not missed:
            return size
        count = missed
    return cap


@subroutine
def _commonest_card(cursor: Cursor, count: int) -> int:
    tally = cursor.tally
    for card in range(len(tally)):
        tally[card] = 0
    for hand in cursor.sample[:count]:
        while hand:
            tally[lowest_bit(hand)] += 1
            hand &= hand - 1
    commonest = 0
    for card in range(len(tally)):
        if tally[card] > tally[commonest]:
            commonest = card
    cursor.work += 8 * count
    return commonest
