"""The board form, and the options that the upload form shares with it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.conf import settings

from engine.cards import CELLS, SIDE, Card
from engine.errors import InputError, Mistake
from engine.notation import Unread, sketch_board, sketch_cards, split_lists
from engine.squares.reading import read_board, read_draft
from pokersite.pages.editor import NO_CARDS, EditorForm, Paste, Reading, cards_field
from pokersite.pages.scoring import ScoringForm, flag_field, scoring_values
from pokersite.problems.boards import EMPTY_BOARD

_EMPTY_GRID = "\n".join(EMPTY_BOARD)


class BoardOptionsForm(ScoringForm):
    folded = (*ScoringForm.folded, "time_limit")

    rearrange = flag_field("Rearrange", "rearrange", "Cards that are already placed may move too.")
    time_limit = forms.FloatField(
        label="Seconds to search",
        min_value=settings.MIN_TIME_LIMIT,
        max_value=settings.MAX_TIME_LIMIT,
        initial=settings.DEFAULT_TIME_LIMIT,
        required=False,
    )

    def board_options(self) -> dict[str, Any]:
        data = self.cleaned_data
        time_limit = data.get("time_limit") or settings.DEFAULT_TIME_LIMIT
        return self.scoring_options() | {"rearrange": data["rearrange"], "time_limit": time_limit}


class BoardForm(BoardOptionsForm, EditorForm):
    zones = ("board", "remaining")
    kind_name = "board"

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
            self.problem = self.read_problem(_or_empty_grid(board), remaining)
        except InputError as error:
            self.add_mistakes(_at_their_boxes(error.mistakes, board, remaining))

    def read_problem(self, board: str, remaining: str) -> Any:
        return read_board(board, remaining, **self.board_options())

    @classmethod
    def read(cls, values: Mapping[str, str]) -> Reading:
        board, remaining = values.get("board", ""), values.get("remaining", "")
        cells, after = sketch_board(board) or (None, [])
        # A problem that brings its own remaining cards replaces those of the last one.
        replaces = values.get("changed") == "board" and after
        remaining = "" if replaces else remaining
        listed = sketch_cards(remaining)
        if listed is not None:
            listed += [place for place in after if place not in listed]
        return Reading(
            {"board": cells, "remaining": listed},
            read_draft(_or_empty_grid(board), remaining).mistakes,
            {"remaining": ""} if replaces else {},
        )

    @classmethod
    def paste(cls, text: str, values: Mapping[str, str], zone: str, at: int) -> Paste:
        lists = split_lists(text)
        places = [place for _, listed in lists for place in listed]
        if not any(isinstance(place, Card) for place in places):
            return NO_CARDS
        if not (sketch := sketch_board(text)):
            return Paste(refusal=read_draft(text).mistakes[0].detail)
        cells, after = sketch
        now = cls.read(values).cards
        board, remaining = now["board"] or [], now["remaining"] or []
        for_tray = zone == "remaining" and all(places) and len(places) <= board.count(None)
        is_long = len(places) > CELLS - SIDE or text.count("\n") >= SIDE - 1

        if after and not any(cells):
            return Paste({"remaining": after})
        if after:
            return Paste({"board": cells, "remaining": after})
        if is_long and cells.count(Unread()) < SIDE and not (for_tray and len(lists) == 1):
            return Paste({"board": cells})
        has_room = zone == "board" and board[at:][: len(places)] == [None] * len(places)
        if has_room or len(places) == 1:
            return Paste(loose=places)
        if not all(places):
            return Paste(refusal="There is no room for that row at the cursor")
        is_all = len(places) == board.count(None)
        return Paste({"remaining": places if is_all else [*remaining, *places]})


def form_values(input: Mapping[str, Any]) -> dict[str, Any]:
    """What to put in the form to get the same problem."""
    return {
        "board": "/".join(input["board"]),
        "remaining": " ".join(input["remaining"]),
        **scoring_values(input),
        "rearrange": input["rearrange"],
        "time_limit": f"{min(input['time_limit'], settings.MAX_TIME_LIMIT):g}",
    }


def _at_their_boxes(mistakes: Sequence[Mistake], board: str, remaining: str) -> list[Mistake]:
    """Remaining cards that were written under the grid are to be mended there."""
    _, after = sketch_board(board) or ([], [])
    field = "board" if after and not remaining.strip() else "remaining"
    return [replace(each, field=field) if each.field == "remaining" else each for each in mistakes]


def _or_empty_grid(board: str) -> str:
    return board if board.strip() else _EMPTY_GRID
