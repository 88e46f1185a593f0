from datetime import UTC, datetime

import pytest
from django.utils import timezone

from engine.squares import coach
from tests.pokersite.conftest import Api
from tests.pokersite.pages.conftest import stranger, visitor  # noqa: F401

GAMES = "/api/v1/games/"
TODAY = "2031-05-20"


class Player(Api):
    def start(self, **fields):
        reply = self.post(GAMES, fields, "application/json")
        assert reply.status_code == 201, reply.text
        return reply.json()

    def send(self, game, route, body=None):
        headers = {"Authorization": f"Bearer {game['owner_token']}"}
        return self.post(game["url"] + route, body or {}, "application/json", headers=headers)

    def move(self, game, turn, row, column):
        return self.send(game, "moves/", {"turn": turn, "row": row, "column": column})

    def play(self, game, turns=range(25)):
        """Into the cells in reading order. Returns the last reply."""
        for at in turns:
            reply = self.move(game, at + 1, at // 5 + 1, at % 5 + 1)
            assert reply.status_code == 200, reply.text
        return reply.json()


@pytest.fixture
def player(db):
    return Player()


@pytest.fixture
def _coach():
    coach.warm_up()


@pytest.fixture
def set_clock(monkeypatch):
    """A function that takes a time in UTC. The clock starts at noon on `TODAY`."""

    def set_clock(text):
        moment = datetime.fromisoformat(text).replace(tzinfo=UTC)
        monkeypatch.setattr(timezone, "now", lambda: moment)

    set_clock(f"{TODAY} 12:00")
    return set_clock
