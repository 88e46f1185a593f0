"""The coach: where the next card goes, when the cards to come are unknown.

`advice`, `review` and `bots` are the three questions. Each gets a `Judge` from `prepare`, which is
also where Numba is first imported.
"""

from functools import cache
from typing import TYPE_CHECKING

from engine.compiling import is_cached, mark_cached
from engine.results import Note
from engine.squares.coach.efforts import Watch
from engine.squares.coach.library import library
from engine.squares.coach.subjects import Basis, subject_of
from engine.squares.scoring import Scoring

if TYPE_CHECKING:
    from engine.squares.coach.judge import Judge

_KERNELS = "engine.squares.coach.judge"
_CAVEATS = {
    Basis.SHORT_TRAINING: "The coach learnt this scoring in a short training, so its estimates are"
    " rougher than under American or English points.",
    Basis.UNTRAINED: "The coach has not learnt this scoring. Its estimates are adapted from"
    " American or English points, and may be far out.",
}


def must_learn(scoring: Scoring) -> bool:
    """Whether estimates under this scoring would have to wait for a training."""
    subject = subject_of(scoring)
    return not (subject.is_flat or library().knows(subject))


def prepare(
    scoring: Scoring, watch: Watch, *, exact: bool = False, train: bool = True
) -> tuple["Judge", Basis]:
    """A judge for the scoring, trained first if need be, unless only `exact` values are wanted."""
    from engine.squares.coach.judge import Judge

    subject = subject_of(scoring)
    if exact or subject.is_flat:
        return Judge(scoring, None, watch), Basis.EXACT
    network, basis = library().network(subject, watch, train=train)
    return Judge(scoring, network, watch), basis


def basis_notes(basis: Basis) -> tuple[Note, ...]:
    return (Note(basis.value, _CAVEATS[basis]),) if basis in _CAVEATS else ()


@cache
def warm_up() -> None:
    """Compile the coach's kernels, or load them from the cache. Training has its own."""
    from engine.squares.coach.judge import load_kernels

    load_kernels()
    mark_cached(_KERNELS)


def kernels_cached() -> bool:
    """Whether `warm_up` will only load the kernels, and not compile them."""
    return is_cached(_KERNELS)
