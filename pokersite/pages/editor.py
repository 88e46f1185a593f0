"""The server's half of the card editor: what its boxes hold, and where a paste belongs."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, ClassVar

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.generic import View

from engine.cards import HAND_SIZE, Card
from engine.errors import Mistake
from engine.notation import LONGEST_TEXT, Place, purpose_of, range_of, sketch_cards, split_lists
from pokersite.pages.form_views import SubmitView
from pokersite.pages.forms import JobForm, plain

_SEAT_LABEL = re.compile(r"(?:player|user|hand|seat|p)[ _]?([0-9]{1,2}|one|two)\b", re.IGNORECASE)
_SEAT_NUMBERS = {"one": "1", "two": "2"}
_ZONE_LABELS = {
    "dead": re.compile(r"\b(?:dead|discard|burn|muck)", re.IGNORECASE),
    "board": re.compile(r"\b(?:board|flop|turn|river|community|shared)\b", re.IGNORECASE),
}


def cards_field(label: str, *, example: str, rows: int = 1, help_text: str = "") -> forms.CharField:
    """Text for the engine's parser, to which a space or a tab at either end can be a blank."""
    # Not autocomplete="off", with which a browser empties the box on Back.
    attrs = {
        "placeholder": example,
        "rows": rows,
        "spellcheck": "false",
        "autocapitalize": "off",
        "autocorrect": "off",
    }
    widget = forms.Textarea(attrs)
    return forms.CharField(
        label=label, help_text=help_text, required=False, strip=False, widget=widget
    )


@dataclass(frozen=True)
class Reading:
    """What the table shows for the text in the boxes. `text` holds any boxes to rewrite.

    A zone's `cards` are None if the table cannot show its text, which it then leaves alone.
    """

    cards: Mapping[str, Sequence[Place] | None]
    mistakes: Sequence[Mistake] = ()
    text: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Paste:
    """The zones that a pasted text replaces; or the cards to put in at the cursor; or why not."""

    cards: Mapping[str, Sequence[Place] | None] = field(default_factory=dict)
    loose: Sequence[Place] = ()
    refusal: str = ""
    #: For the boxes of zones that it closes.
    text: Mapping[str, str] = field(default_factory=dict)
    #: The seats that leave the table, since the text is a whole deal without them.
    leaving: Sequence[str] = ()


NO_CARDS = Paste(refusal="There are no cards in what was pasted")


class EditorForm(JobForm):
    """A form with a card editor. `zones` names its fields of cards, and `seats` those of hands."""

    zones: ClassVar[tuple[str, ...]] = ()
    seats: ClassVar[tuple[str, ...]] = ()
    takes_ranges: ClassVar[bool] = False

    @classmethod
    def mistakes_in(cls, values: Mapping[str, str]) -> Sequence[Mistake]:
        """What is wrong with a problem that may be unfinished."""
        raise NotImplementedError

    @classmethod
    def hand_size(cls, values: Mapping[str, str]) -> int:
        return HAND_SIZE

    @classmethod
    def read(cls, values: Mapping[str, str]) -> Reading:
        """`values["changed"]` names the box just typed in."""
        cards = {name: sketch_cards(values.get(name, "")) for name in cls.zones}
        return Reading(cards, cls.mistakes_in(values))

    @classmethod
    def paste(cls, text: str, values: Mapping[str, str], zone: str, at: int) -> Paste:
        """Where a text belongs that was pasted with the cursor at place `at` of `zone`."""
        lists = [
            (cls._zone_of(label), places)
            for label, places in split_lists(text, with_ranges=cls.takes_ranges)
            if not _is_sentence(places)
        ]
        if not any(any(places) for _, places in lists):
            return NO_CARDS
        if len(lists) == 1 and not lists[0][0]:
            if not range_of(lists[0][1]):
                return cls._paste_one_list(lists[0][1], zone, cls.hand_size(values))
            lists = [(zone if zone in cls.seats else "", lists[0][1])]
        named = {name for name, _ in lists}
        free_seats = (seat for seat in cls.seats if seat not in named)
        cards: dict[str, list[Place]] = {}
        for name, places in lists:
            cards.setdefault(name or next(free_seats, ""), []).extend(places)
        if not cards.keys() <= set(cls.zones):
            return Paste(refusal="This page has no place for some of those cards")
        ranges = {name: hands for name, places in cards.items() if (hands := range_of(places))}
        is_deal = cards.keys() >= set(cls.seats[:2])
        leaving = [seat for seat in cls.seats if is_deal and seat not in cards]
        return Paste({**cards, **dict.fromkeys(ranges)}, text=ranges, leaving=leaving)

    @classmethod
    def _paste_one_list(cls, places: Sequence[Place], zone: str, size: int) -> Paste:
        if zone in cls.seats and len(places) == size:
            return Paste({zone: places})
        if zone in cls.seats and len(places) == size * len(cls.seats):
            starts = range(0, len(places), size)
            return Paste({cls.seats[start // size]: places[start:][:size] for start in starts})
        return Paste(loose=places)

    @classmethod
    def _zone_of(cls, label: str) -> str:
        """What a label stands for, though this form may lack it. Empty for a player's name."""
        if seat := _SEAT_LABEL.match(label):
            number = int(_SEAT_NUMBERS.get(seat[1].lower(), seat[1]))
            return dict(enumerate(cls.seats, 1)).get(number, label)
        named = (name for name, words in _ZONE_LABELS.items() if words.search(label))
        return next(named, {"dead": "dead", "shared": "board"}.get(purpose_of(label) or "", ""))


def _is_sentence(places: Sequence[Place]) -> bool:
    """Such as what follows the label in "Player 1 wins with a pair"."""
    return any(places) and not (range_of(places) or any(isinstance(it, Card) for it in places))


class EditorView(SubmitView):
    form_class: type[EditorForm]

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        form = kwargs["form"]
        reading = self.form_class.read(form.data if form.is_bound else form.initial)
        return super().get_context_data(reading=json.dumps(asdict(reading)), **kwargs)


class ReadView(View):
    """Lends the server's parser to the card editor. It stores nothing."""

    form_class: type[EditorForm] = EditorForm

    def post(self, request: HttpRequest) -> HttpResponse:
        values = plain(request.POST)
        if "pasted" not in values:
            return JsonResponse(asdict(self.form_class.read(values)))
        if len(values["pasted"]) > LONGEST_TEXT:
            return JsonResponse(asdict(Paste(refusal="That is too long; upload it as a file")))
        at = values.get("at", "")
        cursor = values.get("zone", ""), int(at) if re.fullmatch("[0-9]{1,3}", at) else 0
        return JsonResponse(asdict(self.form_class.paste(values["pasted"], values, *cursor)))
