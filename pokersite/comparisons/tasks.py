"""A worker's part in a comparison."""

from engine.showdown.analysis import analyse
from pokersite.comparisons.models import Comparison
from pokersite.jobs.leases import Lease
from pokersite.jobs.models import Kind
from pokersite.jobs.tasks import Handler


class ComparisonHandler(Handler[Comparison], kind=Kind.COMPARISON):
    model = Comparison

    def run(self, job: Comparison, lease: Lease) -> None:
        """Even the largest count is far shorter than a lease, so it is never interrupted."""
        lease.finish(analyse(job.problem()).as_dict())
