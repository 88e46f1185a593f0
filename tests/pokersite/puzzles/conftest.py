import pytest

from engine import solve_board
from tests.pokersite.pages.conftest import _no_waiting, stranger, visitor  # noqa: F401


@pytest.fixture
def make(api, run_jobs):
    """A function from a request to the finished resource."""

    def make(**body):
        sent = api.post("/api/v1/puzzles/", body, "application/json")
        assert sent.status_code == 202, sent.json()
        run_jobs()
        return sent.json() | api.read(sent.json())

    return make


@pytest.fixture
def puzzle(make):
    return make(blanks=6, seed=1, listed=True)


@pytest.fixture
def answer(puzzle):
    return solve_board(puzzle["result"]["board"], puzzle["result"]["remaining"])
