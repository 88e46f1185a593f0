from io import BytesIO

import pytest
from PIL import Image, ImageChops

from pokersite.pictures import lettering
from pokersite.pictures.previews import FELT_WIDTH, HEIGHT, WIDTH
from tests.pokersite.pages.conftest import BOARD_FORM, HANDS_FORM


def picture(visitor, link):
    return Image.open(BytesIO(visitor.get(f"{link}preview.png").content))


def difference(one, other):
    """The box round the pixels that differ, or None."""
    return ImageChops.difference(one, other).getbbox()


@pytest.mark.parametrize("values", [BOARD_FORM, HANDS_FORM], ids=["board", "comparison"])
def test_the_picture_follows_the_job_and_is_kept_only_once_it_is_final(visitor, values):
    link = visitor.queue(values)
    waiting = picture(visitor, link)
    assert visitor.get(f"{link}preview.png")["Cache-Control"] == "max-age=0"
    visitor.run_jobs()
    done = picture(visitor, link)
    assert (done.format, done.size) == ("PNG", (WIDTH, HEIGHT))
    assert difference(waiting, done)
    assert visitor.get(f"{link}preview.png")["Cache-Control"] == "max-age=3600"


def test_a_picture_is_painted_once_for_as_long_as_it_stays_the_same(visitor, monkeypatch):
    link = visitor.queue(BOARD_FORM)
    first = visitor.get(f"{link}preview.png").content
    monkeypatch.setattr(Image, "new", None)
    assert visitor.get(f"{link}preview.png?again").content == first


def test_every_suit_looks_different(visitor):
    links = [visitor.queue({"user1": f"7{suit}", "user2": ""}) for suit in "SHDC"]
    assert len({picture(visitor, link).tobytes() for link in links}) == 4


def test_the_dead_cards_are_in_the_picture(visitor):
    one, other = (visitor.queue(HANDS_FORM | {"dead": dead}) for dead in ("2D", "3D"))
    _, top, right, _ = difference(picture(visitor, one), picture(visitor, other))
    assert top > HEIGHT * 2 / 3
    assert right < FELT_WIDTH


def test_notes_run_across_the_foot(visitor):
    hands = {"user1": "AS KS", "rules": "standard"}
    plain, noted = (visitor.solve(hands | {"user2": it}) for it in ("QH QD 2C", "QH QD"))
    for link, colours in ((plain, 2), (noted, 1)):
        assert (
            len(picture(visitor, link).crop((0, HEIGHT - 2, WIDTH, HEIGHT)).getcolors()) == colours
        )


def test_a_title_that_the_font_lacks_gives_way_to_the_plain_one(visitor):
    plain, japanese = (visitor.solve(HANDS_FORM | {"title": it}) for it in ("", "金曜日 2"))
    assert difference(picture(visitor, plain), picture(visitor, japanese)) is None


@pytest.mark.parametrize("title", ["W" * 120, "many words " * 10, "two\nlines\n" * 9])
def test_a_long_title_stays_in_its_panel(visitor, title):
    plain, titled = (visitor.solve(BOARD_FORM | {"title": it}) for it in ("", title))
    left, _, right, bottom = difference(picture(visitor, plain), picture(visitor, titled))
    assert FELT_WIDTH < left < right < WIDTH - 40
    assert bottom < HEIGHT - 80


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("Björk’s “game”", "Björk’s “game”"),
        ("Bjo\u0308rk", "Björk"),
        ("Łukasz Dvořák, Nguyễn, Игра", "Łukasz Dvořák, Nguyễn, Игра"),
        ("Lǐ", "Li"),
        ("Friday 🃏 night\u202e\x07", "Friday night"),
        ("金曜日 2", ""),
    ],
)
def test_only_what_the_font_has_is_drawn(text, drawn):
    assert lettering.drawable(text) == drawn
