"""Labelling each message of a conversation in the light of those before it."""
