"""Things that a visitor does."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.problems import BOARD

GRID = "\n".join(BOARD["board"])
CELLS = GRID.split()
REMAINING = " ".join(BOARD["remaining"])


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def slot(page, zone, at):
    return page.locator(f"[data-zone={zone}] .slot").nth(at)


def key(page, card):
    return page.locator(f".picker [value='{card}']")


def box(page, name):
    return page.locator(f"textarea[name={name}]")


def open_board(page, request=BOARD):
    """The form, filled in by its address."""
    values = request | {
        "board": "/".join(request["board"]),
        "remaining": " ".join(request["remaining"]),
    }
    if isinstance(request.get("points"), dict):
        values |= request["points"] | {"points": "custom"}
    page.goto(f"/boards/new/?{urlencode(values)}")


def unfold(page, summary):
    page.locator("summary", has_text=summary).click()


def expect_answer(page, words):
    expect(page.locator(".result__answer")).to_contain_text(words)


def upload(page, text):
    file = {"name": "items.txt", "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_label("File", exact=True).set_input_files(file)
    button(page, "Upload and solve").click()


def paste(page, text):
    """Through the real clipboard, onto whatever has the focus."""
    page.context.grant_permissions(["clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("ControlOrMeta+v")
