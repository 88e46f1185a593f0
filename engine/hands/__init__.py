"""One hand: its category, its ranking under a rule set, and the words for it. Private."""
