"""What the search remembers. It all lives in NumPy records, so a kernel can stop and resume.

Lines are numbered 0-4 (rows), 5-9 (columns) and 10-11 (diagonals), and those are the three
families. A set of lines is a bit mask. Lines that are interchangeable form a pool, which shares
one list of candidates for each category and is numbered after its first line.
"""

from typing import Annotated, NamedTuple

from engine.cards import CELLS, RANK_COUNT, SIDE, SUIT_COUNT
from engine.compiling import subroutine
from engine.squares.hands import CATEGORIES
from engine.squares.solver.kernels.records import Ints, Longs, Record, Records

LINES = 2 * SIDE + 2
FAMILIES = 3
ROWS, COLUMNS, DIAGONALS = range(FAMILIES)
STEPS = FAMILIES * CATEGORIES


class Board(Record):
    """The problem, which never changes."""

    points: Annotated[Longs, CATEGORIES]
    best_first: Annotated[Longs, CATEGORIES]  # the categories, by falling points
    ace_low: bool
    cards: int  # all 25
    remaining: int
    placed: Annotated[Longs, LINES]  # the cards that each line starts with
    blanks: Annotated[Longs, LINES]  # each line's blank cells
    lines_through: Annotated[Longs, CELLS]
    lines_by_blanks: Annotated[Longs, SIDE + 1]
    pools: int  # the first line of each pool
    pool_lines: Annotated[Longs, LINES]  # for each line, all the lines of its pool
    list_space: int  # how much of `Tree.hands` each depth has
    crossing_flushes: int  # the most suited lines that there can be, if any two of them cross


class Node(Record):
    """A point in the search. A line is closed if it is full or holds a candidate, or else open."""

    points: int
    open: int
    held: Annotated[Longs, LINES]  # each line's candidate; 0 if it is open or had no blanks
    # The choice that led here from the parent.
    pool: int
    category: int
    candidate: int
    can_be_placed: bool  # true once that has been checked
    # `twins[n]` has the cards that are interchangeable with the card n bits below them.
    twins: Annotated[Longs, SUIT_COUNT]

    # Each pool's lists, as ranges of `Tree.hands`. A list is filtered only when it is needed,
    # so it may still be that of the ancestor at the depth `filtered_at`.
    start: Annotated[Ints, LINES, CATEGORIES]
    stop: Annotated[Ints, LINES, CATEGORIES]
    filtered_at: Annotated[Ints, LINES, CATEGORIES]
    choices: Annotated[Ints, LINES, CATEGORIES]  # the length, counting twins once
    free: int  # where in `Tree.hands` this node's next list goes

    # What each family can still make of each category. These limits are inherited, and stay
    # true, but are tight only for the categories in `measured`.
    cap: Annotated[Longs, FAMILIES, CATEGORIES]  # in how many lines at once
    able: Annotated[Longs, FAMILIES, CATEGORIES]  # in which lines
    cover: Annotated[Longs, FAMILIES, CATEGORIES]  # with which cards
    measured: Annotated[Longs, FAMILIES]  # a bit for each category

    # What the closed lines have used up, and the budget of groups that they leave.
    closed_cards: Annotated[Longs, FAMILIES]
    spent: Annotated[Longs, RANK_COUNT]
    largest_group: Annotated[Longs, RANK_COUNT]
    budget: int


class Plan(Record):
    """How many lines of each family make each category, as a row of steps, best category first."""

    length: int
    points: int
    family: Annotated[Longs, STEPS]
    category: Annotated[Longs, STEPS]
    count: Annotated[Longs, STEPS + 1]

    # `most[step, n]` is the largest count with n of the family's lines left, and `hope[step, n]`
    # the most that those lines can score. `following` is the family's next step.
    most: Annotated[Longs, STEPS, SIDE + 1]
    hope: Annotated[Longs, STEPS + 1, SIDE + 1]
    following: Annotated[Longs, STEPS]

    # The running totals before each step. `left` and `suited` have four bits for each family.
    bound: Annotated[Longs, STEPS + 1]
    budget: Annotated[Longs, STEPS + 1]
    left: Annotated[Longs, STEPS + 1]
    suited: Annotated[Longs, STEPS + 1]


class Cursor(Record):
    """Where the search stands, and room for its sums."""

    depth: int
    work: int  # a count of small steps, which stands in for the clock so that runs repeat
    order: Annotated[Longs, LINES]  # the closed rows and columns, in the order that they are laid
    position: Annotated[Longs, LINES]  # for each row and column, the line that it is laid on
    tally: Annotated[Longs, RANK_COUNT * SUIT_COUNT]  # how often each card is in the sample
    sample: Annotated[Longs, 400]  # a hitting set is sought only for lists that fit here


class Tree(NamedTuple):
    board: Board
    nodes: Records  # the path from the root, by depth
    hands: Longs  # every list of candidates
    plan: Plan
    cursor: Cursor


@subroutine
def family_lines(family: int) -> int:
    return 0b11111 << SIDE * family & (1 << LINES) - 1
