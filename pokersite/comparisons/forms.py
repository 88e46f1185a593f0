"""The comparison form."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms

from engine.errors import InputError, Mistake
from engine.hands.rules import RULE_SETS
from engine.showdown.problem import read_comparison
from pokersite.pages.editor import EditorForm, cards_field

_USUAL_RULES = "simplified"
_CARD_FIELDS = ("user1", "user2", "dead")


class ComparisonForm(EditorForm):
    zones = _CARD_FIELDS
    seats = ("user1", "user2")
    kind_name = "comparison"
    rule_sets = tuple(RULE_SETS.values())

    rules = forms.ChoiceField(
        choices=[(rules.name, rules.title) for rules in RULE_SETS.values()],
        initial=_USUAL_RULES,
        required=False,
    )
    user1 = cards_field("Player 1", example="AS AD 9C", help_text="Up to five cards, or none.")
    user2 = cards_field("Player 2", example="KH KC 10D")
    dead = cards_field("Dead cards", example="", help_text="Cards that nobody can still be dealt.")

    @property
    def chosen_rules(self) -> str:
        chosen: str = self["rules"].value()
        return chosen if chosen in RULE_SETS else _USUAL_RULES

    def clean(self) -> None:
        super().clean()
        if not self.errors.keys().isdisjoint(_CARD_FIELDS):
            return
        cards = {name: self.cleaned_data[name] for name in _CARD_FIELDS}
        try:
            self.problem = read_comparison(**cards, rules=self.chosen_rules)
        except InputError as error:
            self.add_mistakes(error.mistakes)

    @classmethod
    def mistakes_in(cls, values: Mapping[str, str]) -> Sequence[Mistake]:
        texts = {name: values.get(name, "") for name in cls.zones}
        try:
            read_comparison(**texts, rules=values.get("rules") or _USUAL_RULES)
        except InputError as error:
            return error.mistakes
        return ()


def form_values(input: Mapping[str, Any]) -> dict[str, Any]:
    """What to put in the form to get the same problem."""
    cards = {name: " ".join(input[name]) for name in _CARD_FIELDS}
    return cards | {"rules": input["rules"]}
