"""The board form, and the options that the upload form shares with it."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.conf import settings

from engine.cards import SIDE
from engine.errors import InputError
from engine.hands.categories import USUAL_ORDER
from engine.squares.reading import read_board, read_draft
from engine.squares.scoring import MOST_POINTS, POINT_SYSTEMS
from pokersite.boards.models import Board
from pokersite.files.items import EMPTY_BOARD
from pokersite.jobs.clients import Client
from pokersite.jobs.queue import submit
from pokersite.pages.forms import EditorForm, Reading, cards_field
from pokersite.pages.presets import PRESETS
from pokersite.problems.wording import category_name

CUSTOM = "custom"

_USUAL_POINTS = PRESETS[0].points
_EMPTY_GRID = "\n".join(EMPTY_BOARD)
_FLAGS = ("ace_low", "diagonals", "rearrange")


def _flag(label: str, short: str, help_text: str) -> forms.BooleanField:
    widget = forms.CheckboxInput({"data-short": short})
    return forms.BooleanField(label=label, help_text=help_text, required=False, widget=widget)


class BoardOptionsForm(forms.Form):
    """It also has a field for each category, which counts only when the points are custom."""

    presets = PRESETS

    points = forms.ChoiceField(
        choices=[(name, name.capitalize()) for name in (*POINT_SYSTEMS, CUSTOM)],
        initial=_USUAL_POINTS,
        required=False,
    )
    ace_low = _flag("Ace can be low", "ace low", "A-2-3-4-5 counts as a straight.")
    diagonals = _flag("Diagonals", "diagonals", "The two long diagonals score as well.")
    rearrange = _flag("Rearrange", "rearrange", "Cards that are already placed may move too.")
    time_limit = forms.FloatField(
        label="Seconds to search",
        min_value=settings.MIN_TIME_LIMIT,
        max_value=settings.MAX_TIME_LIMIT,
        initial=settings.DEFAULT_TIME_LIMIT,
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for category, worth in POINT_SYSTEMS[_USUAL_POINTS].items():
            self.fields[category.value] = forms.IntegerField(
                label=category_name(category),
                min_value=-MOST_POINTS,
                max_value=MOST_POINTS,
                initial=worth,
                required=self.data.get("points") == CUSTOM,
            )

    @property
    def custom_points(self) -> list[forms.BoundField]:
        return [self[category.value] for category in reversed(USUAL_ORDER)]

    @property
    def options_have_errors(self) -> bool:
        return not self.errors.keys().isdisjoint(("points", "time_limit", *USUAL_ORDER))

    def clean(self) -> None:
        super().clean()
        if self.data.get("points") != CUSTOM:
            for category in USUAL_ORDER:
                self.errors.pop(category, None)

    def board_options(self) -> dict[str, Any]:
        """As the API names them. A default stands in for whatever is missing or was refused."""
        data = self.cleaned_data
        points = data.get("points") or _USUAL_POINTS
        if points == CUSTOM:
            points = {category.value: data.get(category, 0) for category in USUAL_ORDER}
        return {
            "points": points,
            **{flag: data[flag] for flag in _FLAGS},
            "time_limit": data.get("time_limit") or settings.DEFAULT_TIME_LIMIT,
        }


class BoardForm(BoardOptionsForm, EditorForm):
    board = cards_field(
        "Board",
        rows=SIDE,
        example="AS KS -- JS 10S\nAH -- 8H 4H 9H\n…",
        help_text="Five rows of five, with -- for a blank. Most ways of writing cards will do.",
    )
    remaining = cards_field("Remaining cards", example="QS KH …", help_text="One for each blank.")

    def clean(self) -> None:
        super().clean()
        if "board" in self.errors or "remaining" in self.errors:
            return
        board, remaining = self.cleaned_data["board"], self.cleaned_data["remaining"]
        try:
            self.problem = read_board(_or_empty_grid(board), remaining, **self.board_options())
        except InputError as error:
            self.add_mistakes(error.mistakes)

    def submit(self, client: Client) -> Board:
        job = Board.of(self.problem, **self.job_fields())
        submit(job, client)
        return job

    @staticmethod
    def read(values: Mapping[str, str]) -> Reading:
        board = _or_empty_grid(values.get("board", ""))
        # A pasted problem that brings its own remaining cards replaces those of the last one.
        replaces = values.get("changed") == "board" and read_draft(board).remaining
        draft = read_draft(board, None if replaces else values.get("remaining"))
        cards = draft.cells and {"board": draft.cells, "remaining": draft.remaining}
        return Reading(cards or None, draft.mistakes, {"remaining": ""} if replaces else {})


def form_values(board: Board) -> dict[str, Any]:
    """What to put in the form to get the same problem."""
    points = {"points": board.points}
    if not isinstance(board.points, str):
        points = {"points": CUSTOM, **board.points}
    return {
        "board": "/".join(board.board),
        "remaining": " ".join(board.remaining),
        **points,
        **{flag: getattr(board, flag) for flag in _FLAGS},
        "time_limit": f"{min(board.time_limit, settings.MAX_TIME_LIMIT):g}",
    }


def _or_empty_grid(board: str) -> str:
    return board if board.strip() else _EMPTY_GRID
