import pytest

from engine.squares import coach
from engine.squares.coach.library import Library


@pytest.fixture(autouse=True)
def library(tmp_path, monkeypatch):
    """An empty library whose trainings take a moment."""
    fresh = Library(tmp_path / "weights", games=600)
    monkeypatch.setattr(coach, "library", lambda: fresh)
    return fresh
