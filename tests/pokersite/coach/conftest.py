import importlib

import pytest

from pokersite.coach import views
from pokersite.problems import KINDS
from tests.pokersite.pages.conftest import _no_waiting, stranger, visitor  # noqa: F401

#: Points that are no multiple of a shipped system, so that they have to be learnt.
NEW_POINTS = [0, 1, 2, 3, 40, 5, 6, 7, 8, 9]


@pytest.fixture(autouse=True)
def _coach(monkeypatch, tmp_path):
    """Compiled kernels, and an empty library whose trainings are over in a moment."""
    KINDS["review"].warm_up()
    monkeypatch.setattr(views, "PATIENCE_SECONDS", 0)
    library = importlib.import_module("engine.squares.coach.library")
    fresh = library.Library(tmp_path / "weights", games=48)
    monkeypatch.setattr("engine.squares.coach.library", lambda: fresh)


@pytest.fixture
def ask(api, run_jobs):
    """A function that submits a problem, has it solved, and returns the job."""

    def ask(route, body):
        reply = api.post(f"/api/v1/{route}/", body, "application/json")
        assert reply.status_code == 202, reply.json()
        run_jobs()
        return api.read(reply.json())

    return ask
