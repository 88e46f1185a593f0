import pytest

from engine.cards import DECK
from engine.errors import InputError
from engine.notation import read_cards
from engine.showdown.problem import read_comparison

HAND = ("AS", "TH", "QD", "2C")


def mistakes_of(*hands, **options):
    with pytest.raises(InputError) as refusal:
        read_comparison(*hands, **options)
    return refusal.value.mistakes


@pytest.mark.parametrize(
    "text",
    [
        "as 10h qd 2c",
        "As10hQd2c",
        "SA H10 DQ C2",
        "♠A♥10♦Q♣2",
        "A♤ 10♡ Q♢ 2♧",
        "A♠️ 10❤️ Q♦︎ 2️⃣♣️",
        "A ♠ 10 ♥ Q ♦ 2 ♣",
        "♠ A ♥ 10 ♦ Q ♣ 2",
        "A-S 10-H Q-D 2-C",
        "ＡＳ　１０Ｈ，ＱＤ、２Ｃ",
        "🂡🂺🃍🃒",
        "A&spades; 10&hearts; Q&diams; 2&clubs;",
        "A:spades: 10:hearts: Q:diamonds: 2:clubs:",
        "Ace of Spades, ten of hearts, the queen of diamonds and 2 of clubs",
        "ace spades 10 hearts Q diamond deuce of ♣",
        "ace_of_spades ten-of-hearts QueenOfDiamonds two♣",
        "AS\u00a0TH\u202fQ\u200bD\u20092C\u200e",
        "\ufeffAS\r\nTH\r\nQD\r\n2C\r\n",
        "AS;TH;QD;2C;",
        "AS|TH|QD|2C",
        "AS/TH/QD/2C",
        "AS-TH-QD-2C",
        "AS - TH – QD — 2C",
        "AS + TH + QD & 2C",
        "AS. TH. QD. 2C.",
        '["AS", "TH", "QD", "2C"]',
        "('AS', 'TH', 'QD', '2C', None)",
        "{“AS”, “TH”, ‘QD’, «2C»}",
        "[As] [Th] [Qd] [2c] [??]",
        "**AS** **TH** `QD` *2C*",
        "**AS TH QD 2C**",
        "```\nAS TH QD 2C\n```",
        "- AS\n- TH\n- QD\n- 2C",
        "1. AS\n2. TH\n3. QD\n4. 2C",
        "Player 1: AS TH QD 2C",
        "Player 1 AS TH QD 2C",
        "**Player one:** AS TH QD 2C",
        "Jack: AS TH QD 2C",
        "hand = ['AS', 'TH', 'QD', '2C']",
        "My best hand\nAS TH QD 2C",
        "AS TH xx QD 2C",
        "AsThQd2c??",
        "AS TH QD 2C 🂠",
        ["a♠", "ten of hearts", None, " qd ", "2C"],
        ("AS TH", "QD 2C"),
    ],
)
def test_spellings_of_a_hand(text):
    assert read_comparison(text, "").user1 == HAND


def test_every_playing_card_character_is_the_card_that_unicode_names():
    import unicodedata

    for code in range(0x1F0A1, 0x1F0DF):
        name = unicodedata.name(chr(code), "").removeprefix("PLAYING CARD ")
        if " OF " in name and "KNIGHT" not in name:
            assert read_cards(chr(code), field="x") == read_cards(name, field="x") != ()
    with pytest.raises(InputError, match=r"U\+1F0AC"):
        read_cards("\N{PLAYING CARD KNIGHT OF SPADES}", field="x")


@pytest.mark.parametrize(
    "empty", ["", "  ", "[]", "{}", "?? ??", "none", "—", "Player 2:", [], [None]]
)
def test_empty_hands(empty):
    assert read_comparison("AS", empty).user2 == ()


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("AS 1D", '"1D"'),
        ("AS 15H", '"15H"'),
        ("AS 0H", '"0H"'),
        ("AS 1OH", '"1OH"'),
        ("AS K", '"K"'),
        ("AS KSS", '"KSS"'),
        ("2C AKs", '"AKs"'),
        ("AS Kx", '"Kx"'),
        ("AS joker", '"joker"'),
        ("AS vs KD", '"vs"'),
        ("As1dKh", '"1d"'),
        ("AsKxQh", '"Kx"'),
        ("AS КD", "U+041A"),
        ("AS ²D", "U+00B2"),
        ("AS Kſ", "U+017F"),
        ("AS K\0", "U+0000"),
        ("AS \ud800", "U+D800"),
        ("AS king of spads", '"spads"'),
        (["AS", 7], '"7"'),
        (["AS", ["KD"]], "a list"),
    ],
)
def test_what_is_no_card_is_named_with_its_place(text, named):
    mistakes = mistakes_of(text, "")
    assert {(mistake.field, mistake.code) for mistake in mistakes} == {("user1", "not_a_card")}
    assert named in str(InputError(mistakes))
    assert "card 2 of player 1's hand" in mistakes[0].detail


@pytest.mark.parametrize("text", ["1D\nAS KS", "king of spads\nAS KS", "ZZ\nAS KS", "1D: AS KS"])
def test_a_mistyped_card_is_no_title_or_label(text):
    assert mistakes_of(text, "")[0].code == "not_a_card"


def test_two_players_in_one_hand_are_refused():
    assert [m.code for m in mistakes_of("Player 1: AS\nPlayer 2: KS", "")] == ["ambiguous"]


def test_all_mistakes_come_at_once():
    mistakes = mistakes_of("AS AS 1D", "6S 7S 8S 9S TS ??", rules="short_deck", dead="6S 2C")
    assert [(mistake.field, mistake.code) for mistake in mistakes] == [
        ("user1", "not_a_card"),
        ("user2", "hand_size"),
        ("user1", "duplicate_card"),
        ("dead", "duplicate_card"),
        ("dead", "not_in_deck"),
    ]


def test_dead_cards_must_leave_enough_for_two_hands():
    assert len(read_comparison("AS", "", dead=DECK[:42]).dead) == 42
    [mistake] = mistakes_of("AS", "", dead=DECK[:43])
    assert (mistake.code, "43 dead cards" in mistake.detail) == ("too_many_dead", True)


def test_the_name_of_a_rule_set_may_be_written_as_words():
    assert read_comparison("", "", rules=" Short Deck").rules.name == "short_deck"


@pytest.mark.parametrize(
    ("value", "code"),
    [
        (None, "missing"),
        (5, "wrong_type"),
        ({"AS": 1}, "wrong_type"),
        (b"AS", "wrong_type"),
        ("AS " * 10_000, "too_long"),
    ],
    ids=lambda value: str(value)[:10],
)
def test_what_is_no_hand(value, code):
    assert [(m.field, m.code) for m in mistakes_of("", value)] == [("user2", code)]


def test_read_cards_takes_none_and_refuses_a_card_twice():
    assert read_cards(None, field="dead") == ()
    with pytest.raises(InputError, match="AS appears twice"):
        read_cards("AS a♠", field="dead")
