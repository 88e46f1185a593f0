"""The table of seats, as a player uses it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import box, button, expect_answer, key, link, middle, paste, slot, swipe


@pytest.fixture(scope="module", autouse=True)
def _compiled(site):
    """The instant route refuses until the counters are compiled, and a job waits for that."""
    job = site.request("POST", "/api/v1/equities/", json={"seats": ["AS KS", "QH QD"]}).json()
    site.finished(job)


@pytest.fixture
def phone(open_page):
    return open_page(**PHONE)


def expect_equities(page, *equities):
    expect(page.locator(".seat:visible .seat__equity")).to_have_text(list(equities))


def cell(page, name):
    return page.locator(f".painter__grid [value='{name}']")


def test_a_hand_is_followed_from_the_deal_to_the_river_on_a_phone(phone):
    def tap(cards):
        for card in cards.split():
            key(phone, card).tap()

    phone.goto("/equities/new/")
    phone.get_by_label("Name of seat 1", exact=True).fill("Mira")
    tap("AS KS QH QD")
    expect_equities(phone, "46.2%", "53.8%")
    tap("2S 7S 9H")
    expect_equities(phone, "54.1%", "45.9%")
    tap("3D")
    expect_equities(phone, "34.1%", "65.9%")

    button(phone, "Save and share").tap()
    expect_answer(phone, "Seat 2 leads with 65.9%")
    expect(phone.locator("#outs h3")).to_have_text(re.compile("Mira: 15 outs"))
    expect(phone.locator(".deck-map [data-out]")).to_have_count(15)

    link(phone, "Edit a copy").tap()
    tap("KC")
    expect_equities(phone, "100%", "0%")
    button(phone, "Save and share").tap()
    expect_answer(phone, "Mira wins. Both have a pair; Mira's kings beat the queens.")
    streets = phone.locator("#streets tbody tr").first.locator("td")
    expect(streets).to_have_text(["46.2%", "54.1%", "34.1%", "100%"])
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_range_is_painted_by_touch_and_keeps_what_was_typed(phone):
    phone.goto("/equities/new/?seat1=AS+KS&seat2=7h6h,5h4h&board=2C+7D+9H")
    slot(phone, "seat2", 0).tap()
    expect(cell(phone, "76s")).to_have_attribute("aria-pressed", "mixed")
    swipe(phone, middle(cell(phone, "AA")), middle(cell(phone, "TT")))
    cell(phone, "JJ").tap()
    expect(phone.get_by_label("Or type it")).to_have_value("QQ+,TT,7h6h,5h4h")
    button(phone, "Done").tap()
    expect(box(phone, "seat2")).to_have_value("QQ+,TT,7h6h,5h4h")
    expect(phone.locator(".live-reason")).to_contain_text("over all 19,800 deals")
    button(phone, "Undo").tap()
    expect(box(phone, "seat2")).to_have_value("7h6h,5h4h")


def test_a_faulty_range_stays_in_its_box_until_it_is_mended(desktop):
    desktop.goto("/equities/new/?seat1=AS+KS")
    button(desktop, "Range of seat 2").click()
    desktop.get_by_label("Or type it").fill("QQ+, AKx")
    button(desktop, "Done").click()
    expect(desktop.locator("#painter-mistakes")).to_contain_text('"AKx"')
    button(desktop, "Cancel").click()
    expect(box(desktop, "seat2")).to_have_value("")


def test_seats_come_and_go_with_their_names_and_ranges(desktop):
    desktop.goto("/equities/new/?board=2C+7D+9H")
    paste(desktop, "AsKs vs JJ+ vs 8h8d")
    expect(box(desktop, "seat2")).to_have_value("JJ+")
    desktop.get_by_label("Name of seat 2").fill("Otto")
    button(desktop, "Add a seat").click()
    button(desktop, "Remove seat 1").dblclick()
    expect(desktop.locator(".live-reason")).to_contain_text("Otto is ahead")
    button(desktop, "Save and share").click()
    seats = desktop.locator(".seats .seat__hand")
    expect(seats).to_have_text(["JJ+", "Pair of eights, 9-7-2 kickers", "9 high so far"])


def test_a_pasted_deal_leaves_no_other_seat_at_the_table(desktop):
    desktop.goto("/equities/new/?seat1=2H+2D&seat2=3H+3D&seat3=4H+4D&seat4=JJ%2B")
    paste(desktop, "AsKs vs QhQd on 2s7s9h")
    expect(desktop.locator(".live-reason")).to_contain_text("990 deals")


def test_the_game_sets_the_places_and_no_card_is_lost_by_changing_it(desktop):
    desktop.goto("/equities/new/?game=omaha&seat1=AS+KS+QH+JH&seat2=TD+9D+8C+7C&board=2C+3C+4D")
    expect(desktop.locator(".live-reason")).to_contain_text("820 deals")
    desktop.get_by_label("Game", exact=True).select_option("stud")
    expect(desktop.locator(".editor__mistakes")).to_contain_text("stud has no shared cards")
    expect(desktop.locator("[data-zone=seat1] .slot")).to_have_count(7)
    desktop.get_by_label("Game", exact=True).select_option("omaha")
    expect(desktop.locator(".live-reason")).to_contain_text("820 deals")


def test_a_comparison_of_two_cards_each_leads_to_holdem(desktop, site):
    desktop.goto(site.finished(site.submit({"user1": "AS KS", "user2": "QH QD"}))["share_url"])
    link(desktop, "Play these hands as Hold'em").click()
    expect_equities(desktop, "46.2%", "53.8%")
