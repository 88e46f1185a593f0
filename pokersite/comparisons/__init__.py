"""Comparisons of two hands."""
