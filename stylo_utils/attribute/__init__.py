"""Which of these people wrote it? Vote and veto, Delta, n-gram SVMs and the attributor."""
