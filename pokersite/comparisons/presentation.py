"""A comparison in words and pictures."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.safestring import SafeString

from engine.cards import HAND_SIZE
from engine.hands.categories import Category
from engine.hands.rules import RULE_SETS, RuleSet
from engine.showdown.analysis import ignored_category
from pokersite.comparisons.forms import form_values
from pokersite.pictures import artwork, lettering
from pokersite.pictures.previews import ACCENT, BRASS, MUTED, PAPER, Preview
from pokersite.pictures.shares import Share, shares_of
from pokersite.problems.comparisons import Comparisons
from pokersite.problems.wording import cards_shown, category_name
from pokersite.sharing.presentation import ProblemPresentation, Resubmission, Tone

PLAYERS = {"user1": "Player 1", "user2": "Player 2"}
OUTCOMES = {name: label for name, label in Comparisons.verdicts.items() if name != "unknown"}


@dataclass(frozen=True)
class Seat:
    """`cards` has None for each that is still to come. `ignored` is a hand that does not count."""

    name: str
    cards: Sequence[str | None]
    description: str
    wins: bool
    ignored: Category | None


@dataclass(frozen=True)
class Completion:
    """Each player's name and cards, and for each card whether it was dealt for this example."""

    outcome: str
    hands: Sequence[tuple[str, Sequence[tuple[str, bool]]]]


class ComparisonPresentation(ProblemPresentation, kind="comparison"):
    noun = "Two hands"
    plural = "Comparisons"
    prefix = "c"
    template = "comparisons/result.html"
    glance = "comparisons/glance.html"

    @property
    def rule_set(self) -> RuleSet:
        return RULE_SETS[self.record.input["rules"]]

    @property
    def is_complete(self) -> bool:
        return len(self.problem.user1) + len(self.problem.user2) == 2 * HAND_SIZE

    @property
    def tone(self) -> Tone:
        return "open" if self.result["verdict"] == "unknown" else "good"

    @property
    def headline(self) -> str:
        is_forced = self.badge.tone == "good" and not self.is_complete
        return f"{self.badge.text}, whatever comes" if is_forced else self.badge.text

    @cached_property
    def seats(self) -> list[Seat]:
        return [self._seat(player) for player in PLAYERS]

    @property
    def caveat(self) -> str:
        """Said when a player holds a straight or a flush that these rules do not count."""
        held = [
            f"{seat.name} holds a {category_name(seat.ignored).lower()}."
            for seat in self.seats
            if seat.ignored
        ]
        return " ".join([*held, f"{self.rules} do not count it as one."]) if held else ""

    @cached_property
    def shares(self) -> list[Share]:
        return list(shares_of(self.result["counts"], OUTCOMES)) if self.result else []

    @property
    def outs(self) -> list[tuple[str, list[str]]]:
        outs = self.result and self.result["outs"]
        return [(label, outs[name]) for name, label in OUTCOMES.items() if outs and outs[name]]

    @property
    def completions(self) -> list[Completion]:
        if self.result is None or self.is_complete:
            return []
        known = {*self.problem.user1, *self.problem.user2}
        return [
            Completion(
                label,
                [
                    (name, [(card, card not in known) for card in example[player]])
                    for player, name in PLAYERS.items()
                ],
            )
            for outcome, label in OUTCOMES.items()
            if (example := self.result["examples"][outcome])
        ]

    @property
    def copy(self) -> Resubmission:
        return self.resubmission("new-comparison", form_values(self.record.input))

    @property
    def under_standard_rules(self) -> Resubmission:
        return self.resubmission(
            "new-comparison", form_values(self.record.input) | {"rules": "standard"}
        )

    @property
    def thumbnail(self) -> SafeString:
        return artwork.hands_thumbnail(self.problem.user1, self.problem.user2)

    def text_lines(self) -> list[str]:
        lines = [f"{seat.name}: {cards_shown(seat.cards)}" for seat in self.seats]
        if self.problem.dead:
            lines.append(f"Dead: {cards_shown(self.problem.dead)}")
        lines += ["", f"{self.headline} ({self.rules})"]
        if self.result:
            lines.append(self.result["reason"])
        if self.caveat:
            lines.append(self.caveat)
        if not self.is_complete:
            lines += [f"{it.label}: {it.count:,} ({it.percentage})" for it in self.shares]
        return lines

    def draw(self, preview: Preview) -> None:
        for seat, top in zip(self.seats, (72, 346), strict=True):
            caption = ": ".join(filter(None, (seat.name, seat.description)))
            size = lettering.fitting_size(caption, 28, 570)
            preview.label(caption, 44, top + 20, size, BRASS if seat.wins else PAPER, "lm")
            for place, card in enumerate(seat.cards):
                preview.card(card, 44 + place * 117, top + 56, 105)
        preview.title(self.record.title, self.noun)
        preview.figure(self.badge.text, 64)
        preview.write(self.caveat or self.rules, 24, MUTED)
        if self.result and self.is_complete:
            preview.write(self.result["reason"], 30, ACCENT, most_lines=4)
        else:
            preview.shares(self.shares)

    def _seat(self, player: str) -> Seat:
        cards = getattr(self.problem, player)
        result = self.result
        return Seat(
            name=PLAYERS[player],
            cards=[*cards, *[None] * (HAND_SIZE - len(cards))],
            description=result["hands"][player]["description"] if result else "",
            wins=bool(result) and result["verdict"] == player,
            ignored=ignored_category(cards, self.rule_set) if len(cards) == HAND_SIZE else None,
        )
