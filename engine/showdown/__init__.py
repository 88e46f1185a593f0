"""Two five-card hands with no shared cards: exact counting and explanations. Private."""
