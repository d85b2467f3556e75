"""Sentences, tokens, word graphs and feature spaces."""
