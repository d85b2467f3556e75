"""Splits, measures, intervals, recorded results and verdicts."""
