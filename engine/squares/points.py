"""What each category of line is worth."""

from collections.abc import Mapping

from engine.hands.categories import USUAL_ORDER, Category

Points = Mapping[Category, int]

MOST_POINTS = 1_000_000

POINT_SYSTEMS: Mapping[str, Points] = {
    "american": dict(zip(USUAL_ORDER, (0, 2, 5, 10, 15, 20, 25, 50, 75, 100), strict=True)),
    "english": dict(zip(USUAL_ORDER, (0, 1, 3, 6, 12, 5, 10, 16, 30, 30), strict=True)),
}
