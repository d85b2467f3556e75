"""What the chapters call to fill their pages, and the code that builds the book and its copies."""

from stylo_utils.book.checks import checker
from stylo_utils.book.page import framed, installed, live_corpus, quote, verdicts

__all__ = ["checker", "framed", "installed", "live_corpus", "quote", "verdicts"]
