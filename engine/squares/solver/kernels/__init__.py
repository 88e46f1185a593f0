"""The compiled parts of the board search. docs/search.md explains how they fit together."""
