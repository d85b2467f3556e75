"""Seeded, invented corpora with planted habits: the right answer is known."""
