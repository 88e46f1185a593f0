"""Equities: the share of the pot of 2 to 10 seats, in any game and rule set. Private."""
