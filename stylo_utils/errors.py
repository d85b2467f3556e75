"""The errors that a user can mend. The command line prints them as one line."""


class StyloError(ValueError):
    """Bad input. The message names the cause, and the file where there is one."""


class CorpusUnavailable(StyloError):
    """A corpus is not on this machine and cannot be downloaded."""
