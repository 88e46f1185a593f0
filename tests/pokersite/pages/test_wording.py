import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.cards import DECK
from engine.notation import read_cards
from pokersite.pictures.charts import bars_of
from pokersite.pictures.shares import shares_of
from pokersite.problems.wording import cards_shown, duration, percentage

COUNTS = st.one_of(st.integers(0, 3), st.integers(0, 4 * 10**12))


@pytest.mark.parametrize(
    ("count", "total", "shown"),
    [
        (0, 5, "0%"),
        (1, 10**12, "<0.1%"),
        (1, 1001, "<0.1%"),
        (1, 1000, "0.1%"),
        (43, 946, "4.5%"),
        (999, 1000, "99.9%"),
        (10**12 - 1, 10**12, ">99.9%"),
        (5, 5, "100%"),
    ],
)
def test_percentages(count, total, shown):
    assert percentage(count, total) == shown


@settings(derandomize=True)
@given(st.fixed_dictionaries({"a": COUNTS, "b": COUNTS, "c": COUNTS.filter(bool)}))
def test_what_can_happen_is_seen_and_what_may_not_is_never_certain(counts):
    shares = list(shares_of(counts, {name: name for name in counts}))
    assert shares[-1].start + shares[-1].width == pytest.approx(100)
    for share in shares:
        assert (share.width > 1) == (share.count > 0)
        assert (share.percentage in ("0%", "0.0%")) == (share.count == 0)
        assert share.percentage.startswith("100") == (share.count == sum(counts.values()))


@pytest.mark.parametrize(
    ("seconds", "shown"),
    [(0.0004, "under 1 ms"), (0.0184, "18 ms"), (0.9999, "1.0 s"), (10.04, "10.0 s")],
)
def test_durations(seconds, shown):
    assert duration(seconds) == shown


def test_cards_as_shown_read_back():
    assert cards_shown(["TH", None, "QS"]) == "10♥ -- Q♠"
    assert read_cards(cards_shown(DECK), field="cards") == DECK


def test_a_histogram_shows_a_bar_of_one_beside_a_bar_of_thousands():
    bars = bars_of([{"from": n, "to": n, "count": count} for n, count in enumerate((9000, 0, 1))])
    assert [bar.height for bar in bars] == [100, 0, 1.5]
