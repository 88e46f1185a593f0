"""Results as text for people. It is ASCII, but for what comes from the file."""

from collections import Counter
from collections.abc import Iterator, Mapping

from engine.cards import SIDE
from engine.showdown.analysis import ignored_category
from engine.showdown.problem import ComparisonProblem
from engine.showdown.result import OUTCOMES, ComparisonResult, Player
from engine.squares.position import Line
from engine.squares.problem import BoardProblem, BoardResult

_WHO = {"user1": "player 1", "tie": "tie", "user2": "player 2", "unknown": "unknown"}
_VERDICTS = {
    "user1": "Player 1 wins.",
    "user2": "Player 2 wins.",
    "tie": "A tie.",
    "unknown": "Not decided yet.",
}
_SMALLEST_SHARE = 0.01


def heading(line: int, extra: Mapping[str, str]) -> str:
    """Where an item is. A file's text must not steer the terminal, so controls become spaces."""
    notes = ", ".join(f"{name}: {value}" for name, value in extra.items() if value)
    text = f"Line {line} ({notes})" if notes else f"Line {line}"
    return "".join(character if character.isprintable() else " " for character in text)


def board_lines(problem: BoardProblem, result: BoardResult) -> Iterator[str]:
    """The grid, with brackets round each card that was placed or moved, and what scored."""
    cards = " ".join(result.arrangement).split()
    cells = [
        f" {card} " if card == given or not any(problem.cells) else f"[{card}]"
        for card, given in zip(cards, problem.cells, strict=True)
    ]
    for row in range(SIDE):
        yield f"{' '.join(cells[row * SIDE : (row + 1) * SIDE])}  {_scored(result.lines[row])}"
    yield ""
    yield from (f"{line.name:<{SIDE * 5}} {_scored(line)}" for line in result.lines[SIDE:])
    yield ""
    yield _total(problem, result)


def comparison_lines(problem: ComparisonProblem, result: ComparisonResult) -> Iterator[str]:
    hands: dict[Player, tuple[str, ...]] = {"user1": problem.user1, "user2": problem.user2}
    for player, cards in hands.items():
        shown = " ".join([*cards, *["??"] * (SIDE - len(cards))])
        yield f"{_WHO[player].capitalize()}  {shown}  {result.hands[player].description}"
    yield ""
    yield f"{_VERDICTS[result.verdict]} {result.reason}"
    if result.verdict == "unknown":
        yield from _odds(result)
    ignored = (ignored_category(hand, problem.rules) for hand in (problem.user1, problem.user2))
    if category := next(filter(None, ignored), None):
        yield f"The {problem.rules.name} rules do not count that {category.replace('_', ' ')}."


def comparison_line(problem: ComparisonProblem, result: ComparisonResult) -> str:
    """A comparison in one line, for a file of many."""
    hands = " vs ".join(" ".join(hand) or "no cards" for hand in (problem.user1, problem.user2))
    return f"{hands}: {_VERDICTS[result.verdict]} {result.reason}"


def verdict_summary(verdicts: Counter[str]) -> str:
    tally = ", ".join(f"{who}: {verdicts[verdict]}" for verdict, who in _WHO.items())
    return f"{verdicts.total()} compared. {tally.capitalize()}."


def score_summary(scores: Counter[int], proven: int) -> str:
    mean = sum(score * times for score, times in scores.items()) / scores.total()
    return (
        f"{scores.total()} solved, {proven} proven."
        f" Scores: lowest {min(scores)}, mean {mean:.1f}, highest {max(scores)}."
    )


def _scored(line: Line) -> str:
    return f"{line.points:>4}  {line.category.replace('_', ' ')}"


def _total(problem: BoardProblem, result: BoardResult) -> str:
    if not problem.remaining and not problem.rearrange:
        return f"Score {result.score}, as the cards lie."
    claim = "proven best" if result.proven else f"best found; at most {result.upper_bound}"
    played = "" if result.submitted_score is None else f" As given: {result.submitted_score}."
    return f"Score {result.score}, {claim}.{played}"


def _odds(result: ComparisonResult) -> Iterator[str]:
    total = result.counts.total
    for outcome in OUTCOMES:
        number = result.counts[outcome]
        outs = " ".join(result.outs[outcome]) if result.outs else ""
        outs = "any other card" if outs and 2 * number > total else outs
        size = f"{number:>{len(f'{total:,}')},}"
        yield f"  {_WHO[outcome]:<8}  {size}  {_share(number, total):>7}  {outs}".rstrip()


def _share(number: int, total: int) -> str:
    """A percentage that never rounds a possible outcome to 0 or an open one to 100."""
    share = 100 * number / total
    if 0 < share < _SMALLEST_SHARE:
        return f"<{_SMALLEST_SHARE}%"
    if 100 - _SMALLEST_SHARE < share < 100:
        return f">{100 - _SMALLEST_SHARE}%"
    return f"{share:.2f}%"
