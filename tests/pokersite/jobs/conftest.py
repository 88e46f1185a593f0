import pytest

from engine.squares.reading import read_board
from pokersite.jobs.models import Job
from pokersite.jobs.queue import submit
from pokersite.sharing.clients import Client
from tests.problems import BOARD


@pytest.fixture
def queue(db):
    """Submit a board, and return it."""

    def queue(client="first", request=BOARD):
        job = Job.of("board", read_board(**{"time_limit": 10, **request}))
        submit(job, Client(client))
        return job

    return queue
