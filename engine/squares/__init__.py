"""Poker Squares: boards, points and the search for the best arrangement. Private."""
