"""Playing Poker Squares, one drawn card at a time, and the daily deal."""
