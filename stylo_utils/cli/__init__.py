"""Argument parsing and printing."""

__all__: list[str] = []  # the command is its whole interface
