"""Spam filters: the three immune-inspired methods, and ours."""
