"""Poker Squares boards."""
