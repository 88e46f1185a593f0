import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from pokersite.pages import form_views
from tests.pokersite.pages.markup import parse
from tests.problems import BOARD, HANDS

BOARD_FORM = {"board": "\n".join(BOARD["board"]), "remaining": " ".join(BOARD["remaining"])}
HANDS_FORM = {player: " ".join(cards) for player, cards in HANDS.items()}


class Visitor(Client):
    """One browser, without JavaScript."""

    def __init__(self, run_jobs, **options):
        super().__init__(**options)
        self.run_jobs = run_jobs

    def page(self, url):
        response = self.get(url)
        assert response.status_code == 200
        return parse(response)

    def send(self, values):
        """Send the form that has these fields."""
        kind = "batches" if "file" in values else "boards" if "board" in values else "comparisons"
        return self.post(f"/{kind}/new/", values)

    def queue(self, values):
        """Return the share link."""
        response = self.send(values)
        assert response.status_code == 302, parse(response).one(role="alert").text
        return response.url

    def solve(self, values):
        link = self.queue(values)
        self.run_jobs()
        return link

    def press(self, page, button):
        """Return where the button leads, once any job that it starts has run."""
        form = page.form(button)
        response = self.post(form.attrs["action"], form.values())
        assert response.status_code == 302
        self.run_jobs()
        return response.url


def upload(content, name="items.txt", **values):
    content = content.encode() if isinstance(content, str) else content
    return {"file": SimpleUploadedFile(name, content), **values}


def id_of(link):
    return link.split("/")[-2]


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    """No worker runs beside these tests, so a form would wait for its answer in vain."""
    monkeypatch.setattr(form_views, "PATIENCE_SECONDS", 0)


@pytest.fixture
def visitor(run_jobs):
    return Visitor(run_jobs)


@pytest.fixture
def stranger(run_jobs):
    return Visitor(run_jobs)
