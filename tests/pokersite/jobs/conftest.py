import pytest

from engine.squares.reading import read_board
from pokersite.boards.models import Board
from pokersite.jobs.clients import Client
from pokersite.jobs.queue import submit
from tests.problems import BOARD


@pytest.fixture
def queue(db):
    """Submit a board, and return it."""

    def queue(client="first", request=BOARD):
        job = Board.of(read_board(**{"time_limit": 10, **request}))
        submit(job, Client(client))
        return job

    return queue
