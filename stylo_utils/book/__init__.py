"""Building the book, and what its pages share."""
