from pokersite.jobs.models import Job


class Comparison(Job):
    """Gives comparisons a list of their own in the admin."""

    class Meta:
        proxy = True
