"""Puzzles: setting them, the daily one, and solving them on a page or through the API."""
