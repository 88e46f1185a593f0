"""`pokersite` with one more kind of problem, which this declaration alone brings."""

import sys
from dataclasses import dataclass
from typing import TypedDict

from engine.cards import Card
from engine.notation import read_cards
from engine.results import Note, Result
from pokersite.cli import main
from pokersite.problems import KINDS
from pokersite.problems.fields import Field, Holds
from pokersite.problems.kinds import Kind


@dataclass(frozen=True)
class Pile:
    pile: tuple[Card, ...]
    black: bool

    def as_input(self):
        return {"pile": list(self.pile), "black": self.black}


@dataclass(frozen=True, repr=False)
class Tally(Result):
    score: int
    solve_seconds: float = 0.0
    notes: tuple[Note, ...] = ()


class Summary(TypedDict):
    in_all: int


class Tallies(Kind):
    name = "tally"
    plural = "tallies"
    description = "How many cards of a pile are red."
    fields = (
        Field("pile", Holds.CARDS, "The cards.", required=True),
        Field("black", Holds.FLAG, "Count the black ones.", option=True),
    )
    result_type = Tally
    example = blank = {"pile": "AH"}
    columns = ("score",)
    summary_type = Summary
    command = "tally"
    is_instant = is_scored = True

    def read(self, values):
        return Pile(read_cards(values["pile"], field="pile"), values.get("black", False))

    def restore(self, input):
        return Pile(tuple(map(Card, input["pile"])), input["black"])

    def solve(self, problem, should_stop, on_progress):
        return Tally(sum(card[1] in ("SC" if problem.black else "HD") for card in problem.pile))

    def summary(self, rows):
        return {"in_all": sum(row["score"] for row in rows)}

    def headline(self, result):
        return f"{result['score']} of that colour"


if __name__ == "__main__":
    KINDS[Tallies.name] = Tallies()
    sys.exit(main())
