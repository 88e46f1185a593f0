"""The pages of the coach: advice on a card, and the review of a game."""
