"""A worker's part in a board."""

from typing import Any

from engine.squares.solver import solve
from pokersite.boards.models import Board
from pokersite.jobs.leases import Interruption, Lease
from pokersite.jobs.models import Kind
from pokersite.jobs.tasks import Handler


class BoardHandler(Handler[Board], kind=Kind.BOARD):
    model = Board

    def run(self, job: Board, lease: Lease) -> None:
        found = solve(
            job.problem(),
            on_progress=lambda so_far: lease.report(best_of(job.result, so_far.as_dict())),
            should_stop=lambda: job.stop_requested or lease.should_stop(),
        )
        result = best_of(job.result, found.as_dict())
        if lease.interruption is Interruption.POSTPONED and not result["proven"]:
            lease.report(result)
            if lease.postpone(job.time_limit):
                return
        lease.finish(result)


def best_of(earlier: dict[str, Any] | None, latest: dict[str, Any]) -> dict[str, Any]:
    """A search that starts again keeps the arrangement and the bound that it had reached."""
    if earlier is None:
        return latest
    best = earlier if earlier["score"] > latest["score"] else latest
    bound = min(earlier["upper_bound"], latest["upper_bound"])
    return best | {
        "upper_bound": bound,
        "proven": bound == best["score"],
        "solve_seconds": latest["solve_seconds"],
    }
