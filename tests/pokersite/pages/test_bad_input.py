"""Whatever a visitor sends stays text, and never breaks a page."""

from urllib.parse import quote

import pytest

from pokersite.batches.forms import BatchForm
from pokersite.boards.forms import BoardForm
from pokersite.comparisons.forms import ComparisonForm
from pokersite.history.forms import HistoryForm
from tests.pokersite.pages.conftest import BOARD_FORM, HANDS_FORM, id_of, upload
from tests.pokersite.pages.markup import parse

JUNK = ["\0", "a\0b", "nan", "-1", "9" * 5000, "1e999", "٣", "\r\n", "%", "😀\u202e", "{{ 7*7 }}"]
MARKUP = "\"'></title></textarea></pre><blink onclick=x>"
HANDS_LINE = "AS KS QS JS 9S 2H 2D 5C 7H 9D"
FORMS = {
    "boards": (BoardForm, lambda: BOARD_FORM),
    "comparisons": (ComparisonForm, lambda: HANDS_FORM),
    "batches": (BatchForm, lambda: upload(HANDS_LINE)),
}


@pytest.mark.slow
@pytest.mark.parametrize("junk", JUNK, ids=lambda junk: ascii(junk[:9]))
@pytest.mark.parametrize("kind", FORMS)
def test_junk_in_any_field(visitor, kind, junk):
    form, valid = FORMS[kind]
    everywhere = dict.fromkeys(form().fields, junk)
    assert visitor.get(f"/{kind}/new/", everywhere).status_code == 200
    assert visitor.post(f"/{kind}/new/", everywhere | {"points": "custom"}).status_code == 200
    if kind != "batches":
        assert visitor.post(f"/{kind}/read/", everywhere).status_code == 200
    for name in form.base_fields:
        assert visitor.post(f"/{kind}/new/", valid() | {name: junk}).status_code in (200, 302)


@pytest.mark.parametrize("junk", JUNK, ids=lambda junk: ascii(junk[:9]))
def test_junk_in_any_address(visitor, junk):
    for name in (*HistoryForm.base_fields, "who"):
        assert visitor.get("/history/", {name: junk}).status_code == 200
    batch = visitor.queue(upload(HANDS_LINE))
    assert visitor.get(batch, {"page": junk, "show": junk}).status_code == 200
    for path in (
        "/b/_/",
        "/c/_/preview.png",
        "/batches/_/",
        "/batches/samples/_",
        "/jobs/_/delete/",
    ):
        assert visitor.get(path.replace("_", quote(junk)), follow=True).status_code == 404


@pytest.mark.parametrize("name", ["title", "user1", "rules"])
def test_a_lone_surrogate_by_way_of_another_charset(visitor, name):
    body = f'--b\r\nContent-Disposition: form-data; name="{name}"\r\n\r\n+2AA-\r\n--b--\r\n'
    content_type = "multipart/form-data; boundary=b; charset=utf-7"
    assert visitor.generic("POST", "/comparisons/new/", body, content_type).status_code in (
        200,
        302,
    )
    query = f"/history/?search=%2B2AA-&{name}=%2B2AA-"
    assert visitor.get(query, CONTENT_TYPE="text/plain; charset=utf-7").status_code == 200


@pytest.mark.parametrize("kind", FORMS)
def test_a_title_stays_text(visitor, kind):
    link = visitor.solve(FORMS[kind][1]() | {"title": MARKUP})
    assert visitor.page(link).one("h1").text == MARKUP
    for url in (link, "/history/", f"/jobs/{id_of(link)}/delete/"):
        assert MARKUP in visitor.page(url).text
        assert not visitor.page(url).all("blink")


def test_typed_text_and_a_file_stay_text(visitor):
    refused = parse(visitor.send({"board": MARKUP, "remaining": MARKUP}))
    assert refused.one("form").values()["board"] == MARKUP
    table = "<blink>,user1,user2\n<blink>,AS,KS\nx,AS,<blink>"
    batch = visitor.page(visitor.solve(upload(table, "a.csv")))
    assert "<blink>: <blink>" in batch.text
    assert not refused.all("blink") + batch.all("blink")
