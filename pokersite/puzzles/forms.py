"""The form that sets a puzzle, or has one made."""

from django import forms
from django.conf import settings

from engine.squares.puzzles import PuzzleProblem, read_puzzle
from pokersite.boards.forms import BoardForm


class PuzzleForm(BoardForm):
    """The board's editor. A button that sends `blanks` asks for a made puzzle instead."""

    kind_name = "puzzle"

    blanks = forms.IntegerField(required=False)

    def read_problem(self, board: str, remaining: str) -> PuzzleProblem:
        options = self.scoring_options() | {"time_limit": settings.DEFAULT_TIME_LIMIT}
        if (blanks := self.cleaned_data.get("blanks")) is not None:
            return read_puzzle(blanks=blanks, **options)
        return read_puzzle(board, remaining, **options)
