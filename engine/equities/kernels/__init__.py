"""The compiled counters. Cards are masks, as in `engine.cards`, and hands have levels."""
