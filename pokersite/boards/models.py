from pokersite.jobs.models import Job


class Board(Job):
    """Gives boards a list of their own in the admin."""

    class Meta:
        proxy = True
