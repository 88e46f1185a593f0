import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from pokersite.history import paging
from tests.pokersite.pages.conftest import BOARD_FORM, HANDS_FORM, upload

WON = {"user1": "AS AH AD AC", "user2": ""}


def titles(page):
    return [title.text for title in page.all(css="entry__title")]


@pytest.fixture
def _jobs(visitor, stranger):
    visitor.solve(BOARD_FORM | {"title": "Élan board"})
    visitor.solve(HANDS_FORM | {"title": "secret hands", "unlisted": "on"})
    stranger.solve(WON | {"title": "100% won"})
    stranger.solve(upload("AS KS QS JS 9S 2H 2D 5C 7H 9D", title="file"))
    stranger.queue(HANDS_FORM | {"title": "waiting hands"})


@pytest.mark.usefixtures("_jobs")
@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", ["waiting hands", "file", "100% won", "Élan board"]),
        ("who=mine", ["secret hands", "Élan board"]),
        ("kind=comparison", ["waiting hands", "100% won"]),
        ("kind=batch", ["file"]),
        ("status=queued", ["waiting hands"]),
        ("verdict=user1", ["100% won"]),
        ("verdict=user1&kind=board", []),
        ("verdict=unknown", []),
        ("verdict=unknown&who=mine", ["secret hands"]),
        ("search=éLAN", ["Élan board"]),
        ("search=%25", ["100% won"]),
        ("search=secret", []),
        ("search=hands&who=mine&status=done", ["secret hands"]),
    ],
)
def test_filters(visitor, query, expected):
    assert titles(visitor.page(f"/history/?{query}")) == expected


@pytest.mark.usefixtures("_jobs")
def test_only_your_own_can_be_deleted(visitor):
    links = visitor.page("/history/").all(css="entry__delete")
    assert [link.attrs["aria-label"] for link in links] == ["Delete Élan board"]


def test_a_new_browser_has_nothing_of_its_own(visitor, api):
    api.submit(WON | {"listed": False})
    assert "Nothing here yet" in visitor.page("/history/?who=mine").text


def test_paging_there_and_back_keeps_the_filters(visitor, monkeypatch):
    monkeypatch.setattr(paging, "PAGE_SIZE", 2)
    for number in range(7):
        visitor.queue(HANDS_FORM | {"title": number})
        visitor.queue(BOARD_FORM)
    page = visitor.page("/history/?kind=comparison")
    seen = [titles(page)]
    for direction in ("Older", "Newer"):
        while query := page.link(direction):
            page = visitor.page(f"/history/{query}")
            seen.append(titles(page))
    assert ["".join(each) for each in seen] == ["65", "43", "21", "0", "21", "43", "65"]


@pytest.mark.usefixtures("_jobs")
def test_a_page_takes_two_queries_with_no_count_or_offset(visitor):
    with CaptureQueriesContext(connection) as queries:
        assert len(titles(visitor.page("/history/?before=1000000"))) == 4
    assert len(queries) == 2
    assert not [query for query in queries if "COUNT" in query["sql"] or "OFFSET" in query["sql"]]
